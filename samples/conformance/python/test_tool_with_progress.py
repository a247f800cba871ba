import anyio

from conformance_mcp.generated import Content, Context
from conformance_mcp.generated.models import TestToolWithProgressInput


async def test_tool_with_progress(args: TestToolWithProgressInput, ctx: Context) -> Content:
    for done in (0, 50, 100):
        await ctx.progress(done, 100)
        await anyio.sleep(0.05)
    return "Finished."
