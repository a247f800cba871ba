import base64

from conformance_mcp.generated import Context
from conformance_mcp.generated.models import ReadStaticBinaryInput


async def read_static_binary(args: ReadStaticBinaryInput, ctx: Context) -> bytes:
    return base64.b64decode(ctx.state.png)
