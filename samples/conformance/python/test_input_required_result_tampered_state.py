from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestInputRequiredResultTamperedStateInput


async def test_input_required_result_tampered_state(
    args: TestInputRequiredResultTamperedStateInput, ctx: Context
) -> Content:
    await ctx.ask(Question.user("confirm", "Go on?", ctx.state.form(ok="boolean")))
    return "state-ok"
