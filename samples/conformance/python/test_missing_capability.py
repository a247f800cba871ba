from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestMissingCapabilityInput


async def test_missing_capability(args: TestMissingCapabilityInput, ctx: Context) -> Content:
    return (await ctx.ask(Question.model("capital_question", "The capital of France?", 100))).text
