"""The scale's commands: a subset of MT-SICS, and `CAL`. Touches no pin and reads no clock."""

import weigher
from calibration import Calibration

TYPE_CHECKING = False  # MicroPython has neither typing nor collections.abc
if TYPE_CHECKING:
    from collections.abc import Callable

_NAME = "Table companion scale 100.00 g"
_LONGEST_COMMAND = 24
_PATIENCE_MS = 3000  # for the pan to come to rest
_SLOWEST_STREAM_MS = 500  # when there are no samples, but an error to tell
_CALIBRATION_PATIENCE_MS = 10_000
_CALIBRATION_SAMPLES = 20
# In counts, since the calibration that is being replaced may be nonsense. About 0.05 g.
_CALIBRATION_SPREAD = 650
_LIGHTEST_MASS_MILLIGRAMS = 1000

_MARKS = {weigher.STABLE: "S", weigher.MOVING: "D"}
_OUT_OF_RANGE = {weigher.OVERLOAD: "+", weigher.UNDERLOAD: "-"}
_FAULTS = {weigher.NO_CHIP: "S S  Error 91b", weigher.UNCALIBRATED: "S S  Error 92b"}


class Scale:
    """Speaks only when asked. A new command replaces one that is still waiting or streaming."""

    def __init__(self, calibration: Calibration | None, send: "Callable[[str], object]") -> None:
        self._weigher = weigher.Weigher(calibration)
        self._send = send
        self._typed = ""
        self._empty: int | None = None  # the counts that `CAL EMPTY` measured
        self._counts: list[int] = []  # the latest, since the command came
        self._begin("")

    def receive(self, byte: int) -> None:
        if byte not in (10, 13):
            self._typed = (self._typed + chr(min(byte, 127)))[:_LONGEST_COMMAND]
        elif self._typed:
            command, self._typed = self._typed, ""
            if command == "SI" and self._command == "Z":  # a host that polls must not cancel it
                self._send(self._weight() + "\r\n")
            else:
                self._begin(command)
                self._answer_if_ready()

    def advance(self, elapsed_ms: int, sample: int | None) -> None:
        """Lets time pass, and takes the chip's sample if it had one."""
        counts = self._weigher.advance(elapsed_ms, sample)
        if not self._command:
            return
        self._waited_ms += elapsed_ms
        if counts is not None:
            self._counts.append(counts)
            self._counts = self._counts[-_CALIBRATION_SAMPLES:]
        self._answer_if_ready()

    def _begin(self, command: str) -> None:
        self._command = command
        self._waited_ms = 0
        self._counts = []

    def _answer_if_ready(self) -> None:
        if self._command == "SIR":
            if self._counts or self._waited_ms >= _SLOWEST_STREAM_MS:
                self._send(self._weight() + "\r\n")
                self._begin("SIR")
        elif answer := self._answer(self._command):
            self._send(answer + "\r\n")
            self._begin("")

    def _answer(self, command: str) -> str | None:
        """None while the command must wait."""
        if command in ("S", "Z") and self._weigher.state in (weigher.MOVING, weigher.STARTING):
            return command + " I" if self._waited_ms >= _PATIENCE_MS else None
        if command in ("S", "SI"):
            return self._weight()
        if command in ("Z", "ZI"):
            return self._zero(command)
        if command.startswith("CAL "):
            return self._calibrate(command[4:])
        return {"I2": f'I2 A "{_NAME}"', "@": 'I4 A "0"'}.get(command, "ES")

    def _weight(self) -> str:
        state = self._weigher.state
        if state in _MARKS:
            return f"S {_MARKS[state]} {_grams(self._weigher.milligrams):>10} g"
        return _FAULTS.get(state) or "S " + _OUT_OF_RANGE.get(state, "I")

    def _zero(self, command: str) -> str:
        state = self._weigher.state
        if state not in _MARKS:
            return command + " " + _OUT_OF_RANGE.get(state, "I")
        self._weigher.zero()
        return "Z A" if command == "Z" else "ZI " + _MARKS[state]

    def _calibrate(self, load: str) -> str | None:
        if load != "EMPTY" and not (
            load.isdigit() and _LIGHTEST_MASS_MILLIGRAMS <= int(load) <= weigher.CAPACITY_MILLIGRAMS
        ):
            return "CAL L"
        if self._weigher.chip_missing:
            return "CAL I NO-CHIP"
        counts = self._counts
        if len(counts) < _CALIBRATION_SAMPLES or max(counts) - min(counts) > _CALIBRATION_SPREAD:
            return "CAL I MOVING" if self._waited_ms >= _CALIBRATION_PATIENCE_MS else None
        if weigher.saturated(counts[-1]):
            return "CAL I RANGE"
        level = sum(counts) // len(counts)
        if load != "EMPTY":
            return self._store(level, int(load))
        self._empty = level
        return "CAL A"

    def _store(self, loaded: int, milligrams: int) -> str:
        if self._empty is None:
            return "CAL I NO-EMPTY"
        try:
            calibration = Calibration(self._empty, loaded, milligrams)
            calibration.save()
        except ValueError:
            return "CAL I NO-LOAD"
        except OSError:
            return "CAL I NOT-SAVED"
        self._weigher.calibrate(calibration)
        return "CAL A"


def _grams(milligrams: int) -> str:
    """To the nearest 0.01 g."""
    hundredths = (abs(milligrams) + 5) // 10
    sign = "-" if milligrams < 0 and hundredths else ""
    return f"{sign}{hundredths // 100}.{hundredths % 100:02d}"
