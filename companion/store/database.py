"""The database file: its schema, and opening it without ever harming a damaged one."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.base.errors import Fault
from companion.system.atomic_files import put_in_place
from companion.system.data_folder import cannot_write

FILE_NAME = "games.sqlite"
FORMAT = 1
APPLICATION_ID = 0x45464331  # "EFC1"
BUSY_SECONDS = 1.0
_WAL_HEADER_BYTES, _WAL_FRAME_HEADER_BYTES = 32, 24

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE box (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    game_id INTEGER NOT NULL,        -- the game on the table
    version INTEGER NOT NULL,
    clock REAL NOT NULL              -- seconds that the box has been on, over its whole life
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    began_at REAL NOT NULL,          -- on the box's clock
    previous INTEGER,
    following INTEGER,
    following_after INTEGER NOT NULL,
    played_on TEXT,                  -- UTC, for people only; null until the toss is settled
    summary TEXT NOT NULL,
    weigh_ins BLOB NOT NULL
);
CREATE INDEX played_games ON games (id) WHERE played_on IS NOT NULL;
CREATE TABLE commands (
    game_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    t REAL NOT NULL,
    command TEXT NOT NULL,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE TABLE results (               -- of finished games, so that no later rule can change them
    game_id INTEGER PRIMARY KEY,
    home TEXT NOT NULL,
    away TEXT NOT NULL,
    home_score INTEGER NOT NULL,
    away_score INTEGER NOT NULL
);
CREATE TABLE reports (game_id INTEGER PRIMARY KEY, report TEXT NOT NULL);
CREATE TABLE requests (version INTEGER PRIMARY KEY, id TEXT NOT NULL);
"""

log = logging.getLogger(__name__)


def connect(path: Path, *, writing: bool = False) -> sqlite3.Connection:
    """Never creates the file, so that a disk that has gone missing stays an error."""
    uri = f"{path.absolute().as_uri()}?mode={'rw' if writing else 'ro'}"
    connection = sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS)
    try:
        if writing:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA cache_size = 64")  # pages; it only appends
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def prepare(folder: Path) -> Path:
    """The path of a sound database, made if there was none. Raises Fault."""
    path = folder / FILE_NAME
    if path.exists():
        _warn_of_cut_log(path)
        _check_whole(path)
    elif _log_of(path).exists():
        raise damaged(path, f"it is missing, though {_log_of(path).name} is there")
    else:
        _create(path)
    return path


def check_format(connection: sqlite3.Connection, path: Path) -> None:
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (found,) = connection.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise Fault(
            f"{path} was written by a newer companion (format {found}, and this one reads "
            f"{FORMAT}); it has not been changed; upgrade the companion"
        )
    if application != APPLICATION_ID:
        raise damaged(path, "it is not a companion's database")


def check_not_empty(path: Path) -> None:
    """SQLite would take an empty file for a new database, and delete its log."""
    if path.stat().st_size == 0:
        raise damaged(path, "it is empty")


def _check_whole(path: Path) -> None:
    check_not_empty(path)
    try:
        with closing(connect(path)) as connection:
            check_format(connection, path)
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged(path, "it fails SQLite's check")
    except sqlite3.Error as error:
        raise fault_for(path, error) from None


def fault_for(path: Path, error: sqlite3.Error) -> Fault:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        return damaged(path, error)
    return cannot_write(path.parent, error)


def damaged(path: Path, cause: object) -> Fault:
    return Fault(
        f"{path} is damaged ({cause}), and has not been changed; move it and its -wal and -shm "
        "files somewhere safe, then put a backup in its place or start afresh"
    )


def _create(path: Path) -> None:
    """Under another name first, so that a power cut leaves no half-made database."""
    draft = path.with_name(f".{path.name}.new")
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as connection:
            connection.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {SCHEMA} COMMIT;")
        put_in_place(draft, path)
    except (OSError, sqlite3.Error) as error:
        raise cannot_write(path.parent, error) from None


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _warn_of_cut_log(path: Path) -> None:
    try:
        with _log_of(path).open("rb") as file:
            header, size = file.read(_WAL_HEADER_BYTES), file.seek(0, 2)
    except OSError:
        return
    frame_bytes = _WAL_FRAME_HEADER_BYTES + int.from_bytes(header[8:12])
    if size and (size < _WAL_HEADER_BYTES or (size - _WAL_HEADER_BYTES) % frame_bytes):
        log.warning(
            "%s was cut short. The game goes on from the last whole command in it.", file.name
        )
