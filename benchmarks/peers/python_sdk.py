"""The official Python SDK's high-level server: on stdio, or on the port that is given."""

import sys

from mcp.server import MCPServer

server = MCPServer("peer", log_level="WARNING")


@server.tool(structured_output=False)
async def echo_upper(text: str) -> str:
    return text.upper()


if sys.argv[1:]:
    server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]), json_response=True)
else:
    server.run()
