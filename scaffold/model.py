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
    # Arguments that a variable supplies, and all those that the model does not see.
    from_env: Mapping[str, JsonObject] = field(default_factory=dict)
    unseen: tuple[str, ...] = ()
    # What the reply keeps: a tree of names, whose leaves keep everything.
    fields: JsonObject = field(default_factory=dict)
    # Its own `timeout` and `max_result_chars`.
    settings: JsonObject = field(default_factory=dict)
    confirm: bool = False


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
    # Where a remote caller sends a credential of their own.
    caller_header: str = ""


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
    # An operation's name before any override.
    derived_name: str = ""
    # A tool without one has a handler.
    operation: Operation | None = None
    # Whether a handler stands around the operation.
    is_wrapped: bool = False
    # Whether it stays listed in search mode.
    is_pinned: bool = False
    scopes: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()

    @property
    def has_handler(self) -> bool:
        return self.operation is None or self.is_wrapped

    @property
    def is_read_only(self) -> bool:
        return bool(self.annotations.get("readOnlyHint"))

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
class Handler:
    """A function for the user to write."""

    name: str
    description: str
    input_schema: JsonObject
    output_schema: JsonObject | None = None
    # What it returns when it has no output schema.
    returns: Literal["content", "messages", "text", "bytes", "suggestions"] = "content"
    # Whether it starts as a call of the operation of the same name.
    wraps: bool = False


# By argument: its values, or the handler that finds them.
Suggestions: TypeAlias = Mapping[str, tuple[str, ...] | Handler]


@dataclass(frozen=True)
class Resource:
    # As its list shows it.
    definition: JsonObject
    # The URI's literals, with its variables between them.
    pieces: tuple[str, ...]
    # What is known beforehand: the type, and any fixed text or blob.
    contents: JsonObject
    # Names the operation that reads it, if one does.
    call: JsonObject
    handler: Handler | None
    suggestions: Suggestions

    @property
    def uri(self) -> str:
        return str(self.definition.get("uri") or self.definition["uriTemplate"])


@dataclass(frozen=True)
class Prompt:
    definition: JsonObject
    schema: JsonObject
    # The text's literals, with the names of arguments between them.
    pieces: tuple[str, ...]
    handler: Handler | None
    suggestions: Suggestions


@dataclass(frozen=True)
class Access:
    has_oauth: bool = False
    # Those that every request needs.
    scopes: tuple[str, ...] = ()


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
    # Operations that only handlers and resources may call.
    internal: tuple[Tool, ...] = ()
    is_search: bool = False
    has_client: bool = False
    resources: tuple[Resource, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    access: Access = Access()
    # By route, for every operation of the document. The manifest remembers them.
    derived_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def listed(self) -> list[Tool]:
        return [
            one
            for one in self.tools
            if not self.is_search or one.is_pinned or one.has_handler or not one.derived_name
        ]

    @property
    def searchable(self) -> list[Tool]:
        return [tool for tool in self.tools if tool.operation] if self.is_search else []

    @property
    def operations(self) -> dict[str, Operation]:
        return {one.name: one.operation for one in (*self.tools, *self.internal) if one.operation}

    @property
    def handlers(self) -> list[Handler]:
        found = [
            Handler(
                one.name,
                one.description or one.title,
                one.input_schema,
                one.output_schema,
                wraps=one.is_wrapped,
            )
            for one in self.tools
            if one.has_handler
        ]
        for owner in self.resources + self.prompts:
            found += [
                one
                for one in (owner.handler, *owner.suggestions.values())
                if isinstance(one, Handler)
            ]
        return found

    @property
    def has_suggestions(self) -> bool:
        return any(owner.suggestions for owner in self.resources + self.prompts)
