"""One box's backups in a folder that may also hold those of other boxes.

Each start draws a random tag, which goes in the names of its backups and on a list in the data
folder. A box removes only files whose tag is on its list, and the list gives their order, whatever
the clock said. So a new disk, a restored box and a copied card each leave the others' alone.
"""

import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from companion.system.atomic_files import remove

from . import thinning
from .thinning import Backup
from .zips import Manifest

FOLDER_NAME = "backups"  # in the data folder
_TAGS = "backup-tags"
_NAME = re.compile(r"[a-z]+-(\d{4}-\d\d-\d\d-\d{6})-\d+-games?-(\w{8})-(\d+)\.zip")
_DRAFT = ".draft-"


def end_series(data_folder: Path) -> None:
    """The backups that the box has made so far will never be thinned. Raises OSError."""
    remove(data_folder / _TAGS)


class Series:
    """Each method waits for a disk, and may raise OSError."""

    def __init__(self, data_folder: Path) -> None:
        self.data_folder = data_folder
        self._list, self._tag = data_folder / _TAGS, secrets.token_hex(4)

    def note_this_start(self) -> None:
        if self._tag not in self._noted_tags():
            with self._list.open("a") as file:
                file.write(f"\n{self._tag}")

    def name_for(self, manifest: Manifest, number: int) -> str:
        return f"{manifest.title}-{self._tag}-{number}.zip"

    def backups_in(self, folder: Path) -> list[Backup]:
        """Newest first."""
        starts = {tag: order for order, tag in enumerate((*self._noted_tags(), self._tag))}
        found = {}
        for path in folder.iterdir():
            if (name := _NAME.fullmatch(path.name)) and name[2] in starts:
                with suppress(ValueError):  # somebody has renamed it
                    made_on = datetime.strptime(name[1], "%Y-%m-%d-%H%M%S")
                    order = starts[name[2]], int(name[3])
                    found[order, path.name] = Backup(path.name, made_on, path.stat().st_size)
        return [found[key] for key in sorted(found, reverse=True)]

    def thin(self, folder: Path) -> None:
        """Backups get no more than half of the room that a disk has for them."""
        backups = self.backups_in(folder)
        room = shutil.disk_usage(folder).free + sum(each.size_bytes for each in backups)
        for backup in {*backups} - {
            *thinning.to_keep(backups, min(thinning.MOST_BYTES, room // 2))
        }:
            with suppress(PermissionError):  # on Windows, while a program has it open
                (folder / backup.name).unlink()

    @contextmanager
    def drafting(self, folder: Path) -> Iterator[Path]:
        """A scratch folder inside `folder`. Those that an earlier start left behind are removed."""
        earlier = {*self._noted_tags()} - {self._tag}
        for draft in folder.glob(f"{_DRAFT}*"):
            if draft.stem.removeprefix(_DRAFT) in earlier:
                shutil.rmtree(draft, ignore_errors=True)
        draft = folder / f"{_DRAFT}{self._tag}.{secrets.token_hex(4)}"
        draft.mkdir(parents=True)
        try:
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _noted_tags(self) -> list[str]:
        with suppress(OSError):
            return self._list.read_text("ascii", "ignore").split()
        return []
