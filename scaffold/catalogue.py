"""The catalogue: everything that was settled at generation time, for either runtime to follow.

A value that is empty, false or the default is left out.
"""

from scaffold.model import SAFE_METHODS, Body, Field, JsonObject, Operation, Scheme, Server

# Names an upload's type from its extension, and a download's extension from its type.
_MEDIA_TYPES = {
    "csv": "text/csv",
    "gif": "image/gif",
    "gz": "application/gzip",
    "html": "text/html",
    "jpeg": "image/jpeg",
    "jpg": "image/jpeg",
    "json": "application/json",
    "md": "text/markdown",
    "mp3": "audio/mpeg",
    "mp4": "video/mp4",
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
    "txt": "text/plain",
    "wav": "audio/wav",
    "webp": "image/webp",
    "xml": "application/xml",
    "zip": "application/zip",
}


def catalogue(server: Server) -> JsonObject:
    identity = {
        "name": server.names.project,
        "version": server.version,
        "instructions": server.instructions,
    }
    return _present(
        server=_present(**identity),
        api=_api(server) if server.operations else None,
        tools=[tool.definition() for tool in server.tools],
        operations={name: operation_entry(one) for name, one in server.operations.items()},
    )


def _present(**members: object) -> JsonObject:
    return {key: value for key, value in members.items() if value}


def _api(server: Server) -> JsonObject:
    return _present(
        variable_prefix=server.names.variable(""),
        user_agent=server.names.command,
        base_url=server.base_url,
        schemes={name: _scheme(scheme) for name, scheme in server.schemes.items()},
        media_types=_MEDIA_TYPES,
    )


def _scheme(scheme: Scheme) -> JsonObject:
    return _present(
        kind=scheme.kind,
        location=scheme.location,
        name=scheme.name,
        prefix=scheme.prefix,
        variables=dict(scheme.variables),
        token_url=scheme.token_url,
    )


def operation_entry(operation: Operation) -> JsonObject:
    return _present(
        method=operation.method,
        safe=operation.method in SAFE_METHODS,
        server=operation.server,
        path=operation.path,
        query=operation.query,
        parameters=[
            {"argument": one.argument, "location": one.location, **_field(one.field)}
            for one in operation.parameters
        ],
        body=_body(operation.body) if operation.body else None,
        defaults=dict(operation.defaults),
        security=[
            [_present(scheme=one.scheme, scope=" ".join(one.scopes)) for one in all_of]
            for all_of in operation.security
        ],
        accept=operation.accept,
        reply_headers=list(operation.reply_headers),
    )


def _body(body: Body) -> JsonObject:
    return _present(
        media_type=body.media_type,
        encoding=body.encoding,
        required=body.required,
        argument=body.argument,
        properties=dict(body.properties),
        needs=list(body.needs),
        fields=[_field(field) for field in body.fields],
    )


def _field(field: Field) -> JsonObject:
    return {"name": field.name} | _present(
        style=field.style,
        explode=field.explode,
        delimiter=field.delimiter if field.delimiter != "," else "",
        members=list(field.members),
        allow_reserved=field.allow_reserved,
        allow_empty=field.allow_empty,
        media_type=field.media_type,
    )
