"""The buzzer has one pitch, so every event has a rhythm of its own."""

from collections.abc import Iterator, Sequence
from enum import Enum, unique

from companion.game.football.periods import is_last_play
from companion.game.football.results import likely_holder
from companion.game.model.clocks import SETUP_CLOCK, ClockName
from companion.game.model.field import Side
from companion.game.model.state import Phase, State
from companion.guard.protocol import NO_ALARM, Alarm, Rhythm

WARNING_SECONDS = 10.0
WARNED_CLOCKS = (*SETUP_CLOCK.values(), ClockName.PLAY)
GAP_SECONDS = 0.5


@unique
class Sound(Enum):
    """Seconds of sound and of silence, in turn."""

    TEN_SECONDS = (0.06,)
    OFFENSE = (0.9,)
    DEFENSE = (0.6, 0.15, 0.6)
    COVERAGE = (0.12, 0.08, 0.8)
    POSSESSION = (0.45, 0.1, 0.12, 0.1, 0.12)
    SCORE = (0.1, 0.06, 0.1, 0.06, 0.1, 0.06, 0.55)
    TIMEOUT = (0.2, 0.12, 0.2)
    TIMEOUT_OVER = (0.5, 0.12, 0.15)
    LAST_PLAY = (0.3, 0.2, 0.3, 0.2, 0.3)
    PERIOD = (1.6,)
    FINAL = (0.8, 0.2, 0.8, 0.2, 1.8)
    HOLD = (0.12,)
    REFUSAL = (0.03, 0.05, 0.03)
    TROUBLE = (0.08, 0.08, 0.4, 0.08, 0.08, 0.08, 0.4)
    PASS = (0.25,)
    FAIL = (0.07, 0.05, 0.07, 0.05, 0.07, 0.05, 0.07, 0.05, 0.07, 0.05, 0.07)


def in_turn(sounds: Sequence[Sound]) -> Rhythm:
    """One rhythm that plays `sounds` one after another."""
    return tuple(seconds for sound in sounds for seconds in (*sound.value, GAP_SECONDS))[:-1]


def as_time_passes(before: State, after: State) -> Iterator[Sound]:
    if before.in_timeout and not after.in_timeout:
        yield Sound.TIMEOUT_OVER
    for name in after.clocks:
        was, left = before.left(name), after.left(name)
        if was is None or left is None:
            continue
        if left == 0 < was:
            yield _horn(name, after)
        elif name in WARNED_CLOCKS and left <= WARNING_SECONDS < was:
            yield Sound.TEN_SECONDS


def next_horn(state: State, now: float) -> Alarm:
    """For the clock that will run out first. `now` is the time of `state` on the table's clock."""
    horns = [name for name in state.running if name is not ClockName.TIMEOUT]
    if not horns:
        return NO_ALARM
    first = min(horns, key=lambda name: state.left(name) or 0)
    return Alarm(round(now + (state.left(first) or 0), 4), _horn(first, state).value)


def on_a_command(before: State, after: State) -> Iterator[Sound]:
    play_ended = after.plays_ended > before.plays_ended
    if after.phase is Phase.FINAL:
        if before.phase is not Phase.FINAL:
            yield Sound.FINAL
        return
    if play_ended and after.score != before.score:
        yield Sound.SCORE
    elif (play_ended and after.possession is not before.possession) or takeaway(before, after):
        yield Sound.POSSESSION
    if after.period > before.period and after.plays_run == 0:
        yield Sound.PERIOD
    if after.in_timeout and after.timeouts != before.timeouts:
        yield Sound.TIMEOUT
    if is_last_play(after) and not is_last_play(before):
        yield Sound.LAST_PLAY


def takeaway(before: State, after: State) -> Side | None:
    """The side that has just taken the ball from the other, with the play still going on."""
    carrier = after.action.carrier
    same_play = after.plays_ended == before.plays_ended
    return carrier if same_play and carrier is not likely_holder(before) else None


def _horn(name: ClockName, state: State) -> Sound:
    if name is ClockName.GAME:
        return Sound.PERIOD
    return Sound.DEFENSE if name is SETUP_CLOCK[state.defense] else Sound.OFFENSE
