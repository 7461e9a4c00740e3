"""The budget for reads. However many come, they leave time for the table and for commands."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

from aiohttp import web

from companion.system.host import monotonic

from .errors import HttpError

LONGEST_WAIT_SECONDS = 2.5
MOST_WAITING = 1000
READS_OF_ONE_BROWSER = 6  # at once
KEPT_BYTES = 1024 * 1024


class Turns:
    """One read at a time, each followed by a rest as long as it took. The surplus is refused."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._waiting = 0

    async def take(self) -> Callable[[], object]:
        """Waits for a turn, and returns the function that ends it."""
        if self._waiting >= MOST_WAITING:
            raise _busy()
        asked_at = monotonic()
        self._waiting += 1
        try:
            await self._lock.acquire()
        finally:
            self._waiting -= 1
        loop, began = asyncio.get_running_loop(), monotonic()

        def end() -> object:
            return loop.call_later(monotonic() - began, self._lock.release)

        # A 503 takes a turn too, which spreads out the refusals and the clients' retries.
        # The last few are served however long they have waited. They may be one browser's, whose
        # page stays blank if a single script is refused.
        if self._waiting >= READS_OF_ONE_BROWSER and began > asked_at + LONGEST_WAIT_SECONDS:
            end()
            raise _busy()
        return end


class ReadBudget:
    """Signed-in pages have queues of their own, so that a crowd cannot lock the referee out."""

    def __init__(self) -> None:
        self._loop_turns = {signed_in: Turns() for signed_in in (False, True)}
        self._worker_turns = {signed_in: Turns() for signed_in in (False, True)}
        self._worker = ThreadPoolExecutor(1, "reader")
        self._kept: dict[str, tuple[Hashable, web.Response]] = {}

    async def admit(self, signed_in: bool) -> None:
        """Every read waits here. Its turn lasts until its handler next waits for anything."""
        asyncio.get_running_loop().call_soon(await self._loop_turns[signed_in].take())

    async def made(
        self, make: Callable[[], web.Response], name: str, version: Hashable, signed_in: bool
    ) -> web.Response:
        """Builds a reply on the worker thread, and caches it by `version` unless that is None."""
        if (kept := self._kept_reply(name, version)) is not None:
            return kept
        end_turn = await self._worker_turns[signed_in].take()
        try:
            if (kept := self._kept_reply(name, version)) is not None:
                return kept
            response = await asyncio.get_running_loop().run_in_executor(self._worker, make)
        finally:
            end_turn()
        if version is not None:
            self._keep(name, version, response)
        return _copy(response)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _kept_reply(self, name: str, version: Hashable) -> web.Response | None:
        kept = self._kept.get(name)
        return _copy(kept[1]) if kept and kept[0] == version else None

    def _keep(self, name: str, version: Hashable, response: web.Response) -> None:
        self._kept.pop(name, None)
        self._kept[name] = version, response
        while len(self._kept) > 1 and self._size() > KEPT_BYTES:
            del self._kept[next(iter(self._kept))]

    def _size(self) -> int:
        overhead = 16 * 1024  # so that many small replies cannot pile up either
        return sum(overhead + (reply.content_length or 0) for _, reply in self._kept.values())


def _busy() -> HttpError:
    return HttpError(503, "busy", "The box has more readers than it can serve. Try again.")


def _copy(response: web.Response) -> web.Response:
    """aiohttp sends a response only once."""
    return web.Response(body=response.body, headers=response.headers)


READS = web.AppKey("reads", ReadBudget)
