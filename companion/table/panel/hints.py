"""The one line that says what to do next."""

from collections.abc import Sequence

from companion.base.sides import PerSide, Side
from companion.base.wording import counted
from companion.game.football import game_clock, words
from companion.game.football.engine import late_sides
from companion.game.football.periods import is_half_time, play_ends_half
from companion.game.model.clocks import ClockName
from companion.game.model.commands import KICKS, KICKS_AT_GOAL, Play
from companion.game.model.state import Phase, State
from companion.guard.protocol import BoardStarted
from companion.weighin import words as weigh_in_words

from .context import PanelContext
from .controls import Moment, moment_of, setting_up
from .dial import Confirmation
from .panel import PanelView

WARM_UP = "Warm-up: hold any switch to run the board, and agree on its speed. Push the knob to end."
HOLDING_BOARD = "Undone. Enter the play again with the knob, or tap Back to light the switch."
WEIGH_IN = "Push the knob for the other team, or hold Back when done."
COVERAGE = "The kick is in the air. The board stops by itself."
RUNNING = "The board is running. Let go of the switch to stop it."
ENTER_SPOT = "turn the knob to the spot and push it"


def hint(context: PanelContext, panel: PanelView, run: BoardStarted | None) -> str:
    match panel.moment, panel.option:
        case Moment.MENU, option if option and isinstance(panel.menu, Confirmation):
            return f"{option.label}? Push the knob again if so, or tap Back."
        case Moment.MENU, option if option:
            return (
                f"{option.label}: push the knob to accept, turn it for more, or tap Back to leave."
            )
        case Moment.DIALING, option if option:
            return f"{option.label}: push the knob to enter it, or tap Back to cancel."
        case Moment.WEIGH_IN, _:
            return f"{weigh_in_words.message(context.station)[1]} {WEIGH_IN}"
        case Moment.WARM_UP, _:
            return WARM_UP
        case Moment.UP_NEXT, _ if up_next := context.up_next:
            state, names = context.state, up_next.names
            final = f"Final: {words.score_line(state)}. " if state.winner else ""
            start = f"Up next: {names.home} v {names.away}. Push the knob to start."
            return final + start + _not_cleared(names, up_next.not_cleared)
    if panel.awaits_back:
        return HOLDING_BOARD
    if run:
        return COVERAGE if run.timed_seconds else RUNNING
    not_cleared = () if context.state.choosing else context.not_cleared
    return _next_step(context) + _not_cleared(context.state.names, not_cleared)


def _not_cleared(names: PerSide[str], sides: Sequence[Side]) -> str:
    named = " and ".join(names[side] for side in sides)
    return f" (Not yet cleared by the weigh-in: {named}.)" if named else ""


def _next_step(context: PanelContext) -> str:
    state = context.state
    if state.phase is Phase.FINAL:
        return f"Final: {words.score_line(state)}. Push the knob for a new game."
    if state.paused:
        return "Paused. Tap Back to go on."
    if state.in_timeout:
        return "Time-out. Play goes on when it runs out, or when you tap Back."
    return _news(state) + _for_the_moment(context)


def _news(state: State) -> str:
    if is_half_time(state):
        return "Half-time. "
    if state.left(ClockName.PASS) == 0:
        return "The time to pass is up. "
    if state.left(ClockName.ADJUST) == 0:
        return "The time to adjust is up. "
    if stoppage := game_clock.stopped_by(state):
        return f"{words.clock_stop(stoppage)} "
    return "Last play! " if play_ends_half(state) else ""


def _for_the_moment(context: PanelContext) -> str:
    state = context.state
    match moment_of(state):
        case Moment.TOSS:
            return _toss(context)
        case Moment.CHOICE:
            return _choice(state)
        case Moment.BETWEEN:
            return _between(state)
        case Moment.SETUP:
            return _setup(context)
        case Moment.SET:
            return _late(state) + (
                _kick_at_goal(state) if state.next in KICKS_AT_GOAL else _live(context)
            )
        case Moment.LIVE:
            return _live(context)
        case Moment.EXTRA_POINT:
            return _kick_at_goal(state)
    reminder = context.rulebook.reminder(state)
    return f"{_late(state)}{reminder} Turn the knob to the answer, and push it."


def _toss(context: PanelContext) -> str:
    if context.rulebook.is_solitaire:
        return "Toss a coin. Turn the knob to the winner, and push it."
    return f"Toss a coin, with {context.state.names.away} calling. The winner taps Call."


def _choice(state: State) -> str:
    assert state.choosing
    name, first = state.names[state.choosing], "go first" if state.in_rounds else state.choices[0]
    return f"{name} to choose. Push the knob to {first}, or turn it for another choice."


def _between(state: State) -> str:
    name, play = state.names[state.possession], words.PLAY_NAMES[state.next]
    if state.next in KICKS | KICKS_AT_GOAL:
        return f"{name} {play}. Clear the board, then push the knob to start the set-up."
    return f"{name} ball. Place the center, then push the knob to start the set-up."


def _setup(context: PanelContext) -> str:
    state = context.state
    if context.rulebook.is_solitaire:
        return f"{_late(state)}Set up your figures. Push the knob twice when both sides are set."
    if len(waiting := setting_up(state)) > 1:
        return "Set up your figures. Each coach taps Call when set."
    return f"{_late(state)}{state.names[waiting[0]]}: tap Call when set."


def _late(state: State) -> str:
    late = " and ".join(state.names[side] for side in late_sides(state))
    return late and f"Time is up for {late} (hold the knob to flag the delay). "


def _live(context: PanelContext) -> str:
    state, switch = context.state, context.switch
    enter = ENTER_SPOT if state.terms.track_ball else "turn the knob to the result and push it"
    if switch is None:
        return f"The play is over: {enter}."
    if seconds := context.rulebook.coverage_owed(state):
        press = "Press the" if context.rulebook.is_solitaire else "Referee: press your"
        return f"{press} switch once to kick. The board runs for {counted(seconds, 'second')}."
    if context.rulebook.is_solitaire and state.action.loose:
        return "Loose ball! Hold the switch. Then hold the knob to say who has it."
    if context.rulebook.is_solitaire:
        return f"Hold the switch, and let go at the tackle. Then {enter}."
    who = "Referee" if switch == "referee" else state.names[switch]
    if state.next in KICKS and not state.action.loose:
        return f"{who}: hold your switch for the return. When it is over, {enter}."
    if state.action.loose:
        return f"Loose ball! {who}: hold your switch. Whoever recovers taps Call."
    if state.action.carrier or switch == "referee":
        return f"{who}: hold your switch, and let go at the tackle. Then {enter}."
    if state.phase is Phase.SET:
        return f"{who}: hold your switch to drop back and pass, or tap Call to declare a run."
    return f"Caught? The catcher's coach taps Call. If the play is over, {enter}."


def _kick_at_goal(state: State) -> str:
    if state.next is Play.EXTRA_POINT and state.left(ClockName.EXTRA_POINT) == 0:
        return "Time is up. Push the knob for no good, or turn it if the kick was made in time."
    two = " Hold it to go for two." if state.next is Play.EXTRA_POINT else ""
    return f"Kick! Push the knob if it is good; turn it first if not.{two}"
