"""Every game of this box, for the tables and the league to take up and put back."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial

from companion.base.errors import Damaged, Fault, Reason, Refusal
from companion.game.history.changes import GameChange
from companion.game.history.sequence import GameRecord
from companion.game.model.players import Rosters
from companion.store.store import Store
from companion.system.host import monotonic
from companion.system.ids import stamp_after

from . import rows
from .outbox import Outbox

CACHED_GAMES = 3  # beside those that are on a table, or are not on the disk yet


class GameLibrary:
    """It belongs to the store's loop. What it hands out is the caller's own copy."""

    def __init__(
        self, store: Store, connection: sqlite3.Connection, rosters_in: Callable[[bytes], Rosters]
    ) -> None:
        """`rosters_in` reads a game's stored weigh-in."""
        self._store, self._rosters_in = store, rosters_in
        (self.last_id,) = connection.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
        self._written_before = rows.last_written(connection)
        self.outboxes: list[Outbox] = []
        # A game on one of this process's tables is changed only through that table.
        self.tables: dict[int, Callable[[GameChange], None]] = {}
        self._cache: dict[int, GameRecord] = {}
        self._versions: dict[int, int] = {}  # of each game's last change since the start
        self._used_at: dict[int, float] = {}
        self._marks: dict[int, int] = {}
        store.subscribe(self._evict_old_games)

    def new_id(self) -> int:
        self.last_id += 1
        return int(self.last_id)

    def version_of(self, game_id: int) -> int:
        """Ask before `find`, and again before `save`, to see that nobody came between."""
        return self._versions.get(game_id, 0)

    def unsaved(self, game_id: int) -> GameRecord | None:
        """For any thread: the game, if the disk does not have it as it is."""
        return None if self._store.has(self.version_of(game_id)) else self._cache.get(game_id)

    def find(self, game_id: int) -> GameRecord:
        """For any thread. It may wait for the disk. Raises Refusal."""
        if not 1 <= game_id <= self.last_id:
            raise Refusal(f"There is no game {game_id}.", Reason.NO_SUCH_GAME)
        if game := self._cache.get(game_id):
            return game.copy()
        try:
            with self._store.reading() as connection:
                return self.read(connection, game_id)
        except Fault as error:
            sentence = f"Game {game_id} cannot be read from the disk: {error}."
            raise Refusal(sentence, Reason.UNREADABLE) from None

    def find_by_uid(self, uid: str) -> GameRecord | None:
        """As `find`."""
        game_id = next((each.id for each in [*self._cache.values()] if each.uid == uid), None)
        if game_id is None:
            with self._store.reading() as connection:
                game_id = rows.id_of(connection, uid)
        return self.find(game_id) if game_id else None

    def read(self, connection: sqlite3.Connection, game_id: int) -> GameRecord:
        """Raises Damaged."""
        game = rows.read_game(connection, game_id)
        try:
            stored = rows.read_weigh_in(connection, game_id)
            game.rosters, game.weigh_in = self._rosters_in(stored), stored
        except Damaged:
            game.has_used_weights = game.has_used_weights and game.result is not None
            if game.has_used_weights or not game.is_on_a_table:
                self._store.losses.append(f"The weigh-in of game {game_id} is damaged.")
        return game

    def hold(self, game: GameRecord) -> GameRecord:
        """Keeps a game that has just been read at hand, and returns it."""
        if game.id not in self._cache:
            self._cache[game.id], self._marks[game.id] = game.copy(), _mark(game)
        self._used_at[game.id] = monotonic()
        return game

    async def fetch(self, game_id: int) -> None:
        """Has a game at hand when it returns, so that a table need not wait for the disk."""
        version = self.version_of(game_id)
        game = await asyncio.to_thread(self.find, game_id)
        if version == self.version_of(game_id):
            self.hold(game)

    def save(self, games: Iterable[GameRecord]) -> int:
        """With a row in each outbox for whatever is news. Returns the change's version."""
        store, now = self._store, self._store.calendar.now()
        with store.transaction():
            version = store.save({})
            for game in games:
                if (mark := _mark(game)) != self._marks.get(game.id):
                    self._marks[game.id], game.stamp = mark, stamp_after(game.stamp)
                    for outbox in self.outboxes:
                        outbox.offer(game)
                self._cache[game.id], self._versions[game.id] = (kept := game.copy()), version
                self._used_at[game.id] = monotonic()
                store.note({("game", game.id): partial(rows.write_game, game=kept, written_on=now)})
        return version

    def correct_date(self, told: datetime) -> bool:
        """Mends the dates that a wrong clock has given since the start. Says whether it did."""
        if correction := self._store.calendar.correct(told):
            redate = partial(rows.redate, written_after=self._written_before, correction=correction)
            self._store.save({correction: redate})
        return correction is not None

    def _evict_old_games(self) -> None:
        for game_id in sorted(self._cache, key=self._used_at.__getitem__)[:-CACHED_GAMES]:
            if game_id not in self.tables and self._store.has(self.version_of(game_id)):
                del self._cache[game_id]


def _mark(game: GameRecord) -> int:
    """A hash that changes at the toss, at the end, on leaving a table, and on a correction."""
    state, is_at_rest = game.state, game.result is not None or not game.is_on_a_table
    whole = (len(game.history.log), game.weigh_in) if is_at_rest else state.before_the_game
    heading = state.names, game.teams, game.void, game.played_on, game.counted_for
    return hash((whole, game.is_on_a_table, heading))
