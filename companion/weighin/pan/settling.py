"""Turns a scale's readings into one weight a figure. In doubt it gives none, and says why.

A pass stands only if

1. the zero before it was steady (`_follow_empty_pan`),
2. the reading is within the limit after adding back a zero that was below nothing (`_weigh`),
3. no steady reading over the limit follows it before the pan is empty (`_watch`), and
4. the empty pan then reads no lower than would have hidden a fail (`_check_zero_after`).
"""

from collections import deque
from dataclasses import dataclass
from decimal import Decimal

from companion.weighin.weight_limit import LIGHTEST_GRAMS, MAX_GRAMS, Limit

from .judging import LONG_LOOK_SECONDS, Judgement, judge, zero_deficit
from .reading import PanStatus, Reading, ReadingKind
from .steady import (
    AGREE_GRAMS,
    FORGET_SECONDS,
    SETTLE_SECONDS,
    AgreeingReadings,
    Steady,
)

STALE_SECONDS = 2.0

_ZERO_GRAMS = Decimal("0.05")
_COARSEST_GRAMS = Decimal("0.1")
_NOISE_MEMORY_FIGURES = 10
_ASSUMED_NOISE_GRAMS = Decimal("0.005")  # of a stream, until a figure has shown its own
_UNSEEN_SECONDS = 5.0  # a longer gap in a stream could hide a press of the tare key
_NEVER = float("-inf")

_FAULTS = {
    ReadingKind.OVERLOAD: PanStatus.OVERLOAD,
    ReadingKind.UNDERLOAD: PanStatus.UNDERLOAD,
    ReadingKind.ERROR: PanStatus.ERROR,
    ReadingKind.NOT_WEIGHT: PanStatus.NOT_WEIGHT,
}
_DOUBTS = {
    Judgement.LOOKING: PanStatus.SETTLING,
    Judgement.LOW_ZERO: PanStatus.LOW_ZERO,
    Judgement.TOO_NEAR: PanStatus.FLICKER,
}


@dataclass(frozen=True)
class Settled:
    """The weight of a figure that has been set down."""

    grams: Decimal


@dataclass(frozen=True)
class Withdrawn:
    """The last figure's pass does not stand."""

    grams: Decimal | None  # what it weighs instead; None if that is too near the limit to tell


@dataclass
class _Weighed:
    """The figure that has had its verdict, until the pan is seen empty."""

    zero: Steady
    reading: Steady  # that the verdict was given for
    heaviest_passed: Decimal | None  # None once there is no pass to withdraw
    unproven: Steady | None = None  # a heavier reading that has yet to show that it passes too


