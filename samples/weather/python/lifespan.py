from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass


@dataclass
class Climate:
    sky: str
    high: float


@dataclass
class State:
    climates: dict[str, Climate]


@asynccontextmanager
async def lifespan() -> AsyncIterator[State]:
    yield State({"Lima": Climate("sunny", 25), "Oslo": Climate("cloudy", 8)})
