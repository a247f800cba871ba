from conformance_mcp.generated import Context, Messages, Question
from conformance_mcp.generated.models import PromptTestInputRequiredResultPromptInput


async def prompt_test_input_required_result_prompt(
    args: PromptTestInputRequiredResultPromptInput, ctx: Context
) -> Messages:
    answer = await ctx.ask(
        Question.user("user_context", "What is it about?", ctx.state.form(context="string"))
    )
    return f"Write about {answer.values.get('context', 'anything')}."
