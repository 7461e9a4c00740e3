"""Keeps what coaches add to their posts."""

from asyncio import to_thread
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from companion.base.errors import Damaged
from companion.league.service import LeagueService
from companion.system.tasks import from_any_thread

from . import rows
from .edits import PostEdits


class EditsUpdate(NamedTuple):
    edits: PostEdits
    saved: bool


class PostService:
    """It belongs to the store's loop. A change is news of the league's, as a result is."""

    def __init__(self, league: LeagueService) -> None:
        self.loop, self.league, self.folder = league.loop, league, league.store.folder
        self._unsaved: dict[str, PostEdits] = {}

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

    @from_any_thread
    async def change(self, key: str, changed: Callable[[PostEdits], PostEdits]) -> EditsUpdate:
        """`changed` runs on another thread, and may raise."""
        league, store = self.league, self.league.store
        async with league.changing():
            edits = self._unsaved[key] = await to_thread(lambda: changed(self.edits(key)))
            with store.transaction():
                store.note({("post", key): partial(rows.write_edits, key, edits)})
                league.put(league.latest, has_new_result=True)
        if (saved := await store.is_saved()) and self._unsaved.get(key) is edits:
            del self._unsaved[key]
        return EditsUpdate(edits, saved)
