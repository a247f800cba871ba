"""The protocol over stdio, in every revision and for input that no client should send."""

import json

import pytest

from tests.support.connection import (
    HANDSHAKE_REVISIONS,
    MODERN,
    REVISIONS,
    Connection,
    envelope,
    opening,
    text_of,
)


def request(request_id=1, method="ping", **members):
    return json.dumps({"jsonrpc": "2.0", "id": request_id, "method": method, **members}).encode()


def call_with(value):
    params = {"name": "mirror", "arguments": {"text": "a", "anything": "VALUE"}}
    return request(method="tools/call", params=params).replace(b'"VALUE"', value)


@pytest.mark.parametrize("revision", REVISIONS)
def test_each_revision_gets_what_it_knows(lab_server, language, revision):
    server = lab_server(language, revision)
    if revision == MODERN:
        assert MODERN in server.request("server/discover")["result"]["supportedVersions"]
    else:
        assert server.introduction["protocolVersion"] == revision
    listed, result = server.request("tools/list")["result"], server.call("mirror", {"text": "a"})
    assert ("ttlMs" in listed, "resultType" in result) == (revision == MODERN,) * 2
    assert ("structuredContent" in result) == (revision >= "2025-06-18")
    assert text_of(result) == '{"text":"a"}'
    assert [block["type"] for block in server.call("act", {"how": "media"})["content"]] == [
        "text",
        "image",
        "audio" if revision >= "2025-03-26" else "resource",
        "resource_link" if revision >= "2025-06-18" else "text",
    ]
    assert server.request("tools/call", {"name": "nope"})["error"]["code"] == -32602
    assert server.request("nope")["error"]["code"] == -32601


@pytest.mark.parametrize(
    ("line", "codes"),
    [
        (b"{", [-32700]),
        (b"hello", [-32700]),
        (request() + b"\0", [-32700]),
        (call_with(b"NaN"), [-32700]),
        (call_with(b'"\xff"'), [-32700]),
        (call_with(b'"\\ud800"'), [-32700]),
        (b"7", [-32600]),
        (b"null", [-32600]),
        (b"{}", [-32600]),
        (b"[]", [-32600]),
        (request(method=7), [-32600]),
        (request(jsonrpc="1.0"), [-32600]),
        (request(params=[]), [-32600]),
        *((request(one), [-32600]) for one in (None, 1.5, True, [], 2**64)),
        (call_with(b"1e999"), [-32600]),
        (call_with(b"18446744073709551616"), [-32600]),
        (call_with(b"[" * 130 + b"]" * 130), [-32600]),
        # Python's parser gives up on these before the limit is checked.
        (call_with(b"[" * 100_000 + b"]" * 100_000), [-32600, -32700]),
        (b'{"id":' + b"[" * 100_000 + b"]" * 100_000 + b"}", [-32600, -32700]),
        (call_with(b'"' + b"a" * 50_000_000 + b'"'), [-32600]),
        (request(method="tools/call", params={}), [-32602]),
        (request(method="tools/call", params={"name": "mirror", "arguments": []}), [-32602]),
    ],
    ids=lambda value: ascii(value[-40:]),
)
def test_bad_input_is_answered_and_the_server_lives_on(server, line, codes):
    server.write(line + b"\n")
    assert server.receive()["error"]["code"] in codes
    assert server.request("ping")["result"] == {}


@pytest.mark.parametrize(
    ("line", "request_id"),
    [
        (request(params=None), 1),
        (b"\xef\xbb\xbf" + request(), 1),
        (b"\r\n\n" + request() + b"\r", 1),
        *((request(one), one) for one in (0, "", "7", "天", 2**63, -1)),
    ],
    ids=ascii,
)
def test_odd_but_valid_input(server, line, request_id):
    server.write(line + b"\n")
    assert server.receive() == {"jsonrpc": "2.0", "id": request_id, "result": {}}


def test_notifications_and_stray_replies_get_no_answer(server):
    server.send({"method": "nope"})
    server.send({"method": "tools/call", "params": {"name": "act", "arguments": {"how": "count"}}})
    server.send({"method": "notifications/cancelled", "params": {"requestId": {}}})
    server.send({"method": "notifications/cancelled", "params": 7})
    server.send({"id": 9, "result": {}})
    assert server.request("ping")["result"] == {}


@pytest.mark.parametrize("revision", HANDSHAKE_REVISIONS)
def test_batches_and_ids_of_unreadable_requests(lab_server, language, revision):
    server = lab_server(language, revision)
    server.write(b"[" + request(1) + b',{"jsonrpc":"2.0","method":"x"},' + call_with(b"1") + b"]\n")
    reply = server.receive()
    if revision <= "2025-03-26":
        assert ["result" in one for one in reply] == [True, True]
    else:
        assert reply["error"]["code"] == -32600
    server.write(b"[" + b"1," * 100 + b"1]\n")
    assert "limit of 100" in server.receive()["error"]["message"]
    server.write(b"{\n")
    assert ("id" in server.receive()) == (revision < "2025-11-25")


def test_opening(lab):
    with Connection(lab, None) as server:
        assert server.request("tools/list")["error"]["code"] == -32602
        error = server.request("server/discover", {"_meta": envelope("2099-01-01")})["error"]
        assert (error["code"], error["data"]["supported"]) == (-32022, [MODERN])
        assert "result" in server.request("server/discover", {"_meta": envelope()})
        agreed = server.request("initialize", opening("1999-01-01"))["result"]
        assert agreed["protocolVersion"] == "2025-11-25"
        assert not server.call("mirror", {"text": "a"})["isError"]
