"""Finished films on the disk, each among its game's clips. Each function raises OSError.

A film's note names its file, so one rename replaces both. A new film never takes an old one's
name, which Windows would refuse while somebody watches it.
"""

from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from companion.system.atomic_files import put_in_place, write_whole
from companion.system.ids import new_id

from .messages import Finished
from .script import Script

NOTE_NAME = "film.json"


class StoredFilm(Struct, frozen=True):
    version: str
    script: Script
    outcome: Finished
    size_bytes: int

    @property
    def file(self) -> str:
        return f"film-{self.version}.mp4"


def film_in(game_folder: Path) -> StoredFilm | None:
    with suppress(FileNotFoundError, DecodeError):
        film = json.decode((game_folder / NOTE_NAME).read_bytes(), type=StoredFilm)
        if (game_folder / film.file).stat().st_size == film.size_bytes:
            return film
    return None


def keep(game_folder: Path, draft: Path, script: Script, outcome: Finished) -> None:
    """Moves `draft` into place, unless the folder has been removed."""
    film = StoredFilm(new_id(), script, outcome, draft.stat().st_size)
    try:
        put_in_place(draft, game_folder / film.file)
        write_whole(game_folder / NOTE_NAME, json.encode(film))
    finally:
        _remove_others(game_folder)


def remove(game_folder: Path) -> None:
    (game_folder / NOTE_NAME).unlink()
    _remove_others(game_folder)


def _remove_others(game_folder: Path) -> None:
    film = film_in(game_folder)
    for path in game_folder.glob("film-*.mp4"):
        if not (film and path.name == film.file):
            with suppress(PermissionError):  # it is being watched, and goes with the next film
                path.unlink()
