"""A server as the spec describes it. Nothing here knows a programming language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from scaffold.naming import ascii_snake

Json: TypeAlias = Any
JsonObject: TypeAlias = dict[str, Any]

Language: TypeAlias = Literal["python", "cpp"]
Encoding: TypeAlias = Literal["json", "form", "multipart", "text", "binary"]

SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "TRACE", "QUERY"})


@dataclass(frozen=True)
class Field:
    """How one named value is written: a parameter, or a member of a form."""

    name: str
    # simple, label, matrix, form, cookie, deepObject, json, file, or brackets (a form's default)
    style: str
    explode: bool = False
    delimiter: str = ","
    # An object's members go out in this order, and undeclared ones after them, sorted.
    members: tuple[str, ...] = ()
    allow_reserved: bool = False
    allow_empty: bool = False
    media_type: str = ""


@dataclass(frozen=True)
class Parameter:
    argument: str
    # path, query, querystring, header or cookie
    location: str
    field: Field


@dataclass(frozen=True)
class Body:
    media_type: str
    encoding: Encoding
    required: bool = False
    # Either one argument holds the whole body, or `properties` maps arguments to its members.
    argument: str = ""
    properties: Mapping[str, str] = field(default_factory=dict)
    # The arguments without which an optional body cannot be sent.
    needs: tuple[str, ...] = ()
    fields: tuple[Field, ...] = ()


@dataclass(frozen=True)
class Credential:
    scheme: str
    scopes: tuple[str, ...] = ()


# Any one requirement will do, and each needs all of its credentials.
Security: TypeAlias = tuple[tuple[Credential, ...], ...]


@dataclass(frozen=True)
class Operation:
    method: str
    # Percent-encoded, apart from the `{argument}` placeholders.
    path: str
    # The method and path as the spec has them: the operation's identity.
    route: str
    query: str = ""
    server: str = ""
    parameters: tuple[Parameter, ...] = ()
    body: Body | None = None
    security: Security = ()
    accept: str = "*/*"
    reply_headers: tuple[str, ...] = ()
    defaults: Mapping[str, Json] = field(default_factory=dict)


@dataclass(frozen=True)
class Scheme:
    """Where a credential comes from and where it goes."""

    kind: Literal["token", "basic", "oauth"]
    # Variable names by role: token; username, password; client_id, client_secret, token_url.
    variables: Mapping[str, str]
    location: str = "header"
    name: str = "Authorization"
    prefix: str = ""
    token_url: str = ""


@dataclass(frozen=True)
class Example:
    arguments: JsonObject
    contains: tuple[str, ...] = ()
    is_error: bool = False
    reply: Json = None


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    input_schema: JsonObject
    output_schema: JsonObject | None = None
    title: str = ""
    annotations: JsonObject = field(default_factory=dict)
    # Protocol fields that pass through unread, such as `icons`.
    extras: JsonObject = field(default_factory=dict)
    examples: tuple[Example, ...] = ()
    # An operation's name before any override. The manifest remembers it.
    derived_name: str = ""
    # A tool without one has a handler.
    operation: Operation | None = None

    def definition(self) -> JsonObject:
        """The tool as `tools/list` shows it."""
        fields = {
            "name": self.name,
            "title": self.title,
            "description": self.description,
            "inputSchema": self.input_schema,
            "outputSchema": self.output_schema,
            "annotations": self.annotations,
            **self.extras,
        }
        return {key: value for key, value in fields.items() if value}


@dataclass(frozen=True)
class Names:
    """Everything that is spelled after the project's name."""

    project: str

    @property
    def package(self) -> str:
        stem = ascii_snake(self.project)
        return f"mcp_{stem}" if stem[0].isdigit() else f"{stem}_mcp"

    @property
    def command(self) -> str:
        return f"{ascii_snake(self.project).replace('_', '-')}-mcp"

    @property
    def variable_prefix(self) -> str:
        return self.package.removesuffix("_mcp").upper()

    def variable(self, suffix: str) -> str:
        return f"{self.variable_prefix}_{suffix}"


@dataclass(frozen=True)
class Server:
    names: Names
    tools: tuple[Tool, ...]
    version: str = "0.1.0"
    description: str = ""
    instructions: str = ""
    base_url: str = ""
    schemes: Mapping[str, Scheme] = field(default_factory=dict)

    @property
    def handled_tools(self) -> tuple[Tool, ...]:
        return tuple(tool for tool in self.tools if tool.operation is None)

    @property
    def operations(self) -> dict[str, Operation]:
        return {tool.name: tool.operation for tool in self.tools if tool.operation}
