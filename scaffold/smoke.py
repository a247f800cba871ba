"""Starts a built server, and asks it for its tools. It calls none."""

import json
import subprocess
from pathlib import Path

from scaffold import __version__
from scaffold.diagnostics import Diagnostic, RefusalError

_TIMEOUT_SECONDS = 60
_OPENING = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "mcp-scaffold", "version": __version__},
}
_MESSAGES = (
    {"id": 1, "method": "initialize", "params": _OPENING},
    {"method": "notifications/initialized"},
    {"id": 2, "method": "tools/list"},
)


def list_tools(command: list[str], folder: Path) -> list[str]:
    sent = "".join(json.dumps({"jsonrpc": "2.0", **message}) + "\n" for message in _MESSAGES)
    try:
        run = subprocess.run(
            command,
            cwd=folder,
            input=sent.encode(),
            stdout=subprocess.PIPE,
            timeout=_TIMEOUT_SECONDS,
            check=True,
        )
        replies = {reply["id"]: reply for reply in map(json.loads, run.stdout.splitlines())}
        if "tools" not in replies[1]["result"]["capabilities"]:
            return []
        return [tool["name"] for tool in replies[2]["result"]["tools"]]
    except (OSError, subprocess.SubprocessError) as error:
        reason = str(error)
    except (ValueError, LookupError, TypeError):
        reason = f"it wrote {run.stdout[:200]!r}"
    remedy = "Its own messages, if any, are above. Check the start-up code and the environment."
    raise RefusalError(Diagnostic(f"the server did not list its tools: {reason}", remedy))
