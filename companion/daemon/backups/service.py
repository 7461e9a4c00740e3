"""Makes a backup when one is due, and has it copied to each place.

It runs on threads of its own, and only looks at the table: nothing calls it from there. SQLite and
zlib let go of the interpreter while they work.
"""

import asyncio
import logging
import shutil
import tempfile
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from msgspec import Struct

from companion.base.errors import BadInput, Fault
from companion.store.database import FILE_NAME as DATABASE
from companion.system.disk_errors import in_words
from companion.system.host import monotonic

from . import contents, destinations, series, zips
from .destinations import Destination, DestinationKind, PlaceStatus
from .zips import BackupSource, Manifest

LOOK_SECONDS = 5.0
RUN_LOOK_SECONDS = 0.1
RECORDS_GAP_SECONDS = 30.0  # the least time between two backups
PLAY_GAP_SECONDS = 600.0  # the same, if only the game in play has changed
STOPPING_SECONDS = 8.0
ASKED_FOR_SECONDS = 20.0  # a page waits so long for each stick

log = logging.getLogger(__name__)


class Activity(NamedTuple):
    """All that the backups know of the table."""

    records: object  # differs once a result, a team or a competition has changed
    saved_version: int
    board_is_running: bool


class BackupTarget(NamedTuple):
    """Where backups go besides the data folder."""

    kind: DestinationKind
    folder: Path


class BackupStatus(Struct, frozen=True):
    places: list[PlaceStatus]  # the data folder is first
    wants_stick: bool  # it would use a USB stick, and has none
    has_page_folder: bool  # the last of the places was chosen on the page
    can_choose: bool = False  # this is no box, and the caller is at its keyboard


