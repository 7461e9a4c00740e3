"""Which game each table has."""

import sqlite3

SCHEMA = ("CREATE TABLE tables (name TEXT PRIMARY KEY, game_id INTEGER NOT NULL)",)


def write_table(name: str, game_id: int, connection: sqlite3.Connection) -> None:
    connection.execute("INSERT OR REPLACE INTO tables VALUES (?, ?)", (name, game_id))


def game_on(connection: sqlite3.Connection, name: str) -> int | None:
    found = connection.execute("SELECT game_id FROM tables WHERE name = ?", (name,)).fetchone()
    return int(found[0]) if found else None


def remove_table(name: str, connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM tables WHERE name = ?", (name,))
