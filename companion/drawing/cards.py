"""What the picture of a result says."""

from msgspec import Struct


class CardTeam(Struct, frozen=True):
    name: str
    stand_in: str  # for a name in a script that the fonts lack
    color: str
    logo: str | None  # its file
    points: str  # empty before the game
    has_lost: bool


class GameCard(Struct, frozen=True, tag=True):
    occasion: str
    status: str
    teams: tuple[CardTeam, CardTeam]
    periods: list[tuple[str, int, int]]  # each with both teams' points
    footer: tuple[str, ...]  # a label, and what follows it


class RoundCard(Struct, frozen=True, tag=True):
    occasion: str
    status: str
    games: list[tuple[CardTeam, CardTeam]]
    footer: tuple[str, ...]


Card = GameCard | RoundCard
