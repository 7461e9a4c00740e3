"""What to offer the referee now, and what to remind the coaches of."""

from collections.abc import Iterator

from companion.base.sides import Side
from companion.base.wording import counted
from companion.game.football import offers, results
from companion.game.model.clocks import ClockName
from companion.game.model.commands import (
    KICKS,
    KICKS_AT_GOAL,
    Call,
    Carrier,
    Foul,
    LooseBall,
    Outcome,
    Penalty,
    Play,
    Ready,
    Result,
    StartClocks,
    StartTimer,
    StopTimer,
    Timeout,
    Timer,
    Whistle,
)
from companion.game.model.players import PlayKind
from companion.game.model.rulebook import Offer, OfferGroup
from companion.game.model.state import Phase, State

from . import fouls
from .before_snap import field_goal_yards, must_punt
from .dead_ball import landing_spot
from .settings import ElectricSettings

LIKELY_FOUL_YARDS = 5


def candidates(settings: ElectricSettings, state: State) -> Iterator[Offer]:
    names = state.names
    label = "Start the set-up clocks" if settings.setup_clocks else "Ready for the snap"
    yield Offer(OfferGroup.STEP, StartClocks(), label)
    for side in (state.possession, state.defense):
        yield Offer(OfferGroup.STEP, Ready(side), f"{names[side]} set")
    yield from _results(settings, state)
    yield from _events(settings, state)
    yield from _clock_stoppers(settings, state)
    yield from _blocks(state)
    yield from _calls(settings, state)
    for side in Side:
        yield Offer(OfferGroup.CLOCK, Timeout(side), f"Time-out, {names[side]}")
    for timer in Timer:
        yield Offer(OfferGroup.CLOCK, StartTimer(timer), f"Start the {timer} clock")
        yield Offer(OfferGroup.CLOCK, StopTimer(timer), f"Stop the {timer} clock")
    for foul in (*fouls.costs(settings), Foul.OTHER):
        yards = LIKELY_FOUL_YARDS if foul == Foul.OTHER else None
        for side in (state.possession, state.defense):
            yield offers.flag(state, Penalty(foul, side, yards))


def _results(settings: ElectricSettings, state: State) -> Iterator[Offer]:
    if state.next in KICKS_AT_GOAL:
        verdicts = offers.verdicts(state)
        yield from reversed(verdicts) if state.left(ClockName.EXTRA_POINT) == 0 else verdicts
    elif (spot := results.unreturned(state, landing_spot(settings, state))) is None:
        yield from offers.untracked_results(state)
    else:
        touchback = spot != landing_spot(settings, state)
        yield Offer(OfferGroup.RESULT, Result(), "Spot the ball", spot, touchback=touchback)


def _events(settings: ElectricSettings, state: State) -> Iterator[Offer]:
    if state.next in KICKS_AT_GOAL:
        return
    holder = results.likely_holder(state)
    if holder is state.possession:
        spot = state.spot if settings.sack_at_spot and state.next is Play.SCRIMMAGE else None
        yield Offer(OfferGroup.EVENT, Result(outcome=Outcome.SACK), "Sack", spot)
    yield Offer(OfferGroup.EVENT, LooseBall(), "Fumble")
    for side in (holder, holder.other):
        yield Offer(OfferGroup.EVENT, Carrier(side), f"{state.names[side]} ball")
    yield Offer(OfferGroup.EVENT, Whistle(), "Whistle")


def _clock_stoppers(settings: ElectricSettings, state: State) -> Iterator[Offer]:
    """Endings that matter only to a game clock, and that the box cannot always tell."""
    if ClockName.GAME not in state.clocks or state.next not in KICKS | {Play.SCRIMMAGE}:
        return
    if settings.incomplete_stops_game_clock and state.next is Play.SCRIMMAGE:
        yield Offer(OfferGroup.EVENT, Result(kind=PlayKind.INCOMPLETE), "Incomplete")
    if settings.out_of_bounds_stops_game_clock:
        spot = results.unreturned(state, landing_spot(settings, state))
        touchback = spot != landing_spot(settings, state)
        ending = Result(out_of_bounds=True)
        yield Offer(OfferGroup.EVENT, ending, "Out of bounds", spot, touchback=touchback)


def _blocks(state: State) -> Iterator[Offer]:
    for side in (state.defense, state.possession):
        blocked = Result(possession=side, outcome=Outcome.BLOCKED)
        yield Offer(OfferGroup.EVENT, blocked, f"Blocked, {state.names[side]} ball", state.spot)


def _calls(settings: ElectricSettings, state: State) -> Iterator[Offer]:
    distance = field_goal_yards(settings, state)
    yield from offers.calls(state, distance, go_for_it=not must_punt(settings, state))
    if must_punt(settings, state):
        label = "Go for it (override the forced punt)"
        yield Offer(OfferGroup.CALL, Call(Play.SCRIMMAGE, override=True), label)


def reminder(settings: ElectricSettings, state: State) -> str | None:
    action = state.action
    if state.next in KICKS_AT_GOAL or action.whistled:
        return None
    if state.left(ClockName.PASS) == 0:
        return "The time to pass is up. Run with the quarterback, or enter how the down ended."
    if state.left(ClockName.ADJUST) == 0:
        return "The time to adjust is up. Hands off the figures, and run the board."
    if action.loose:
        return (
            "Drop the ball from 2 inches over the fumbler's head. "
            "Free figures may be aimed at it, and the first base to touch it recovers."
        )
    if state.next in KICKS:
        return _kick_reminder(settings, state)
    if state.phase is Phase.SET:
        return "Each side may pivot two figures before the snap."
    if state.phase is Phase.LIVE and action.carrier:
        return (
            "After a catch, free defenders may be turned; the receiver may not. "
            "A runner 10 yards clear and untouched gives the defense one stop to re-aim."
        )
    return None


def _kick_reminder(settings: ElectricSettings, state: State) -> str:
    if state.action.covered:
        return (
            "The kickers place the returner between the hash marks, and his coach angles him. "
            "The kickers aim their free figures first; then the receivers turn their blockers."
        )
    where = {
        Play.KICKOFF: "in the end zone",
        Play.FREE_KICK: f"{counted(settings.free_kick_yards, 'yard')} from the kick",
        Play.PUNT: f"{counted(settings.punt_yards, 'yard')} from the line, between the hash marks",
    }[state.next]
    return f"The returner stands still {where}. If the coverage passes him, there is no return."
