"""The official clients, and the protocol's own schemas, against both languages."""

import json

import anyio
import jsonschema_rs
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client

from tests.interop.outside import reference, typescript_call
from tests.support.connection import MODERN, REVISIONS, Connection, text_of
from tests.support.desk import ASKABLE, answer
from tests.support.remote import Remote, Streamable

WAYS = [
    ("stdio", "legacy"),
    ("stdio", "auto"),
    ("mcp", "legacy"),
    ("mcp", "auto"),
    ("sse", "legacy"),
]
SAID = "This is a simple text response for testing."


@pytest.fixture(scope="module")
def project(sample):
    return sample("conformance")


@pytest.fixture(scope="module")
def remote(project):
    with Remote(project) as server:
        yield server


@pytest.mark.parametrize(("way", "mode"), WAYS)
def test_typescript(project, remote, way, mode):
    local = {"command": project.command, "env": project.environment()}
    where = local if way == "stdio" else {"url": f"{remote.url}/{way}"}
    seen = typescript_call("test_simple_text", {}, mode, **where)
    assert (len(seen["tools"]), text_of(seen["result"])) == (23, SAID)
    assert seen["revision"] == (MODERN if mode == "auto" else "2025-11-25")


@pytest.mark.parametrize(("way", "mode"), WAYS)
def test_python(project, remote, way, mode):
    program, *rest = project.command
    where = {
        "stdio": StdioServerParameters(command=program, args=rest, env=project.environment()),
        "mcp": f"{remote.url}/mcp",
    }.get(way) or sse_client(f"{remote.url}/sse")

    async def use():
        async with Client(where, mode=mode) as client:
            assert client.protocol_version == (MODERN if mode == "auto" else "2025-11-25")
            assert len((await client.list_tools()).tools) == 23
            assert (await client.call_tool("test_simple_text", {})).content[0].text == SAID
            assert (await client.read_resource("test://static-binary")).contents[0].blob
            assert (await client.get_prompt("test_prompt_with_image")).messages

    anyio.run(use)


def calling(name, **arguments):
    meta = {"progressToken": 1, "io.modelcontextprotocol/logLevel": "debug"}
    return "CallToolResult", "tools/call", {"name": name, "arguments": arguments, "_meta": meta}


REQUESTS = [
    ("ListToolsResult", "tools/list", {}),
    ("ListResourcesResult", "resources/list", {}),
    ("ListResourceTemplatesResult", "resources/templates/list", {}),
    ("ListPromptsResult", "prompts/list", {}),
    ("ReadResourceResult", "resources/read", {"uri": "test://static-binary"}),
    ("ReadResourceResult", "resources/read", {"uri": "test://template/1/data"}),
    ("GetPromptResult", "prompts/get", {"name": "test_prompt_with_image"}),
    (
        "CompleteResult",
        "completion/complete",
        {
            "ref": {"type": "ref/prompt", "name": "test_prompt_with_arguments"},
            "argument": {"name": "arg1", "value": "pa"},
        },
    ),
    *map(calling, ("test_audio_content", "test_multiple_content_types", "test_error_handling")),
    *map(calling, ("test_tool_with_logging", "test_tool_with_progress")),
    calling("test_input_required_result_list_roots"),
    calling("test_sampling", prompt="a"),
    calling("test_sampling"),
    (None, *calling("no_such_tool")[1:]),
    (None, "resources/read", {"uri": "test://nothing"}),
    (None, "no/such", {}),
]


@pytest.mark.parametrize("way", ["stdio", "http"])
@pytest.mark.parametrize("revision", REVISIONS)
def test_every_message_fits_its_revisions_schema(project, remote, revision, way):
    schema = json.loads((reference("mcp-schema") / f"{revision}.json").read_bytes())
    section = "$defs" if "$defs" in schema else "definitions"

    def check(name, value):
        jsonschema_rs.validate(schema | {"$ref": f"#/{section}/{name}"}, value)

    kind, where = (Connection, project) if way == "stdio" else (Streamable, remote.url)
    with kind(where, revision, ASKABLE) as client:
        if revision == MODERN:
            check("DiscoverResult", client.request("server/discover")["result"])
        else:
            check("InitializeResult", client.introduction)
        for name, method, params in REQUESTS:
            reply, _ = client.converse(method, params, answer)
            assert ("result" in reply) == bool(name), reply
            if name:
                check(name, reply["result"])
    assert {"notifications/progress", "notifications/message"} <= {
        message.get("method") for message in client.received
    }
    for message in client.received:
        check("JSONRPCMessage", message)
        if "method" in message:
            check("ServerRequest" if "id" in message else "ServerNotification", message)
        elif message.get("result", {}).get("resultType") == "input_required":
            check("InputRequiredResult", message["result"])
