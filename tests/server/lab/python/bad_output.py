from lab_mcp.generated import Context
from lab_mcp.generated.models import BadOutputInput, BadOutputOutput


def bad_output(args: BadOutputInput, ctx: Context) -> BadOutputOutput:
    return BadOutputOutput(percent=101)
