"""Clips on the disk.

A game's are in a folder named by its uid, since after a restore its id may go to another game. A
file's name says all else that is known of it, so the database and its backups hold none of this.
"""

import re
from contextlib import suppress
from pathlib import Path

from companion.game.history.sequence import GameRecord
from companion.system.atomic_files import put_in_place, sync_file

from .api import Clip, ClipType
from .runs import PLACE, RunId, runs_that_count

FOLDER_NAME = "clips"
FILE_NAME = r"[0-9-]{9,60}\.(?:webm|mp4)"

_TYPES: dict[str, ClipType] = {"webm": "video/webm", "mp4": "video/mp4"}
_NAME = re.compile(rf"{PLACE}-([0-9]{{1,6}})-([0-9]{{1,6}})\.(webm|mp4)")


def folder_of(folder: Path, game: GameRecord) -> Path:
    return folder / FOLDER_NAME / game.uid


def path_of(folder: Path, game: GameRecord, file: str) -> Path:
    return folder_of(folder, game) / file


def clips_of(folder: Path, game: GameRecord) -> list[Clip]:
    """By play, and then as they were run. Raises OSError."""
    names, clips = names_by_run(folder, game.uid), []
    for run in runs_that_count(names, game):
        file, (start_ms, end_ms, ending) = names[run][0], names[run].groups()[3:]
        with suppress(FileNotFoundError):  # it has just been removed
            size = path_of(folder, game, file).stat().st_size
            times = int(start_ms) / 1000, int(end_ms) / 1000
            clips.append(Clip(game.id, run.play, file, _TYPES[ending], size, *times))
    return clips


def names_by_run(folder: Path, uid: str) -> dict[RunId, re.Match[str]]:
    """Of every clip that a game has, though its run was undone. Raises OSError."""
    with suppress(FileNotFoundError):
        names = (_NAME.fullmatch(path.name) for path in (folder / FOLDER_NAME / uid).iterdir())
        return {RunId(uid, *map(int, name.groups()[:3])): name for name in names if name}
    return {}


def keep(folder: Path, run: RunId, kind: ClipType, start: float, end: float, draft: Path) -> None:
    """Moves `draft` into place. The run lasts from `start` to `end` seconds. Raises OSError."""
    name = f"{run.place}-{round(start * 1000)}-{round(end * 1000)}.{kind.partition('/')[2]}"
    path = folder / FOLDER_NAME / run.game_uid / name
    path.parent.mkdir(parents=True, exist_ok=True)
    sync_file(draft)
    put_in_place(draft, path)
