"""The database file: making it, upgrading it, and opening it without ever harming a damaged one."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from companion.base.errors import BadInput, Fault
from companion.system.atomic_files import put_in_place
from companion.system.data_folder import cannot_write
from companion.system.host import SQLITE_WITHOUT_LOCKS

FILE_NAME = "games.sqlite"
FORMAT = 3  # of the file; the rules that a game was played under have a version of their own
APPLICATION_ID = 0x45464331  # "EFC1"
BUSY_SECONDS = 1.0
_CANNOT_WRITE = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
)

_BOX = """CREATE TABLE box (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    version INTEGER NOT NULL,
    clock REAL NOT NULL,  -- seconds that the box has been on, over its whole life
    run INTEGER NOT NULL  -- a random number, new at each start
)"""

log = logging.getLogger(__name__)

Migrate = Callable[[sqlite3.Connection, int], None]  # from the format that it is given


class DamagedDatabase(Fault):
    """The file as a whole cannot be trusted."""


class Schema(NamedTuple):
    """The features' CREATE statements, and the function that migrates an older file."""

    tables: tuple[str, ...]
    migrate: Migrate


def connect(path: Path, *, writing: bool = False) -> sqlite3.Connection:
    """Never creates the file, so that a disk that has gone missing stays an error."""
    connection = _open(path, "mode=rw" if writing else "mode=ro")
    try:
        if writing:
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA fullfsync = ON")  # or a Mac stops at the drive's cache
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Every query sees the same instant. It works on a disk that is full or read-only."""
    with closing(connect(path)) as connection:
        try:
            connection.execute("BEGIN").execute("PRAGMA schema_version")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in _CANNOT_WRITE:
                raise
        else:
            yield connection
            return
    with _reading_without_locks(path) as connection:
        yield connection


@contextmanager
def _reading_without_locks(path: Path) -> Iterator[sqlite3.Connection]:
    """Even a reader makes a -shm file for its locks. Where it cannot, no writer can either."""
    changed_at, log = path.stat().st_mtime_ns, write_ahead_log(path)
    has_log = log.exists() and log.stat().st_size > 0
    # `immutable` would pass over the log. The other way reads it, but needs it to be there.
    way = f"vfs={SQLITE_WITHOUT_LOCKS}" if has_log else "immutable=1"
    with closing(_open(path, f"mode=ro&{way}")) as connection:
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
        connection.execute("BEGIN")
        try:
            yield connection
        finally:
            if path.stat().st_mtime_ns != changed_at:  # the disk has come back
                raise Fault(f"{path} changed while it was being read; try again")


def _open(path: Path, query: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{query}"
    connection = sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS)
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def prepare(folder: Path, schema: Schema) -> Path:
    """The path of a sound database in today's format, made if there was none. Raises Fault."""
    path = folder / FILE_NAME
    if path.exists():
        _check_whole(path)
        _upgrade(path, schema.migrate)
    elif write_ahead_log(path).exists():
        raise damaged(path, f"it is missing, though {write_ahead_log(path).name} is there")
    else:
        _create(path, schema.tables)
    return path


def format_of(connection: sqlite3.Connection, path: Path) -> int:
    """Raises Fault unless this release can read it."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (found,) = connection.execute("PRAGMA user_version").fetchone()
    if found > FORMAT:
        raise Fault(
            f"{path} was written by a newer companion (format {found}, and this one reads "
            f"{FORMAT}); it has not been changed; upgrade the companion"
        )
    if application != APPLICATION_ID or found < 1:
        raise damaged(path, "it is not a companion's database")
    return int(found)


def check_restored(path: Path) -> None:
    """For a copy out of a backup, which also takes in its log if it has one. Raises BadInput."""
    try:
        with closing(connect(path, writing=True)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")
            application, found, pages, page_bytes = connection.execute(
                "SELECT * FROM pragma_application_id, pragma_user_version,"
                " pragma_page_count, pragma_page_size"
            ).fetchone()
            if application != APPLICATION_ID or found < 1:
                raise BadInput("is not a companion's backup")
            if found > FORMAT:
                raise BadInput("was made by a newer companion; upgrade this one first")
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()
            is_whole = verdict == ("ok",) and path.stat().st_size == pages * page_bytes
    except (sqlite3.Error, UnicodeError):
        is_whole = False
    if not is_whole:
        raise BadInput("is cut short or damaged; try an earlier backup")


def check_columns(connection: sqlite3.Connection, path: Path, tables: tuple[str, ...]) -> None:
    """SQLite's own checks pass a file in which a changed byte has misspelt a name. Raises Fault."""
    query = (
        "SELECT each.name, field.name FROM sqlite_master AS each,"
        " pragma_table_info(each.name) AS field WHERE each.type = 'table'"
    )
    with closing(sqlite3.connect(":memory:")) as fresh:
        fresh.executescript("; ".join((_BOX, *tables)))
        if not set(fresh.execute(query)) <= set(connection.execute(query)):
            raise damaged(path, "it lacks a column")


def check_not_empty(path: Path) -> None:
    """SQLite would take an empty file for a new database, and delete its log."""
    if path.stat().st_size == 0:
        raise damaged(path, "it is empty")


def copy_to(source: sqlite3.Connection, target: Path) -> None:
    """Writes a consistent copy of the database as a single file."""
    draft = target.with_name(f".{target.name}.part")
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        put_in_place(draft, target)
    except (OSError, sqlite3.OperationalError) as error:
        with suppress(OSError):
            draft.unlink()
        raise Fault(
            f"{target}: cannot be written ({error}); free some space, or give another place"
        ) from None


def write_ahead_log(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def fault_for(path: Path, error: sqlite3.Error) -> Fault:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        return damaged(path, error)
    return cannot_write(path.parent, error)


def damaged(path: Path, cause: object) -> Fault:
    return DamagedDatabase(
        f"{path} is damaged ({cause}), and has not been changed; companion restore FILE puts a "
        "backup in its place, or move it and its -wal and -shm files away to start afresh"
    )


def _check_whole(path: Path) -> None:
    check_not_empty(path)
    try:
        with closing(connect(path)) as connection:
            format_of(connection, path)
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged(path, "it fails SQLite's check")
    except sqlite3.Error as error:
        raise fault_for(path, error) from None


def _upgrade(path: Path, migrate: Migrate) -> None:
    """Makes a backup beside the database, and then migrates it. A failure changes nothing."""
    with closing(connect(path)) as source:
        if (found := format_of(source, path)) == FORMAT:
            return
        backup = path.with_name(f"games-format-{found}-{datetime.now():%Y%m%d-%H%M%S}.sqlite")
        copy_to(source, backup)
    try:
        with closing(connect(path, writing=True)) as connection:
            migrate(connection, found)
    except sqlite3.Error:
        backup.unlink()  # or a service that keeps restarting would fill the disk with them
        raise
    log.warning("The games are now in format %d. %s has them as they were.", FORMAT, backup)


def _create(path: Path, tables: tuple[str, ...]) -> None:
    """Under another name first, so that a power cut leaves no half-made database."""
    draft = path.with_name(f".{path.name}.new")
    marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}"
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as connection:
            script = "; ".join(
                ("PRAGMA journal_mode = MEMORY; BEGIN", marks, _BOX, *tables, "COMMIT")
            )
            connection.executescript(script)
        put_in_place(draft, path)
    except (OSError, sqlite3.Error) as error:
        raise cannot_write(path.parent, error) from None
