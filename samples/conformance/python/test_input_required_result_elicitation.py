from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestInputRequiredResultElicitationInput


async def test_input_required_result_elicitation(
    args: TestInputRequiredResultElicitationInput, ctx: Context
) -> Content:
    answer = await ctx.ask(
        Question.user("user_name", "What is your name?", ctx.state.form(name="string"))
    )
    return f"Hello, {answer.values.get('name', 'stranger')}!"
