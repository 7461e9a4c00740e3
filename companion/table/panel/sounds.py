"""The buzzer has one pitch, so every event has a rhythm of its own."""

from collections.abc import Sequence
from enum import Enum, unique

from companion.game.model.clocks import SETUP_CLOCK, ClockName
from companion.game.model.events import (
    BallTaken,
    ClockRanLow,
    ClockRanOut,
    Event,
    GameEnded,
    LastPlayIsNext,
    PeriodEnded,
    PlayEnded,
    PossessionChanged,
    TimeoutCalled,
    WarningReached,
)
from companion.game.model.state import State
from companion.guard.protocol import NO_ALARM, Alarm, Rhythm
from companion.weighin.weight_limit import Verdict

WARNED_CLOCKS = (*SETUP_CLOCK.values(), ClockName.PLAY, ClockName.PASS)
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
    WARNING = (0.8, 0.2, 0.8)
    LAST_PLAY = (0.3, 0.2, 0.3, 0.2, 0.3)
    PERIOD = (1.6,)
    FINAL = (0.8, 0.2, 0.8, 0.2, 1.8)
    HOLD = (0.12,)
    REFUSAL = (0.03, 0.05, 0.03)
    TROUBLE = (0.08, 0.08, 0.4, 0.08, 0.08, 0.08, 0.4)
    PASS = (0.25,)
    FAIL = (0.07, 0.05, 0.07, 0.05, 0.07, 0.05, 0.07, 0.05, 0.07, 0.05, 0.07)


_EVENT_SOUNDS: dict[type[Event], Sound] = {
    BallTaken: Sound.POSSESSION,
    PossessionChanged: Sound.POSSESSION,
    TimeoutCalled: Sound.TIMEOUT,
    WarningReached: Sound.WARNING,
    LastPlayIsNext: Sound.LAST_PLAY,
    PeriodEnded: Sound.PERIOD,
    GameEnded: Sound.FINAL,
}


def in_turn(sounds: Sequence[Sound]) -> Rhythm:
    """One rhythm that plays `sounds` one after another."""
    return tuple(seconds for sound in sounds for seconds in (*sound.value, GAP_SECONDS))[:-1]


def sounds_for(events: Sequence[Event], state: State) -> list[Sound]:
    """`state` is the one that the events led to."""
    sounds = [sound for event in events if (sound := _sound_for(event, state))]
    if Sound.FINAL in sounds:
        return [Sound.FINAL]
    if Sound.SCORE in sounds and Sound.POSSESSION in sounds:
        sounds.remove(Sound.POSSESSION)
    return sorted(
        sounds, key=lambda sound: sound is not Sound.POSSESSION
    )  # the play, then the period


def next_horn(state: State, now: float) -> Alarm:
    """For the clock that will stop first. `now` is the time of `state` on the table's clock."""
    clocks = {name: state.clocks[name] for name in state.running if name is not ClockName.TIMEOUT}
    if not clocks:
        return NO_ALARM
    due_in = {name: clock.left(state.now) - clock.stops_at for name, clock in clocks.items()}
    first = min(due_in, key=due_in.__getitem__)
    horn = Sound.WARNING if clocks[first].stops_at else _horn(first, state)
    return Alarm(round(now + due_in[first], 4), horn.value)


def _sound_for(event: Event, state: State) -> Sound | None:
    match event:
        case ClockRanOut(ClockName.TIMEOUT):
            return Sound.TIMEOUT_OVER
        case ClockRanOut(name):
            return _horn(name, state)
        case ClockRanLow(name) if name in WARNED_CLOCKS:
            return Sound.TEN_SECONDS
        case PlayEnded(points=points) if points:
            return Sound.SCORE
    return _EVENT_SOUNDS.get(type(event))


def _horn(name: ClockName, state: State) -> Sound:
    if name is ClockName.GAME:
        return Sound.PERIOD
    return Sound.DEFENSE if name is SETUP_CLOCK[state.defense] else Sound.OFFENSE


def sound_of(verdict: Verdict) -> Sound:
    return Sound.FAIL if verdict is Verdict.FAIL else Sound.PASS
