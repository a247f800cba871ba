from mcp.types import EmbeddedResource, ImageContent, TextResourceContents

from conformance_mcp.generated import Content, Context
from conformance_mcp.generated.models import TestMultipleContentTypesInput


async def test_multiple_content_types(args: TestMultipleContentTypesInput, ctx: Context) -> Content:
    return [
        "Three kinds:",
        ImageContent(data=ctx.state.png, mime_type="image/png"),
        EmbeddedResource(
            resource=TextResourceContents(
                uri="test://mixed", mime_type="text/plain", text="Embedded."
            )
        ),
    ]
