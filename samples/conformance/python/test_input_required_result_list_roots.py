from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestInputRequiredResultListRootsInput


async def test_input_required_result_list_roots(
    args: TestInputRequiredResultListRootsInput, ctx: Context
) -> Content:
    return " ".join((await ctx.ask(Question.roots("client_roots"))).roots)
