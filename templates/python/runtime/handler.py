"""Calls a typed handler with JSON, and turns what it returns back into JSON."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar, overload

import anyio
from pydantic import BaseModel

from .content import Messages
from .context import CallContext
from .values import JsonObject

StateT = TypeVar("StateT")
InputT = TypeVar("InputT", bound=BaseModel)
OutputT = TypeVar("OutputT", bound=BaseModel)
ResultT = TypeVar("ResultT")
Function: TypeAlias = Callable[[InputT, CallContext[StateT]], Awaitable[ResultT] | ResultT]

_THREADS = anyio.CapacityLimiter(256)


@dataclass(frozen=True)
class Handler(Generic[StateT]):
    function: Function[Any, StateT, Any]
    input_type: type[BaseModel]

    async def run(self, arguments: JsonObject, context: CallContext[StateT]) -> Any:
        typed = self.input_type.model_validate(arguments, by_alias=True, by_name=False)
        try:
            if inspect.iscoroutinefunction(self.function):
                return await self.function(typed, context)
            returned = await anyio.to_thread.run_sync(
                self.function, typed, context, abandon_on_cancel=True, limiter=_THREADS
            )
            # A plain decorator hides that the function under it is async.
            return await returned if inspect.isawaitable(returned) else returned
        except anyio.get_cancelled_exc_class():
            context.cancelled = True
            raise


@overload
def bind(
    function: Function[InputT, StateT, Messages | bytes], takes: type[InputT]
) -> Handler[StateT]: ...
@overload
def bind(
    function: Function[InputT, StateT, OutputT], takes: type[InputT], returns: type[OutputT]
) -> Handler[StateT]: ...
def bind(
    function: Function[Any, StateT, Any], takes: type[BaseModel], returns: object = None
) -> Handler[StateT]:
    """`returns` is there for mypy, which then notices a handler that the spec has outgrown."""
    return Handler(function, takes)
