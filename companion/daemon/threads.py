"""Lets the web's thread ask for work on the table's."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar


class HasLoop(Protocol):
    loop: asyncio.AbstractEventLoop


S = TypeVar("S", bound=HasLoop)
P = ParamSpec("P")
T = TypeVar("T")
Method = Callable[Concatenate[S, P], Coroutine[Any, Any, T]]


def from_any_thread(method: Method[S, P, T]) -> Method[S, P, T]:
    """Runs a method on its object's loop, whichever loop awaits it."""

    @wraps(method)
    async def crossing(self: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        work = asyncio.run_coroutine_threadsafe(method(self, *args, **kwargs), self.loop)
        return await asyncio.wrap_future(work)

    return crossing
