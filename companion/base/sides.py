"""The two sides of a game."""

from collections.abc import Callable
from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct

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


class PerSide(Struct, Generic[T], frozen=True):
    home: T
    away: T

    def __getitem__(self, side: Side) -> T:
        return self.home if side is Side.HOME else self.away

    def having(self, side: Side, value: T) -> "PerSide[T]":
        return PerSide(value, self.away) if side is Side.HOME else PerSide(self.home, value)


def per_side(value_for: Callable[[Side], T]) -> PerSide[T]:
    return PerSide(value_for(Side.HOME), value_for(Side.AWAY))
