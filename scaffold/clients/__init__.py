"""A server's entry in each client's own dialect."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from scaffold.model import JsonObject

_PROJECT = "/absolute/path/to/this/project"
_WORKSPACE = "${workspaceFolder}"


@dataclass(frozen=True)
class Launch:
    name: str
    # From the project's root.
    executable: str
    # The variables that the client has to pass on.
    variables: list[str]


@dataclass(frozen=True)
class Client:
    title: str
    snippet: str
    destination: str
    secrets: str
    write: Callable[[Launch], str]


def _codex(launch: Launch) -> str:
    # JSON's strings and lists are TOML's too.
    key = json.dumps(launch.name) if "." in launch.name else launch.name
    lines = [f"[mcp_servers.{key}]", f"command = {json.dumps(f'{_PROJECT}/{launch.executable}')}"]
    lines += [f"env_vars = {json.dumps(launch.variables)}"] if launch.variables else []
    return "\n".join(lines) + "\n"


def _vscode(launch: Launch) -> str:
    entry = {"type": "stdio", "command": f"{_WORKSPACE}/{launch.executable}"}
    entry |= {"envFile": f"{_WORKSPACE}/.env"} if launch.variables else {}
    return json.dumps({"servers": {launch.name: entry}}, indent=2) + "\n"


def _mcp_servers(root: str, reference: str) -> Callable[[Launch], str]:
    """`reference` is how the client reads the variable KEY from its own environment."""

    def write(launch: Launch) -> str:
        entry: JsonObject = {"command": f"{root}/{launch.executable}", "args": []}
        if launch.variables:
            entry["env"] = {name: reference.replace("KEY", name) for name in launch.variables}
        return json.dumps({"mcpServers": {launch.name: entry}}, indent=2) + "\n"

    return write


_INHERITED = "from the client's environment"
_TYPED = "fill in `env` in the client's file"

CLIENTS = (
    Client("Codex", "codex.toml", "`~/.codex/config.toml`", _INHERITED, _codex),
    Client(
        "Claude Desktop",
        "claude-desktop.json",
        "`claude_desktop_config.json` (Settings, Developer)",
        _TYPED,
        _mcp_servers(_PROJECT, ""),
    ),
    # Without a default, it refuses the whole file when one variable is unset.
    Client(
        "Claude Code",
        "claude-code.json",
        "`.mcp.json`",
        _INHERITED,
        _mcp_servers(_PROJECT, "${KEY:-}"),
    ),
    Client(
        "Cursor",
        "cursor.json",
        "`.cursor/mcp.json`",
        _INHERITED,
        _mcp_servers(_WORKSPACE, "${env:KEY}"),
    ),
    Client("VS Code", "vscode.json", "`.vscode/mcp.json`", "from `.env`", _vscode),
    Client(
        "Cline",
        "cline.json",
        "`cline_mcp_settings.json`",
        _INHERITED,
        _mcp_servers(_PROJECT, "${env:KEY}"),
    ),
    Client(
        "Gemini CLI",
        "gemini.json",
        "`~/.gemini/settings.json`",
        _INHERITED,
        _mcp_servers(_PROJECT, "${KEY}"),
    ),
    Client("Trae", "trae.json", "`.trae/mcp.json`", _TYPED, _mcp_servers(_WORKSPACE, "")),
)
