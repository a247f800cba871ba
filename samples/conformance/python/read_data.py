import json

from conformance_mcp.generated import Context
from conformance_mcp.generated.models import ReadDataInput


async def read_data(args: ReadDataInput, ctx: Context) -> str:
    return json.dumps({"id": args.id, "data": f"Data for ID: {args.id}"})
