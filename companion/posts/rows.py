"""A post's edits as a row."""

import sqlite3
from contextlib import suppress

from companion.base.errors import Damaged
from companion.league.teams.rows import read_teams
from companion.store.values import packed, unpacked

from .edits import Photo, PostEdits

SCHEMA = ("CREATE TABLE IF NOT EXISTS posts (key TEXT PRIMARY KEY, edits BLOB NOT NULL)",)


def write_edits(key: str, edits: PostEdits, connection: sqlite3.Connection) -> None:
    connection.execute(*SCHEMA)
    connection.execute("INSERT OR REPLACE INTO posts VALUES (?, ?)", (key, packed(edits)))


def read_edits(connection: sqlite3.Connection, key: str) -> PostEdits:
    """Raises Damaged."""
    query = "SELECT edits FROM posts WHERE key = ?"
    found = _has_posts(connection) and connection.execute(query, (key,)).fetchone()
    return unpacked(found[0], PostEdits) if found else PostEdits()


def read_photos(connection: sqlite3.Connection) -> dict[str, tuple[Photo, ...]]:
    """Those of every post, by its key."""
    photos = {}
    query = "SELECT CAST(key AS TEXT), edits FROM posts"
    for key, stored in connection.execute(query) if _has_posts(connection) else ():
        with suppress(Damaged):
            photos[key] = unpacked(stored, PostEdits).photos
    return photos


def pictures_in_use(connection: sqlite3.Connection) -> set[str]:
    """The files of every photo and logo. Raises sqlite3.Error if the format has no teams."""
    files = {team.logo for team in read_teams(connection, []).by_id.values() if team.logo}
    return files | {each.file for photos in read_photos(connection).values() for each in photos}


def _has_posts(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'posts'").fetchone())
