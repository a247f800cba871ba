"""The environment variables that a generated server reads."""

from dataclasses import dataclass

from scaffold.model import Server

_API_SETTINGS = {
    "TIMEOUT": "Seconds that a call to the API may take, retries included. Default: 30.",
    "RETRIES": "How often a request that is safe to repeat is tried again. Default: 2.",
    "MAX_RESULT_CHARS": "Where a text reply is cut. Default: 40000.",
    "CA_BUNDLE": "A PEM file of the certificate authorities to trust, for a private CA.",
    "FILES_DIR": "The only folder that uploads may read and large downloads may write.",
}
RESERVED_SUFFIXES = ("BASE_URL", "MCP_TOKEN", *_API_SETTINGS)

_ROLES = {
    "token": "The key or token for `{}`.",
    "username": "The user name for `{}`.",
    "password": "The password for `{}`.",
    "client_id": "The OAuth client id for `{}`, when no ready token is set.",
    "client_secret": "The OAuth client secret for `{}`.",
    "token_url": "Replaces the token URL of `{}`.",
}


@dataclass(frozen=True)
class Variable:
    name: str
    purpose: str
    # Whether a client has to pass it on: a credential, or a base URL that the spec lacks.
    is_needed: bool = False


def variables(server: Server) -> list[Variable]:
    if not server.operations:
        return []
    lacks_url = not server.base_url and not all(one.server for one in server.operations.values())
    base_url = "The API's URL, base path included."
    found = [Variable(server.names.variable("BASE_URL"), base_url, lacks_url)]
    found += [
        Variable(variable, _ROLES[role].format(" ".join(name.split())), role != "token_url")
        for name, scheme in server.schemes.items()
        for role, variable in scheme.variables.items()
    ]
    found += [Variable(server.names.variable(key), text) for key, text in _API_SETTINGS.items()]
    return list({variable.name: variable for variable in found}.values())
