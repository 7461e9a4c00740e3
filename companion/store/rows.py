"""Turns the scorebook's pages into rows, and rows back into pages."""

import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import msgspec

from companion.base.errors import BadInput
from companion.game.history.sequence import GameRecord
from companion.game.history.steps import GameHistory, LogEntry
from companion.game.model.commands import Command
from companion.game.model.state import Phase
from companion.game.reports.report import report, summary

Statement = tuple[str, tuple[Any, ...]]
REMEMBERED_REQUESTS = 1000

_COMMAND = msgspec.json.Decoder(Command)
# Every statement may be run twice, since a commit that seemed to fail may have been made.
_PUT_GAME = """
INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
    following = excluded.following,
    following_after = excluded.following_after,
    played_on = iif(excluded.played_on IS NULL, NULL, coalesce(played_on, excluded.played_on)),
    summary = iif(?, summary, excluded.summary),
    weigh_ins = excluded.weigh_ins
"""


def box_rows(game_id: int, version: int, clock: float) -> Statement:
    return "INSERT OR REPLACE INTO box VALUES (1, ?, ?, ?)", (game_id, version, clock)


def request_rows(version: int, request_id: str) -> Iterator[Statement]:
    yield "INSERT OR REPLACE INTO requests VALUES (?, ?)", (version, request_id)
    oldest_kept = "SELECT version FROM requests ORDER BY version DESC LIMIT 1 OFFSET ?"
    yield f"DELETE FROM requests WHERE version <= ({oldest_kept})", (REMEMBERED_REQUESTS,)


def page_rows(page: GameRecord, first_new_entry: int, *, same_steps: bool) -> Iterator[Statement]:
    """With `same_steps`, the result that is stored stays as it is."""
    steps = page.match.steps
    state = steps[-1].after
    played_on = None if state.before_the_game else datetime.now(UTC).isoformat(timespec="seconds")
    place = (page.id, page.began_at, page.previous, page.following, page.following_after)
    yield _PUT_GAME, (*place, played_on, _text(summary(steps)), page.weigh_ins, same_steps)
    for number in range(first_new_entry, len(page.match.log)):
        t, command = page.match.log[number]
        yield (
            "INSERT OR REPLACE INTO commands VALUES (?, ?, ?, ?)",
            (page.id, number, t, _text(command)),
        )
    if same_steps:
        return
    if state.phase is Phase.FINAL:
        result = (page.id, state.names.home, state.names.away, state.score.home, state.score.away)
        yield "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)", result
        yield "INSERT OR REPLACE INTO reports VALUES (?, ?)", (page.id, _text(report(steps)))
    else:
        yield "DELETE FROM results WHERE game_id = ?", (page.id,)
        yield "DELETE FROM reports WHERE game_id = ?", (page.id,)


def read_page(connection: sqlite3.Connection, page_id: int) -> GameRecord:
    """Raises sqlite3.Error, also for rows that are missing or make no sense."""
    game = connection.execute(
        "SELECT began_at, previous, following, following_after, weigh_ins FROM games WHERE id = ?",
        (page_id,),
    ).fetchone()
    entries = connection.execute(
        "SELECT t, command FROM commands WHERE game_id = ? ORDER BY number", (page_id,)
    ).fetchall()
    try:
        match = GameHistory.from_log(
            [LogEntry(t, _COMMAND.decode(command)) for t, command in entries]
        )
        return GameRecord(page_id, match, *game)
    except (msgspec.DecodeError, BadInput, IndexError, TypeError) as error:
        raise sqlite3.DatabaseError(f"game {page_id} cannot be read: {error}") from None


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
