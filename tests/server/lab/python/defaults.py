from lab_mcp.generated import Context
from lab_mcp.generated.models import DefaultsInput, DefaultsOutput


async def defaults(args: DefaultsInput, ctx: Context) -> DefaultsOutput:
    return DefaultsOutput.model_validate(args.model_dump(by_alias=True))
