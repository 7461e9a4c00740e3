"""Photos and logos on the disk.

Each is named by a hash of its content, so a file never changes, and a backup copies it once. It is
deleted when a person removes it, but never by a restore. Only one that is in use is given out.
"""

import hashlib
import re
import shutil
from contextlib import suppress
from pathlib import Path

from companion.base.errors import Reason, Refusal
from companion.store.database import FILE_NAME as DATABASE
from companion.system.atomic_files import write_whole
from companion.system.text_files import MIB

FOLDER_NAME = "photos"  # in the data folder, in a backup, and beside backups
FILE_NAME = r"[0-9a-f]{32}\.(?:jpg|png)"
MOST_FILES = 10_000
MOST_BYTES = 3072 * MIB  # so that a backup with all of them can still be restored
ROOM_FOR_GAMES_BYTES = 200 * MIB


def path_of(folder: Path, file: str) -> Path:
    """It may be missing, after a restore from a backup that came without its photos."""
    return folder / FOLDER_NAME / file


def files_in(folder: Path) -> set[str]:
    """Raises OSError."""
    with suppress(FileNotFoundError, NotADirectoryError):
        names = (path.name for path in (folder / FOLDER_NAME).iterdir())
        return set(filter(re.compile(FILE_NAME).fullmatch, names))
    return set()


def has_room(disk: Path, size_bytes: int, data_folder: Path) -> bool:
    """Whether so much more would leave enough for the games and their backups. Raises OSError."""
    spare = ROOM_FOR_GAMES_BYTES + 3 * (data_folder / DATABASE).stat().st_size
    return shutil.disk_usage(disk).free >= size_bytes + spare


def check_room(folder: Path, size_bytes: int) -> None:
    """Raises Refusal or OSError."""
    if not has_room(folder, size_bytes, folder):
        raise Refusal("The disk is nearly full, and the rest is kept for games.", Reason.FULL)


def check_count(folder: Path) -> None:
    """Raises Refusal or OSError."""
    sizes = [path_of(folder, file).stat().st_size for file in files_in(folder)]
    if len(sizes) >= MOST_FILES or sum(sizes) >= MOST_BYTES:
        most = f"{MOST_FILES:,} photos, or {MOST_BYTES // (1024 * MIB)} GiB of them"
        raise Refusal(f"A box keeps at most {most}.", Reason.FULL)


def keep(folder: Path, content: bytes, ending: str) -> str:
    """Returns the file's name, once it is on the disk. Raises OSError."""
    file = f"{_hash_of(content)}.{ending}"
    write_whole(path_of(folder, file), content)
    return file


def is_whole(file: str, content: bytes) -> bool:
    """Whether that is what a file of that name holds."""
    return file in (f"{_hash_of(content)}.jpg", f"{_hash_of(content)}.png")


def _hash_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
