"""Format 2 moved a weigh-in between its team and its game. Now each reading stays with its team.

It also kept the games' news inside their competitions, where now there is one outbox.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from companion.base.errors import Damaged
from companion.base.sides import Side
from companion.game.reports.report import GameSummary
from companion.game.storage.outbox import PendingGame
from companion.game.storage.rows import StoredEntry
from companion.league.competitions import results
from companion.league.competitions.draw import Draw
from companion.league.competitions.model import (
    Competition,
    GameOutcome,
    HoldCause,
    split_matchup_id,
)
from companion.league.competitions.starting import StoredCompetition
from companion.league.teams.directory import TeamDirectory
from companion.league.teams.rows import read_teams
from companion.store.values import packed, unpacked
from companion.system import systemd
from companion.weighin.game_copy import GameWeighIn
from companion.weighin.roster import Figure
from companion.weighin.team_weigh_in import NO_WEIGH_INS, TeamWeighIn, WeighIn
from companion.weighin.weights import NO_WEIGHTS, FigureWeights, TeamWeights

T = TypeVar("T")

_TABLE = "main"
# Far below any stamp of a new reading, and far above the serials in the games' own copies.
_FIRST_STAMP = 2**40
_CHANGES = (
    "ALTER TABLE games ADD matchup TEXT",
    "ALTER TABLE games ADD has_used_weights INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE games ADD is_on_a_table INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE games ADD dispute BLOB",
    "ALTER TABLE games ADD stamp INTEGER NOT NULL DEFAULT 0",
    "UPDATE games SET has_used_weights = played_on NOTNULL",
    "UPDATE games SET is_on_a_table = 1 WHERE id IN (SELECT game_id FROM box)",
    "DROP INDEX played_games",
    "CREATE INDEX games_by_day ON games (substr(played_on, 1, 10), id)",
    "CREATE TABLE tables (name TEXT PRIMARY KEY, game_id INTEGER NOT NULL)",
    f"INSERT INTO tables SELECT '{_TABLE}', game_id FROM box",
    "ALTER TABLE box RENAME TO old_box",
    """CREATE TABLE box (
        id INTEGER PRIMARY KEY CHECK (id = 1),
        version INTEGER NOT NULL, clock REAL NOT NULL, run INTEGER NOT NULL
    )""",
    "INSERT INTO box SELECT id, version, clock, run FROM old_box",
    "ALTER TABLE teams RENAME TO old_teams",
    "CREATE TABLE teams (id TEXT PRIMARY KEY, name TEXT NOT NULL, team BLOB NOT NULL)",
    "INSERT INTO teams SELECT id, name, team FROM old_teams",
    "CREATE TABLE weights (team_id TEXT PRIMARY KEY, weights BLOB NOT NULL)",
    "CREATE TABLE watched_passes (desk TEXT PRIMARY KEY, entry_id INTEGER)",
    "ALTER TABLE outbox RENAME TO old_outbox",
    """CREATE TABLE outbox (
        reader TEXT NOT NULL, game_id INTEGER NOT NULL, pending BLOB NOT NULL,
        PRIMARY KEY (reader, game_id)
    ) WITHOUT ROWID""",
    "CREATE TABLE posts (key TEXT PRIMARY KEY, edits BLOB NOT NULL)",
    "CREATE TABLE tickets (matchup TEXT PRIMARY KEY, ticket TEXT NOT NULL)",
    "CREATE TABLE hall (id INTEGER PRIMARY KEY CHECK (id = 1), hall BLOB NOT NULL)",
    """CREATE TABLE received_games (
        table_id TEXT NOT NULL, uid TEXT NOT NULL, received BLOB NOT NULL,
        PRIMARY KEY (table_id, uid)
    ) WITHOUT ROWID""",
)


_STAGE_DEFAULTS = {
    **dict.fromkeys(("points", "teams")),
    **dict.fromkeys(("per_conference", "per_division", "reseed", "third_place"), False),
    "tie_breakers": ["head_to_head", "point_difference", "points_scored"],
    "times": 1,
    "within": "all",
}


class _OldCompetition(Struct):
    competition: Competition
    unheard: tuple[GameOutcome, ...] = ()
    weigh_ins: dict[str, TeamWeighIn] = field(default_factory=dict)  # with `weigh_once`, by team


class _OldGameWeighIns(Struct):
    own: WeighIn = NO_WEIGH_INS
    next: WeighIn = NO_WEIGH_INS  # of the sides with no name, for the game to come


class _Weights:
    """Gathers each team's. Every weigh-in that is added is a sitting of its own."""

    def __init__(self) -> None:
        self.by_team: dict[str, TeamWeights] = {}
        self._stamps, self._ids = count(_FIRST_STAMP), set[int]()
        self._spare_ids = count(2**20)

    def add(self, team_id: str, team: TeamWeighIn, competition_id: str | None = None) -> None:
        """With a competition, a game of that has used it already."""
        new = FigureWeights(0, Figure(), None, sitting := next(self._stamps), sitting)
        if competition_id:
            new = replace(new, used_in_game="an earlier one", used_in_competition=competition_id)
        serials = sorted(each.serial for entry in team.entries for each in entry.weighings)
        stamps = {serial: next(self._stamps) for serial in serials}
        figures = [
            replace(new, key=next(self._stamps), figure=team.roster[place], is_skipped=True)
            for place in team.skipped
        ]
        for entry in team.entries:
            weighings = tuple(replace(e, serial=stamps[e.serial]) for e in entry.weighings)
            entry_id = next(self._spare_ids) if entry.id in self._ids else entry.id
            self._ids.add(entry_id)
            kept = replace(entry, id=entry_id, weighings=weighings, figure=None)
            key, figure = weighings[0].serial, team.figure_of(entry)
            figures.append(replace(new, key=key, figure=figure, entry=kept))
        self.by_team[team_id] = self.by_team.get(team_id, NO_WEIGHTS).having(figures)

    def set_roster(self, team_id: str, team: TeamWeighIn) -> None:
        if team.roster or team.earlier_roster:
            self.by_team[team_id] = replace(
                self.by_team.get(team_id, NO_WEIGHTS),
                roster=team.roster,
                earlier_roster=team.earlier_roster,
                roster_changed=next(self._stamps),
            )


