"""Resources, prompts, questions and notifications: the same cases on every transport."""

import pytest

from tests.support.connection import MODERN, text_of
from tests.support.desk import WAYS, answer, interview

pytestmark = pytest.mark.parametrize("way", WAYS, ids=" ".join)


def read(client, uri):
    return client.request("resources/read", {"uri": uri})


def test_resources(desk_client, way, desk_api):
    client, missing = desk_client(*way), -32602 if way[1] == MODERN else -32002
    assert [one["uri"] for one in client.request("resources/list")["result"]["resources"]] == [
        "desk://hours"
    ]
    assert len(client.request("resources/templates/list")["result"]["resourceTemplates"]) == 2
    assert read(client, "desk://hours")["result"]["contents"] == [
        {"uri": "desk://hours", "text": "9 to 5"}
    ]
    (note,) = read(client, "desk://notes/%E5%A4%A9%2F/a.txt/b+c.txt")["result"]["contents"]
    assert note["text"] == "天/|a.txt/b+c"
    for rest in (
        "hours/",
        "notes/none/a.txt",
        "notes/a.txt",
        "notes/a/%2E%2E/b.txt",
        "tickets/1/2",
        "tickets/",
    ):
        error = read(client, f"desk://{rest}")["error"]
        assert (error["code"], error["data"]) == (missing, {"uri": f"desk://{rest}"})
    error = read(client, "desk://notes/broken/a.txt")["error"]
    assert error["code"] == -32603 and "private" not in error["message"]

    desk_api.script(
        {"json": {"id": 7}},
        {"base64": "AAE=", "headers": {"content-type": "image/png"}},
        {"status": 404},
    )
    first, second = (read(client, "desk://tickets/7")["result"]["contents"][0] for _ in range(2))
    assert (first["text"], first["mimeType"], second["blob"]) == (
        '{"id":7}',
        "application/json",
        "AAE=",
    )
    assert read(client, "desk://tickets/8")["error"]["code"] == missing
    assert "must be an integer" in read(client, "desk://tickets/x")["error"]["message"]
    assert [one.line for one in desk_api.requests] == ["GET /tickets/7"] * 2 + ["GET /tickets/8"]


def test_prompts(desk_client, way):
    client = desk_client(*way)
    listed = client.request("prompts/list")["result"]["prompts"][0]["arguments"]
    assert [(one["name"], one["required"]) for one in listed] == [
        ("name", True),
        ("tone", False),
        ("extra", False),
    ]
    reply = client.request("prompts/get", {"name": "greet", "arguments": {"name": "{tone}"}})
    text = "Greet {tone}, warm: {not} {{tone}}"
    assert reply["result"]["messages"] == [
        {"role": "user", "content": {"type": "text", "text": text}}
    ]
    for name in ("greet", "nope"):
        assert client.request("prompts/get", {"name": name})["error"]["code"] == -32602
    reply, _ = client.converse("prompts/get", {"name": "role_play"}, answer)
    said = [(one["role"], one["content"]["text"]) for one in reply["result"]["messages"]]
    assert said == [("user", "A joke?"), ("assistant", "No.")]


def test_completion(desk_client, way):
    def complete(name, value, **rest):
        reference = {"type": "ref/resource", "uri": "desk://notes/{shelf}/{+path}.txt"}
        params = {"ref": reference, "argument": {"name": name, "value": value}, **rest}
        return desk_client(*way).request("completion/complete", params)["result"]["completion"]

    assert complete("shelf", "t") == {"values": ["Top", "tiny"], "total": 2, "hasMore": False}
    assert complete("shelf", "0")["values"] == ["007"]
    assert complete("nope", "")["values"] == []
    found = complete("path", "a", context={"arguments": {"shelf": "Top"}})
    assert found == {"values": ["Top/a"] * 100, "total": 101, "hasMore": True}


