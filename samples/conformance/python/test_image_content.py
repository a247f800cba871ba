from mcp.types import ImageContent

from conformance_mcp.generated import Content, Context
from conformance_mcp.generated.models import TestImageContentInput


async def test_image_content(args: TestImageContentInput, ctx: Context) -> Content:
    return ImageContent(data=ctx.state.png, mime_type="image/png")