class Backups:
    def __init__(self, source: BackupSource, elsewhere: BackupTarget | None) -> None:
        """With nowhere else given, an installed service uses its USB sticks."""
        self.source, self._series = source, series.Series(source.folder)
        self._home = Destination("data_folder", source.folder / series.FOLDER_NAME)
        self._usual = [Destination(*elsewhere)] if elsewhere else []  # or else the sticks
        self._chosen = destinations.chosen_for(source.folder)  # on the page, beside those
        self._uses_sticks = not elsewhere and destinations.sticks() is not None
        self.one_download = asyncio.Lock()  # for the web's loop
        self._stopping, self._looking = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._keep_up, name="backups", daemon=True)
        self._number, self._due_at = 0, 0.0  # of the latest backup
        self._records: object = None
        self._saved_version = 0

    @asynccontextmanager
    async def while_running(self) -> AsyncIterator["Backups"]:
        """Goes around the store, so that the last backup is made once that has closed."""
        if not (self.source.folder / DATABASE).exists():
            series.end_series(self.source.folder)
        try:
            yield self
        finally:
            self._stopping.set()
            if self._thread.is_alive():
                await asyncio.to_thread(self._thread.join, STOPPING_SECONDS)
            if self._thread.is_alive():
                log.warning("The last backup is taking too long. The next start makes another.")

    def follow(self, activity: Callable[[], Activity], now: Callable[[], datetime]) -> None:
        """Begins. Both are called from other threads."""
        self.activity, self._now = activity, now
        self._thread.start()

    def status(self) -> BackupStatus:
        """It waits for no disk."""
        statuses = [place.status() for place in self.places()]
        return BackupStatus(statuses, self._uses_sticks and not self._usual, bool(self._chosen))

    def places(self) -> list[Destination]:
        return [self._home, *self._others]

    @property
    def _others(self) -> list[Destination]:
        return [*self._usual, *self._chosen]

    def choose(self, folder: Path | None) -> None:
        """One more place, from now on. It waits for the disk. Raises BadInput or OSError."""
        if folder:
            folder.mkdir(exist_ok=True)
        if any(each.folder.resolve() == folder for each in (self._home, *self._usual)):
            raise BadInput("Backups go to that folder already. Choose one on another disk.")
        destinations.remember_choice(self.source.folder, folder)
        self._chosen = destinations.chosen_for(self.source.folder)
        self.back_up_now()

    async def until_the_board_rests(self) -> None:
        while self.activity().board_is_running:
            await asyncio.sleep(RUN_LOOK_SECONDS)

    def back_up_now(self) -> None:
        """For any thread but the table's, since it waits."""
        self.wait(ASKED_FOR_SECONDS)  # a place that is busy would be passed over
        self.look(is_asked=True)
        self.wait(ASKED_FOR_SECONDS)

    def fresh(self) -> tuple[Manifest, IO[bytes]]:
        """A new backup, in a file that is gone once it is closed. Raises Fault."""
        causes = []
        folders = (
            self._home.folder,
            Path(tempfile.gettempdir()),
            *(p.folder for p in self._others),
        )
        for folder in folders:  # any will do, and the data disk may be the reason for asking
            try:
                with self._series.drafting(folder) as scratch, ExitStack() as stack:
                    file = stack.enter_context(tempfile.TemporaryFile(dir=folder))
                    manifest = self._pack(file, scratch)
                    stack.pop_all()
                    return manifest, file
            except (OSError, Fault) as error:
                causes.append(in_words(error))
        raise Fault(f"No backup could be made. {causes[0]}")

    def look(self, *, is_asked: bool = False, is_last: bool = False) -> None:
        """Does whatever is due, and waits only for the data folder."""
        with self._looking:
            self._note_changes(is_due=is_asked or is_last)
            self._fill_places(is_last=is_last)

    def wait(self, seconds: float = destinations.LONGEST_COPY_SECONDS) -> None:
        """Until each place has what it was asked for."""
        for place in self._others:
            place.wait(seconds)

    def _fill_places(self, *, is_last: bool) -> None:
        if self._home.lacks(self._number):
            self._wait_for_the_board()
            with suppress(OSError):  # its backups are then never thinned by a later start
                self._series.note_this_start()
            self._home.take(self._number, self._series, partial(self._make, self._number))
            self._home.wait(destinations.LONGEST_COPY_SECONDS)
        self._find_sticks()
        made = self._home.newest
        for place in self._others:
            if is_last:
                place.wait(STOPPING_SECONDS / 4)
            if place.lacks(self._number):
                self._wait_for_the_board()
                write = partial(self._copy, made) if made else partial(self._make, self._number)
                place.take(self._number, self._series, write)

    def _keep_up(self) -> None:
        self._find_sticks()
        while not self._stopping.wait(LOOK_SECONDS):
            self.look()
        self.look(is_last=True)
        self.wait()

    def _wait_for_the_board(self) -> None:
        while self.activity().board_is_running and not self._stopping.is_set():
            self._stopping.wait(RUN_LOOK_SECONDS)

    def _note_changes(self, *, is_due: bool) -> None:
        activity = self.activity()
        records = activity.records, self._file_dates()
        if records != self._records:
            gap = RECORDS_GAP_SECONDS
        elif activity.saved_version != self._saved_version:
            gap = PLAY_GAP_SECONDS
        else:
            gap = None
        if is_due or not self._number or (gap and monotonic() >= self._due_at + gap):
            self._number, self._due_at = self._number + 1, monotonic()
            self._records, self._saved_version = records, activity.saved_version

    def _file_dates(self) -> dict[str, int] | None:
        with suppress(OSError):
            paths = contents.carried_paths(self.source.folder, self.source.settings_path)
            return {name: path.stat().st_mtime_ns for name, path in paths.items()}
        return None

    def _find_sticks(self) -> None:
        if self._uses_sticks:
            known = {place.folder: place for place in self._usual}
            self._usual = [
                known.get(at) or Destination("stick", at) for at in destinations.sticks() or ()
            ]

    def _pack(self, target: IO[bytes], scratch: Path) -> Manifest:
        size = (self.source.folder / DATABASE).stat().st_size
        zips.check_room(scratch, size * 3 // 2)
        return zips.pack(self.source, self._now(), target, scratch)

    def _make(self, number: int, scratch: Path) -> Path:
        with (draft := scratch / "zip").open("xb") as file:
            manifest = self._pack(file, scratch)
        zips.publish(draft, path := scratch.parent / self._series.name_for(manifest, number))
        return path

    def _copy(self, made: Path, scratch: Path) -> Path:
        shutil.copyfile(made, draft := scratch / "zip")
        zips.publish(draft, path := scratch.parent / made.name)
        return path
