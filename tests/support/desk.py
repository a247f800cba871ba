"""Talking to the project in tests/server/desk."""

from tests.support.connection import MODERN

ASKABLE = {"elicitation": {}, "sampling": {}, "roots": {}}
WAYS = [
    ("stdio", "2025-11-25"),
    ("stdio", MODERN),
    ("http", "2025-06-18"),
    ("http", MODERN),
    ("sse", "2025-11-25"),
]
_ANSWERS = {
    "elicitation/create": {"action": "accept", "content": {"age": 40}},
    "sampling/createMessage": {
        "role": "assistant",
        "model": "m",
        "content": {"type": "text", "text": "No."},
    },
    "roots/list": {"roots": [{"uri": "file:///a"}]},
}


def answer(question):
    return _ANSWERS[question["method"]]


def interview(client, how, answer=answer):
    return client.converse("tools/call", {"name": "interview", "arguments": {"how": how}}, answer)
