"""Keeps what coaches add to their posts."""

import sqlite3
from asyncio import to_thread
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

from companion.base.errors import Damaged, Fault
from companion.league.service import LeagueService
from companion.system.tasks import from_any_thread

from . import rows
from .edits import PostEdits
from .pictures.files import path_of


class EditsUpdate(NamedTuple):
    edits: PostEdits
    saved: bool


class PostService:
    """It belongs to the store's loop. A change is news of the league's, as a result is."""

    def __init__(self, league: LeagueService) -> None:
        self.loop, self.league, self.folder = league.loop, league, league.store.folder
        self._unsaved: dict[str, PostEdits] = {}
        self._changes = 0
        self._photo_files = lru_cache(maxsize=1)(self._read_photo_files)

    def edits(self, key: str) -> PostEdits:
        """For any thread but the table's, since it waits for the disk. Raises Fault."""
        if edits := self._unsaved.get(key):
            return edits
        with self.league.store.reading() as connection:
            try:
                return rows.read_edits(connection, key)
            except Damaged:
                loss = "The words and photos of a post are damaged. A backup may have them."
                self.league.store.losses.append(loss)
                return PostEdits()

    def shows(self, file: str) -> bool:
        """Whether it is some team's logo or some post's photo. It may wait for the disk."""
        teams = self.league.latest.teams
        owners = (teams.get(team.id) for team in teams.by_id.values() if team.logo == file)
        return file in map(teams.logo_of, owners) or file in self._photo_files(self._changes)

    def delete_if_unused(self, file: str | None) -> None:
        """Deletes a picture, unless a post or a team has it, saved or not. It waits for the disk.

        Windows refuses while somebody is fetching it. It then stays, but is given to nobody.
        """
        with suppress(OSError, Fault, sqlite3.Error), self.league.store.reading() as connection:
            if file and not (self.shows(file) or file in rows.pictures_in_use(connection)):
                path_of(self.folder, file).unlink()

    def _read_photo_files(self, _changes: int) -> set[str]:
        """The count of changes is what the answer is cached by."""
        unsaved = {key: edits.photos for key, edits in self._unsaved.copy().items()}
        with self.league.store.reading() as connection:
            posts = rows.read_photos(connection) | unsaved
        return {each.file for photos in posts.values() for each in photos}

    @from_any_thread
    async def change(self, key: str, changed: Callable[[PostEdits], PostEdits]) -> EditsUpdate:
        """`changed` runs on another thread, and may raise."""
        league, store = self.league, self.league.store
        async with league.changing():
            edits = self._unsaved[key] = await to_thread(lambda: changed(self.edits(key)))
            self._changes += 1
            with store.transaction():
                store.note({("post", key): partial(rows.write_edits, key, edits)})
                league.put(league.latest, has_new_result=True)
        if (saved := await store.is_saved()) and self._unsaved.get(key) is edits:
            del self._unsaved[key]
        return EditsUpdate(edits, saved)
