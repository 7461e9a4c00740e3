"""Keeps the store up with the table, and says when the disk is behind."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from companion.game.history.sequence import GameRecord
from companion.store.store import Store

# Running clocks come back within this, and one write, of where they stood.
CLOCK_NOTE_SECONDS = 2.0
PATIENCE_SECONDS = 10.0


class Saving:
    """`on_change` is called when `trouble` or `saved_version` may have changed."""

    def __init__(self, store: Store, on_change: Callable[[], None]) -> None:
        self.store = store
        self.trouble: str | None = None
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self._progress = asyncio.Event()
        self._noted_at = store.opening_clock
        self._stall: asyncio.TimerHandle | None = None
        store.start(self._from_the_writer)

    def save(
        self, pages: list[GameRecord], version: int, clock: float, request_id: str | None
    ) -> None:
        self.store.save(pages, version, clock, request_id)
        self._noted_at = clock
        if self._stall is None:
            stalled = (self.store.saved_version, "the disk is not answering")
            self._stall = self._loop.call_later(PATIENCE_SECONDS, self._note, *stalled)

    def note_clock(self, version: int, clock: float) -> None:
        if clock >= self._noted_at + CLOCK_NOTE_SECONDS:
            self.save([], version, clock, None)

    def has(self, version: int) -> bool:
        return self.store.saved_version >= version and not self.trouble

    async def is_saved(self, version: int) -> bool:
        """Waits until the disk has `version`, or has failed."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self.store.saved_version < version and not self.trouble:
                    await self._progress.wait()
        return self.store.saved_version >= version

    def _from_the_writer(self, version: int, failure: str | None) -> None:
        with suppress(RuntimeError):  # a write that outlasted the daemon's patience, and its loop
            self._loop.call_soon_threadsafe(self._note, version, failure)

    def _note(self, version: int, failure: str | None) -> None:
        if self._stall:
            self._stall.cancel()
            self._stall = None
        self.store.note_saved(version)
        self.trouble = failure
        self._progress.set()
        self._progress = asyncio.Event()
        self._on_change()
