"""Puts a backup in the place of what a data folder holds.

The backup is first unpacked and checked in a folder of its own. Renaming that folder is the one
step that decides the restore. All that follows can be repeated, so the next start finishes a
restore that was cut off.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from companion.base.errors import BadInput, Fault, errors_prefixed
from companion.base.validation import quoted
from companion.daemon.records import SCHEMA
from companion.daemon.settings import FILE_NAME as SETTINGS
from companion.daemon.settings import load_settings
from companion.guard.settings import HardwareSettings
from companion.league.games.archive import Archive
from companion.posts.pictures import files as pictures
from companion.store import database
from companion.system import data_folder
from companion.system.atomic_files import put_in_place, sync_file, write_whole
from companion.system.host import sync_folder
from companion.system.text_files import read_toml

from . import contents, photos, replaced, series, zips

_DRAFT = ".restore-draft"
_DECIDED = ".restore"  # holds one folder, named as the one that is to keep what is replaced
_SQLITE, _ZIP = b"SQLite format 3\0", b"PK"
_LONGEST_NAME_BYTES = 240  # a disk takes 255, and a file is first written under a longer name
_DATABASE_FILES = (
    *(database.FILE_NAME + ending for ending in ("", "-wal", "-shm", "-journal")),
    "last-saved",
)


class Restored(NamedTuple):
    games: int
    replaced: Path | None  # the folder that keeps what was there before
    has_new_wiring: bool
    missing_photos: int


def manifest_of(backup: Path) -> zips.Manifest | None:
    """Only a zip has one. Raises BadInput."""
    is_zip = not _is_replaced_folder(backup) and _is_zip(backup)
    return zips.read_manifest(backup) if is_zip else None


def role_of(backup: Path) -> zips.DaemonRole:
    """Raises BadInput."""
    return manifest.role if (manifest := manifest_of(backup)) else "table"


def restore(backup: Path, folder: Path) -> Restored:
    """Raises BadInput, or Fault if a daemon runs on the folder."""
    role_of(backup)
    with data_folder.claimed(folder):
        finish_restore(folder)
        wiring = _wiring(folder)
        games = prepare_restore(backup, folder)
        kept = finish_restore(folder)
        return Restored(games, kept, _wiring(folder) != wiring, len(photos.missing_in(folder)))


def prepare_restore(backup: Path, folder: Path) -> int:
    """Unpacks and checks the backup, and leaves it for `finish_restore`.

    Returns its count of games. Raises BadInput or Fault, and has then changed nothing.
    """
    try:
        games = draft_restore(backup, folder)
        with writing_to(folder):
            _keep_own_wiring(folder, drafted_in(folder))
        decide_restore(folder)
    finally:
        discard_draft(folder)
    return games


def drafted_in(folder: Path) -> Path:
    """Where a backup lies unpacked until its restore is decided, laid out as a data folder."""
    return folder / _DRAFT / "unpacked"


def draft_restore(backup: Path, folder: Path, places: Iterable[Path] = ()) -> int:
    """Unpacks and checks it, and returns its count of games. Raises BadInput or Fault.

    Its photos are looked for beside it, and then in those places.
    """
    discard_draft(folder)
    unpacked = drafted_in(folder)
    with writing_to(folder):
        unpacked.mkdir(parents=True)
        games = _unpack(backup, unpacked)
        photos.gather(unpacked, folder, [backup.parent, *places])
        with errors_prefixed(backup):
            _check_places(unpacked, folder)
    return games


def decide_restore(folder: Path) -> None:
    """From here on, the next start finishes it. Raises Fault."""
    draft = folder / _DRAFT
    with writing_to(folder):
        drafted_in(folder).rename(draft / replaced.unused_name(folder))
        for path in (draft, *draft.rglob("*")):
            _give_to_owner_of(folder, path)
            (sync_folder if path.is_dir() else sync_file)(path)
        put_in_place(draft, folder / _DECIDED)


def discard_draft(folder: Path) -> None:
    shutil.rmtree(folder / _DRAFT, ignore_errors=True)


def finish_restore(folder: Path) -> Path | None:
    """For whoever has claimed the folder. Returns the one that keeps what has been replaced."""
    decided, kept = folder / _DECIDED, None
    with writing_to(folder):
        for unpacked in decided.glob("*"):
            kept = folder / unpacked.name
            series.end_series(folder)
            _replace_database(unpacked, folder, kept)
            for file in pictures.files_in(unpacked):  # moved, since a disk may not hold them twice
                _make_folder(folder / pictures.FOLDER_NAME, folder)
                put_in_place(pictures.path_of(unpacked, file), pictures.path_of(folder, file))
            for new in filter(Path.is_file, sorted(unpacked.rglob("*"))):
                _replace_file(new, new.relative_to(unpacked), folder, kept)
        if decided.exists():
            shutil.rmtree(decided)
            sync_folder(folder)
            replaced.thin(folder)
    return kept if kept and kept.exists() else None


def finish_interrupted_restore(folder: Path) -> None:
    """For a command that is about to read the folder. Raises Fault."""
    if os.path.exists(folder / _DECIDED):  # noqa: PTH110 (Path.exists can raise)
        with data_folder.claimed(folder):
            finish_restore(folder)


def _is_replaced_folder(backup: Path) -> bool:
    return backup.name.startswith(replaced.PREFIX) and os.path.isfile(backup / database.FILE_NAME)  # noqa: PTH113 (Path.is_file can raise)


def _is_zip(backup: Path) -> bool:
    """Or else it is a bare database. Raises BadInput."""
    try:
        with backup.open("rb") as file:
            start = file.read(len(_SQLITE))
    except IsADirectoryError:
        raise BadInput(f"{backup}: is a folder; give one of the backups in it") from None
    except OSError as error:
        raise BadInput(f"{backup}: cannot be read: {error.strerror}") from None
    if not start:
        raise BadInput(f"{backup}: is empty; try an earlier backup")
    if not start.startswith((_SQLITE, _ZIP)):
        raise BadInput(f"{backup}: is not a companion's backup")
    return start.startswith(_ZIP)


def _unpack(backup: Path, unpacked: Path) -> int:
    path = unpacked / database.FILE_NAME
    if _is_replaced_folder(backup):
        _copy_database(backup / database.FILE_NAME, path)
        contents.write_files(contents.files_in(backup), unpacked)
    elif _is_zip(backup):
        zips.unpack(backup, unpacked)
    else:
        _copy_database(backup, path)
    with errors_prefixed(backup):
        database.check_restored(path)
    try:
        archive = Archive(unpacked, migrate=SCHEMA.migrate)  # each read tries any migration
        archive.check_columns(SCHEMA.tables)
        return len(archive.games())
    except Fault:
        raise BadInput(f"{backup}: its records cannot be opened; try an earlier backup") from None


def _copy_database(source: Path, target: Path) -> None:
    zips.check_room(target.parent, source.stat().st_size)
    shutil.copyfile(source, target)
    with suppress(FileNotFoundError):  # there is one if it comes from a box that was killed
        shutil.copyfile(database.write_ahead_log(source), database.write_ahead_log(target))


def _check_places(unpacked: Path, folder: Path) -> None:
    """A restore that is decided and cannot be finished would stop every start."""
    for place in (each.relative_to(unpacked) for each in unpacked.rglob("*")):
        old = folder / place
        if len(os.fsencode(place.name)) > _LONGEST_NAME_BYTES:
            raise BadInput(f"holds {quoted(place.name)}, whose name is too long")
        if os.path.lexists(old) and old.is_dir() != (unpacked / place).is_dir():
            raise BadInput(f"holds {quoted(place.as_posix())}, and {old} is in its way")


def _keep_own_wiring(folder: Path, unpacked: Path) -> None:
    """Settings that say how this box is wired outrank those of the box that made the backup."""
    import tomli_w

    new = unpacked / SETTINGS
    if new.exists() and _wiring(folder) not in (HardwareSettings(), _wiring(unpacked)):
        tables = {}
        with suppress(BadInput):
            tables = read_toml(new)
        tables["hardware"] = read_toml(folder / SETTINGS)["hardware"]
        new.write_text(tomli_w.dumps(tables), "utf-8")


def _wiring(folder: Path) -> HardwareSettings:
    with suppress(BadInput):
        return load_settings(None, folder).hardware
    return HardwareSettings()


def _replace_database(unpacked: Path, folder: Path, kept: Path) -> None:
    """The old files are only moved, so it does not matter if they are damaged."""
    new = unpacked / database.FILE_NAME
    if new.exists():
        for old in filter(Path.exists, (folder / name for name in _DATABASE_FILES)):
            _make_folder(kept, folder)
            put_in_place(old, kept / old.name)
        sync_folder(folder)
        put_in_place(new, folder / new.name)


def _replace_file(new: Path, place: Path, folder: Path, kept: Path) -> None:
    old, content = folder / place, new.read_bytes()
    if old.is_file() and (before := old.read_bytes()) != content:
        _write(kept / place, before, folder)
    _write(old, content, folder)


def _write(path: Path, content: bytes, folder: Path) -> None:
    _make_folder(path.parent, folder)
    write_whole(path, content)
    _give_to_owner_of(folder, path)


def _make_folder(path: Path, folder: Path) -> None:
    if not path.exists():
        _make_folder(path.parent, folder)
        path.mkdir()
        _give_to_owner_of(folder, path)


def _give_to_owner_of(folder: Path, path: Path) -> None:
    """On a Pi, root restores what the service must then write."""
    if path.stat().st_uid != (owner := folder.stat()).st_uid:
        with suppress(PermissionError):
            shutil.chown(path, owner.st_uid, owner.st_gid)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise data_folder.cannot_write(folder, error.strerror) from None
