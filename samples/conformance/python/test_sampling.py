from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestSamplingInput


async def test_sampling(args: TestSamplingInput, ctx: Context) -> Content:
    answer = await ctx.ask(Question.model("words", args.prompt, 100))
    return f"LLM response: {answer.text}"
