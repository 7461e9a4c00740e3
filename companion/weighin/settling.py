"""Turns a scale's readings into one weight a figure. In doubt it gives none, and says why."""

from collections import deque
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from companion.weighin.reading import Kind, Reading
from companion.weighin.status import Status
from companion.weighin.steady import Run
from companion.weighin.weight import MAX_GRAMS, Limit

STALE_SECONDS = 2.0
FORGET_SECONDS = 30.0  # long enough to set a figure down between presses of a print key

_EMPTY_SECONDS = 0.25  # a bounce through zero is shorter
_CALM_SECONDS = 2.0  # after a flicker across the limit
_ZERO_GRAMS = Decimal("0.05")
_LIGHTEST_GRAMS = Decimal("0.5")  # the lightest base alone is 0.8 g
_COARSEST_GRAMS = Decimal("0.1")
_CREEP_GRAMS = Decimal("0.1")  # a greater change between readings is a hand, or another figure
_NEAR_GRAMS = Decimal("0.05")  # this close under the limit, noise may be hiding a creep
_NEVER = float("-inf")

_FAULTS = {
    Kind.OVERLOAD: Status.OVERLOAD,
    Kind.UNDERLOAD: Status.UNDERLOAD,
    Kind.ERROR: Status.ERROR,
    Kind.NOT_WEIGHT: Status.NOT_WEIGHT,
}


class Settled(NamedTuple):
    grams: Decimal
    crept: bool = False  # the last figure again: it passed, lay untouched, and now fails


class _Zone(Enum):
    BELOW = auto()
    ZERO = auto()
    LIGHT = auto()
    FIGURE = auto()

    @classmethod
    def of(cls, grams: Decimal) -> "_Zone":
        if abs(grams) <= _ZERO_GRAMS:
            return cls.ZERO
        if grams < 0:
            return cls.BELOW
        return cls.LIGHT if grams < _LIGHTEST_GRAMS else cls.FIGURE


