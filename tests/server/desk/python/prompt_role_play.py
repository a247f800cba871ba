from mcp.types import PromptMessage, TextContent

from desk_mcp.generated import Context, Messages, Question
from desk_mcp.generated.models import PromptRolePlayInput


def prompt_role_play(args: PromptRolePlayInput, ctx: Context) -> Messages:
    joke = ctx.wait(ctx.ask(Question.model("joke", "A joke?", 10))).text
    return ["A joke?", PromptMessage(role="assistant", content=TextContent(text=joke))]
