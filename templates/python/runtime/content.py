"""Tool results, and their adaptation to older protocol revisions."""

import base64
from collections.abc import Sequence
from typing import TypeAlias

from mcp.types import ContentBlock

from .values import JsonObject

Content: TypeAlias = str | ContentBlock | Sequence[str | ContentBlock]
"""What a handler returns when its tool declares no output."""


def text_block(text: str) -> JsonObject:
    return {"type": "text", "text": text}


def media_block(kind: str, data: bytes, media_type: str) -> JsonObject:
    return {"type": kind, "data": base64.b64encode(data).decode(), "mimeType": media_type}


def blob_block(uri: str, encoded: str, media_type: str) -> JsonObject:
    return {"type": "resource", "resource": {"uri": uri, "mimeType": media_type, "blob": encoded}}


def success(blocks: list[JsonObject]) -> JsonObject:
    return {"content": blocks, "isError": False}


def failure(message: str) -> JsonObject:
    return {"content": [text_block(message)], "isError": True}


def blocks_of(content: Content) -> list[JsonObject]:
    if isinstance(content, str):
        # A lone surrogate, as in an undecodable file name, cannot be sent.
        return [text_block(content.encode(errors="replace").decode())]
    if isinstance(content, Sequence):
        return [block for part in content for block in blocks_of(part)]
    return [content.model_dump(mode="json", by_alias=True, exclude_none=True)]


def for_revision(result: JsonObject, revision: str) -> JsonObject:
    """`result` without what `revision` does not know. Revisions are dates, so they compare."""
    if revision >= "2025-06-18":
        return result
    blocks = []
    for block in result["content"]:
        if block["type"] == "resource_link":
            blocks.append(text_block(f"{block['name']}: {block['uri']}"))
        elif block["type"] == "audio" and revision < "2025-03-26":
            blocks.append(blob_block("attachment:audio", block["data"], block["mimeType"]))
        else:
            blocks.append(block)
    return {"content": blocks, "isError": result["isError"]}
