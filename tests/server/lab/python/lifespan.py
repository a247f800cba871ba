import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass


@dataclass
class State:
    count: int = 0


@asynccontextmanager
async def lifespan() -> AsyncIterator[State]:
    print("opened")
    yield State()
    print("closed", file=sys.stderr)
