import json
import os
import pty
import subprocess
import sys

import pytest

from tests.support.projects import scaffold


@pytest.fixture
def call(lab_in):
    return lambda *words, status=0: scaffold("call", lab_in("cpp").path, *words, status=status)


def test_values_are_typed_by_the_schema(call):
    pairs = ("text=007", "count=7", "flag=true", "tags=1", "tags=b=c", "list=[1,2]", "mood=-1")
    said = call("mirror", *pairs, "--args", '{"text": "replaced", "ratio": 0.5}').stdout
    assert said.count("\n") == 1
    assert json.loads(said) == {
        "text": "007",
        "count": 7,
        "flag": True,
        "tags": ["1", "b=c"],
        "list": [1, 2],
        "mood": "-1",
        "ratio": 0.5,
    }


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        (["miror"], 2, "mirror"),
        (["mirror", "txet=a"], 2, "`text`"),
        (["mirror", "text"], 2, "NAME=VALUE"),
        (["mirror", "--args", "[]"], 2, "not a JSON object"),
        (["mirror", "text=a", "count=many"], 1, "count: must be"),
        (["act", "how=refuse"], 1, "Not today."),
        (
            ["act", "how=count", "--trace"],
            0,
            '> {"jsonrpc": "2.0", "id": 3, "method": "tools/call"',
        ),
    ],
)
def test_exit_status(call, words, status, said):
    assert said in call(*words, status=status).output


def test_json_is_pretty_on_a_terminal(lab_in):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "scaffold", "call", lab_in("cpp").path, "mirror", "text=a"]
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=terminal, check=True)
    os.close(terminal)
    with open(screen, "rb", buffering=0) as shown:
        assert shown.read(100) == b'{\r\n  "text": "a"\r\n}\r\n'


def test_an_operation_behind_search_mode(vault_in, api, monkeypatch):
    monkeypatch.setenv("VAULT_BASE_URL", api.url)
    scaffold("call", vault_in("cpp").path, "delete_box", "id=1")
    assert [request.line for request in api.requests] == ["DELETE /boxes/1"]
