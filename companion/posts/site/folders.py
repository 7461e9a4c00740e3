"""This machine's folders, for a person to choose from. A browser's own chooser tells no path."""

import os
from pathlib import Path

from msgspec import Struct

from companion.base.errors import BadInput
from companion.base.text import has_controls

MOST_LISTED = 500


class Folder(Struct, frozen=True):
    name: str
    path: str


class FolderListing(Struct, frozen=True):
    path: str
    parent: str | None
    folders: list[Folder]
    places: list[Folder]  # the home folder, Documents, and each drive


def as_path(written: str) -> Path:
    """It waits for the disk. Raises BadInput."""
    typed = written.strip().strip('"')  # Explorer copies a path in quotes
    if has_controls(typed) or not (path := Path(os.path.expanduser(typed))).is_absolute():  # noqa: PTH111 (Path's can raise)
        raise BadInput(f"folder: give its whole path, such as {Path.home() / 'Documents'}")
    return Path(os.path.realpath(path))


def listing_of(folder: Path) -> FolderListing:
    """Raises OSError."""
    import psutil
    from platformdirs import user_documents_path

    names = (e.name for e in os.scandir(folder) if os.path.isdir(e))  # noqa: PTH112 (Path's can raise)
    shown = sorted((e for e in names if e[0] not in ".$" and not has_controls(e)), key=str.casefold)
    mounts = (Path(each.mountpoint) for each in psutil.disk_partitions())
    places = {"Home": Path.home(), "Documents": user_documents_path()}
    places |= {str(each): each for each in mounts if each.drive}
    return FolderListing(
        str(folder),
        None if folder.parent == folder else str(folder.parent),
        [Folder(name, str(folder / name)) for name in shown[:MOST_LISTED]],
        [Folder(name, str(path)) for name, path in places.items() if os.path.isdir(path)],  # noqa: PTH112
    )