class SettlingDetector:
    """Feed it every reading, and call `tick` at `wake_at()`."""

    def __init__(self) -> None:
        self.status = Status.SILENT
        self.grams: Decimal | None = None  # the live weight, while it is fresh

        self._now = _NEVER
        self._heard_at = _NEVER
        self._garbled_at = _NEVER
        self._flickered_at = _NEVER
        self._garbled = False  # since the last whole frame
        self._fault: Status | None = None
        self._run = Run()
        self._zone: _Zone | None = None
        self._zone_counts_at = _NEVER
        self._near_zero: deque[Decimal] = deque(maxlen=3)
        self._zero: Decimal | None = None  # what the empty pan read; None bars the next figure
        self._weighed: Decimal | None = None  # the figure that has not yet been lifted
        self._untouched: Decimal | None = None  # its last reading, while it passes and lies still

    @property
    def word(self) -> str:
        return self.status.word

    @property
    def words(self) -> str:
        return self.status.words

    def hear(self, reading: Reading, at: float, limit: Limit) -> Settled | None:
        self._let_time_pass(at)  # the reading before this one held until now
        self._heard_at = at
        self._garbled = False
        self._fault = _fault_in(reading)
        self.grams = None if self._fault else reading.grams
        if self.grams is None or reading.stable is False:
            self._run.clear()
        else:
            step = reading.step_grams or Decimal(0)
            self._run.add(self.grams, at, step, marked_stable=bool(reading.stable))
        if self._fault is Status.UNDERLOAD:
            self._zero = None
        self._follow_zone(at, marked_stable=bool(reading.stable))
        self._follow_creep()
        return self.tick(at, limit)

    def garbled(self, at: float) -> None:
        """A broken frame came. Nothing is judged until a whole one does."""
        self._let_time_pass(at)
        self._garbled = True
        self._garbled_at = at
        self.status = Status.GARBLED

    def lose(self) -> None:
        """The scale has gone. Whatever comes back must show its zero first."""
        self._heard_at = _NEVER
        self._forget()
        self.status = Status.SILENT

    def tick(self, now: float, limit: Limit) -> Settled | None:
        self._let_time_pass(now)
        steady = self._run.settled(self._now)
        if steady and self._zone is _Zone.LIGHT:
            self._zero = None
        if status := self._why_not_weigh(steady):
            self.status = status
            return None
        if self._zero is None:
            return self._watch(steady, limit)
        return self._weigh(steady, self._zero, limit)

    def wake_at(self) -> float | None:
        deadlines = (
            self._run.settles_at(),
            self._run.rising_until(),
            self._zone_counts_at if self._zone in (_Zone.BELOW, _Zone.ZERO) else None,
            self._flickered_at + _CALM_SECONDS,
            self._heard_at + STALE_SECONDS,
            self._garbled_at + STALE_SECONDS,
        )
        return min((at for at in deadlines if at is not None and at > self._now), default=None)

    def _let_time_pass(self, now: float) -> None:
        self._now = max(self._now, now)
        if self._now >= self._zone_counts_at:
            if self._zone is _Zone.ZERO:
                self._forget_figure()
                self._zero = min(self._near_zero)
            elif self._zone is _Zone.BELOW:
                self._forget_figure()
                self._zero = None
        if self._now >= self._heard_at + STALE_SECONDS:
            self.grams = self._zone = self._untouched = None
        if self._now >= self._heard_at + FORGET_SECONDS:
            self._forget()

    def _forget(self) -> None:
        self._forget_figure()
        self._run.clear()
        self._near_zero.clear()
        self.grams = self._zone = self._zero = None

    def _forget_figure(self) -> None:
        self._weighed = self._untouched = None
        self._flickered_at = _NEVER

    def _follow_zone(self, at: float, *, marked_stable: bool) -> None:
        zone = None if self.grams is None else _Zone.of(self.grams)
        if zone is not self._zone:
            self._zone = zone
            self._zone_counts_at = at + _EMPTY_SECONDS
            self._near_zero.clear()
        if marked_stable:
            self._zone_counts_at = min(self._zone_counts_at, at)
        if self.grams is not None and zone is _Zone.ZERO:
            if marked_stable and not self.grams:
                self._near_zero.clear()
            self._near_zero.append(self.grams)

    def _follow_creep(self) -> None:
        if self._untouched is not None and self.grams is not None:
            crept = abs(self.grams - self._untouched) <= _CREEP_GRAMS
            self._untouched = self.grams if crept else None

    def _why_not_weigh(self, steady: list[Decimal]) -> Status | None:
        """The status, unless a figure is on the pan of a working scale."""
        if self._garbled and self._now < self._garbled_at + STALE_SECONDS:
            return Status.GARBLED
        if self._garbled or self._now >= self._heard_at + STALE_SECONDS:
            return Status.SILENT
        if self._fault or self._zone is _Zone.FIGURE:
            return self._fault
        if self._zone is _Zone.ZERO and self._zero is not None:
            return Status.READY
        if self._zone is _Zone.BELOW and self._now >= self._zone_counts_at:
            return Status.NEGATIVE
        if self._zone is _Zone.LIGHT and steady:
            return Status.TOO_LIGHT
        return Status.SETTLING

    def _weigh(self, steady: list[Decimal], zero: Decimal, limit: Limit) -> Settled | None:
        self.status = self._doubt(steady, zero, limit)
        if self.status is not Status.WEIGHED:
            return None
        grams = self._weighed = steady[0]
        self._untouched = grams if limit.allows(grams) else None
        self._zero = None
        return Settled(grams)

    def _doubt(self, steady: list[Decimal], zero: Decimal, limit: Limit) -> Status:
        if steady and not limit.allows(min(steady)):
            return Status.WEIGHED
        if self._run.strays_over(limit):
            self._flickered_at = self._heard_at
        if self._now < self._flickered_at + _CALM_SECONDS:
            return Status.FLICKER
        if not steady or not limit.allows(max(steady)):
            return Status.SETTLING
        rising = self._now < (self._run.rising_until() or _NEVER)
        if rising and not limit.allows(max(steady) + _NEAR_GRAMS):
            return Status.SETTLING
        hidden = max(-zero, Decimal(0))
        return Status.WEIGHED if limit.allows(max(steady) + hidden) else Status.LOW_ZERO

    def _watch(self, steady: list[Decimal], limit: Limit) -> Settled | None:
        """Keeps a verdict from standing for a weight that it was not given for."""
        crept = None
        if self._untouched is not None and steady and not limit.allows(min(steady)):
            crept = Settled(steady[0], crept=True)
            self._weighed, self._untouched = steady[0], None
        same = (
            self._weighed is not None
            and self.grams is not None
            and abs(self.grams - self._weighed) <= _CREEP_GRAMS
            and (limit.allows(self.grams) or not limit.allows(self._weighed))
        )
        self.status = Status.WEIGHED if same else Status.NOT_EMPTIED
        return crept


def _fault_in(reading: Reading) -> Status | None:
    if reading.kind is not Kind.WEIGHT:
        return _FAULTS[reading.kind]
    if reading.grams is None:  # several makes blank the unit while the weight moves
        return None if reading.stable is False else Status.NO_UNIT
    if reading.step_grams is None or reading.step_grams > _COARSEST_GRAMS:
        return Status.COARSE
    if abs(reading.grams) > MAX_GRAMS:
        return Status.OVERLOAD if reading.grams > 0 else Status.UNDERLOAD
    return None
