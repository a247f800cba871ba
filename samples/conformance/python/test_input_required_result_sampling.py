from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestInputRequiredResultSamplingInput


async def test_input_required_result_sampling(
    args: TestInputRequiredResultSamplingInput, ctx: Context
) -> Content:
    return (await ctx.ask(Question.model("capital_question", "The capital of France?", 100))).text
