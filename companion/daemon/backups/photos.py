"""Photos and logos in backups.

No automatic backup holds any. Each place that is not the data folder has one folder of them beside
its backups, which gets each file once. A backup that is asked for as one file holds all
that are in use.
"""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from companion.base.errors import BadInput, Refusal
from companion.posts.pictures.files import (
    FOLDER_NAME,
    check_room,
    files_in,
    has_room,
    is_whole,
    path_of,
)
from companion.posts.rows import pictures_in_use
from companion.store import database
from companion.system.atomic_files import put_in_place, sync_file, write_whole

_CHUNK_BYTES = 256 * 1024


def to_back_up(data_folder: Path) -> set[str]:
    """Not those that have been removed, unless the records cannot say which. Raises OSError."""
    if files := files_in(data_folder):
        with suppress(sqlite3.Error):
            return files & _in_use(data_folder)
    return files


def copy_new(data_folder: Path, place: Path, scratch: Path) -> Iterator[str]:
    """Copies those that the place lacks, and yields each one's name. Raises OSError."""
    for file in sorted(to_back_up(data_folder) - files_in(place)):
        source, target = path_of(data_folder, file), path_of(place, file)
        if not has_room(place, source.stat().st_size, data_folder):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(source, draft := scratch / file)
        sync_file(draft)
        put_in_place(draft, target)
        sync_file(target)  # on a stick's FAT, the new name is that of an empty file until this
        yield file


def missing_in(folder: Path, *others: Path) -> set[str]:
    """Those that its records use, and that neither it nor the others have. Raises OSError."""
    with suppress(sqlite3.Error):
        return _in_use(folder).difference(*map(files_in, (folder, *others)))
    return set()


def _in_use(folder: Path) -> set[str]:
    with database.reading(folder / database.FILE_NAME) as connection:
        return pictures_in_use(connection)


def gather(unpacked: Path, data_folder: Path, places: Iterable[Path]) -> None:
    """Adds to an unpacked backup what it would miss, as far as there is room. Raises OSError."""
    wanted = missing_in(unpacked, data_folder)
    for place in places if wanted else ():
        with suppress(OSError):  # a stick that has failed holds up no restore
            for file in wanted & files_in(place):
                with suppress(BadInput, Refusal):
                    put_back(unpacked, file, path_of(place, file).read_bytes())
                    wanted.remove(file)


def put_back(folder: Path, file: str, content: bytes) -> None:
    """Into a data folder. Raises BadInput, Refusal or OSError."""
    if not is_whole(file, content):
        raise BadInput(f"{file}: is damaged, or is not from a backup's folder of photos")
    check_room(folder, len(content))
    write_whole(path_of(folder, file), content)


def with_all_photos(backup: IO[bytes], data_folder: Path) -> Iterator[bytes]:
    """That zip with the photos in it, a piece at a time, so that it takes no room on a disk."""
    backup.seek(0)
    if not (files := sorted(to_back_up(data_folder))):
        yield from iter(lambda: backup.read(_CHUNK_BYTES), b"")
        return
    written = _Stream()
    with ZipFile(backup) as old, ZipFile(written, "w", strict_timestamps=False) as new:
        for member in old.infolist():
            with old.open(member) as source, new.open(copy(member), "w") as target:
                while chunk := source.read(_CHUNK_BYTES):
                    target.write(chunk)
                    yield written.taken()
        for file in files:
            with suppress(FileNotFoundError):  # it has just been removed from its post
                new.write(path_of(data_folder, file), f"{FOLDER_NAME}/{file}")
            yield written.taken()
    yield written.taken()


class _Stream(BytesIO):
    """It cannot tell its place, so zipfile never goes back in it."""

    def tell(self) -> int:
        raise OSError

    def taken(self) -> bytes:
        content = self.getvalue()
        self.seek(0)
        self.truncate()
        return content
