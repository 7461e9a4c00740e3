"""Reads the games that have been played. It is safe beside a running daemon."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from companion.api.game_state import Json
from companion.base.errors import BadInput, Fault
from companion.game.history.sequence import GameRecord
from companion.store import database, rows
from companion.system.atomic_files import put_in_place

LARGEST_ID = 2**63 - 1

_STANDINGS = """
SELECT max(team), count(*), sum(scored > allowed), sum(scored < allowed), sum(scored = allowed),
    sum(scored), sum(allowed)
FROM (
    SELECT home AS team, home_score AS scored, away_score AS allowed FROM results
    UNION ALL SELECT away, away_score, home_score FROM results
)
GROUP BY team COLLATE NOCASE
ORDER BY (sum(scored > allowed) + sum(scored = allowed) / 2.0) / count(*) DESC,
    sum(scored > allowed) DESC, sum(scored) - sum(allowed) DESC, 1
"""
_STANDINGS_KEYS = ("team", "played", "won", "lost", "tied", "points_for", "points_against")


@dataclass(frozen=True)
class StoredGame:
    page: GameRecord
    played_on: str | None
    report: Json | None  # as it stood at the final horn


class Archive:
    def __init__(self, folder: Path) -> None:
        self._path = folder / database.FILE_NAME

    def games(self, limit: int = -1, before: int = LARGEST_ID) -> list[Json]:
        """Those that got past their toss, newest first."""
        with self._reading() as connection:
            found = connection.execute(
                "SELECT id, played_on, summary FROM games"
                " WHERE played_on IS NOT NULL AND id < ? ORDER BY id DESC LIMIT ?",
                (before, limit),
            )
            return [
                {"id": game_id, "played_on": played_on, **msgspec.json.decode(summary)}
                for game_id, played_on, summary in found
            ]

    def standings(self) -> list[Json]:
        with self._reading() as connection:
            return [
                dict(zip(_STANDINGS_KEYS, row, strict=True))
                for row in connection.execute(_STANDINGS)
            ]

    def game(self, game_id: int) -> StoredGame | None:
        with self._reading() as connection:
            found = connection.execute(
                "SELECT played_on, report FROM games"
                " LEFT JOIN reports ON game_id = id WHERE id = ?",
                (min(max(game_id, 0), LARGEST_ID),),
            ).fetchone()
            if found is None:
                return None
            report = found[1] and msgspec.json.decode(found[1])
            return StoredGame(rows.read_page(connection, game_id), found[0], report)

    def back_up(self, target: Path) -> None:
        """One file, whole at one instant, that can take the database's place."""
        if os.path.lexists(target):
            raise BadInput(f"{target}: is already there; give a new name")
        draft = target.with_name(f".{target.name}.part")
        with self._reading() as source:
            try:
                with closing(sqlite3.connect(draft)) as copy:
                    source.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
                put_in_place(draft, target)
            except (OSError, sqlite3.OperationalError) as error:
                with suppress(OSError):
                    draft.unlink()
                raise Fault(f"{target}: cannot be written ({error}); give another place") from None

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            database.check_not_empty(self._path)
            with closing(database.connect(self._path)) as connection:
                connection.execute("BEGIN")  # every query sees the same instant
                database.check_format(connection, self._path)
                yield connection
        except FileNotFoundError:
            raise Fault(f"{self._path.parent} holds no games; give --data-dir") from None
        except OSError as error:
            raise Fault(f"cannot read {self._path} ({error.strerror}); try with sudo") from None
        except sqlite3.Error as error:
            if not os.access(self._path.parent, os.W_OK):  # even a reader writes the -shm file
                raise Fault(f"cannot open {self._path} ({error}); try with sudo") from None
            raise database.fault_for(self._path, error) from None
