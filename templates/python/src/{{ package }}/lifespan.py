"""Start-up and shut-down. This file is yours."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass


@dataclass
class State:
    """What handlers share as `ctx.state`, such as a connection pool or a cache."""


@asynccontextmanager
async def lifespan() -> AsyncIterator[State]:
    """Open things before the `yield`, and close them after it."""
    yield State()
