from mcp.types import ImageContent

from conformance_mcp.generated import Context, Messages
from conformance_mcp.generated.models import PromptTestPromptWithImageInput


async def prompt_test_prompt_with_image(
    args: PromptTestPromptWithImageInput, ctx: Context
) -> Messages:
    return [ImageContent(data=ctx.state.png, mime_type="image/png"), "Describe it."]
