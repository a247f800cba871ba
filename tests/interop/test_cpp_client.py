"""The generated C++ client, against the protocol's reference servers."""

import subprocess

import pytest

from tests.interop.outside import NPM_BIN
from tests.support.connection import Logged, eventually
from tests.support.pages import follow
from tests.support.ports import free_port, is_listening
from tests.support.projects import clean_environment

EVERYTHING = str(NPM_BIN / "mcp-server-everything")


@pytest.fixture(
    params=[("stdio", ""), ("streamableHttp", "mcp"), ("sse", "sse")], ids=lambda one: one[0]
)
def everything(request):
    transport, path = request.param
    if transport == "stdio":
        yield {"command": EVERYTHING}
        return
    port = free_port()
    environment = clean_environment() | {"PORT": str(port)}
    with Logged([EVERYTHING, transport], environment, stdout=subprocess.DEVNULL):
        eventually(lambda: is_listening(port))
        yield {"url": f"http://127.0.0.1:{port}/{path}"}


def test_server_everything(drive, everything):
    report = drive(
        everything,
        ["tools"],
        ["call", "echo", {"message": "天"}],
        ["call", "trigger-long-running-operation", {"duration": 0.4, "steps": 2}],
        ["read", "demo://resource/dynamic/text/1"],
        ["prompt", "args-prompt", {"city": "Oslo"}],
        ["resources"],
        ["prompts"],
    )
    tools, echo, _, contents, messages, resources, prompts = report["outcomes"]
    assert "echo" in [tool["name"] for tool in tools] and echo == "Echo: 天"
    assert report["progress"][0][:2] == [1, 2]
    assert "Resource 1" in contents[0]["text"] and "Oslo" in messages[0]["content"]["text"]
    assert resources[0]["uri"] and "args-prompt" in [prompt["name"] for prompt in prompts]


def test_server_filesystem(drive, tmp_path):
    (tmp_path / "note.txt").write_text("kept")
    server = {"command": str(NPM_BIN / "mcp-server-filesystem"), "args": [str(tmp_path)]}
    steps = (
        ["call", "read_text_file", {"path": str(tmp_path / name)}] for name in ("note.txt", "none")
    )
    found, missing = drive(server, *steps)["outcomes"]
    assert (found, list(missing)) == ("kept", ["ToolError"])


def test_the_manuals_program(tmp_path):
    follow("docs/cpp-client.md", tmp_path, CXXFLAGS="-Wall -Wextra -Werror")