@pytest.mark.parametrize(
    ("how", "text"), [("one", "40"), ("two", "40 No."), ("three", "40 No. file:///a")]
)
def test_each_question_is_asked_once(desk_client, way, how, text):
    reply, asked = interview(desk_client(*way), how)
    assert (text_of(reply["result"]), len(asked)) == (text, len(text.split()))


def test_a_declined_question(desk_client, way):
    reply, _ = interview(desk_client(*way), "one", lambda _: {"action": "decline"})
    assert text_of(reply["result"]) == "declined"


def test_a_client_that_cannot_be_asked(desk_client, way):
    client = desk_client(*way, can_be_asked=False)
    assert text_of(client.call("interview", {"how": "careful"})) == "cannot ask"
    reply, _ = interview(client, "one")
    if way[1] == MODERN:
        assert (reply["error"]["code"], reply["error"]["data"]) == (
            -32021,
            {"requiredCapabilities": {"elicitation": {}}},
        )
    else:
        assert reply["result"]["isError"] and "cannot be asked" in text_of(reply["result"])


@pytest.mark.parametrize(
    ("how", "is_error", "questions"), [("late", True, 0), ("swallowed", False, 1)]
)
def test_a_write_is_never_repeated(desk_client, way, desk_api, how, is_error, questions):
    desk_api.script()
    reply, asked = interview(desk_client(*way), how)
    assert (reply["result"]["isError"], len(asked), len(desk_api.requests)) == (
        is_error,
        questions,
        1,
    )


def test_progress_and_logging(desk_client, way):
    client = desk_client(*way)

    def report(**meta):
        params = {"name": "interview", "arguments": {"how": "report"}, "_meta": meta}
        return [one["params"] for one in client.converse("tools/call", params, answer)[1]]

    progress = {"progressToken": "p", "progress": 1, "total": 2, "message": "half"}
    loud, quiet = {"level": "error", "data": "loud"}, {"level": "debug", "data": "quiet"}
    if way[1] == MODERN:
        assert report(progressToken="p") == [progress]
        assert report(**{"io.modelcontextprotocol/logLevel": "info"}) == [loud]
    else:
        for level, expected in (("debug", [quiet, loud]), ("alert", []), ("info", [loud])):
            assert client.request("logging/setLevel", {"level": level})["result"] == {}
            assert report(progressToken="p") == [progress, *expected]


def test_subscriptions(desk_client, way):
    client, uri = desk_client(*way), "desk://hours"
    if way[1] == MODERN:
        filters = {"resourceSubscriptions": [uri], "toolsListChanged": True}
        listening = client.start("subscriptions/listen", {"notifications": filters})
        assert client.receive()["params"]["notifications"] == {"resourceSubscriptions": [uri]}
    else:
        getattr(client, "listen", list)()
        client.request("resources/subscribe", {"uri": uri})
    client.start("tools/call", {"name": "interview", "arguments": {"how": "touch"}})
    (news,) = (one for one in (client.receive(), client.receive()) if "method" in one)
    assert (news["method"], news["params"]["uri"]) == ("notifications/resources/updated", uri)
    if way[1] == MODERN:
        assert news["params"]["_meta"] == {"io.modelcontextprotocol/subscriptionId": listening}
        client.retire()
    else:
        client.request("resources/unsubscribe", {"uri": uri})
        assert interview(client, "touch")[1] == []


def test_confirmation(desk_client, way, desk_api):
    desk_api.script()
    call = {"name": "delete_ticket", "arguments": {"id": 7}}
    refused = desk_client(*way, can_be_asked=False).call(*call.values())
    declined, _ = desk_client(*way).converse("tools/call", call, lambda _: {"action": "decline"})
    assert refused["isError"] and declined["result"]["isError"] and not desk_api.requests
    _, (question,) = desk_client(*way).converse("tools/call", call, lambda _: {"action": "accept"})
    assert question["params"]["message"] == 'Run delete_ticket with {"id":7}?'
    assert [request.line for request in desk_api.requests] == ["DELETE /tickets/7"]
