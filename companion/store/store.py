"""The database as the daemon has it: one writer, one version for every change, and one clock."""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.base.errors import Trouble
from companion.system.calendar import Calendar
from companion.system.data_folder import cannot_write
from companion.system.host import monotonic
from companion.system.ids import stamp_after

from . import database, writer
from .writer import Batch, BoxRow, WriteFailure, Writer, Writes

# A start skips at least so many, and goes by the time of day too. So no version is used again
# after a crash that kept it from the disk, or after a restore.
VERSIONS_A_START = 1_000_000
PATIENCE_SECONDS = 10.0


class Store:
    """Any thread may open it, which raises Fault. From `start` on, it belongs to one loop."""

    def __init__(self, folder: Path, schema: database.Schema) -> None:
        self.folder, self.calendar = folder, Calendar()
        self.losses: list[str] = []  # what was found damaged, in words
        self.trouble: Trouble | None = None
        self.noted_at = 0.0  # the clock, as it was last stored
        self._opening_clock: float
        self._run = secrets.randbits(62)
        self._writer: Writer | None = None
        self._listeners: list[Callable[[], None]] = []
        self._gathered: Writes | None = None
        self._stall: asyncio.TimerHandle | None = None
        self.path = folder / database.FILE_NAME
        with self._faults():
            database.prepare(folder, schema)
            with database.reading(self.path) as connection:
                # Neither has a checksum, and a start can do without one that is damaged.
                query = "SELECT CAST(version AS INTEGER), CAST(clock AS REAL) FROM box"
                box = connection.execute(query).fetchone()
            stored, self._opening_clock = box or (0, 0.0)
            if (promised := writer.version_left_in_log(self.path)) > stored:
                self.losses.append(
                    "The latest entries were saved, but the disk no longer has them. "
                    "Check the score and the spot before you play on."
                )
            self.version = self.saved_version = stamp_after(
                max(stored, promised) + VERSIONS_A_START
            )

    def claim(self) -> None:
        """The first write, once all has been read and found sound. Raises Fault."""
        with self._faults():
            first = Batch(BoxRow(self.version, self._opening_clock, self._run), {})
            writer.write(self.path, first, saved_version=None)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """For any thread. Raises Fault."""
        with self._faults(), database.reading(self.path) as connection:
            yield connection

    def start(self) -> None:
        self._loop, self._progress = asyncio.get_running_loop(), asyncio.Event()
        # The clock resumes from its stored value, so it does not count time with the box off.
        self.clock_offset: float = self._opening_clock - monotonic()
        self._writer = Writer(self.path, self.saved_version, self._from_the_writer)

    def close(self) -> bool:
        """Says whether everything is on the disk."""
        if self._writer is None:
            return True
        self.note({})
        if self._stall:  # the last write is never reported, and after a restart the loop runs on
            self._stall.cancel()
        return self._writer.close(PATIENCE_SECONDS)

    def subscribe(self, on_progress: Callable[[], None]) -> None:
        """It is called when `trouble` or `saved_version` may have changed."""
        self._listeners.append(on_progress)

    def now(self) -> float:
        """Seconds that the box has been on, over its whole life."""
        return monotonic() + self.clock_offset

    def save(self, writes: Writes) -> int:
        """A change, which gets the version that this returns. It never waits for the disk."""
        self.version += 1
        self.note(writes)
        return self.version

    def note(self, writes: Writes) -> None:
        """Writes without a new version, for what no page shows. It also stores the clock."""
        assert self._writer
        if self._gathered is not None:
            self._gathered |= writes
            return
        self.noted_at = self.now()
        self._writer.put(Batch(BoxRow(self.version, self.noted_at, self._run), writes))
        if self._stall is None:
            stalled = (self.saved_version, WriteFailure("the disk is not answering"))
            self._stall = self._loop.call_later(PATIENCE_SECONDS, self._progressed, *stalled)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Whatever is saved meanwhile goes into one transaction. Nothing in it may `await`."""
        if self._gathered is not None:
            yield
            return
        version, self._gathered = self.version, {}
        try:
            yield
        finally:
            writes, self._gathered = self._gathered, None
            if writes or self.version != version:
                self.note(writes)

    def has(self, version: int) -> bool:
        return self.saved_version >= version and not self.trouble

    async def is_saved(self, version: int | None = None) -> bool:
        """Waits until the disk has that version, by default the latest, or has failed."""
        version = self.version if version is None else version
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self.saved_version < version and not self.trouble:
                    await self._progress.wait()
        return self.saved_version >= version

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise database.fault_for(self.path, error) from None
        except OSError as error:
            raise cannot_write(self.folder, error.strerror) from None

    def _from_the_writer(self, version: int, failure: WriteFailure | None) -> None:
        with suppress(RuntimeError):  # the daemon gave up waiting for this write, and has stopped
            self._loop.call_soon_threadsafe(self._progressed, version, failure)

    def _progressed(self, version: int, failure: WriteFailure | None) -> None:
        if self._stall:
            self._stall.cancel()
            self._stall = None
        self.saved_version = version
        self.trouble = Trouble("NOT SAVD", _in_words(failure)) if failure else None
        self._progress.set()
        self._progress = asyncio.Event()
        for listener in self._listeners:
            listener()


def _in_words(failure: WriteFailure) -> str:
    cure = "Play on: it will be, once the disk is back."
    if failure.file_replaced:
        cure = "Put the old one back; or download this game's log, and restart to use the new one."
    return f"The game is not being saved ({failure.cause}). {cure}"
