"""How much of the disk clips take, and may take. Each function raises OSError."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from companion.base.errors import Reason, Refusal
from companion.store.database import FILE_NAME as DATABASE
from companion.system.text_files import MIB

from .clips import FOLDER_NAME

LARGEST_CLIP_BYTES = 32 * MIB
SHARE_OF_THE_DISK = 0.25
MOST_BYTES = 20 * 10**9  # they are all counted as each new one comes
ROOM_FOR_GAMES_BYTES = 500 * 10**6  # and three times the database, for its backups


def sizes_by_game(folder: Path) -> dict[str, int]:
    """In bytes, by each game's uid."""
    return {each.name: _size_of(each) for each in _entries(folder / FOLDER_NAME) if each.is_dir()}


def share_bytes(folder: Path, taken_bytes: int) -> int:
    """The most that clips may take, which is less as other things fill the disk."""
    disk = shutil.disk_usage(folder)
    spare = disk.free - ROOM_FOR_GAMES_BYTES - 3 * (folder / DATABASE).stat().st_size
    return max(0, min(int(disk.total * SHARE_OF_THE_DISK), MOST_BYTES, taken_bytes + spare))


def check_room(folder: Path, size_bytes: int) -> None:
    """Raises Refusal unless so much more fits."""
    taken = sum(sizes_by_game(folder).values())
    if taken + size_bytes > share_bytes(folder, taken):
        words = "Clips have filled their share of the disk. Remove some on the camera's page."
        raise Refusal(words, Reason.FULL)


def _size_of(game_folder: os.DirEntry[str]) -> int:
    size = 0
    for each in _entries(Path(game_folder)):
        with suppress(FileNotFoundError):
            size += each.stat().st_size
    return size


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        return list(entries)
    return []
