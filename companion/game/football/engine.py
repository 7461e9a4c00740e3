"""The game as a function: a state, a command and the time go in; a state or a Refusal comes out."""

from companion.base.copying import replace
from companion.base.errors import Refusal
from companion.game.football import corrections, drives, offers, periods
from companion.game.model.clocks import SETUP_CLOCK, ClockName
from companion.game.model.commands import Choose, Command, Correct, EndPeriod, Resume, Toss
from companion.game.model.field import Side
from companion.game.model.rulebook import Group, Offer
from companion.game.model.state import BEFORE_THE_SNAP, Phase, State


def advance(state: State, now: float) -> State:
    """The state at `now`, with nothing said in between."""
    state = replace(state, now=now)
    if state.left(ClockName.TIMEOUT) == 0:
        state = state.without_clock(ClockName.TIMEOUT)
    if state.phase is Phase.SETUP and all(
        state.clocks[name].is_stopped(now) for name in SETUP_CLOCK.values()
    ):
        state = replace(state, phase=Phase.SET)
    return state


def apply(state: State, command: Command, now: float) -> State:
    before = advance(state, now)
    after = _rule_on(before, command)
    return advance(replace(after, drive=drives.latest_drive(before, after)), now)


def legal_offers(state: State) -> list[Offer]:
    """What may be done now, likeliest first. Each has been tried, so it will be accepted."""
    if state.phase is Phase.FINAL:
        return []
    if state.phase is Phase.TOSS:
        candidates = list(offers.at_the_toss(state))
    else:
        candidates = [
            *state.rulebook.candidates(state),
            Offer(Group.CLOCK, EndPeriod(), "End the period", "END PER"),
        ]
    return [offer for offer in candidates if _accepts(state, offer.command)]


def ready_sides(state: State) -> list[Side]:
    """Those who stopped their own set-up clock."""
    clocks = ((side, state.clocks.get(SETUP_CLOCK[side])) for side in Side)
    return [side for side, clock in clocks if clock and clock.runs_from is None]


def late_sides(state: State) -> list[Side]:
    """Those whose clock has run out before the snap, and who may be flagged for delay."""
    if state.phase not in BEFORE_THE_SNAP:
        return []
    if state.left(ClockName.PLAY) == 0:
        return [state.possession]
    return [side for side in Side if state.left(SETUP_CLOCK[side]) == 0]


def _accepts(state: State, command: Command) -> bool:
    try:
        _rule_on(state, command)
    except Refusal:
        return False
    return True


def _rule_on(state: State, command: Command) -> State:
    if isinstance(command, Correct):
        return corrections.correct(state, command)
    if isinstance(command, Resume):
        if not state.in_timeout:
            raise Refusal("The game is not paused.", "ALREADY")
        return state.ending_timeout()
    if state.phase is Phase.FINAL:
        raise Refusal("The game is over.", "FINAL")
    if isinstance(command, Toss):
        return periods.toss(state, command.winner)
    if isinstance(command, Choose):
        return periods.choose(state, command.choice)
    if state.phase is Phase.TOSS:
        if state.choosing:
            raise Refusal(f"{state.names[state.choosing]} must choose first.", "CHOOSE")
        raise Refusal("The toss comes first.", "TOSS")
    if isinstance(command, EndPeriod):
        return periods.end_period(state)
    return state.rulebook.apply(state, command)
