"""The hub that a laptop's first page starts, in the same process as its table.

It starts by itself while a tournament is unfinished, since every phone table is waiting for it.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from msgspec import Struct

from companion.system.tasks import from_any_thread
from companion.web.routing import Routes
from companion.web.server import Services

from .parts import DaemonParts, Lifetime
from .run import ReadOptions, RunningDaemon, keep_running

STARTS_BY_ITSELF = "hub-in-use"  # a file in the table's folder

log = logging.getLogger(__name__)

routes = Routes()


class HubEntrance(Struct, frozen=True):
    """`/?key=KEY` on that port opens the hall, signed in."""

    port: int
    key: str


class HubOnRequest:
    """The hub goes on through a restart of the table. To quit either is to quit both."""

    def __init__(self, read_options: ReadOptions) -> None:
        self._read_options = read_options
        self._task: asyncio.Task[None] | None = None
        self._started: RunningDaemon | None = None
        self._has_news = asyncio.Event()

    @asynccontextmanager
    async def services(self, table: DaemonParts) -> AsyncIterator[Services]:
        self.loop, self._table_lifetime = asyncio.get_running_loop(), table.lifetime
        self._marker = table.options.folder / STARTS_BY_ITSELF
        if self._task is None and self._marker.exists():
            self._start()
        try:
            yield {HUB_ON_REQUEST: self}
        finally:
            if self._task and not table.lifetime.starts_again:
                self._lifetime.stop()
                await asyncio.wait([self._task])

    @from_any_thread
    async def entrance(self) -> HubEntrance:
        """Starts the hub unless it is running. Raises BadInput or Fault if it cannot."""
        if self._task is None or self._task.done():
            self._start()
        await self._has_news.wait()
        if self._task and self._started is None:
            await self._task  # which raises the cause
        assert self._started
        return HubEntrance(self._started.port, self._started.access.new_token())

    def _start(self) -> None:
        self._lifetime, self._started = Lifetime(), None
        self._has_news.clear()
        self._task = asyncio.create_task(self._run())
        # A failure has been logged, and is told to whoever asks for the hub next.
        self._task.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def _run(self) -> None:
        try:
            await keep_running(self._read_options, self._lifetime, self._note_start)
            if self._started and not self._started.console.records.league.latest.competitions_of:
                self._marker.unlink(missing_ok=True)
            self._table_lifetime.stop()
        except Exception as error:
            log.warning("The hub cannot run: %s", error)
            raise
        finally:
            self._has_news.set()

    def _note_start(self, started: RunningDaemon) -> None:
        with suppress(OSError):  # a full disk is no reason to stop a tournament
            self._marker.touch()
        self._started = started
        self._has_news.set()


HUB_ON_REQUEST = web.AppKey("hub on request", HubOnRequest)


@routes.post("/api/hub/start")
async def start_hub(request: web.Request) -> HubEntrance:
    """With no box: starts a hub on this machine, unless this program has started it already."""
    return await request.app[HUB_ON_REQUEST].entrance()
