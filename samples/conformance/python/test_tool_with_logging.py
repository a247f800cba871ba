import anyio

from conformance_mcp.generated import Content, Context
from conformance_mcp.generated.models import TestToolWithLoggingInput


async def test_tool_with_logging(args: TestToolWithLoggingInput, ctx: Context) -> Content:
    for stage in ("execution started", "processing data", "execution completed"):
        await ctx.log("info", f"Tool {stage}")
        await anyio.sleep(0.05)
    return "Logged."
