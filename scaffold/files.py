"""A project's files as the generator wants them, and who owns each."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from scaffold.model import Json


class Owner(StrEnum):
    USER = "user"  # written once
    GENERATOR = "generator"  # replaced
    SHARED = "shared"  # merged


@dataclass(frozen=True)
class File:
    content: bytes
    owner: Owner
    is_executable: bool = False


def with_lf(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n")


def digest(content: bytes) -> str:
    """The same for a CRLF checkout."""
    return hashlib.sha256(with_lf(content)).hexdigest()[:24]


def one_entry_a_line(document: Mapping[str, Json]) -> str:
    """JSON that stays small for a thousand tools, and whose diffs name the tool that changed."""

    def compact(value: Json) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def spread(value: Json) -> str:
        if value and isinstance(value, dict):
            lines = (f"    {compact(key)}: {compact(one)}" for key, one in value.items())
            return "{\n" + ",\n".join(lines) + "\n  }"
        if value and isinstance(value, list):
            return "[\n" + ",\n".join(f"    {compact(one)}" for one in value) + "\n  ]"
        return compact(value)

    members = (f"  {compact(key)}: {spread(value)}" for key, value in document.items())
    return "{\n" + ",\n".join(members) + "\n}\n"
