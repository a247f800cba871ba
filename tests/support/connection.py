"""A client that can also send what no real one would."""

import itertools
import json
import queue
import subprocess
import tempfile
import threading
import time

import anyio
from mcp import Client, StdioServerParameters

HANDSHAKE_REVISIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
MODERN = "2026-07-28"
REVISIONS = (*HANDSHAKE_REVISIONS, MODERN)
PATIENCE = 60


def envelope(revision=MODERN, capabilities=None):
    return {
        "io.modelcontextprotocol/protocolVersion": revision,
        "io.modelcontextprotocol/clientCapabilities": capabilities or {},
    }


def opening(revision, capabilities=None):
    client = {"name": "tests", "version": "1"}
    return {"protocolVersion": revision, "capabilities": capabilities or {}, "clientInfo": client}


def text_of(result):
    return "\n".join(block["text"] for block in result["content"] if block["type"] == "text")


class Connection:
    def __init__(self, project, revision="2025-11-25", capabilities=None, **settings):
        """With no `revision`, nothing is sent."""
        self.revision, self.capabilities = revision, capabilities
        self._ids = itertools.count(1000)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._lines = queue.Queue()
        self.process = subprocess.Popen(
            project.command,
            env=project.environment(**settings),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        threading.Thread(target=self._read, daemon=True).start()
        if revision in HANDSHAKE_REVISIONS:
            self.introduction = self.request("initialize", opening(revision, capabilities))[
                "result"
            ]
            self.send({"method": "notifications/initialized"})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._log.close()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(b"")

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    def receive(self):
        line = self._lines.get(timeout=PATIENCE)
        assert line, f"the server ended:\n{self.log}"
        return json.loads(line)

    def start(self, method, params=None):
        """Returns the request's id."""
        request_id, params = next(self._ids), dict(params or {})
        if self.revision == MODERN:
            params["_meta"] = envelope(MODERN, self.capabilities) | params.get("_meta", {})
        self.send({"id": request_id, "method": method, "params": params})
        return request_id

    def request(self, method, params=None):
        request_id, reply = self.start(method, params), self.receive()
        assert reply.get("id") == request_id, reply
        return reply

    def call(self, tool, arguments=None):
        reply = self.request("tools/call", {"name": tool, "arguments": arguments or {}})
        assert "result" in reply, reply
        return reply["result"]

    def finish(self):
        """Closes the input, and returns what the server still sends before it exits."""
        self.process.stdin.close()
        rest = [json.loads(line) for line in iter(lambda: self._lines.get(timeout=PATIENCE), b"")]
        assert self.process.wait(PATIENCE) == 0, self.log
        return rest


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.01)


def official_call(project, tool, arguments, **settings):
    async def call():
        program, *rest = project.command
        environment = project.environment(**settings)
        async with Client(StdioServerParameters(command=program, args=rest, env=environment)) as c:
            assert tool in [listed.name for listed in (await c.list_tools()).tools]
            return await c.call_tool(tool, arguments)

    return anyio.run(call)
