"""Works gpiozero's mock pins as a hand would work the real buttons and knob."""

from collections import deque
from collections.abc import Callable, Iterable
from math import inf
from typing import Any

from companion.devices.guard.pipes import Press, Turn
from companion.devices.pins.header import KNOB, Header
from companion.guard.contacts import CLOCKWISE, STEADY_SECONDS
from companion.guard.protocol import Button
from companion.guard.settings import PinMap

_COUNTERCLOCKWISE = tuple((b, a) for a, b in CLOCKWISE)


def mock_factory(pins: PinMap) -> Any:
    from gpiozero.pins.mock import MockFactory, MockPin

    factory = MockFactory(pin_class=MockPin)
    for number in pins.fitted().values():
        factory.pin(number).states = deque(maxlen=1)  # or it remembers every change for ever
    return factory


class Hand:
    """Moves one contact at a time, so that the guard sees each change."""

    def __init__(self, header: Header, held: Iterable[Button], knob_reversed: bool) -> None:
        self._pins = header.inputs
        self._knob_reversed = knob_reversed
        self._quarters = 0  # made so far, of the turn in progress
        self._asked_at = self._moved_at = -inf  # of the last press or release
        for button in held:
            self._set(button, closed=True)

    def due_at(self, move: Press | Turn) -> float:
        # A press and its release can arrive together on a busy machine, and must still be a tap.
        gap = move.at - self._asked_at if isinstance(move, Press) else inf
        return self._moved_at + min(gap, 2 * STEADY_SECONDS)

    def work(self, move: Press | Turn, look: Callable[[], float]) -> bool:
        """Makes one change, and says whether that ends the move.

        `look` has the guard read the pins, and returns the time at which it did.
        """
        if isinstance(move, Press):
            self._set(move.button, move.pressed)
            self._asked_at, self._moved_at = move.at, look()
            return True
        cycle = CLOCKWISE if (move.steps > 0) != self._knob_reversed else _COUNTERCLOCKWISE
        if self._quarters == abs(move.steps) * len(cycle):
            self._quarters = 0
            return True
        for part, closed in zip(KNOB, cycle[self._quarters % len(cycle)], strict=True):
            self._set(part, closed)
        self._quarters += 1
        look()
        return False

    def _set(self, part: str, closed: bool) -> None:
        if pin := self._pins.get(part):
            (pin.drive_low if closed else pin.drive_high)()
