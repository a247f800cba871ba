from contextlib import suppress

from desk_mcp.generated import CannotAskError, Content, Context, Question, resource_changed
from desk_mcp.generated.models import InterviewInput

AGE = Question.user(
    "age", "Age?", {"properties": {"age": {"type": "integer"}}, "required": ["age"]}
)
JOKE = Question.model("joke", "A joke?", 10)


async def interview(args: InterviewInput, ctx: Context) -> Content:
    match args.how:
        case "one":
            return str((await ctx.ask(AGE)).values.get("age", "declined"))
        case "two":
            age = (await ctx.ask(AGE)).values["age"]
            return f"{age} {(await ctx.ask(JOKE)).text}"
        case "three":
            user, model, folders = await ctx.ask_all(AGE, JOKE, Question.roots("folders"))
            return f"{user.values['age']} {model.text} {folders.roots[0]}"
        case "careful":
            try:
                await ctx.ask(AGE)
            except CannotAskError:
                return "cannot ask"
        case "late":
            await ctx.call("purge")
            await ctx.ask(AGE)
        case "swallowed":
            with suppress(BaseException):
                await ctx.ask(AGE)
            await ctx.call("purge")
        case "report":
            await ctx.progress(1, 2, "half")
            await ctx.log("debug", "quiet")
            await ctx.log("error", "loud")
        case "touch":
            resource_changed("desk://other")
            resource_changed("desk://hours")
        case "forbidden":
            await ctx.call("shut_down")
    return "done"
