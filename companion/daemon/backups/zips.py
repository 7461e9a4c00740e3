"""A backup as a file: one zip, laid out as a data folder is."""

import errno
import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec
from msgspec import Struct

from companion.base.errors import BadInput, Fault
from companion.base.validation import quoted
from companion.league.games.archive import Archive
from companion.posts.pictures import files as pictures
from companion.store.database import FILE_NAME as DATABASE
from companion.system.atomic_files import put_in_place, sync_file
from companion.system.text_files import MIB

from . import contents, photos

MANIFEST = "backup.json"
LAYOUT = 1  # of the zip; the database in it has a format of its own
LARGEST_UNPACKED_BYTES = 4096 * MIB
MOST_SWELLING = 100  # times the zip's own size, for one that unpacks to more than SMALL_BYTES
SMALL_BYTES = 64 * MIB
SPARE_BYTES = 16 * MIB
_PHOTO = re.compile(f"{pictures.FOLDER_NAME}/{pictures.FILE_NAME}")
_FASTEST = 1
_EARLIEST_DATE = (1980, 1, 1, 0, 0, 0)  # that a zip can hold

DaemonRole = Literal["table", "hub"]


@dataclass(frozen=True)
class BackupSource:
    """What a backup is made of."""

    folder: Path
    settings_path: Path
    role: DaemonRole


class _Layout(Struct, frozen=True):
    layout: int


class Manifest(_Layout, frozen=True):
    role: DaemonRole
    made_on: datetime  # by the box's clock, which may be wrong
    games: int

    @property
    def title(self) -> str:
        """For a file's name. The count of games tells a season from a box that has lost one."""
        games = "1-game" if self.games == 1 else f"{self.games}-games"
        return f"{self.role}-{self.made_on.astimezone():%Y-%m-%d-%H%M%S}-{games}"


def pack(source: BackupSource, made_on: datetime, target: IO[bytes], scratch: Path) -> Manifest:
    """It writes only to `target` and in the folder `scratch`. Raises Fault or OSError."""
    copy = scratch / DATABASE
    manifest = Manifest(LAYOUT, source.role, made_on, Archive(source.folder).back_up(copy))
    files = {MANIFEST: msgspec.json.encode(manifest)}
    files |= contents.backup_files(source.folder, source.settings_path)
    date = max(made_on.astimezone().timetuple()[:6], _EARLIEST_DATE)
    with ZipFile(
        target, "w", ZIP_DEFLATED, compresslevel=_FASTEST, strict_timestamps=False
    ) as packed:
        for name, content in files.items():
            packed.writestr(ZipInfo(name, date), content, ZIP_DEFLATED)
        packed.write(copy, DATABASE)
    copy.unlink()
    return manifest


def write_backup(source: BackupSource, target: Path) -> Path:
    """To a new file, or into a folder. It writes nothing in the data folder.

    Raises BadInput or Fault.
    """
    is_folder = os.path.isdir(target)  # noqa: PTH112 (Path.is_dir can raise)
    try:
        with TemporaryDirectory(prefix=".draft-", dir=target if is_folder else target.parent) as at:
            with (
                Path(at, "games").open("x+b") as games,
                (draft := Path(at, "zip")).open("xb") as file,
            ):
                manifest = pack(source, datetime.now(UTC), games, Path(at))
                file.writelines(photos.with_all_photos(games, source.folder))
            target = target / f"{manifest.title}.zip" if is_folder else target
            if os.path.lexists(target):
                raise BadInput(f"{target}: is already there; give a new name")
            publish(draft, target)
    except OSError as error:
        raise Fault(f"cannot back up to {target}: {error.strerror}") from None
    return target


def check_room(folder: Path, needed_bytes: int) -> None:
    """So that no backup or restore takes the last of the disk from a game. Raises OSError."""
    if shutil.disk_usage(folder).free < needed_bytes + SPARE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def publish(draft: Path, path: Path) -> None:
    """A backup gets its name only once all of it is on the disk. Raises OSError."""
    sync_file(draft)
    put_in_place(draft, path)
    sync_file(path)  # on a stick's FAT, the new name is that of an empty file until this


def read_manifest(path: Path) -> Manifest:
    """Raises BadInput."""
    with opened(path) as packed:
        return _manifest(packed)


def unpack(path: Path, folder: Path) -> None:
    """Raises BadInput, or OSError if `folder` cannot be written."""
    with opened(path) as packed:
        _manifest(packed)
        members = _members(packed, path.stat().st_size)
        check_room(folder, sum(each.file_size for each in members))
        for member in members:
            target = folder / member.filename
            target.parent.mkdir(parents=True, exist_ok=True)
            # zipfile stops at the size that a member declares, and then checks its CRC.
            with packed.open(member) as content, target.open("xb") as file:
                shutil.copyfileobj(content, file)


@contextmanager
def opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as packed:
            yield packed
    except (BadZipFile, EOFError, zlib.error, ValueError, RuntimeError):
        raise BadInput(f"{path}: is cut short or damaged; try an earlier backup") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _manifest(packed: ZipFile) -> Manifest:
    foreign = BadInput("is a zip, but not a companion's backup")
    if not {MANIFEST, DATABASE} <= set(packed.namelist()):
        raise foreign
    _check_member(packed.getinfo(MANIFEST))
    with packed.open(MANIFEST) as file:
        content = file.read(contents.LARGEST_FILE_BYTES)
    try:
        if msgspec.json.decode(content, type=_Layout).layout > LAYOUT:
            raise BadInput("was made by a newer companion; upgrade this one first")
        return msgspec.json.decode(content, type=Manifest)
    except msgspec.DecodeError:
        raise foreign from None


def _members(packed: ZipFile, zip_bytes: int) -> list[ZipInfo]:
    members = [each for each in packed.infolist() if not each.filename.endswith("/")]
    limit = min(max(SMALL_BYTES, MOST_SWELLING * zip_bytes), LARGEST_UNPACKED_BYTES)
    if sum(each.file_size for each in members) > limit:
        raise BadInput(f"would unpack to more than {limit // MIB} MiB, which no backup does")
    others = [each for each in members if not _PHOTO.fullmatch(each.filename)]
    most_others = 2 * contents.MOST_FILES + 2  # each may name a chart
    if len(others) > most_others or len(members) - len(others) > 2 * pictures.MOST_FILES:
        raise BadInput("holds more files than any backup does")
    for member in members:
        _check_member(member)
    folders = {str(folder) for each in others for folder in PurePosixPath(each.filename).parents}
    if len({each.filename for each in members} - folders) < len(members):
        raise BadInput("holds two files of one name, which no backup does")
    return [each for each in members if each.filename != MANIFEST]


def _check_member(member: ZipInfo) -> None:
    name = member.filename
    if name not in (MANIFEST, DATABASE) and not (
        contents.is_backed_up(name) or _PHOTO.fullmatch(name)
    ):
        raise BadInput(f"holds {quoted(name)}, which has no place in a backup")
    if name != DATABASE and member.file_size > contents.LARGEST_FILE_BYTES:
        raise BadInput(f"holds {quoted(name)}, which is larger than any rule set, chart or photo")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.header_offset < 0:
        raise BadZipFile
