"""The record of the games that have been played."""

from msgspec import Struct

from companion.api.weigh_in import WeighInSheet
from companion.game.reports.report import GameReport, GameSummary


class ListedGame(GameSummary, frozen=True, kw_only=True):
    id: int
    played_on: str


class GameList(Struct, frozen=True):
    games: list[ListedGame]
    more: bool
    damaged: list[int]  # the ids of games that belong here, and cannot be read


class GameDetail(GameReport, frozen=True, kw_only=True):
    id: int
    played_on: str | None
    weigh_in: WeighInSheet | None
    damage: str | None  # in words, if a part of the record cannot be read


class Standing(Struct):
    team: str
    played: int = 0
    won: int = 0
    lost: int = 0
    tied: int = 0
    points_for: int = 0
    points_against: int = 0


class Standings(Struct, frozen=True):
    standings: list[Standing]
