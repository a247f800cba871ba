"""The toolbox behind the SDK's low-level server."""

from typing import Any

from mcp import MCPError
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.types import INVALID_PARAMS, CallToolRequestParams, PaginatedRequestParams

from .content import for_revision
from .toolbox import Toolbox
from .values import JsonObject

# The SDK leaves these out for the revisions that lack them.
_COMPLETE = {"resultType": "complete"}
_UNCACHED = {"ttlMs": 0, "cacheScope": "private"}


def create_server(toolbox: Toolbox[Any]) -> Server[Any]:
    async def list_tools(_: ServerRequestContext[Any], __: PaginatedRequestParams) -> JsonObject:
        # All on one page, as some clients never ask for a second.
        return {"tools": toolbox.catalogue["tools"], **_COMPLETE, **_UNCACHED}

    async def call_tool(
        request: ServerRequestContext[Any], call: CallToolRequestParams
    ) -> JsonObject:
        if call.name not in toolbox:
            raise MCPError(INVALID_PARAMS, f"Unknown tool: {call.name}")
        result = await toolbox.call(call.name, call.arguments or {})
        return for_revision(result, request.protocol_version) | _COMPLETE

    server: Server[Any] = Server(**toolbox.catalogue["server"])
    server.add_request_handler("tools/list", PaginatedRequestParams, list_tools)
    server.add_request_handler("tools/call", CallToolRequestParams, call_tool)
    return server
