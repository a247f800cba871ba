from mcp.types import EmbeddedResource, TextResourceContents

from conformance_mcp.generated import Context, Messages
from conformance_mcp.generated.models import PromptTestPromptWithEmbeddedResourceInput


async def prompt_test_prompt_with_embedded_resource(
    args: PromptTestPromptWithEmbeddedResourceInput, ctx: Context
) -> Messages:
    return [
        EmbeddedResource(
            resource=TextResourceContents(
                uri=args.resource_uri, mime_type="text/plain", text="Embedded."
            )
        ),
        "Sum it up.",
    ]
