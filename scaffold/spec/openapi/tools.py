"""Every operation of an API as a tool, with the user's overrides."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from scaffold.diagnostics import Findings, InputError, bad_input, suggest
from scaffold.model import Tool
from scaffold.spec.credentials import Credentials
from scaffold.spec.document import Node
from scaffold.spec.openapi.api import Api, Endpoint
from scaffold.spec.openapi.operation import read_operation
from scaffold.spec.openapi.security import SecurityReader
from scaffold.spec.tool_names import assign_names, check_tool_name, natural_name


def read_operations(
    api: Api,
    credentials: Credentials,
    overrides: Mapping[str, Node],
    reserved: Collection[str],
    remembered: Mapping[str, str],
) -> list[Tool]:
    """`reserved` are the names of the declared tools."""
    endpoints = api.endpoints()
    names = _name(endpoints, reserved, remembered, api.findings)
    by_route = _match(overrides, names, api.findings)
    security = SecurityReader(api, credentials, endpoints)
    tools = []
    for endpoint in endpoints:
        name = names[endpoint.route]
        try:
            tools.append(read_operation(api, endpoint, name, security))
        except InputError as error:
            api.skip(f"{name} ({endpoint.route})", error)
        except RecursionError:
            too_deep = bad_input("its schema nests too deeply", "Flatten it.", endpoint.node)
            api.skip(f"{name} ({endpoint.route})", too_deep)
    taken = {*reserved, *(names[r] for r in names if r not in by_route or not by_route[r]["name"])}
    return [_overridden(tool, by_route, taken, api.findings) for tool in tools]


def _name(
    endpoints: list[Endpoint],
    reserved: Collection[str],
    remembered: Mapping[str, str],
    findings: Findings,
) -> dict[str, str]:
    wanted = {one.route: natural_name(one.node["operationId"].text, one.route) for one in endpoints}
    names = assign_names(wanted, reserved, remembered)
    taken = {*reserved, *names.values()}
    for one in endpoints:
        if names[one.route] != wanted[one.route] and wanted[one.route] in taken:
            findings.warn(
                f"the name `{wanted[one.route]}` is taken; {one.route} is `{names[one.route]}`",
                "Give it an operationId of its own, or a `name` in `api.overrides`.",
                one.node["operationId"],
            )
    if unnamed := [one for one in endpoints if not one.node["operationId"].text]:
        findings.warn(
            f"{len(unnamed)} operation(s) have no operationId, and are named by method and path",
            "Add operationIds, or give each a `name` in `api.overrides`.",
            unnamed[0].node,
        )
    return names


def _match(
    overrides: Mapping[str, Node], names: Mapping[str, str], findings: Findings
) -> dict[str, Node]:
    routes = {name: route for route, name in names.items()} | {route: route for route in names}
    matched = {}
    for key, node in overrides.items():
        method, space, path = key.partition(" ")
        route = routes.get(f"{method.upper()} {path.strip()}" if space else key)
        if route is None:
            findings.error(f"no operation matches `{key}`", suggest(key, routes), node)
        elif route in matched:
            findings.error(f"{route} already has an override", "Join the two.", node)
        else:
            matched[route] = node
    return matched


def _overridden(
    tool: Tool, overrides: Mapping[str, Node], taken: set[str], findings: Findings
) -> Tool:
    operation = tool.operation
    if operation is None or (override := overrides.get(operation.route)) is None:
        return tool
    if name := override["name"]:
        check_tool_name(name, findings)
        if name.text in taken:
            findings.error(f"there is already a tool named `{name.text}`", "Choose another.", name)
        taken.add(name.text)
    in_path = [one.argument for one in operation.parameters if one.location == "path"]
    may_be_empty = {node.text: node for node in override["allow_empty"].elements()}
    for argument, node in may_be_empty.items():
        if argument not in in_path:
            findings.error(f"`{argument}` is not a path argument", suggest(argument, in_path), node)
    parameters = tuple(
        replace(one, field=replace(one.field, allow_empty=one.argument in may_be_empty))
        for one in operation.parameters
    )
    return replace(
        tool,
        name=name.text or tool.name,
        description=override["description"].text.strip() or tool.description,
        operation=replace(operation, parameters=parameters),
    )
