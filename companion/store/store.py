"""The scorebook on disk."""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from companion.base.errors import Refusal
from companion.game.catalog import RuleSet
from companion.game.history.sequence import GameRecord, GameSequence
from companion.game.history.steps import Step
from companion.game.model.commands import NewGame
from companion.store import database, rows
from companion.store.writer import Writer

# Each start begins a new block, so a version that a crash kept from the disk is never used again.
VERSIONS_A_START = 1_000_000
CLOSING_SECONDS = 10.0
PAGES_AT_HAND = 3


@dataclass(slots=True)
class _Kept:
    page: GameRecord
    entries: int  # how much of its log has gone to the writer
    last_step: Step | None
    version: int = 0  # of its last change


class Store:
    """Opening it reads only the game on the table. Raises Fault."""

    def __init__(self, folder: Path, rule_sets: Mapping[str, RuleSet], first_game: NewGame) -> None:
        self.path = database.prepare(folder)
        self._kept: dict[int, _Kept] = {}
        self._writer: Writer | None = None
        try:
            with closing(database.connect(self.path)) as connection:
                box = connection.execute("SELECT game_id, version, clock FROM box").fetchone()
                (last_id,) = connection.execute("SELECT max(id) FROM games").fetchone()
                ids = connection.execute("SELECT id, version FROM requests ORDER BY version")
                self.requests: dict[str, int] = dict(ids.fetchall())
                if last_id and not box:
                    raise sqlite3.DatabaseError("it does not say which game is on the table")
                page = self._read(connection, box[0]) if box else None
            self.resumed = page is not None
            self.opening_clock: float = box[2] if box else 0.0
            self.saved_version = (box[1] // VERSIONS_A_START + 1) * VERSIONS_A_START if box else 1
            page = page or GameSequence.first_page(first_game, rule_sets, self.opening_clock)
            self.book = GameSequence(rule_sets, page, last_id or page.id, self._turn_to)
            self._write_opening(page)
        except sqlite3.Error as error:
            raise database.fault_for(self.path, error) from None

    def start(self, on_progress: Callable[[int, str | None], None]) -> None:
        self._writer = Writer(self.path, self.saved_version, on_progress)

    def save(
        self, pages: list[GameRecord], version: int, clock: float, request_id: str | None = None
    ) -> None:
        """Returns at once. With no pages, it only notes where the clocks stand."""
        assert self._writer
        statements = [row for page in pages for row in self._changes(page, version)]
        if request_id is not None:
            statements += rows.request_rows(version, request_id)
            self.requests[request_id] = version
            if len(self.requests) > rows.REMEMBERED_REQUESTS:
                del self.requests[next(iter(self.requests))]
        self._writer.put(statements, rows.box_rows(self.book.page.id, version, clock), version)

    def note_saved(self, version: int) -> None:
        """Lets go of old games, now that they can be read back."""
        self.saved_version = version
        for page_id in list(self._kept)[:-PAGES_AT_HAND]:
            if self._kept[page_id].version <= version and page_id != self.book.page.id:
                del self._kept[page_id]

    def close(self) -> bool:
        """Says whether everything is on the disk."""
        return self._writer is None or self._writer.close(CLOSING_SECONDS)

    def _write_opening(self, page: GameRecord) -> None:
        box = rows.box_rows(page.id, self.saved_version, self.opening_clock)
        with closing(database.connect(self.path, writing=True)) as connection, connection:
            for sql, values in (*self._changes(page, self.saved_version), box):
                connection.execute(sql, values)

    def _changes(self, page: GameRecord, version: int) -> list[rows.Statement]:
        kept = self._kept.pop(page.id, None) or _Kept(page, 0, None)
        last_step = page.match.steps[-1]
        self._kept[page.id] = _Kept(page, len(page.match.log), last_step, version)
        return list(rows.page_rows(page, kept.entries, same_steps=kept.last_step is last_step))

    def _turn_to(self, page_id: int) -> GameRecord:
        if page_id in self._kept:
            return self._kept[page_id].page
        try:
            with closing(database.connect(self.path)) as connection:
                return self._read(connection, page_id)
        except sqlite3.Error as error:
            raise Refusal(f"That game cannot be read from the disk: {error}.", "NO DISK") from None

    def _read(self, connection: sqlite3.Connection, page_id: int) -> GameRecord:
        page = rows.read_page(connection, page_id)
        self._kept[page_id] = _Kept(page, len(page.match.log), page.match.steps[-1])
        return page
