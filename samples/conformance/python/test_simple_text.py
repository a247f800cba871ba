from conformance_mcp.generated import Content, Context
from conformance_mcp.generated.models import TestSimpleTextInput


async def test_simple_text(args: TestSimpleTextInput, ctx: Context) -> Content:
    return "This is a simple text response for testing."
