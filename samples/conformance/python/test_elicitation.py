from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestElicitationInput


async def test_elicitation(args: TestElicitationInput, ctx: Context) -> Content:
    form = ctx.state.form(username="string", email="string")
    answer = await ctx.ask(Question.user("account", args.message, form))
    return f"User response: {answer.result}"
