from conformance_mcp.generated import Content, Context
from conformance_mcp.generated.models import TestLoggingToolInput


async def test_logging_tool(args: TestLoggingToolInput, ctx: Context) -> Content:
    await ctx.log("error", "Only for a client that wants it.")
    return "Logged."