class SettlingDetector:
    """Feed it every reading, and call `tick` at `wake_at()`."""

    def __init__(self) -> None:
        self.status = PanStatus.SILENT
        self.grams: Decimal | None = None  # the live weight, while it is fresh

        self._now = self._heard_at = _NEVER
        self._garbled_at: float | None = None  # since the last whole frame
        self._fault: PanStatus | None = None
        self._readings = AgreeingReadings()
        self._steady: Steady | None = None
        self._noises = deque([Decimal(0)], maxlen=_NOISE_MEMORY_FIGURES)  # the worst of each
        self._zero: Steady | None = None  # None bars the next figure
        self._zero_at = _NEVER
        self._zero_used = False  # a figure has lain on it, even if that got no verdict
        self._weighed: _Weighed | None = None

    @property
    def holds_a_pass(self) -> bool:
        """Whether a reading could still withdraw one."""
        return self._weighed is not None and self._weighed.heaviest_passed is not None

    def hear(self, reading: Reading, at: float, limit: Limit) -> Settled | Withdrawn | None:
        if self._readings.streams(at) and at >= self._heard_at + _UNSEEN_SECONDS:
            self._zero = None
        self._heard_at, self._garbled_at = at, None
        self._fault = _fault_in(reading)
        self.grams = None if self._fault else reading.grams
        if self.grams is None or reading.step_grams is None or reading.stable is False:
            self._readings.interrupt(at)
        else:
            self._readings.add(
                self.grams, at, reading.step_grams, marked_stable=bool(reading.stable)
            )
        return self.tick(at, limit)

    def garbled(self, at: float) -> None:
        """A broken frame came. Nothing is judged until a whole one does."""
        self._garbled_at = at
        self.status = PanStatus.GARBLED

    def lose(self) -> None:
        """The scale has gone. It must show a zero anew, but the figure may be lying there still."""
        self._heard_at = _NEVER
        self._readings.clear()
        self.grams = self._zero = None
        self.status = PanStatus.SILENT

    def tick(self, now: float, limit: Limit) -> Settled | Withdrawn | None:
        self._now = max(self._now, now)
        if self._now >= self._heard_at + STALE_SECONDS:
            self.grams = None
        trouble = self._trouble()
        is_light = self.grams is not None and self.grams < LIGHTEST_GRAMS
        steady = self._steady = None if trouble else self._readings.steady(now, trust_mark=is_light)
        if steady and not steady.creeping:
            self._noises[-1] = max(self._noises[-1], steady.noise)
        empty, loaded = (steady, None) if is_light else (None, steady)

        withdrawn = self._watch(self._weighed, loaded, limit) if self._weighed else None
        if self._weighed and empty and not withdrawn:
            withdrawn = self._check_zero_after(self._weighed, empty, limit)
        self._follow_empty_pan(empty)
        if loaded and self._zero:
            return self._weigh(loaded, self._zero, limit)
        self.status = trouble or (self._when_light(empty) if is_light else self._when_loaded(limit))
        return withdrawn

    def wake_at(self) -> float | None:
        deadlines = (
            self._heard_at + SETTLE_SECONDS,
            self._heard_at + STALE_SECONDS,
            (self._garbled_at or _NEVER) + STALE_SECONDS,
            self._steady.peaked_at + LONG_LOOK_SECONDS if self._steady and self._zero else _NEVER,
        )
        return min((at for at in deadlines if at > self._now), default=None)

    def _follow_empty_pan(self, empty: Steady | None) -> None:
        """Only a steady reading shows that the pan is empty, or is taken for its zero."""
        if self._zero and self._has_lapsed(self._zero):
            self._zero = None
        if empty is None:
            return
        self._weighed = None
        if abs(empty.mean) > _ZERO_GRAMS:
            self._zero = None
        elif not empty.creeping:
            self._zero, self._zero_at, self._zero_used = empty, self._now, False
        elif self._zero and empty.grams < self._zero.mean:  # a creep up may be a figure's touch
            self._zero = self._zero._replace(mean=empty.grams)

    def _has_lapsed(self, zero: Steady) -> bool:
        """A zero serves one figure, and only while it is fresh and nothing reads well below it."""
        floor = LIGHTEST_GRAMS if self._zero_used else zero.mean - AGREE_GRAMS
        is_below = self._fault is PanStatus.UNDERLOAD or (
            self.grams is not None and self.grams < floor
        )
        return is_below or self._now >= self._zero_at + FORGET_SECONDS

    def _weigh(self, figure: Steady, zero: Steady, limit: Limit) -> Settled | None:
        self._zero_used = True
        is_final = not (figure.creeping or figure.lone)
        judgement = self._judge(figure, zero, limit) if is_final else Judgement.LOOKING
        self.status = _DOUBTS.get(judgement, PanStatus.WEIGHED)
        if self.status is not PanStatus.WEIGHED:
            return None
        passed = max(figure.sample) if judgement is Judgement.WITHIN else None
        self._zero, self._weighed = None, _Weighed(zero, figure, passed)
        self._noises.append(Decimal(0))
        return Settled(figure.grams)

    def _watch(self, weighed: _Weighed, later: Steady | None, limit: Limit) -> Withdrawn | None:
        """Whatever lies steady after a pass, and is heavier, must pass as well."""
        if weighed.heaviest_passed is None:
            return None
        if later and later.lowest > weighed.heaviest_passed:
            weighed.unproven = later
        if (heavier := weighed.unproven) is None:
            return None

        judgement = Judgement.TOO_NEAR  # if it goes before it can be told
        if heavier.agrees_with(self.grams):
            judgement = self._judge(later, weighed.zero, limit) if later else Judgement.LOOKING
        if judgement is Judgement.LOOKING:
            return None
        if judgement is Judgement.WITHIN:
            weighed.heaviest_passed, weighed.unproven = max(heavier.sample), None
            return None
        weighed.heaviest_passed, weighed.reading = None, heavier
        if judgement is Judgement.TOO_NEAR:
            return Withdrawn(None)
        hidden = zero_deficit(weighed.zero) if judgement is Judgement.LOW_ZERO else 0
        return Withdrawn(heavier.grams + hidden)

    def _check_zero_after(self, weighed: _Weighed, empty: Steady, limit: Limit) -> Withdrawn | None:
        """The zero may have sunk while the figure lay on it, and so have taken from its weight."""
        passed = weighed.heaviest_passed
        is_in_doubt = passed is not None and not limit.allows(passed + zero_deficit(empty))
        return Withdrawn(None) if is_in_doubt else None

    def _judge(self, figure: Steady, zero: Steady, limit: Limit) -> Judgement:
        is_untried = len(self._noises) == 1 and self._readings.streams(self._heard_at)
        return judge(figure, zero, limit, max(*self._noises, _ASSUMED_NOISE_GRAMS * is_untried))

    def _trouble(self) -> PanStatus | None:
        if self._garbled_at is not None:
            return (
                PanStatus.GARBLED
                if self._now < self._garbled_at + STALE_SECONDS
                else PanStatus.SILENT
            )
        return PanStatus.SILENT if self._now >= self._heard_at + STALE_SECONDS else self._fault

    def _when_light(self, empty: Steady | None) -> PanStatus:
        if self._zero and self._zero.agrees_with(self.grams):
            return PanStatus.READY
        if empty and abs(empty.mean) > _ZERO_GRAMS:
            return PanStatus.NEGATIVE if empty.mean < 0 else PanStatus.TOO_LIGHT
        return PanStatus.SETTLING

    def _when_loaded(self, limit: Limit) -> PanStatus:
        """A verdict is shown only beside the weight that it was given for."""
        if self._zero or self.grams is None:
            return PanStatus.SETTLING
        weighed = self._weighed
        if weighed is None or not weighed.reading.agrees_with(self.grams):
            return PanStatus.NOT_EMPTIED
        belies_a_pass = self.holds_a_pass and not limit.allows(self.grams)
        return PanStatus.NOT_EMPTIED if belies_a_pass else PanStatus.WEIGHED


def _fault_in(reading: Reading) -> PanStatus | None:
    if reading.kind is not ReadingKind.WEIGHT:
        return _FAULTS[reading.kind]
    if reading.grams is None:  # several makes blank the unit while the weight moves
        return None if reading.stable is False else PanStatus.NO_UNIT
    if reading.step_grams is None or reading.step_grams > _COARSEST_GRAMS:
        return PanStatus.COARSE
    if abs(reading.grams) > MAX_GRAMS:
        return PanStatus.OVERLOAD if reading.grams > 0 else PanStatus.UNDERLOAD
    return None
