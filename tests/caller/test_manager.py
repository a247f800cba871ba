import json
import re

from tests.caller import entry_for, odd_server


def servers_file(folder, **servers):
    path = folder / "servers.json"
    text = "// as people save it\r\n" + json.dumps({"mcpServers": servers})
    path.write_text(text, encoding="utf-8-sig")
    return str(path)


def test_each_call_goes_to_its_owner_and_one_failure_harms_no_other(drive, lab_in, tmp_path):
    path = servers_file(
        tmp_path,
        lab=entry_for(lab_in("cpp")),
        one=odd_server("one"),
        two=odd_server("${WHICH}"),
        missing={"command": "nowhere"},
        unset=odd_server("${UNSET}"),
        off={"command": "nowhere", "disabled": True},
    )
    steps = [["call", f"{server}__echo", {}] for server in ("one", "two")]
    *echoes, death, after, tools, failures = drive(
        path,
        *steps,
        ["call", "one__die", {}],
        steps[1],
        ["tools"],
        ["failures"],
        environment={"WHICH": "two"},
    )["outcomes"]
    assert [*echoes, after] == ["echo in one", "echo in two", "echo in two"]
    assert list(death) == ["TransportError"]
    assert list(failures) == ["missing", "one", "unset"]
    assert {tool["name"].split("__")[0] for tool in tools} == {"lab", "two"}
    assert next(tool for tool in tools if tool["name"] == "lab__mirror")["inputSchema"][
        "required"
    ] == ["text"]


def test_a_call_says_why_its_server_is_down(drive, tmp_path):
    path = servers_file(tmp_path, missing={"command": "nowhere"})
    down, unknown = drive(path, ["call", "missing__a", {}], ["call", "other__a", {}])["outcomes"]
    assert "cannot start" in down["TransportError"] and unknown == {"ProtocolError": -32602}


def test_names_are_distinct_and_fit_a_model(drive, tmp_path):
    owners = ["a.b", "a_b", "a__b", "天气", "x" * 70, "x" * 71]
    path = servers_file(tmp_path, **{owner: odd_server(owner) for owner in owners})
    names = [tool["name"] for tool in drive(path, ["tools"])["outcomes"][0]]
    assert len(set(names)) == 3 * len(owners)
    assert all(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", name) for name in names)
    echoes = drive(path, *(["call", name, {}] for name in names[::3]))["outcomes"]
    assert echoes == [f"echo in {owner}" for owner in sorted(owners)]


def test_a_child_gets_only_its_own_secrets(drive):
    server = odd_server() | {"env": {"OWN": "${env:GIVEN}"}}
    report = drive(server, ["call", "variables", {}], environment={"GIVEN": "a", "OTHER": "b"})
    assert {"OWN", "GIVEN", "OTHER", "PATH"} & set(report["outcomes"][0].split()) == {"OWN", "PATH"}


def test_a_broken_file_is_not_quoted(drive, tmp_path):
    (tmp_path / "servers.json").write_text('{"token": "secret')
    told = drive(str(tmp_path / "servers.json"))["outcomes"]["SettingError"]
    assert "not JSON" in told and "secret" not in told.removeprefix(str(tmp_path))
