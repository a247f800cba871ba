"""What a handler is given besides its arguments, and how it reports a failure."""

from dataclasses import dataclass
from typing import Generic, TypeVar

StateT = TypeVar("StateT")


class ToolError(Exception):
    """A failure for the model to read. The text of any other exception stays in the log."""


class SettingError(Exception):
    """A setting that the server cannot start with. It is reported in one line."""


@dataclass
class CallContext(Generic[StateT]):
    state: StateT
    """What `lifespan` yielded. Calls run concurrently, and all of them share it."""

    cancelled: bool = False
    """Set when the client gives up. An `async` handler is also interrupted at its next `await`."""
