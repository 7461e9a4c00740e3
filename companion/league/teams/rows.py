"""Teams as rows, and rows as teams."""

import sqlite3

from companion.base.errors import Damaged
from companion.store.values import packed, unpacked

from .directory import Team, TeamDirectory

SCHEMA = (
    """CREATE TABLE teams (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,  -- so that a team outlives damage to its other values
        team BLOB NOT NULL
    )""",
)


def write_team(team: Team, connection: sqlite3.Connection) -> None:
    row = team.id, team.name, packed(team)
    connection.execute("INSERT OR REPLACE INTO teams VALUES (?, ?, ?)", row)


def read_teams(connection: sqlite3.Connection, losses: list[str]) -> TeamDirectory:
    """Adds to `losses` what it finds damaged, in words."""
    teams = {}
    query = "SELECT CAST(id AS TEXT), CAST(name AS TEXT), team FROM teams"
    for team_id, name, team in connection.execute(query):
        try:
            whole = unpacked(team, Team)
            teams[whole.id] = whole  # the row's own id has no checksum
        except Damaged:
            teams[team_id] = Team(team_id, name)
            losses.append(f"The details of {name} are damaged. Enter them again.")
    return TeamDirectory(teams)
