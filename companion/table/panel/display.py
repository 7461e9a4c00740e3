"""What the eight characters say about the game."""

from collections.abc import Sequence

from companion.base.display_text import WIDTH, in_capitals
from companion.base.sides import Side
from companion.game.football import words
from companion.game.football.periods import is_half_time, play_ends_half
from companion.game.model.clocks import SETUP_CLOCK, ClockName
from companion.game.model.commands import DOWNS
from companion.game.model.state import Phase, State
from companion.weighin import words as weigh_in_words

from .context import PanelContext
from .controls import Moment, moment_of, setting_up
from .panel import PanelView
from .words import PLAY_WORDS, spot_word, spread, whole_seconds

TIMER_WORDS = {ClockName.PASS: "PASS", ClockName.ADJUST: "ADJ"}


def frames(context: PanelContext, panel: PanelView, coverage_left: float | None) -> list[str]:
    """What to show, in turn."""
    state, knob_word = context.state, panel.option.word if panel.option else ""
    match panel.moment:
        case Moment.MENU | Moment.DIALING:
            return [knob_word]
        case Moment.WEIGH_IN:
            return [weigh_in_words.message(context.station)[0]]
        case Moment.WARM_UP:
            return ["WARM-UP"]
        case Moment.UP_NEXT if up_next := context.up_next:
            final = ["FINAL", _score(state)] if state.winner else []
            home, away = (in_capitals(up_next.short_names[side])[:WIDTH] for side in Side)
            return [*final, "UP NEXT", home, "VERSUS", away, *_not_cleared(up_next.not_cleared)]
    if panel.awaits_back:
        return ["TAP BACK", knob_word]
    if coverage_left:
        return [spread("COVER", str(whole_seconds(coverage_left)))]
    half_time = ["HALFTIME"] if is_half_time(state) else []
    shown = _interruption(state) or half_time + _game(state, knob_word)
    return shown if state.choosing else shown + _not_cleared(context.not_cleared)


def _not_cleared(sides: Sequence[Side]) -> list[str]:
    """Each frame must be true by itself, to someone who only glances at it."""
    return [f"{side[0].upper()} NOT OK" for side in sides]


def _interruption(state: State) -> list[str]:
    if state.paused and state.phase is not Phase.FINAL:
        return ["PAUSED", "TAP BACK"]
    for name, word in ((ClockName.TIMEOUT, "T/O"), (ClockName.PLAY, "PLAY")):
        if name in state.running:
            return [spread(word, str(whole_seconds(state.left(name))))]
    return []


def _game(state: State, knob_word: str) -> list[str]:
    match moment_of(state):
        case Moment.TOSS:
            return ["OVERTIME", "TOSS"] if state.in_overtime else ["TOSS"]
        case Moment.CHOICE if state.choosing:
            choice = [knob_word, f"FOR {state.choosing.upper()}"]
            return choice if state.period == 1 else [*choice, _score(state)]
        case Moment.SETUP:
            return [_setup_clocks(state)]
        case Moment.LIVE:
            return _timer(state, knob_word)
        case Moment.EXTRA_POINT if left := state.left(ClockName.EXTRA_POINT):
            return [spread(knob_word, str(whole_seconds(left)))]
        case Moment.TABLE_TOP if state.next in PLAY_WORDS:
            return [PLAY_WORDS[state.next], knob_word]
        case Moment.BETWEEN | Moment.TABLE_TOP:
            return _situation(state)
        case Moment.FINAL:
            return ["FINAL", _score(state)]
    return [knob_word]


def _timer(state: State, knob_word: str) -> list[str]:
    for name, word in TIMER_WORDS.items():
        if (left := state.left(name)) is not None:
            counted = spread(word, str(whole_seconds(left)))
            return [counted] if left else [counted, knob_word]
    return [knob_word]


def _situation(state: State) -> list[str]:
    shown = ["LAST PLY"] if play_ends_half(state) else []
    if state.next in PLAY_WORDS:
        shown.append(PLAY_WORDS[state.next])
    if state.next in DOWNS and state.down:
        distance = "GOAL" if words.is_goal_to_go(state) else str(state.to_go)
        shown.append(spread(words.ORDINALS[state.down].upper(), distance))
    shown.append(f"{state.possession.upper()} HAS")
    if state.spot is not None:
        shown.append(spot_word(state, state.spot))
    return [*shown, _score(state), _period(state)]


def _score(state: State) -> str:
    return spread(f"H{state.score.home}", f"A{state.score.away}")


def _period(state: State) -> str:
    if state.in_rounds:
        overtime = state.period - state.terms.periods
        return spread("OT", str(overtime)) if overtime > 0 else spread("ROUND", str(state.period))
    regular = f"Q{state.period}" if state.terms.periods == 4 else f"{state.period}H"
    period = "OT" if state.in_overtime else regular
    if length := state.plays_in_period:
        return spread(period, f"{min(state.plays_run + 1, length)}/{length}")
    return f"{period} {_minutes_and_seconds(whole_seconds(state.left(ClockName.GAME))):>6}"


def _minutes_and_seconds(seconds: int) -> str:
    """The point takes no character of its own."""
    return "{}.{:02}".format(*divmod(seconds, 60))


def _setup_clocks(state: State) -> str:
    """Once one coach is set, it names the other, with a time that cannot be read as a yard line."""
    left = {
        side: min(whole_seconds(state.left(SETUP_CLOCK[side])), 999) for side in setting_up(state)
    }
    if len(left) == 1:
        ((side, seconds),) = left.items()
        return f"{side.upper()}{_minutes_and_seconds(seconds):>5}"
    return spread(f"H{left[Side.HOME]}", f"A{left[Side.AWAY]}")
