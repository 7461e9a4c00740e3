"""Reads the games that have been played. It is safe beside a running daemon."""

import json
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from companion.base.errors import Damaged, Fault
from companion.base.sides import PerSide, per_side
from companion.game.history.sequence import Dispute, GameRecord, Revision, TeamIds
from companion.game.reports.report import GameReport, GameStatistics, GameSummary, report
from companion.game.storage import rows
from companion.league.teams.directory import TeamDirectory
from companion.league.teams.rows import read_teams
from companion.store import database
from companion.store.database import Migrate
from companion.store.values import unpacked
from companion.weighin.game_copy import GameWeighIn, decode_weigh_in, rosters_in

T = TypeVar("T")
S = TypeVar("S", bound=GameSummary)

LARGEST_ID = 2**63 - 1
_DAY = "substr(played_on, 1, 10)"
_HEADING = (
    "id, CAST(played_on AS TEXT), CAST(uid AS TEXT), home_team, away_team, void, dispute,"
    " CAST(matchup AS TEXT)"
)


class GameHeading(NamedTuple):
    id: int
    played_on: str | None  # None before its toss
    uid: str
    teams: TeamIds
    void: bool
    dispute: Dispute | None
    matchup: str | None


class StoredGame(NamedTuple):
    """Each part is None if it is damaged."""

    heading: GameHeading
    report: GameReport | None  # of a finished game, as it stood at the final horn
    log: list[tuple[float, dict[str, Any]]] | None
    weigh_in: GameWeighIn | None
    revisions: list[tuple[str | None, Revision | None]]  # each with when it was replaced


