"""A clock is a deadline, never a counter that ticks."""

from enum import StrEnum

from msgspec import Struct

from companion.base.copying import replace
from companion.base.sides import Side


class ClockName(StrEnum):
    HOME = "home"
    AWAY = "away"
    TIMEOUT = "timeout"
    EXTRA_POINT = "extra_point"
    PLAY = "play"
    GAME = "game"
    PASS = "pass"
    ADJUST = "adjust"


class Stoppage(StrEnum):
    """What may stop the game clock until the next snap, by a house rule."""

    WARNING = "warning"
    TIMEOUT = "timeout"
    SCORE = "score"
    INCOMPLETE = "incomplete"
    OUT_OF_BOUNDS = "out_of_bounds"


SETUP_CLOCK = {Side.HOME: ClockName.HOME, Side.AWAY: ClockName.AWAY}


def exact(seconds: float) -> float:
    """Whole microseconds, so that 0.1 s and 0.2 s have run out at 0.3 s."""
    return round(seconds, 6)


class Clock(Struct, frozen=True):
    length: float
    banked: float  # seconds left at `runs_from`
    runs_from: float | None = None  # None when stopped; ahead of now while a time-out holds it
    stops_at: int = 0  # the seconds left at its warning, if one is still to come
    stopped_by: Stoppage | None = None

    @classmethod
    def of(cls, length: float, runs_from: float | None = None) -> "Clock":
        return cls(length, length, runs_from)

    def left(self, now: float) -> float:
        if self.runs_from is None or now <= self.runs_from:
            return self.banked
        return max(float(self.stops_at), exact(self.banked - (now - self.runs_from)))

    def has_reached_warning(self, now: float) -> bool:
        return self.left(now) == self.stops_at > 0

    def is_stopped(self, now: float) -> bool:
        return self.runs_from is None or self.left(now) == 0

    def is_counting(self, now: float) -> bool:
        return self.runs_from is not None and self.runs_from <= now and self.left(now) > 0

    def stopped(self, now: float) -> "Clock":
        return replace(self, banked=self.left(now), runs_from=None, stops_at=0)

    def held(self, now: float, until: float) -> "Clock":
        """Frozen from `now`, to go on at `until`. A stopped clock stays stopped."""
        if self.is_stopped(now):
            return self
        return replace(self, banked=self.left(now), runs_from=until)
