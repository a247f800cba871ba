from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any


class State:
    png = (
        "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAA"
        "CklEQVR4nGNoAAAAggCBd81ytgAAAABJRU5ErkJggg=="
    )
    wav = "UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQIAAACAgA=="

    @staticmethod
    def form(**types: str) -> dict[str, Any]:
        return {"properties": {name: {"type": types[name]} for name in types}, "required": [*types]}


@asynccontextmanager
async def lifespan() -> AsyncIterator[State]:
    yield State()
