from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestStreamingElicitationInput


async def test_streaming_elicitation(args: TestStreamingElicitationInput, ctx: Context) -> Content:
    await ctx.progress(1, 2)
    return str(
        (await ctx.ask(Question.user("confirm", "Go on?", ctx.state.form(ok="boolean")))).values
    )
