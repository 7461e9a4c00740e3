"""What a hub keeps beside its league: where each matchup is, and what has come in from whom.

It is in the database with the games, so a backup has both as they were at one instant.
"""

import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from companion.base.errors import Damaged
from companion.base.sides import PerSide
from companion.game.history.sequence import Revision
from companion.store.values import packed, unpacked
from companion.system.json_files import read_json

from . import registry
from .api import HallNotice, TableKind

MOST_NOTICES = 500
SCHEMA = (
    "CREATE TABLE hall (id INTEGER PRIMARY KEY CHECK (id = 1), hall BLOB NOT NULL)",
    """CREATE TABLE received_games (
        table_id TEXT NOT NULL,
        uid TEXT NOT NULL,
        received BLOB NOT NULL,
        PRIMARY KEY (table_id, uid)
    ) WITHOUT ROWID""",
)


class ReceivedGame(Struct, frozen=True):
    """The reports of one game from one table."""

    game_id: int  # at the hub
    revision: int  # of the last one
    highest_revision: int
    is_its_own: bool  # if not, the table has only a copy of another's game
    matchup: str | None
    is_on_its_table: bool
    names: PerSide[str]
    void: bool
    result: Revision | None


Received = Mapping[str, Mapping[str, ReceivedGame]]  # by the table's id, and then by the uid


class HallRecord(Struct, frozen=True):
    places: dict[str, str] = field(default_factory=dict)  # each table's matchup, by their ids
    notices: dict[str, HallNotice] = field(default_factory=dict)
    # Each name that a table has been given, with its team's id, which outlasts a rename.
    names_given: dict[str, str] = field(default_factory=dict)
    # The phone and paper tables' names and kinds, so that a restore on another machine has them.
    own_tables: dict[str, tuple[str, TableKind]] = field(default_factory=dict)
    # By a box's id, the hash of the secret that it joined with. It outlasts a removal, since the
    # box's games do.
    secret_hashes: dict[str, str] = field(default_factory=dict)

    def with_secret(self, table_id: str, hashed: str) -> "HallRecord":
        return replace(self, secret_hashes=self.secret_hashes | {table_id: hashed})

    def with_notice(self, notice: HallNotice) -> "HallRecord":
        """Past the limit the oldest gives way, though its game stays on record."""
        notices = [*{**self.notices, notice.id: notice}.items()]
        return replace(self, notices=dict(notices[-MOST_NOTICES:]))

    def without_notice(self, notice_id: str) -> "HallRecord":
        return replace(self, notices={k: e for k, e in self.notices.items() if k != notice_id})


def write_hall(hall: HallRecord, connection: sqlite3.Connection) -> None:
    connection.execute("INSERT OR REPLACE INTO hall VALUES (1, ?)", (packed(hall),))


def read_hall(connection: sqlite3.Connection, folder: Path) -> HallRecord:
    """Format 2 kept it in the file of the tables, from which the hub's first start takes it."""
    with suppress(Damaged):
        for (stored,) in connection.execute("SELECT hall FROM hall"):
            return unpacked(stored, HallRecord)
    path = folder / registry.FILE_NAME
    return read_json(path, HallRecord, registry.CURE, registry.LARGEST_FILE_BYTES) or HallRecord()


def write_received(
    table_id: str, uid: str, game: ReceivedGame, connection: sqlite3.Connection
) -> None:
    row = table_id, uid, packed(game)
    connection.execute("INSERT OR REPLACE INTO received_games VALUES (?, ?, ?)", row)


def read_received(connection: sqlite3.Connection) -> Received:
    """One that is damaged is left out, so its table sends it again."""
    found: dict[str, dict[str, ReceivedGame]] = {}
    for table_id, uid, stored in connection.execute("SELECT * FROM received_games"):
        with suppress(Damaged):
            found.setdefault(table_id, {})[uid] = unpacked(stored, ReceivedGame)
    return found
