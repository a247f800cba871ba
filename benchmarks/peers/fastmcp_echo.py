"""FastMCP: on stdio, or on the port that is given."""

import sys

from fastmcp import FastMCP

server = FastMCP("peer")


@server.tool(output_schema=None)
async def echo_upper(text: str) -> str:
    return text.upper()


if sys.argv[1:]:
    address = {"host": "127.0.0.1", "port": int(sys.argv[1])}
    server.run("http", **address, json_response=True, log_level="WARNING")
else:
    server.run()
