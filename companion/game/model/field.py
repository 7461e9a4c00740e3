"""The two sides, and the geometry of the field.

A spot is whole yards from the home goal line. 0 and 100 stand for the end zones.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

LENGTH = 100
MIDFIELD = LENGTH // 2

T = TypeVar("T")


class Side(StrEnum):
    HOME = "home"
    AWAY = "away"

    @property
    def other(self) -> "Side":
        return Side.AWAY if self is Side.HOME else Side.HOME

    @property
    def direction(self) -> int:
        """What a yard gained adds to the spot."""
        return 1 if self is Side.HOME else -1


@dataclass(frozen=True, slots=True)
class PerSide(Generic[T]):
    home: T
    away: T

    def __getitem__(self, side: Side) -> T:
        return self.home if side is Side.HOME else self.away

    def having(self, side: Side, value: T) -> "PerSide[T]":
        return PerSide(value, self.away) if side is Side.HOME else PerSide(self.home, value)


def own(side: Side, yard_line: int) -> int:
    """The spot that is `yard_line` yards from the goal that `side` defends."""
    return yard_line if side is Side.HOME else LENGTH - yard_line


def yards_from_own_goal(side: Side, spot: int) -> int:
    return own(side, spot)


def yards_to_goal(side: Side, spot: int) -> int:
    return own(side.other, spot)


def forward(side: Side, spot: int, yards: int) -> int:
    """Where a gain, or a negative one, takes the ball: at most into an end zone."""
    return min(max(spot + side.direction * yards, 0), LENGTH)


def short_of_end_zones(spot: int) -> int:
    return min(max(spot, 1), LENGTH - 1)


def yard_line(spot: int) -> tuple[Side | None, int]:
    """A spot as people say it: whose half it is in, and the number on the field."""
    if spot == MIDFIELD:
        return None, MIDFIELD
    half = Side.HOME if spot < MIDFIELD else Side.AWAY
    return half, yards_from_own_goal(half, spot)
