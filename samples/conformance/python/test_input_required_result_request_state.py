from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestInputRequiredResultRequestStateInput


async def test_input_required_result_request_state(
    args: TestInputRequiredResultRequestStateInput, ctx: Context
) -> Content:
    await ctx.ask(Question.user("confirm", "Go on?", ctx.state.form(ok="boolean")))
    return "state-ok"
