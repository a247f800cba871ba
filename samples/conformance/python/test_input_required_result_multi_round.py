from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestInputRequiredResultMultiRoundInput


async def test_input_required_result_multi_round(
    args: TestInputRequiredResultMultiRoundInput, ctx: Context
) -> Content:
    name = await ctx.ask(Question.user("step1", "Your name?", ctx.state.form(name="string")))
    colour = await ctx.ask(Question.user("step2", "Your colour?", ctx.state.form(color="string")))
    return f"{name.values} {colour.values}"
