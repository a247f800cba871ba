from conformance_mcp.generated import Content, Context, ToolError
from conformance_mcp.generated.models import TestErrorHandlingInput


async def test_error_handling(args: TestErrorHandlingInput, ctx: Context) -> Content:
    raise ToolError("This tool always fails.")
