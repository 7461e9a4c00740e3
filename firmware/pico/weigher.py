"""From noisy samples to a weight and whether it is steady. Touches no pin and reads no clock."""

from calibration import Calibration

CAPACITY_MILLIGRAMS = 100_000

# What `Weigher.state` can be.
STABLE = "stable"
MOVING = "moving"
OVERLOAD = "overload"
UNDERLOAD = "underload"
STARTING = "starting"
NO_CHIP = "no chip"
UNCALIBRATED = "uncalibrated"

_HIGHEST_COUNT, _LOWEST_COUNT = 0x7FFFFF, -0x800000  # where the converter sticks
_SAMPLE_MS = 80  # a module that is strapped to 80 samples a second is thinned to about 10
_SILENCE_MS = 1000
_SETTLING_SAMPLES = 4  # after the chip powers up
_MEDIAN_OF = 5
_STEADY_SAMPLES = 6
_STEADY_MILLIGRAMS = 20
_DRIFT_MILLIGRAMS = 20  # an empty pan this near to zero is drifting, and is followed
_DRIFT_SAMPLES = 16  # each sample moves the zero by a sixteenth of the drift


class Weigher:
    """Filters the samples, follows the zero's drift, and says what state the pan is in."""

    def __init__(self, calibration: Calibration | None) -> None:
        self._calibration = calibration
        self._zero: int | None = None  # in counts; the first steady reading sets it
        self._since_sample_ms = _SAMPLE_MS
        self._restart()

    def advance(self, elapsed_ms: int, sample: int | None) -> int | None:
        """Lets time pass, and takes any sample. Returns the filtered counts, if there are new."""
        self._since_sample_ms = min(self._since_sample_ms + elapsed_ms, _SILENCE_MS)
        if self.chip_missing:
            self._restart()
        if sample is None or self._since_sample_ms < _SAMPLE_MS:
            return None
        self._since_sample_ms = 0
        if self._unsettled:
            self._unsettled -= 1
            return None
        _keep(self._samples, sample, _MEDIAN_OF)
        if len(self._samples) < _MEDIAN_OF:
            return None
        _keep(self._medians, sorted(self._samples)[_MEDIAN_OF // 2], _STEADY_SAMPLES)
        self._follow_zero()
        return self._medians[-1]

    @property
    def chip_missing(self) -> bool:
        return self._since_sample_ms >= _SILENCE_MS

    @property
    def state(self) -> str:
        if self.chip_missing:
            return NO_CHIP
        if self._calibration is None:
            return UNCALIBRATED
        if not self._medians:
            return STARTING
        counts = self._medians[-1]
        gross = self._calibration.milligrams(counts - self._calibration.empty)
        if saturated(counts) or abs(gross) > CAPACITY_MILLIGRAMS:
            return OVERLOAD if gross > 0 else UNDERLOAD
        return STABLE if self._steady() else MOVING

    @property
    def milligrams(self) -> int:
        """The load, while the state is STABLE or MOVING."""
        assert self._calibration
        zero = self._calibration.empty if self._zero is None else self._zero
        return self._calibration.milligrams(self._level() - zero)

    def zero(self) -> None:
        """Makes the present load zero, while the state is STABLE or MOVING."""
        self._zero = self._level()

    def calibrate(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._zero = calibration.empty

    def _restart(self) -> None:
        self._unsettled = _SETTLING_SAMPLES
        self._samples: list[int] = []
        self._medians: list[int] = []

    def _steady(self) -> bool:
        if len(self._medians) < _STEADY_SAMPLES:
            return False
        # The median is late to show a change, so two far-off samples in a row count as one.
        level = self._medians[-1]
        changing = all(self._apart(sample, level) for sample in self._samples[-2:])
        return not changing and not self._apart(max(self._medians), min(self._medians))

    def _apart(self, counts: int, other: int) -> bool:
        assert self._calibration
        return abs(self._calibration.milligrams(counts - other)) > _STEADY_MILLIGRAMS

    def _level(self) -> int:
        return sum(self._medians) // len(self._medians) if self._steady() else self._medians[-1]

    def _follow_zero(self) -> None:
        if self.state != STABLE:
            return
        if self._zero is None:
            self.zero()
        elif abs(self.milligrams) <= _DRIFT_MILLIGRAMS:
            self._zero += round((self._level() - self._zero) / _DRIFT_SAMPLES)


def saturated(counts: int) -> bool:
    return counts in (_HIGHEST_COUNT, _LOWEST_COUNT)


def _keep(latest: list[int], value: int, count: int) -> None:
    latest.append(value)
    if len(latest) > count:
        latest.pop(0)
