from mcp.types import EmbeddedResource, TextResourceContents

from conformance_mcp.generated import Content, Context
from conformance_mcp.generated.models import TestEmbeddedResourceInput


async def test_embedded_resource(args: TestEmbeddedResourceInput, ctx: Context) -> Content:
    return EmbeddedResource(
        resource=TextResourceContents(
            uri="test://embedded-resource", mime_type="text/plain", text="Embedded."
        )
    )
