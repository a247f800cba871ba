"""From a project file and its spec to the model of a server."""

from collections.abc import Mapping
from dataclasses import replace

from scaffold.diagnostics import Findings, bad_input
from scaffold.model import Names, Server, Tool
from scaffold.spec import project_file
from scaffold.spec.credentials import Credentials
from scaffold.spec.document import Node
from scaffold.spec.library import Library, check_url
from scaffold.spec.openapi.api import Api
from scaffold.spec.openapi.tools import read_operations
from scaffold.spec.project_file import ProjectFile
from scaffold.spec.routes import encode_base_url
from scaffold.spec.structure import check_tool_file
from scaffold.spec.tool_file import read_tools

# Claude's clients put the server's name before a tool's, and models take 64 characters.
_MAX_QUALIFIED_NAME = 64


def load_server(
    project: ProjectFile, library: Library, remembered: Mapping[str, str], findings: Findings
) -> Server:
    """`remembered` holds the tool names of an earlier run, by route. Raises every error at once."""
    project_file.check(project, findings)
    if not project.name or not project.name[0].isascii() or not project.name[0].isalnum():
        findings.raise_errors()
    names, files, api = Names(project.name), [project.root], None
    if project.spec:
        with findings.collecting():
            named_at = project.root["spec"] if project.is_saved else None
            root = library.open(project.spec, named_at).root
            if "openapi" in root or "swagger" in root:
                api = Api(root, library, findings)
            else:
                files.insert(0, _as_tool_file(root, findings))

    def setting(*path: str) -> list[Node]:
        """The tool file's value, then the project file's, which wins."""
        nodes = files
        for key in path:
            nodes = [node[key] for node in nodes]
        return [node for node in nodes if node]

    def text(*path: str) -> str:
        return "".join(node.text.strip() for node in setting(*path)[-1:])

    def merged(*path: str) -> dict[str, Node]:
        return {key: value for node in setting(*path) for key, value in node.items()}

    for node in setting("api", "base_url"):
        with findings.collecting():
            check_url(node.text, node)
    base_url = encode_base_url(text("api", "base_url"))
    credentials = Credentials(names, api.schemes if api else {}, merged("api", "auth"), findings)
    entries = [entry for file in files for entry in (*file.elements(), *file["tools"].elements())]
    tools = read_tools(entries, library, credentials.default, findings)
    overrides = merged("api", "overrides")
    if api:
        reserved = [tool.name for tool in tools]
        tools += read_operations(api, credentials, overrides, reserved, remembered)
    elif overrides:
        remedy = "Remove it, and change the tool itself."
        findings.error(
            "only an API description has overrides", remedy, setting("api", "overrides")[0]
        )

    server = Server(
        names=names,
        tools=tuple(_without_server(tool) if base_url else tool for tool in tools),
        version=text("version") or (api.version if api else "") or "0.1.0",
        description=text("description") or (api.title if api else ""),
        instructions=text("instructions"),
        base_url=base_url or (api.base_url if api else ""),
        schemes=credentials.in_use(tool.operation.security for tool in tools if tool.operation),
    )
    findings.raise_errors()
    _check_as_a_whole(server, api.root if api else files[0], findings)
    return server


def _without_server(tool: Tool) -> Tool:
    return replace(tool, operation=replace(tool.operation, server="")) if tool.operation else tool


def _as_tool_file(root: Node, findings: Findings) -> Node:
    if "_postman_id" in root["info"] or "postman" in root["info"]["schema"].text:
        raise bad_input("this is a Postman collection", "Export it as OpenAPI first.", root)
    if "lang" in root:
        remedy = "Name its folder instead, or remove `lang` and `spec` to make it a tool file."
        raise bad_input("this is a project file, not a spec", remedy, root["lang"])
    if "tools" in root["result"]:
        root = root["result"]
    if "tools" not in root and not isinstance(root.value, list):
        raise bad_input(
            "this is neither an OpenAPI or Swagger document nor a tool file",
            "It needs one of the top-level keys `openapi`, `swagger` or `tools`.",
            root,
        )
    check_tool_file(root, findings)
    if root["nextCursor"]:
        remedy = "Save the other pages too, and join their tools."
        findings.warn("this reply is only one page of a longer list", remedy, root["nextCursor"])
    return root


def _check_as_a_whole(server: Server, source: Node, findings: Findings) -> None:
    if not server.tools:
        for skipped in findings.skipped:
            reason = skipped.reason
            findings.error(f"{skipped.operation}: {reason.message}", reason.remedy, reason.place)
        findings.error("there are no tools", "Add an operation, or an entry under `tools`.", source)
        findings.raise_errors()
    if not server.base_url and not all(one.server for one in server.operations.values()):
        variable = server.names.variable("BASE_URL")
        remedy = f"Pass --base-url, set `api.base_url`, or set {variable} for the server."
        findings.warn("the spec gives no absolute URL for the API", remedy, source["servers"])
    room = _MAX_QUALIFIED_NAME - len(f"mcp__{server.names.project}__")
    if long := [tool.name for tool in server.tools if len(tool.name) > room]:
        findings.warn(
            f"{len(long)} tool name(s) pass {_MAX_QUALIFIED_NAME} characters as clients spell "
            f"them, such as mcp__{server.names.project}__{long[0]}",
            "Give the server a shorter name in the client, or rename them in `api.overrides`.",
        )
