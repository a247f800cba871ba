from lab_mcp.generated import Context
from lab_mcp.generated.models import MirrorInput, MirrorOutput


async def mirror(args: MirrorInput, ctx: Context) -> MirrorOutput:
    return MirrorOutput.model_validate(args.model_dump(by_alias=True, exclude_unset=True))
