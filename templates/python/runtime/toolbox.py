"""Runs one tool call: checks the arguments, finds who answers, and checks the answer."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from typing import Generic, TypeAlias, TypeVar

from .content import blocks_of, failure, success, text_block
from .context import CallContext, ToolError
from .handler import Handler, to_json
from .validation import Problem, Validator, describe
from .values import Json, JsonObject, compact

StateT = TypeVar("StateT")
CallOperation: TypeAlias = Callable[[str, JsonObject], Awaitable[list[JsonObject]]]

logger = logging.getLogger(__name__)


@dataclass
class Toolbox(Generic[StateT]):
    catalogue: JsonObject
    state: StateT
    handlers: Mapping[str, Handler[StateT]] = field(default_factory=dict)
    call_operation: CallOperation | None = None

    def __post_init__(self) -> None:
        self._tools = {tool["name"]: tool for tool in self.catalogue["tools"]}
        self._validators: dict[tuple[str, str], Validator] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._tools

    async def call(self, name: str, arguments: JsonObject) -> JsonObject:
        try:
            if problems := self._check(name, "inputSchema", arguments):
                return failure(f"Invalid arguments for {name}:\n{describe(problems)}")
            if self.call_operation and name not in self.handlers:
                return success(await self.call_operation(name, arguments))
            returned = await self.handlers[name].run(arguments, CallContext(self.state))
            if "outputSchema" in self._tools[name]:
                return self._structured(name, to_json(returned))
            return success(blocks_of(returned))
        except ToolError as error:
            return failure(blocks_of(str(error))[0]["text"])
        except (Exception, SystemExit):
            logger.exception("%s failed", name)
            return failure(f"{name} failed unexpectedly. The server's log has the details.")

    def _structured(self, name: str, output: Json) -> JsonObject:
        problems = self._check(name, "outputSchema", output)
        if _drop_refused_nulls(output, problems):
            problems = self._check(name, "outputSchema", output)
        if problems:
            message = f"{name} returned an output that breaks its schema:\n{describe(problems)}"
            logger.error("%s", message)
            return failure(message)
        # Some clients show the model only the text, and others only the structure.
        return success([text_block(compact(output))]) | {"structuredContent": output}

    def _check(self, name: str, schema: str, value: Json) -> list[Problem]:
        if (name, schema) not in self._validators:
            self._validators[name, schema] = Validator(self._tools[name][schema])
        return self._validators[name, schema].problems(value)


def _drop_refused_nulls(output: Json, problems: list[Problem]) -> bool:
    """Where a field cannot be null, `None` means that it is absent."""
    dropped = False
    for *parents, key in (problem.path for problem in problems if problem.path):
        owner = reduce(getitem, parents, output)
        if isinstance(owner, dict) and owner.get(key, ...) is None:
            del owner[key]
            dropped = True
    return dropped
