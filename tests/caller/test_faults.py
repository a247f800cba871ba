"""Servers that misbehave. `drive` also checks that no child or descriptor is left."""

import json
import socket
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.caller import odd_server
from tests.support.ports import free_port

ECHO = ["call", "echo", {}]


def failure(outcome, kind="TransportError"):
    assert list(outcome) == [kind], outcome
    return outcome[kind]


@pytest.mark.parametrize("habit", ["plain", "strict", "silent"])
def test_an_older_server_is_opened_however_it_takes_the_first_question(drive, habit):
    revision, tools = drive(odd_server(habit), ["revision"], ["tools"], timeout=3000)["outcomes"]
    assert (revision, len(tools)) == ("2024-11-05", 3)


def test_pages_without_end(drive):
    assert "never end" in failure(drive(odd_server("endless"), ["tools"])["outcomes"][0])


@pytest.mark.parametrize(
    ("tool", "told"), [("die", "status 1\n  out of cheese"), ("orphan", "status 3")]
)
def test_a_death_is_reported_now_and_later(drive, tool, told):
    now, later = drive(odd_server(), ["call", tool, {}], ECHO)["outcomes"]
    assert told in failure(now) and later == now


def test_a_stall_is_cancelled(drive):
    report = drive(odd_server(), ["call", "stall", {}, 100], ECHO)
    assert failure(report["outcomes"][0], "TimeoutError") and report["outcomes"][1] == "echo"
    assert report["output"] == ["cancelled 3"]


@pytest.mark.parametrize("tool", ["deaf", "close_input"])
def test_a_server_that_stops_reading_blocks_nobody(drive, tool):
    long_call = ["call", "echo", {"text": "x" * 2**20}, 200]
    assert failure(
        drive(odd_server(), ["call", tool, {}, 200], long_call)["outcomes"][1], "TimeoutError"
    )


def test_a_child_is_heard_out_at_the_end(drive):
    assert drive(odd_server("talkative"))["output"][-1] == "cleaned up"


def test_noise_is_passed_over(drive):
    report = drive(
        odd_server(), ["call", "junk", {}], ["call", "loud", {}], ["call", "batch", {}, 2**63 - 1]
    )
    assert report["outcomes"] == ["junk", "loud", "batch"]
    assert {"Starting up", "x" * 200} <= set(report["output"])


def test_an_unusable_answer_fails_that_call_alone(drive):
    steps = (["call", "huge", {}], ["call", "shapeless", {}], ["mirror", {"text": "a"}], ECHO)
    huge, shapeless, mistyped, echo = drive(odd_server(), *steps)["outcomes"]
    assert "16 MiB" in failure(huge)
    assert "`content`" in failure(shapeless)
    assert "breaks its schema" in failure(mistyped)
    assert echo == "echo"


def test_every_request_from_the_server_gets_an_answer(drive):
    steps = (["call", "ask", {"method": method}] for method in ("ping", "roots/list"))
    ping, roots = map(json.loads, drive(odd_server(), *steps)["outcomes"])
    assert (ping["id"], ping["result"], roots["error"]["code"]) == ("q", {}, -32601)


@contextmanager
def served(reply_to_call, on_get=None):
    """An HTTP server with sessions. `reply_to_call` yields the raw pieces of a reply."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            seen.append((message["method"], self.headers["Mcp-Session-Id"]))
            if message["method"] == "tools/call":
                self.write(reply_to_call(message["id"]))
            elif message["method"] == "initialize":
                result = {"protocolVersion": "2025-06-18", "capabilities": {}}
                head = f"HTTP/1.0 200 OK\r\nMcp-Session-Id: {len(seen)}\r\n\r\n"
                self.write([head.encode(), answer(message["id"], result)])
            else:
                self.write([b"HTTP/1.0 202 Accepted\r\n\r\n"])

        def do_GET(self):
            self.write(on_get or [b"HTTP/1.0 405 No\r\n\r\n"])

        def do_DELETE(self):
            seen.append(("DELETE", self.headers["Mcp-Session-Id"]))
            self.write([b"HTTP/1.0 200 OK\r\n\r\n"])

        def write(self, pieces):
            self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with suppress(OSError):
                for piece in pieces:
                    self.wfile.write(piece)
                    time.sleep(0.001)

    seen = []
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield {"url": f"http://127.0.0.1:{server.server_port}/"}, seen
        server.shutdown()


STREAM = b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n"


def answer(request_id, result=None):
    result = result or {"content": [{"type": "text", "text": "天"}]}
    return json.dumps(
        {"jsonrpc": "2.0", "id": request_id, "result": result}, ensure_ascii=False
    ).encode()


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_an_event_may_be_split_at_any_byte(drive, end):
    def reply(request_id):
        first, rest = answer(request_id).split(b",", 1)
        lines = [
            b"\xef\xbb\xbfdata:",
            b"",
            b": comment",
            b"event: other",
            b"data: {",
            b"",
            b"id: 1",
        ]
        text = end.join([*lines, b"data:" + first + b",", b"data: " + rest, b"", b""])
        return [STREAM, *(bytes([byte]) for byte in text)]

    with served(reply) as (server, _):
        report = drive(server, ECHO, era="handshake")
    assert report["outcomes"] == ["天"] and "output" not in report


@pytest.mark.parametrize(
    ("pieces", "told"),
    [
        ([], "Empty reply"),
        ([STREAM, b'data: {"jsonrpc"'], "without an answer"),
        ([STREAM, b"data: ", b"x" * 17 * 2**20], "16 MiB"),
        ([b"HTTP/1.0 200 OK\r\n\r\n", b"x" * 17 * 2**20], "16 MiB"),
        ([b"HTTP/1.0 502 Bad\r\n\r\n<h1>Bad Gateway"], "HTTP 502: <h1>Bad Gateway"),
        ([b"HTTP/1.0 307 Moved\r\nLocation: /other?key=secret\r\n\r\nsecret"], "307 to /other"),
    ],
    ids=range(6),
)
def test_a_broken_reply_is_named_and_not_repeated(drive, pieces, told):
    with served(lambda _: pieces) as (server, seen):
        said = failure(drive(server, ECHO, era="handshake")["outcomes"][0])
    assert told in said and "secret" not in said
    assert seen[2:] == [("tools/call", "1"), ("DELETE", "1")]


def test_an_expired_session_is_opened_again(drive):
    def reply(request_id):
        return [
            b"HTTP/1.0 404 Gone\r\n\r\n"
            if request_id == 2
            else STREAM + b"data: " + answer(request_id) + b"\n\n"
        ]

    with served(reply) as (server, seen):
        assert drive(server, ECHO, era="handshake")["outcomes"] == ["天"]
    assert [session for method, session in seen if method == "tools/call"] == ["1", "4"]


def test_a_token_stays_with_its_origin_and_in_its_header(drive):
    elsewhere = f"event: endpoint\ndata: http://127.0.0.1:{free_port()}/\n\n".encode()
    with served(None, [STREAM, elsewhere]) as (server, seen):
        assert "another origin" in failure(drive(server | {"type": "sse"})["outcomes"])
        refused = drive(server | {"headers": {"A": "secret\r\nB: c"}})["outcomes"]
    assert "secret" not in failure(refused) and not seen


def test_nothing_listens(drive):
    assert "connect" in failure(drive({"url": f"http://127.0.0.1:{free_port()}/"})["outcomes"])
