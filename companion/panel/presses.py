"""Tells taps from holds, and drops the repeats of a nervous finger."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from companion.guard.protocol import Button

HOLD_SECONDS = 1.0

T = TypeVar("T")


@dataclass(slots=True)
class _Contact(Generic[T]):
    at: float
    tap: T | None
    spent: bool = False


class Presses(Generic[T]):
    """`T` is what a tap means. It is fixed at contact, and handed back on release."""

    def __init__(self) -> None:
        self._down: dict[Button, _Contact[T]] = {}
        self._tapped_at: dict[Button, float] = {}

    def is_down(self, button: Button) -> bool:
        return button in self._down

    def contact(self, button: Button, at: float, tap: T | None, repeat_seconds: float) -> None:
        repeated = button in self._tapped_at and at - self._tapped_at[button] < repeat_seconds
        self._down[button] = _Contact(at, None if repeated else tap)

    def spend(self, button: Button, at: float) -> None:
        """This contact has acted already, so it is neither a tap nor a hold."""
        self._down[button] = _Contact(at, None, spent=True)

    def release(self, button: Button, at: float) -> T | None:
        contact = self._down.pop(button, None)
        if contact is None or contact.spent or contact.tap is None:
            return None
        self._tapped_at[button] = at
        return contact.tap

    def holds(self, now: float) -> list[Button]:
        """The buttons that have just been down for long enough."""
        held = [
            button
            for button, contact in self._down.items()
            if not contact.spent and now >= contact.at + HOLD_SECONDS
        ]
        for button in held:
            self._down[button].spent = True
        return held

    def next_hold_at(self) -> float | None:
        waiting = (contact.at for contact in self._down.values() if not contact.spent)
        return min((at + HOLD_SECONDS for at in waiting), default=None)