class Archive:
    """Games come with their teams' present names. Without `teams`, it reads those too."""

    def __init__(
        self, folder: Path, teams: TeamDirectory | None = None, migrate: Migrate | None = None
    ) -> None:
        """With `migrate`, it reads a folder that the daemon has yet to upgrade."""
        self._path, self._teams, self._migrate = folder / database.FILE_NAME, teams, migrate

    def games(
        self, limit: int = -1, before: int | None = None, of_teams: Sequence[str] = ()
    ) -> list[tuple[GameHeading, GameSummary | None]]:
        """Those that got past their toss, the latest day first. A damaged one has no summary."""
        ids = "SELECT value FROM json_each(?3)"
        played_by = f"home_team IN ({ids}) OR away_team IN ({ids})" if of_teams else "?3 NOTNULL"
        day = f"coalesce((SELECT {_DAY} FROM games WHERE id = ?1), '9')"
        earlier = "?1 ISNULL" if before is None else f"({_DAY}, id) < ({day}, ?1)"
        with self._reading() as connection:
            teams = self._teams_in(connection)
            found = connection.execute(
                f"SELECT {_HEADING}, summary FROM games WHERE played_on IS NOT NULL"
                f" AND ({earlier}) AND ({played_by}) ORDER BY {_DAY} DESC, id DESC LIMIT ?2",
                (before, limit, json.dumps(of_teams)),
            )
            headed = ((_heading(*row), stored) for *row, stored in found)
            return [
                (game, _named(_summary(connection, game.id, stored), game.teams, teams))
                for game, stored in headed
            ]

    def games_between(
        self, team_ids: Sequence[str], wanted: Callable[[GameHeading], bool]
    ) -> list[tuple[GameHeading, GameSummary]]:
        """The wanted games in which two of these teams met, oldest first."""
        ids = "SELECT value FROM json_each(?1)"
        between = f"home_team IN ({ids}) AND +away_team IN ({ids})"  # with +, one index is used
        query = f"SELECT {_HEADING}, summary FROM games WHERE {between} ORDER BY id"
        with self._reading() as connection:
            found = connection.execute(query, (json.dumps(team_ids),))
            headed = ((_heading(*row), stored) for *row, stored in found)
            games = ((e, _summary(connection, e.id, stored)) for e, stored in headed if wanted(e))
            teams = self._teams_in(connection)
            return [(e, named) for e, told in games if (named := _named(told, e.teams, teams))]

    def games_with(self, uids: Sequence[str]) -> list[tuple[GameHeading, GameSummary | None]]:
        """The latest first."""
        query = (
            f"SELECT {_HEADING}, summary FROM games WHERE uid IN (SELECT value FROM json_each(?))"
        )
        with self._reading() as connection:
            teams = self._teams_in(connection)
            found = connection.execute(f"{query} ORDER BY id DESC", (json.dumps(uids),))
            headed = ((_heading(*row), stored) for *row, stored in found)
            return [(e, _named(_summary(connection, e.id, s), e.teams, teams)) for e, s in headed]

    def check_columns(self, tables: tuple[str, ...]) -> None:
        """Raises Fault unless it has all that these CREATE statements make."""
        with self._reading() as connection:
            database.check_columns(connection, self._path, tables)

    def count(self) -> int:
        """Of those that got past their toss."""
        with self._reading() as connection:
            return int(connection.execute("SELECT count(played_on) FROM games").fetchone()[0])

    def written_since(self, mark: int) -> tuple[int, list[tuple[GameHeading, GameSummary | None]]]:
        """A new mark, and the games that have changed since the old. 0 gives them all."""
        query = f"SELECT {_HEADING}, summary, written FROM games WHERE written > ?"
        with self._reading() as connection:
            found = connection.execute(query, (mark,)).fetchall()
            return max((row[-1] for row in found), default=mark), [
                (_heading(*row), _summary(connection, row[0], stored)) for *row, stored, _ in found
            ]

    def finished(self) -> list[tuple[GameHeading, int]]:
        """Those that count, each with a mark that changes whenever the game does."""
        query = f"SELECT {_HEADING}, written FROM games WHERE id IN (SELECT game_id FROM reports)"
        with self._reading() as connection:
            found = connection.execute(f"{query} AND NOT void")
            return [(_heading(*row), written) for *row, written in found]

    def game(self, game_id: int) -> StoredGame | None:
        with self._reading() as connection:
            query = f"SELECT {_HEADING} FROM games WHERE id = ?"
            found = connection.execute(query, (min(max(game_id, 0), LARGEST_ID),)).fetchone()
            if found is None:
                return None
            heading, log, weigh_in = _heading(*found), None, None
            with suppress(Damaged):
                log = [(each.t, each.command) for each in rows.read_entries(connection, game_id)]
            with suppress(Damaged):
                weigh_in = decode_weigh_in(rows.read_weigh_in(connection, game_id))
            told = _report(connection, game_id)
            named = _named(told, heading.teams, self._teams_in(connection))
            if named is not None and named is not told:
                named = _report_afresh(connection, game_id, named.names) or named
            return StoredGame(
                heading, named, log, weigh_in, [*rows.read_revisions(connection, game_id)]
            )

    def teams(self) -> TeamDirectory:
        if self._teams:
            return self._teams
        with self._reading() as connection:
            return self._teams_in(connection)

    def statistics(self, game_ids: Iterable[int]) -> dict[int, GameStatistics]:
        """Of those that can be read."""
        with self._reading() as connection:
            found = ((each, _statistics(connection, each)) for each in game_ids)
            return {game_id: statistics for game_id, statistics in found if statistics}

    def back_up(self, target: Path) -> int:
        """Copies it at one instant, unsynced, and returns its count of games. Raises Fault."""
        try:
            with closing(sqlite3.connect(target)) as copy:
                copy.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
                self._copy_into(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("it fails SQLite's check")
                return int(copy.execute("SELECT count(played_on) FROM games").fetchone()[0])
        except sqlite3.OperationalError as error:
            raise Fault(f"the games cannot be copied: {error}") from None
        except sqlite3.Error as error:
            raise database.damaged(self._path, error) from None

    def _copy_into(self, copy: sqlite3.Connection) -> None:
        with self._reading(any_format=True) as source:
            try:
                source.backup(copy)
            except sqlite3.OperationalError as error:  # which may be of either disk
                raise Fault(f"the games cannot be copied: {error}") from None

    def _teams_in(self, connection: sqlite3.Connection) -> TeamDirectory:
        return self._teams or read_teams(connection, [])

    @contextmanager
    def _reading(self, *, any_format: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            database.check_not_empty(self._path)
            with ExitStack() as stack:
                connection = stack.enter_context(database.reading(self._path))
                found = database.format_of(connection, self._path)
                if found < database.FORMAT and self._migrate and not any_format:
                    # Only the daemon may change the file, so a temporary copy is migrated.
                    stored, connection = (
                        connection,
                        stack.enter_context(closing(sqlite3.connect(""))),
                    )
                    stored.backup(connection)
                    self._migrate(connection, found)
                yield connection
        except FileNotFoundError:
            raise Fault(f"{self._path.parent} holds no games; give --data-dir") from None
        except OSError as error:
            raise Fault(f"cannot read {self._path} ({error.strerror}); try with sudo") from None
        except sqlite3.Error as error:
            if not os.access(self._path, os.R_OK):
                raise Fault(f"cannot open {self._path} ({error}); try with sudo") from None
            raise database.fault_for(self._path, error) from None


def _heading(
    game_id: int,
    played_on: str | None,
    uid: str,
    home: str | None,
    away: str | None,
    void: int,
    dispute: object,
    matchup: str | None,
) -> GameHeading:
    teams, disputed = PerSide(home, away), rows.read_dispute(dispute)
    return GameHeading(game_id, played_on, uid, teams, bool(void), disputed, matchup)


def _named(game: S | None, ids: TeamIds, teams: TeamDirectory) -> S | None:
    if game is None or (names := teams.names_in_game(ids, game.names)) == game.names:
        return game
    labels = per_side(lambda side: replace(game.teams[side], name=names[side]))
    return replace(game, teams=labels)


def _summary(connection: sqlite3.Connection, game_id: int, stored: object) -> GameSummary | None:
    with suppress(Damaged):
        return unpacked(stored, GameSummary)
    return _report(connection, game_id)


def _report(connection: sqlite3.Connection, game_id: int) -> GameReport | None:
    """The stored one; or for a game that is unfinished, one made from its stored steps."""
    return _stored_report(connection, game_id, GameReport) or _report_afresh(connection, game_id)


def _stored_report(connection: sqlite3.Connection, game_id: int, part: type[T]) -> T | None:
    query = "SELECT report FROM reports WHERE game_id = ?"
    with suppress(Damaged):
        if found := connection.execute(query, (game_id,)).fetchone():
            return unpacked(found[0], part)
    return None


def _report_afresh(
    connection: sqlite3.Connection, game_id: int, names: PerSide[str] | None = None
) -> GameReport | None:
    with suppress(Damaged):
        game = _record(connection, game_id)
        game.history.rename(names or game.state.names)
        return report(game.history.steps, game.rosters)
    return None


def _record(connection: sqlite3.Connection, game_id: int) -> GameRecord:
    game = rows.read_game(connection, game_id)
    with suppress(Damaged):
        game.rosters = rosters_in(rows.read_weigh_in(connection, game_id))
    return game


def _statistics(connection: sqlite3.Connection, game_id: int) -> GameStatistics | None:
    stored = _stored_report(connection, game_id, GameStatistics)
    if stored and not (stored.totals.home.lacks_sack_yards or stored.totals.away.lacks_sack_yards):
        return stored
    told = _report(connection, game_id)
    return GameStatistics(told.totals, told.players) if told else None
