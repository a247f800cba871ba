import json
import socket
import sys
import threading
from pathlib import Path

import pytest

from tests.support.connection import MODERN, eventually
from tests.support.ports import free_port
from tests.support.projects import scaffold
from tests.support.remote import Remote
from tests.support.specs import save

BROKEN = [sys.executable, str(Path(__file__).with_name("broken_server.py"))]


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def doctor(*words):
    result = scaffold("doctor", "--json", *words, status=None)
    reports = json.loads(result.stdout)["servers"]
    assert result.exit_code == int(not all(report["ok"] for report in reports))
    assert all(fault["cause"] and fault["remedy"] for one in reports for fault in one["faults"])
    return reports


def faults_of(*words):
    (report,) = doctor(*words)
    return {fault["code"]: " | ".join(fault.values()) for fault in report["faults"]}


@pytest.mark.parametrize(
    ("fault", "code", "evidence"),
    [
        ("early-exit", "early-exit", "cannot log in"),
        ("port-in-use", "port-in-use", "Errno 98"),
        ("banner", "noise", "Welcome!"),
        ("no-line-break", "noise", "Welcome!"),
        ("multiline", "multiline", '"jsonrpc"'),
        ("answered-notification", "answered-notification", "-32601"),
        ("wrong-id", "wrong-id", 'sent 1, got "1"'),
        ("misspelt", "misspelt", "input_schema | Write `inputSchema`"),
        ("slow-start", "slow-start", "warning"),
        ("no-revision", "no-revision", "2023-01-01"),
        ("missing-method", "missing-method", "prompts/list"),
        ("malformed", "malformed", "none"),
        ("pages", "pages", "Gemini"),
        ("endless-pages", "malformed", "never ends"),
        ("many", "client-limit", "129"),
        ("twins", "client-limit", "error | Every client: two tools"),
        ("tool-name", "client-limit", "a b"),
        ("long-name", "client-limit", "64 characters"),
        ("root-alternatives", "client-limit", "Claude Code"),
        ("bare-array", "client-limit", "VS Code"),
        ("argument-name", "client-limit", "argument's name"),
        ("not-an-object", "client-limit", "error | Every client"),
    ],
)
def test_a_broken_server(fault, code, evidence):
    found = faults_of("--", *BROKEN, fault)
    assert evidence in found.pop(code)
    assert found.keys() <= {"pages"}


def test_a_sound_server_has_no_fault():
    assert faults_of("--", *BROKEN, "none") == {}
    assert "server works: 1 tool, 2025-06-18" in scaffold("doctor", "--", *BROKEN, "none").stdout


def test_a_flood_ends_in_time():
    assert faults_of("--timeout", 1, "--", *BROKEN, "flood").keys() == {"noise", "timeout"}


def test_no_process_is_left_behind():
    (report,) = doctor("--timeout", 2, "--", *BROKEN, "silent-family")
    (fault,) = report["faults"]
    parent, child = (Path("/proc", pid, "cmdline") for pid in fault["evidence"].split())
    assert fault["code"] == "timeout"
    eventually(lambda: not parent.exists() and not (child.exists() and child.read_bytes()))


def test_each_entry_of_a_config_file(tmp_path, monkeypatch):
    monkeypatch.setenv("GIVEN", "from-the-environment")
    program, script = BROKEN
    servers = {
        "sound": {"command": program, "args": [script, "none"]},
        "absent": {"command": "no-such-program"},
        "joined": {"command": "python server.py"},
        "plain": {"command": str(save(tmp_path / "plain", "text"))},
        "relative": {"command": "./build/server"},
        "unset": {"command": program, "args": [script, "none"], "env": {"A": "${env:UNSET_HERE}"}},
        "leaky": {
            "command": program,
            "args": [script, "early-exit", "--api-key", "on-the-command-line"],
            "env": {"API_TOKEN": "${GIVEN}"},
        },
        "off": {"command": "no-such-program", "disabled": True},
    }
    config = save(tmp_path / "mcp.json", "// mine\n" + json.dumps({"mcpServers": servers}))
    found = {
        one["name"]: [fault["code"] for fault in one["faults"]]
        for one in doctor("--config", config)
    }
    assert found == {
        "sound": [],
        "absent": ["not-found"],
        "joined": ["not-found"],
        "plain": ["not-executable"],
        "relative": ["relative-path", "not-found"],
        "unset": ["missing-variable"],
        "leaky": ["early-exit"],
    }
    said = scaffold("doctor", "--config", config, status=1).output
    assert f"sound: starting {program}" in said and "cannot log in with [redacted]" in said
    assert "from-the-environment" not in said and "on-the-command-line" not in said


def challenge(status, text):
    return {"status": status, "headers": {"www-authenticate": text}}


@pytest.mark.parametrize(
    ("reply", "code", "evidence"),
    [
        ({"text": "<html>", "headers": {"content-type": "text/html"}}, "not-mcp", "<html>"),
        ({"status": 502}, "http-error", "502"),
        ({"status": 307, "headers": {"location": "/mcp/"}}, "redirect", "Use /mcp/"),
        ({"status": 403, "text": "Invalid Origin"}, "forbidden", "Invalid Origin"),
        ({"hang": True}, "timeout", "within 1 s"),
        (challenge(401, 'Bearer resource_metadata="/meta"'), "bad-token", "/meta says who"),
        (challenge(401, 'Bearer error_description="expired"'), "expired-token", "expired"),
        (challenge(403, 'Bearer error="insufficient_scope", scope="a b"'), "scope", "with: a b"),
        ({"status": 400, "text": "no such token: my-own-token"}, "not-mcp", "token: [redacted]"),
    ],
)
def test_a_broken_url(api, reply, code, evidence):
    api.script(reply)
    header = ("--header", "Authorization: Bearer my-own-token")
    assert evidence in faults_of("--url", f"{api.url}/mcp", "--timeout", 1, *header)[code]


def test_ports_that_hold_no_server(api):
    assert list(faults_of("--url", f"http://127.0.0.1:{free_port()}/mcp")) == ["no-connection"]
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def greet():
            for _ in range(2):
                with listener.accept()[0] as connection:
                    connection.recv(65536)
                    connection.sendall(b"SSH-2.0-Other\r\n\r\n")

        threading.Thread(target=greet, daemon=True).start()
        place = f"127.0.0.1:{listener.getsockname()[1]}"
        assert list(faults_of("--url", f"https://{place}")) == ["tls"]
        assert list(faults_of("--timeout", 0.5, "--url", f"http://{place}")) == ["not-mcp"]


def test_the_ways_to_miss_a_running_server(lab, tmp_path):
    headers = {"Authorization": "Bearer right-token"}
    with Remote(lab, MCP_TOKEN="right-token") as server:
        entries = [
            {"url": f"{server.url}/mcp", "headers": headers},
            {"url": f"{server.url}/mcp"},
            {"url": server.url, "headers": headers},
            {"url": f"{server.url}/sse", "type": "http", "headers": headers},
            {"url": f"{server.url}/mcp", "type": "sse", "headers": headers},
        ]
        config = save(tmp_path / "mcp.json", {"servers": dict(enumerate(entries))})
        reports = doctor("--config", config)
        assert not server.logged_calls
    assert reports[0]["revisions"] == ["2025-11-25", MODERN]
    assert [[f["code"] for f in one["faults"] if f["severity"] == "error"] for one in reports] == [
        [],
        ["no-token"],
        ["wrong-path"],
        ["wrong-transport"],
        ["wrong-transport"],
    ]
