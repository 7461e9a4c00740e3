"""Where the knob stands on the game's present question, such as the spot."""

from math import inf

from companion.game.model.state import State

from .context import PanelContext
from .controls import Moment, moment_of
from .dial import Dial, SpotDial, dial_for
from .words import offer_word

# A turn that is not pushed lapses. A result gets longer, since coaches may discuss it first.
LAPSE_SECONDS, RESULT_LAPSE_SECONDS = 10.0, 30.0
SPIN_GAP_SECONDS = 0.07  # between clicks: 0.7 turns a second, on the usual knob of 20
CLICKS_BEFORE_A_SPIN = 3  # so that a flick for a short gain stays exact
SPIN_YARDS = 4


class KnobPosition:
    def __init__(self) -> None:
        self.dial: Dial | None = None
        self.turned_at: float | None = None
        self.lapses_at = inf
        self.has_lapsed = False  # so the display may not show what the coach believes it does
        self._opening: Dial | None = None
        self._question: object = None
        self._quick_clicks = 0  # in a row, and signed by their direction

    def follow(self, context: PanelContext) -> None:
        state = context.state
        offers = [each for each in context.offers.answers if offer_word(each, state)]
        if (question := (context.play_key, state.phase, state.next, offers)) != self._question:
            self._question, self._opening = question, dial_for(offers, state)
            self.reset()
        if context.now >= self.lapses_at:
            self.reset()
            self.has_lapsed = True

    def reset(self) -> None:
        self.dial, self.turned_at, self.lapses_at, self.has_lapsed = self._opening, None, inf, False

    def turn(self, steps: int, gap_seconds: float | None, state: State, now: float) -> None:
        """`gap_seconds` is the time since the click before, if that is known."""
        if self.dial is None:
            return
        is_quick = gap_seconds is not None and gap_seconds < SPIN_GAP_SECONDS
        goes_on = is_quick and self._quick_clicks * steps > 0
        self._quick_clicks = self._quick_clicks + steps if goes_on else steps
        is_spun = goes_on and abs(self._quick_clicks) > CLICKS_BEFORE_A_SPIN
        if is_spun and isinstance(self.dial, SpotDial):
            steps *= SPIN_YARDS
        hides_the_next_step = _is_before_the_set(state) or state.in_timeout
        self.dial, self.turned_at = self.dial.turned(steps, state), now
        self.lapses_at = now + (LAPSE_SECONDS if hides_the_next_step else RESULT_LAPSE_SECONDS)

    def is_turned(self, state: State) -> bool:
        """Before both coaches are set, a knob that is back where it began counts as unturned."""
        if _is_before_the_set(state):
            return self.dial != self._opening
        return self.turned_at is not None


def _is_before_the_set(state: State) -> bool:
    return moment_of(state) in (Moment.BETWEEN, Moment.SETUP)
