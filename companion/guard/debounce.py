"""Debounces one button, and tells a fresh press from a held one."""

from math import inf

STEADY_SECONDS = 0.005  # anything shorter is bounce, or noise from the motor
ARMING_SECONDS = 0.1  # a shorter gap is a dropout within one press


class Contact:
    def __init__(self, now: float, closed: bool) -> None:
        self.down = closed  # the debounced level
        self.fresh = False  # this press followed a steady open, and nobody has disowned it since
        self._closed = closed
        self.since = now  # when the raw level last changed
        self._found_down = closed  # a press that nobody saw begin has no release either

    def sample(self, now: float, closed: bool, *, release_at_once: bool = False) -> bool:
        """Takes the raw level. Says whether `down` has changed in a way worth reporting."""
        if closed != self._closed:
            if self.armed(now):
                self.fresh = True
            self._closed, self.since = closed, now
        if now < self.settles_at() and not (release_at_once and self.down and not closed):
            return False
        self.down = closed
        found_down, self._found_down = self._found_down, False
        return not found_down

    def armed(self, now: float) -> bool:
        """Whether it has been open for so long that the next contact is a new press."""
        return not self._closed and now >= self.since + ARMING_SECONDS

    def held(self) -> bool:
        """Whether a fresh press is making contact at this moment."""
        return self.fresh and self.down and self._closed

    def settles_at(self) -> float:
        return inf if self._closed == self.down else self.since + STEADY_SECONDS
