"""Reads the games that have been played. It is safe beside a running daemon."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from companion.base.errors import BadInput, Damaged, Fault
from companion.game.model.commands import CURRENT_FORMAT
from companion.game.reports.report import GameReport, GameSummary, report
from companion.store import database, migrations, rows
from companion.table.kept_weigh_ins import WeighIns

LARGEST_ID = 2**63 - 1


class GameHeading(NamedTuple):
    id: int
    played_on: str
    summary: GameSummary | None  # None if the game is damaged


class StoredGame(NamedTuple):
    """Each part is None if it is damaged."""

    id: int
    played_on: str | None
    report: GameReport | None  # of a finished game, as it stood at the final horn
    log: list[tuple[float, dict[str, Any]]] | None
    weigh_ins: WeighIns | None


class Archive:
    def __init__(self, folder: Path) -> None:
        self._path = folder / database.FILE_NAME

    def games(self, limit: int = -1, before: int = LARGEST_ID) -> list[GameHeading]:
        """Those that got past their toss, newest first."""
        with self._reading() as connection:
            found = connection.execute(
                "SELECT id, played_on, summary FROM games"
                " WHERE played_on IS NOT NULL AND id < ? ORDER BY id DESC LIMIT ?",
                (before, limit),
            )
            return [
                GameHeading(game_id, str(played_on), _summary(connection, game_id, stored))
                for game_id, played_on, stored in found
            ]

    def game(self, game_id: int) -> StoredGame | None:
        with self._reading() as connection:
            query = "SELECT CAST(played_on AS TEXT) FROM games WHERE id = ?"
            found = connection.execute(query, (min(max(game_id, 0), LARGEST_ID),)).fetchone()
            if found is None:
                return None
            log = weigh_ins = None
            with suppress(Damaged):
                log = [(each.t, each.command) for each in rows.read_entries(connection, game_id)]
            with suppress(Damaged):
                weigh_ins = rows.read_weigh_ins(connection, game_id)
            return StoredGame(game_id, found[0], _report(connection, game_id), log, weigh_ins)

    def back_up(self, target: Path) -> None:
        if os.path.lexists(target):
            raise BadInput(f"{target}: is already there; give a new name")
        with self._reading(any_format=True) as source:
            database.copy_to(source, target)

    @contextmanager
    def _reading(self, *, any_format: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            database.check_not_empty(self._path)
            with ExitStack() as stack:
                connection = stack.enter_context(closing(database.connect(self._path)))
                connection.execute("BEGIN")  # every query sees the same instant
                found = database.format_of(connection, self._path)
                if found < CURRENT_FORMAT and not any_format:
                    # Only the daemon may change the file, so a temporary copy is migrated.
                    stored, connection = (
                        connection,
                        stack.enter_context(closing(sqlite3.connect(""))),
                    )
                    stored.backup(connection)
                    migrations.migrate(connection, found)
                yield connection
        except FileNotFoundError:
            raise Fault(f"{self._path.parent} holds no games; give --data-dir") from None
        except OSError as error:
            raise Fault(f"cannot read {self._path} ({error.strerror}); try with sudo") from None
        except sqlite3.Error as error:
            if not os.access(self._path.parent, os.W_OK):  # even a reader writes the -shm file
                raise Fault(f"cannot open {self._path} ({error}); try with sudo") from None
            raise database.fault_for(self._path, error) from None


def _summary(connection: sqlite3.Connection, game_id: int, stored: object) -> GameSummary | None:
    with suppress(Damaged):
        return rows.unpacked(stored, GameSummary)
    return _report(connection, game_id)


def _report(connection: sqlite3.Connection, game_id: int) -> GameReport | None:
    """The stored one; or for a game that is unfinished, one made from its stored steps."""
    query = "SELECT report FROM reports WHERE game_id = ?"
    with suppress(Damaged):
        if found := connection.execute(query, (game_id,)).fetchone():
            return rows.unpacked(found[0], GameReport)
    with suppress(Damaged):
        return report(rows.read_game(connection, game_id).history.steps)
    return None
