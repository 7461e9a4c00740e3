"""The folders that backups go to, and how each is doing."""

import logging
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct

from companion.base.errors import Fault
from companion.system.atomic_files import write_whole
from companion.system.disk_errors import in_words
from companion.system.host import monotonic

from . import photos
from .series import Series

FOLDER_NAME = "Electric Football Backups"  # in Documents, and on a stick
# The installed service's folder of links, one to each USB stick that is plugged in.
STICKS_VARIABLE = "COMPANION_STICKS"
RETRY_SECONDS = 30.0
LONGEST_COPY_SECONDS = 120.0
NOT_ANSWERING = "The disk is not answering."
_CHOICE = "backup-folder"  # in the data folder

DestinationKind = Literal["data_folder", "documents", "stick", "chosen"]


log = logging.getLogger(__name__)


class PlaceStatus(Struct, frozen=True):
    kind: DestinationKind
    folder: str | None  # only for a caller that is signed in
    made_on: datetime | None  # of this box's newest backup there
    problem: str | None  # why the latest one is not there


class Destination:
    """It is written on a thread of its own, so a stick that hangs holds up nothing else."""

    def __init__(self, kind: DestinationKind, folder: Path) -> None:
        self.kind, self.folder = kind, folder
        self.newest: Path | None = None  # None if the last try failed
        self._number = 0  # of the last backup that it was asked for
        self._made_on: datetime | None = None
        self._problem: str | None = None
        self._asked_at = 0.0
        self._thread: threading.Thread | None = None

    @property
    def is_busy(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def status(self) -> PlaceStatus:
        is_stuck = self.is_busy and monotonic() > self._asked_at + LONGEST_COPY_SECONDS
        problem = NOT_ANSWERING if is_stuck else self._problem
        return PlaceStatus(self.kind, str(self.folder), self._made_on, problem)

    def lacks(self, number: int) -> bool:
        """Whether it should be asked for that backup now."""
        may_retry = self._problem is not None and monotonic() >= self._asked_at + RETRY_SECONDS
        return (number > self._number or may_retry) and not self.is_busy

    def take(self, number: int, series: Series, write: Callable[[Path], Path]) -> None:
        """Returns at once. `write` is given a scratch folder here, and returns the backup."""
        self._number, self._asked_at = number, monotonic()
        self._thread = threading.Thread(
            target=self._take, args=(series, write), name="backup", daemon=True
        )
        self._thread.start()

    def wait(self, seconds: float) -> None:
        if self._thread:
            self._thread.join(seconds)

    def _take(self, series: Series, write: Callable[[Path], Path]) -> None:
        self.newest = problem = None
        try:
            with series.drafting(self.folder) as scratch:
                self.newest = write(scratch)
            series.thin(self.folder)
            self._copy_photos(series)
        except (OSError, Fault) as error:
            problem = in_words(error)
            if problem != self._problem:
                log.warning("The backup to %s has failed. %s", self.folder, problem)
        with suppress(OSError, IndexError):
            self._made_on = series.backups_in(self.folder)[0].made_on.astimezone()
        self._problem = problem

    def _copy_photos(self, series: Series) -> None:
        """After the backup, which a disk with no room for them must still get."""
        if self.kind == "data_folder":
            return
        try:
            with series.drafting(self.folder) as scratch:
                for _ in photos.copy_new(series.data_folder, self.folder, scratch):
                    self._asked_at = monotonic()  # a new stick takes long, and is not stuck
        except OSError as error:
            raise Fault(f"It has the games, but not every photo. {in_words(error)}") from None


def chosen_for(data_folder: Path) -> list[Destination]:
    """The one that was chosen on the page, if any was."""
    with suppress(OSError, UnicodeError):
        if (folder := Path((data_folder / _CHOICE).read_text("utf-8"))).is_absolute():
            return [Destination("chosen", folder)]
    return []


def remember_choice(data_folder: Path, folder: Path | None) -> None:
    """Raises OSError."""
    write_whole(data_folder / _CHOICE, str(folder or "").encode())


def sticks() -> list[Path] | None:
    """The folder for backups on each. None on a machine that looks for no sticks."""
    if not (links := os.environ.get(STICKS_VARIABLE)):
        return None
    with suppress(FileNotFoundError):
        return [link / FOLDER_NAME for link in sorted(Path(links).iterdir())]
    return []