def migrate(connection: sqlite3.Connection) -> None:
    for statement in _CHANGES:
        connection.execute(statement)
    for game_id, first in connection.execute(
        "SELECT game_id, entry FROM commands WHERE number = 0"
    ).fetchall():
        if (entry := _read(first, StoredEntry)) and (matchup := entry.command.get("matchup")):
            connection.execute("UPDATE games SET matchup = ? WHERE id = ?", (matchup, game_id))
    for game_id, stored in connection.execute("SELECT * FROM old_outbox").fetchall():
        old = _read(stored, dict[str, Any])
        row = old and PendingGame(old["uid"], 0, old["matchup"], old["counts"], old["has_result"])
        pending = packed(row) if row else stored
        connection.execute("INSERT INTO outbox VALUES ('hub', ?, ?)", (game_id, pending))
    teams = read_teams(connection, [])
    _move_weights(
        connection, teams, {e.competition.id: e for e in _competitions(connection, teams)}
    )
    for table in ("box", "teams", "outbox"):
        connection.execute(f"DROP TABLE old_{table}")


def _competitions(
    connection: sqlite3.Connection, teams: TeamDirectory
) -> Iterator[_OldCompetition]:
    """Each takes in the news that was waiting for it. One that is damaged stays as it is."""
    query = "SELECT number, competition, spare FROM competitions"
    (last_game,) = connection.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()
    for number, stored, spare in connection.execute(query).fetchall():
        systemd.notify("EXTEND_TIMEOUT_USEC=60000000")  # many outlast the start's limit
        if old := _old_competition(stored) or _old_competition(spare):
            competition = replace(old.competition, last_game_before=last_game)
            competition = results.with_team_merges(competition, teams)
            competition = results.with_game_outcomes(competition, old.unheard, teams)
            connection.execute(
                "UPDATE competitions SET competition = ?1, spare = ?1 WHERE number = ?2",
                (packed(StoredCompetition.of(Draw(competition))), number),
            )
            yield old


