"""A game as rows, and rows as a game. Reading them asks nothing of the rules."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from companion.base.commands import name_of
from companion.base.errors import BadInput, Damaged
from companion.base.sides import PerSide
from companion.game import catalog
from companion.game.history.sequence import Dispute, GameRecord, Revision
from companion.game.history.steps import Consequence, GameHistory, LogEntry
from companion.game.model.commands import NewGame, Pause, Resume
from companion.game.model.state import Phase, State
from companion.game.reports.report import report, summary
from companion.store.values import packed, unpacked, with_checksum
from companion.system.calendar import Correction

SCHEMA = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        began_at REAL NOT NULL,    -- on the box's clock
        previous INTEGER,
        following INTEGER,
        following_after INTEGER NOT NULL,
        played_on TEXT,            -- UTC, for people only; null until the toss is settled
        summary BLOB NOT NULL,
        uid TEXT NOT NULL,
        home_team TEXT,            -- null for a side with no name
        away_team TEXT,
        void INTEGER NOT NULL,
        left_at REAL,
        written INTEGER NOT NULL,  -- highest for the row that was written last
        matchup TEXT,
        has_used_weights INTEGER NOT NULL DEFAULT 0,
        is_on_a_table INTEGER NOT NULL DEFAULT 0,
        dispute BLOB,
        stamp INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX games_by_writing ON games (written)",
    "CREATE INDEX games_by_uid ON games (uid)",
    "CREATE INDEX home_games ON games (home_team)",
    "CREATE INDEX away_games ON games (away_team)",
    "CREATE INDEX games_by_day ON games (substr(played_on, 1, 10), id)",
    """CREATE TABLE commands (
        game_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        entry BLOB NOT NULL,  -- its time, the command, and what it led to
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE revisions (
        game_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        replaced_on TEXT NOT NULL,  -- UTC
        revision BLOB NOT NULL,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID""",
    "CREATE TABLE reports (game_id INTEGER PRIMARY KEY, report BLOB NOT NULL)",  # if finished
    "CREATE TABLE weigh_ins (game_id INTEGER PRIMARY KEY, weigh_ins BLOB NOT NULL)",
)

# The columns that hold the GameRecord's fields of the same names.
_FIELDS = (
    *("id", "uid", "began_at", "previous", "following", "following_after", "left_at"),
    *("void", "has_used_weights", "is_on_a_table", "stamp"),
)
_COLUMNS = (*_FIELDS, "home_team", "away_team", "matchup", "dispute", "summary")
_PUT_GAME = f"""
INSERT OR REPLACE INTO games ({", ".join(_COLUMNS)}, played_on, written) VALUES (
    {", ".join(f":{name}" for name in _COLUMNS)},
    iif(:has_begun, coalesce(:day, (SELECT played_on FROM games WHERE id = :id), :now), NULL),
    (SELECT coalesce(max(written), 0) + 1 FROM games)
)
"""


class StoredConsequence(Struct, array_like=True):
    changes: dict[str, Any]
    events: tuple[catalog.StoredEvent, ...]


class StoredEntry(Struct, omit_defaults=True):
    t: float
    command: dict[str, Any]
    # None for a game from format 1 that could not be replayed to the result on record.
    led_to: list[StoredConsequence] | None = None


def last_written(connection: sqlite3.Connection) -> int:
    query = "SELECT CAST(coalesce(max(written), 0) AS INTEGER) FROM games"  # it may be damaged
    return int(connection.execute(query).fetchone()[0])


def redate(connection: sqlite3.Connection, written_after: int, correction: Correction) -> None:
    """Moves the dates that the box gave by a wrong clock. One that a person gave has no zone."""
    since, until, by = correction
    connection.execute(
        "UPDATE games SET played_on = strftime('%Y-%m-%dT%H:%M:%S+00:00', played_on, ?)"
        " WHERE written > ? AND played_on BETWEEN ? AND ? AND played_on LIKE '%+00:00'",
        (f"{by.total_seconds():+.0f} seconds", written_after, _as_text(since), _as_text(until)),
    )


def _as_text(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")


def write_game(connection: sqlite3.Connection, game: GameRecord, written_on: datetime) -> None:
    """Writes only what is missing, so it can be repeated after a commit that seemed to fail."""
    log, steps = game.history.log, game.history.steps
    state = steps[-1].after
    now = _as_text(written_on)
    row = {name: getattr(game, name) for name in (*_FIELDS, "matchup")}
    row |= {"home_team": game.teams.home, "away_team": game.teams.away}
    row |= {"dispute": game.dispute and packed(game.dispute), "summary": packed(summary(state))}
    row |= {"has_begun": not state.before_the_game, "day": game.played_on, "now": now}
    connection.execute(_PUT_GAME, row)
    connection.executemany(
        "INSERT OR IGNORE INTO revisions VALUES (?, ?, ?, ?)",
        ((game.id, n, now, packed(each)) for n, each in enumerate(game.revisions, 1)),
    )
    stored = _entries_kept(connection, game.id, log)
    write_entries(connection, game.id, log, stored)
    has_new_weigh_in = bool(
        game.weigh_in
        and connection.execute(
            "INSERT INTO weigh_ins VALUES (?1, ?2)"
            " ON CONFLICT DO UPDATE SET weigh_ins = ?2 WHERE weigh_ins != ?2",
            (game.id, with_checksum(game.weigh_in)),
        ).rowcount
    )
    if state.phase is not Phase.FINAL:
        connection.execute("DELETE FROM reports WHERE game_id = ?", (game.id,))
    elif has_new_weigh_in or not all(isinstance(e.command, Pause | Resume) for e in log[stored:]):
        told = packed(report(steps, game.rosters))
        connection.execute("INSERT OR REPLACE INTO reports VALUES (?, ?)", (game.id, told))


def _entries_kept(connection: sqlite3.Connection, game_id: int, log: list[LogEntry]) -> int:
    """How many are stored. A longer log from another box may have other pauses, and is all new."""
    query = "SELECT number, entry FROM commands WHERE game_id = ? ORDER BY number DESC LIMIT 1"
    if (last := connection.execute(query, (game_id,)).fetchone()) is None:
        return 0
    with suppress(Damaged, IndexError):
        stored, (t, command, _) = unpacked(last[1], StoredEntry), log[last[0]]
        if (stored.t, stored.command.get("do")) == (t, name_of(type(command))):
            return int(last[0]) + 1
    connection.execute("DELETE FROM commands WHERE game_id = ?", (game_id,))
    return 0


def write_entries(
    connection: sqlite3.Connection, game_id: int, log: list[LogEntry], first: int = 0
) -> None:
    rows = (
        (game_id, number, packed({"t": t, "command": command, "led_to": consequences}))
        for number, (t, command, consequences) in enumerate(log[first:], first)
    )
    connection.executemany("INSERT INTO commands VALUES (?, ?, ?)", rows)


def read_entries(connection: sqlite3.Connection, game_id: int) -> Iterator[StoredEntry]:
    """Raises Damaged, on reaching the damage."""
    rows = connection.execute(
        "SELECT number, entry FROM commands WHERE game_id = ? ORDER BY number", (game_id,)
    )
    for expected, (number, entry) in enumerate(rows.fetchall() or [(None, None)]):
        if number != expected:
            raise Damaged("a command is missing")
        yield unpacked(entry, StoredEntry)


def read_weigh_in(connection: sqlite3.Connection, game_id: int) -> bytes:
    """Raises Damaged."""
    row = connection.execute("SELECT weigh_ins FROM weigh_ins WHERE game_id = ?", (game_id,))
    return bytes(unpacked(found[0], msgspec.Raw)) if (found := row.fetchone()) else b""


def read_dispute(stored: object) -> Dispute | None:
    with suppress(Damaged):
        return unpacked(stored, Dispute)
    return None


def id_of(connection: sqlite3.Connection, uid: str) -> int | None:
    (found,) = connection.execute("SELECT min(id) FROM games WHERE uid = ?", (uid,)).fetchone()
    return int(found) if found else None


def read_revisions(
    connection: sqlite3.Connection, game_id: int
) -> Iterator[tuple[str, Revision | None]]:
    """Oldest first, each with when it was replaced. One that is damaged is None."""
    query = "SELECT CAST(replaced_on AS TEXT), revision FROM revisions WHERE game_id = ?"
    for replaced_on, stored in connection.execute(
        f"{query} ORDER BY number", (game_id,)
    ).fetchall():
        try:
            yield replaced_on, unpacked(stored, Revision)
        except Damaged:
            yield replaced_on, None


def read_game(connection: sqlite3.Connection, game_id: int) -> GameRecord:
    """The game without its weigh-in. Raises Damaged."""
    columns = ", ".join((*_FIELDS, "home_team", "away_team", "dispute", "matchup"))
    query = f"SELECT {columns} FROM games WHERE id = ?"
    try:
        history = GameHistory(_typed(list(read_entries(connection, game_id))))
        *values, home, away, dispute, matchup = connection.execute(query, (game_id,)).fetchone()
        game = GameRecord(history=history, **dict(zip(_FIELDS, values, strict=True)))
        game.teams, game.dispute = PerSide(home, away), read_dispute(dispute)
        game.counted_for = None if matchup == history.opening.matchup else matchup
        game.void, game.is_on_a_table = bool(game.void), bool(game.is_on_a_table)
        game.revisions = tuple(each for _, each in read_revisions(connection, game_id))
        return game
    except (msgspec.ValidationError, BadInput, LookupError, TypeError, ValueError) as error:
        raise Damaged(str(error)) from None


def _typed(entries: list[StoredEntry]) -> Iterator[LogEntry]:
    state_type = catalog.rulebook_for(msgspec.convert(entries[0].command, NewGame)).state_type
    opening: dict[str, Any] = {}
    for entry in entries:
        if entry.led_to is None:
            raise Damaged("its commands no longer lead to the result on record")
        opening = opening or entry.led_to[0].changes
        consequences = tuple(
            Consequence(_typed_changes(each.changes, opening, state_type), each.events)
            for each in entry.led_to
        )
        yield LogEntry(entry.t, msgspec.convert(entry.command, catalog.GameCommand), consequences)


def _typed_changes(
    changes: dict[str, Any], opening: dict[str, Any], state_type: type[State]
) -> dict[str, Any]:
    """msgspec converts only a whole state, so the opening one supplies the other fields."""
    state = msgspec.convert(opening | changes, state_type)
    return {name: getattr(state, name) for name in state.__struct_fields__ if name in changes}
