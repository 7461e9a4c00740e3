"""Keeps competitions' sites current in the folders that have been chosen for them."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from companion.base.errors import BadInput, Fault, Refusal
from companion.league.record_book.reader import RecordBookReader
from companion.posts.service import PostService
from companion.system.disk_errors import in_words
from companion.system.host import monotonic
from companion.system.json_files import read_json, write_json
from companion.system.text_files import MIB

from .mirror import Written, mirror
from .pages import CompetitionSite

FILE_NAME = "sites.json"
LOOK_SECONDS = 5.0
RETRY_LOOKS = 6
STOPPING_SECONDS = 15.0

log = logging.getLogger(__name__)


class SiteFolder(Struct, frozen=True):
    competition_id: str | None  # None once it is no longer kept; its files are still known
    written: Written = {}


class SiteKeeper:
    """It has a thread of its own, once any folder is chosen."""

    def __init__(self, posts: PostService, book: RecordBookReader) -> None:
        self._posts, self._book = posts, book
        self._folders: dict[str, SiteFolder] = {}  # by path
        self._outcomes: dict[str, tuple[object, str | None]] = {}  # a version, and its problem
        self._changing, self._wake = threading.Lock(), threading.Event()
        self._is_stopping = False
        self._thread: threading.Thread | None = None

    @asynccontextmanager
    async def while_running(self) -> AsyncIterator["SiteKeeper"]:
        """The last result is written before it ends."""
        await asyncio.to_thread(self._start)
        try:
            yield self
        finally:
            self._is_stopping = True
            self._wake.set()
            if self._thread:
                await asyncio.to_thread(self._thread.join, STOPPING_SECONDS)

    def folder_of(self, competition_id: str) -> str | None:
        found = (path for path, e in self._folders.items() if e.competition_id == competition_id)
        return next(found, None)

    def outcome_in(self, folder: str) -> tuple[bool, str | None]:
        """Whether it has been tried since the last change, and what was wrong."""
        version, problem = self._outcomes.get(folder, (None, None))
        return version == self._version(folder), problem

    def choose(self, competition_id: str, folder: Path | None) -> None:
        """With None, it is no longer kept, and its files stay. It waits for the disk.

        Raises Refusal or OSError.
        """
        with self._changing:
            folders = {
                path: replace(e, competition_id=None) if e.competition_id == competition_id else e
                for path, e in self._folders.items()
            }
            if folder:
                known = folders.get(str(folder), SiteFolder(None))
                self._check(folder, known)
                folder.mkdir(exist_ok=True)
                folders[str(folder)] = replace(known, competition_id=competition_id)
                self._outcomes.pop(str(folder), None)
            self._store(folders)
            self._look_now()

    @property
    def _file(self) -> Path:
        return self._posts.folder / FILE_NAME

    def _start(self) -> None:
        cure = "choose the sites' folders again"
        try:
            self._folders = read_json(self._file, dict[str, SiteFolder], cure, 64 * MIB) or {}
        except (BadInput, Fault) as error:
            log.warning("No site is kept current: %s", error)
        if any(each.competition_id for each in self._folders.values()):
            self._look_now()

    def _check(self, folder: Path, known: SiteFolder) -> None:
        if other := self._posts.league.latest.competitions.get(known.competition_id or ""):
            name = other.competition.name
            raise Refusal(f"That folder has the site of {name}. Stop that one, or choose another.")
        if folder.is_relative_to(self._posts.folder.resolve()):
            raise Refusal("That is the companion's own data folder. Choose another.")
        if "index.html" not in known.written and (folder / "index.html").exists():
            raise Refusal(
                "That folder has an index.html already. If it is this site, from another "
                "computer, empty the folder and choose it again. Otherwise choose another."
            )

    def _store(self, folders: dict[str, SiteFolder]) -> None:
        write_json(self._file, folders)
        self._folders = folders

    def _note(self, folder: str, written: Written) -> None:
        with self._changing:
            self._store({**self._folders, folder: replace(self._folders[folder], written=written)})

    def _version(self, folder: str) -> object:
        """It changes with all that a site shows, but not with a play or a weight."""
        league = self._posts.league
        rosters = [each.roster_changed for each in league.weights.latest.by_team.values()]
        return self._folders[folder].competition_id, league.versions, rosters

    def _look_now(self) -> None:
        self._wake.set()
        if self._thread is None:
            self._thread = threading.Thread(target=self._keep_up, name="sites", daemon=True)
            self._thread.start()

    def _keep_up(self) -> None:
        busy_seconds = 0.0
        for looks in count():
            self._wake.wait(max(LOOK_SECONDS, 3 * busy_seconds))  # a hall's results never pause
            self._wake.clear()
            is_last, began = self._is_stopping, monotonic()
            for folder in [*self._folders]:
                is_tried, problem = self.outcome_in(folder)
                if not is_tried or (problem and looks % RETRY_LOOKS == 0):
                    self._outcomes[folder] = self._version(folder), self._write(folder)
            busy_seconds = monotonic() - began
            if is_last:
                return

    def _write(self, folder: str) -> str | None:
        """Returns what is wrong, in words."""
        kept = self._folders[folder]
        competition_id = kept.competition_id or ""
        if competition_id not in self._posts.league.latest.competitions:  # as after a restore
            return None
        try:
            Path(folder).stat()
            files = CompetitionSite(self._posts, self._book, competition_id).files()
            foreign = mirror(files, Path(folder), kept.written, partial(self._note, folder))
        except (OSError, Fault) as error:
            return in_words(error)
        except Exception:  # the next change has its try
            log.exception("The site in %s has failed.", folder)
            return "The site could not be made. The log says why."
        if foreign:
            listed = ", ".join(foreign[:3]) + (" and others" if foreign[3:] else "")
            return f"Somebody else has written or changed {listed}. Remove that to have it back."
        return None
