"""The folders that keep what a restore replaced."""

import shutil
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from zipfile import ZipFile

from companion.base.errors import BadInput
from companion.store import database
from companion.system.text_files import MIB

from . import contents, series, zips

PREFIX = "replaced-"
ALWAYS_KEPT = 3
_SQLITE_HEADER_BYTES = 100  # a copy of a database differs from it only there


def folders_in(data_folder: Path) -> list[Path]:
    """Raises OSError."""
    return [path.parent for path in data_folder.glob(f"{PREFIX}*/{database.FILE_NAME}")]


def unused_name(data_folder: Path) -> str:
    names = (f"{PREFIX}{datetime.now():%Y-%m-%d}-{number}" for number in count(1))
    return next(name for name in names if not (data_folder / name).exists())


def thin(data_folder: Path) -> None:
    """An older one goes if a backup has all of it. No backup from before a restore is thinned."""
    with suppress(OSError):
        oldest_first = sorted(folders_in(data_folder), key=lambda each: each.stat().st_mtime_ns)
        backups = [*(data_folder / series.FOLDER_NAME).glob("*.zip")]
        for folder in oldest_first[:-ALWAYS_KEPT]:
            if any(_has_all_of(backup, folder) for backup in backups):
                shutil.rmtree(folder)


def _has_all_of(backup: Path, folder: Path) -> bool:
    path = folder / database.FILE_NAME
    if (log := database.write_ahead_log(path)).exists() and log.stat().st_size:
        return False
    with suppress(BadInput, KeyError), zips.opened(backup) as packed:
        files = contents.files_in(folder).items()
        return _has_database(packed, path) and all(packed.read(n) == each for n, each in files)
    return False


def _has_database(packed: ZipFile, path: Path) -> bool:
    if packed.getinfo(path.name).file_size != path.stat().st_size:
        return False
    with packed.open(path.name) as copy, path.open("rb") as own:
        copy.seek(_SQLITE_HEADER_BYTES)
        own.seek(_SQLITE_HEADER_BYTES)
        return all(part == own.read(MIB) for part in iter(lambda: copy.read(MIB), b""))
