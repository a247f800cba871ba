from conformance_mcp.generated import Content, Context, Question
from conformance_mcp.generated.models import TestInputRequiredResultMultipleInputsInput


async def test_input_required_result_multiple_inputs(
    args: TestInputRequiredResultMultipleInputsInput, ctx: Context
) -> Content:
    user, model, folders = await ctx.ask_all(
        Question.user("user_name", "What is your name?", ctx.state.form(name="string")),
        Question.model("greeting", "Say hello.", 50),
        Question.roots("client_roots"),
    )
    return f"{model.text} {user.values} {len(folders.roots)}"
