"""When the game clock of a timed period starts, and the house rules that stop it until a snap."""

from companion.base.copying import replace
from companion.game.model.clocks import Clock, ClockName, Stoppage
from companion.game.model.commands import TRIES
from companion.game.model.events import Credited, PlayEnded
from companion.game.model.players import PlayKind
from companion.game.model.state import BEFORE_THE_SNAP, State, Step


def stopped_by(state: State) -> Stoppage | None:
    """Why the clock waits for the next snap, if it does."""
    clock = state.clocks.get(ClockName.GAME)
    return clock.stopped_by if clock and clock.banked and not state.winner else None


def start(state: State) -> State:
    """At a set-up, which starts no clock that waits for the snap."""
    return state if stopped_by(state) else _going_on(state)


def starts_at_snap(state: State) -> bool:
    """Whether it waits for this play's snap. A score's stop outlasts its try."""
    is_untimed = state.next in TRIES and Stoppage.SCORE in state.terms.clock_stoppages
    return stopped_by(state) is not None and not is_untimed


def start_at_snap(state: State) -> State:
    """Also at the result of a play whose snap nobody reported."""
    return _going_on(state) if starts_at_snap(state) else start(state)


def stop(state: State) -> State:
    clock = state.clocks.get(ClockName.GAME)
    return state.with_clock(ClockName.GAME, clock.stopped(state.now)) if clock else state


def stop_until_snap(state: State, stoppage: Stoppage) -> State:
    """Does nothing unless the game's rules have that stoppage."""
    clock = state.clocks.get(ClockName.GAME)
    if clock is None or stoppage not in state.terms.clock_stoppages:
        return state
    return state.with_clock(ClockName.GAME, replace(clock.stopped(state.now), stopped_by=stoppage))


def after_play(state: State) -> State:
    """`state` has the event of the play that has just ended."""
    ended = next(event for event in state.events if isinstance(event, PlayEnded))
    happened = {
        Stoppage.OUT_OF_BOUNDS: ended.out_of_bounds,
        Stoppage.INCOMPLETE: ended.kind is PlayKind.INCOMPLETE,
        Stoppage.SCORE: ended.points > 0,
    }
    for stoppage in filter(happened.__getitem__, happened):
        state = stop_until_snap(state, stoppage)
    return state


def after_credit(step: Step) -> Step:
    """Until the next snap, saying whether the last pass was incomplete stops or starts the clock.

    Time that has run meanwhile is not given back.
    """
    state, credited = step.after, step.event(Credited)
    if not credited or credited.play != state.plays_ended or state.phase not in BEFORE_THE_SNAP:
        return step
    is_incomplete, clock = (
        credited.ended.kind is PlayKind.INCOMPLETE,
        state.clocks.get(ClockName.GAME),
    )
    if is_incomplete and clock and clock.runs_from is not None:
        state = stop_until_snap(state, Stoppage.INCOMPLETE)
    elif not is_incomplete and stopped_by(state) is Stoppage.INCOMPLETE:
        state = _going_on(state)
    return step._replace(after=state)


def set_to(state: State, seconds: float) -> State:
    """A clock that runs goes on from there, and one that is stopped stays so."""
    clock = state.clocks[ClockName.GAME]
    after = state.with_clock(ClockName.GAME, Clock(seconds, seconds, stopped_by=clock.stopped_by))
    return after if clock.runs_from is None else _going_on(after)


def _going_on(state: State) -> State:
    clock = state.clocks.get(ClockName.GAME)
    if clock is None or clock.runs_from is not None:
        return state
    warning = _warning_seconds(state) or 0
    stops_at = warning if warning < clock.banked else 0
    return state.starting_clock(ClockName.GAME, clock.banked, stops_at)


def _warning_seconds(state: State) -> int | None:
    terms = state.terms
    if state.period == terms.periods:
        return terms.final_warning_seconds
    return terms.half_warning_seconds if state.period == terms.periods // 2 else None
