"""What a page can restore from: any box's backups in each place, and what restores replaced."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from companion.base.text import has_controls

from . import replaced
from .zips import DaemonRole

MOST_LISTED = 500  # in each place
_TITLE = re.compile(r"(table|hub)-(\d{4}-\d\d-\d\d-\d{6})-(\d+)-games?\b")


class ListedBackup(Struct, frozen=True):
    path: str
    name: str
    made_on: datetime
    games: int | None = None  # this and the role are known only from a name that a box gave
    role: DaemonRole | None = None


def backups_in(folder: Path) -> list[ListedBackup]:
    """Newest first. Raises OSError."""
    with suppress(FileNotFoundError):
        return _listed([path for path in folder.iterdir() if path.suffix.lower() == ".zip"])
    return []


def replaced_in(data_folder: Path) -> list[ListedBackup]:
    """Newest first. Raises OSError."""
    return _listed(replaced.folders_in(data_folder))


def _listed(paths: list[Path]) -> list[ListedBackup]:
    found = []
    for path in paths:
        if not (path.name.startswith(".") or has_controls(str(path))):
            with suppress(FileNotFoundError):  # it has just been thinned out
                found.append((_described(path), path.stat().st_mtime_ns))
    found.sort(key=lambda pair: (pair[0].made_on, pair[1]), reverse=True)
    return [backup for backup, _ in found[:MOST_LISTED]]


def _described(path: Path) -> ListedBackup:
    if title := _TITLE.match(path.name):
        with suppress(ValueError, OverflowError, OSError):  # no date, or none that Windows has
            made_on = datetime.strptime(title[2], "%Y-%m-%d-%H%M%S").astimezone()
            role: DaemonRole = "hub" if title[1] == "hub" else "table"
            return ListedBackup(str(path), path.name, made_on, int(title[3]), role)
    changed_on = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    return ListedBackup(str(path), path.name, changed_on)