def _move_weights(
    connection: sqlite3.Connection, teams: TeamDirectory, competitions: dict[str, _OldCompetition]
) -> None:
    """The oldest first: a competition's, the game's on the table, and each team's for its next."""
    weights, damaged = _Weights(), {}
    game = _GameOnTheTable.read(connection)
    old = competitions.get(split_matchup_id(game.matchup or "")[0]) if game else None
    holds_for = old.competition.id if old and old.competition.weigh_once else None
    own = dict(game.sides(teams)) if game and (holds_for or not game.is_over) else {}
    for competition_id, each in competitions.items():
        for team_id, team in each.weigh_ins.items():
            if not (competition_id == holds_for and team_id in own):  # the game has a later copy
                weights.add(team_id, team, competition_id)
    for team_id, team in own.items():
        weights.add(team_id, team, holds_for if game and game.is_over else None)
    for team_id, stored in connection.execute("SELECT id, weigh_in FROM old_teams").fetchall():
        if (waiting := _read(stored, TeamWeighIn)) is None:
            damaged[team_id] = stored
        else:
            weights.add(team_id, waiting)
            weights.set_roster(team_id, waiting)
    if game:
        game.hand_over(connection, weights, own, holds_for)
    rows = {key: packed(each) for key, each in weights.by_team.items() if each != NO_WEIGHTS}
    connection.executemany("INSERT INTO weights VALUES (?, ?)", (damaged | rows).items())


class _GameOnTheTable(Struct):
    id: int
    uid: str
    matchup: str | None
    team_ids: dict[Side, str | None]
    is_over: bool
    weigh_ins: _OldGameWeighIns

    @classmethod
    def read(cls, connection: sqlite3.Connection) -> "_GameOnTheTable | None":
        """None if its weigh-in is damaged, or it has none."""
        for game_id, uid, matchup, home, away, summary, stored in connection.execute(
            "SELECT id, uid, matchup, home_team, away_team, summary, weigh_ins"
            " FROM games LEFT JOIN weigh_ins ON game_id = id WHERE is_on_a_table"
        ).fetchall():
            is_over = bool((told := _read(summary, GameSummary)) and told.winner)
            if weigh_ins := _read(stored, _OldGameWeighIns) if stored else _OldGameWeighIns():
                ids = {Side.HOME: home, Side.AWAY: away}
                return cls(game_id, uid, matchup, ids, is_over, weigh_ins)
        return None

    def sides(self, teams: TeamDirectory) -> Iterator[tuple[str, TeamWeighIn]]:
        """Each weigh-in, under its team's id or its slot's. Its challenges are this game's."""
        home, away = (teams.get(self.team_ids[side]) for side in Side)
        for side, team in zip(Side, (home, None if away is home else away), strict=True):
            own = self.weigh_ins.own[side]
            entries = tuple(
                replace(
                    e,
                    weighings=tuple(
                        replace(w, challenged_in=self.uid if w.is_a_challenge else None)
                        for w in e.weighings
                    ),
                )
                for e in own.entries
            )
            if team or not self.is_over:
                yield team.id if team else f"{_TABLE} {side}", replace(own, entries=entries)

    def hand_over(
        self,
        connection: sqlite3.Connection,
        weights: _Weights,
        own: dict[str, TeamWeighIn],
        holds_for: str | None,
    ) -> None:
        """Until it is over, it reads its teams' weights, and they have its rosters."""
        for side in Side:
            weights.add(f"{_TABLE} {side}", self.weigh_ins.next[side])
            weights.set_roster(f"{_TABLE} {side}", self.weigh_ins.next[side])
        for team_id, team in () if self.is_over else own.items():
            weights.set_roster(team_id, team)
        copy = packed(GameWeighIn(self.weigh_ins.own, holds_for))
        connection.execute("INSERT OR REPLACE INTO weigh_ins VALUES (?, ?)", (self.id, copy))
        query = "UPDATE games SET has_used_weights = ? WHERE id = ?"
        connection.execute(query, (self.is_over, self.id))


def _old_competition(stored: object) -> _OldCompetition | None:
    """A stage had every format's options, and a held change only if it was a second result."""
    with suppress(Damaged):
        fields = unpacked(stored, dict[str, Any])
        for stage in fields["competition"]["stages"]:
            for key in (key for key, usual in _STAGE_DEFAULTS.items() if stage[key] == usual):
                del stage[key]
        for held in fields["competition"].get("held", {}).values():
            held[1] = HoldCause.SECOND_RESULT if held[1] else HoldCause.LATER_GAME
        return unpacked(packed(fields), _OldCompetition)
    return None


def _read(stored: object, kind: type[T]) -> T | None:
    with suppress(Damaged):
        return unpacked(stored, kind)
    return None
