"""The state that a newer client carries between the runs of a handler."""

import pytest

from tests.support.connection import MODERN, Connection, text_of
from tests.support.desk import ASKABLE, answer, interview

KEY = "k" * 32


def second_round(client):
    """What a retry needs once the age is given and the joke is open."""
    call = {"name": "interview", "arguments": {"how": "two"}}
    first = client.request("tools/call", call)["result"]
    given = {"inputResponses": {"age": answer(first["inputRequests"]["age"])}}
    second = client.request("tools/call", call | given | {"requestState": first["requestState"]})[
        "result"
    ]
    given = {"joke": answer(second["inputRequests"]["joke"])}
    return call | {"inputResponses": given, "requestState": second["requestState"]}


def test_only_a_holder_of_the_key_resumes_a_call(desk, desk_client):
    with (
        Connection(desk, MODERN, ASKABLE, MCP_SIGNING_KEY=KEY) as one,
        Connection(desk, MODERN, ASKABLE, MCP_SIGNING_KEY=KEY) as other,
    ):
        retry = second_round(one)
        assert text_of(other.request("tools/call", retry)["result"]) == "40 No."
    assert desk_client("stdio", MODERN).request("tools/call", retry)["error"]["code"] == -32602


@pytest.mark.parametrize("change", ["state", "arguments"])
def test_a_state_fits_only_its_own_request(desk_client, change):
    client = desk_client("stdio", MODERN)
    retry = second_round(client)
    changes = {
        "state": {"requestState": "A" + retry["requestState"]},
        "arguments": {"arguments": {"how": "one"}},
    }
    assert client.request("tools/call", retry | changes[change])["error"]["code"] == -32602


def test_an_answer_that_does_not_fit_the_form(desk_client):
    wrong = {"action": "accept", "content": {"age": "old"}}
    assert interview(desk_client(), "one", lambda _: wrong)[0]["result"]["isError"]
    answers = iter([wrong, {"action": "accept", "content": {"age": 1}}])
    reply, asked = interview(desk_client("stdio", MODERN), "one", lambda _: next(answers))
    assert (text_of(reply["result"]), len(asked)) == ("1", 2)


def test_the_end_of_input_ends_a_question(desk):
    with Connection(desk, "2025-11-25", ASKABLE) as client:
        client.start("tools/call", {"name": "interview", "arguments": {"how": "one"}})
        assert client.finish()[-1]["result"]["isError"]


def test_only_what_a_server_has_is_declared(desk_client, vault, server):
    with Connection(vault) as plain:
        offered = [set(one.introduction["capabilities"]) for one in (plain, server, desk_client())]
        for method in ("resources/list", "prompts/list"):
            assert plain.request(method)["error"]["code"] == -32601
    assert offered == [
        {"tools"},
        {"tools", "logging"},
        {"tools", "logging", "resources", "prompts", "completions"},
    ]
