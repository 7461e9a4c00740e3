"""The record book."""

from typing import Literal

from msgspec import Struct

from companion.base.sides import Side
from companion.league.teams.careers import Season
from companion.league.teams.identity import Shirt

Span = Literal["game", "season", "career"]


class Holder(Struct, frozen=True):
    team_id: str
    team: str
    player: Shirt | None  # None for a team's record
    season: Season | None  # None for a career
    game_id: int | None = None  # with the next two, of a game's record
    played_on: str | None = None
    opponent: str | None = None
    assumed: bool = False  # its yards rest on an assumed spot


class Best(Struct, frozen=True):
    value: float
    holders: list[Holder]  # the first three to reach it
    shared_by: int


class StatisticRecords(Struct, frozen=True):
    name: str  # its field in a player's line, or in a team's totals
    title: str
    game: Best | None
    season: Best | None
    career: Best | None


class RecordGroup(Struct, frozen=True):
    name: str  # a group of a player's line, or "teams"
    title: str
    records: list[StatisticRecords]


class Champion(Struct, frozen=True):
    competition_id: str
    competition: str
    team_id: str
    team: str
    coach: str | None


class CoachRecord(Struct):
    coach: str
    teams: list[str]
    won: int = 0
    lost: int = 0
    tied: int = 0
    titles: int = 0


class RecordBook(Struct, frozen=True):
    groups: list[RecordGroup]
    champions: list[Champion]  # the newest first
    coaches: list[CoachRecord]  # by wins


class FallenRecord(Struct, frozen=True):
    id: str  # it stays the same while the record grows
    side: Side
    who: str
    span: Span
    value: int
    words: str  # such as "Rushing yards in a game: 151"
    before: str  # such as "140, by #32 Tan"


class FallenRecords(Struct, frozen=True):
    game_id: int
    records: list[FallenRecord]
