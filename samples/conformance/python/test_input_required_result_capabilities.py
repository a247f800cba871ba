from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestInputRequiredResultCapabilitiesInput


async def test_input_required_result_capabilities(
    args: TestInputRequiredResultCapabilitiesInput, ctx: Context
) -> Content:
    questions = (Question.user("user", "Go on?"), Question.model("model", "Say hello.", 50))
    answers = await ctx.ask_all(*filter(ctx.can_ask, questions))
    return f"{len(answers)} answered."
