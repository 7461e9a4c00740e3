"""What to offer the referee now, and what to remind the coaches of."""

from collections.abc import Iterator

from companion.game.electric.before_snap import field_goal_yards, must_punt
from companion.game.electric.dead_ball import landing_spot
from companion.game.electric.settings import ElectricSettings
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
    Timeout,
    Whistle,
)
from companion.game.model.field import Side
from companion.game.model.rulebook import Group, Offer
from companion.game.model.state import Phase, State

FOUL_WORDS = {
    Foul.DELAY_OF_GAME: "DELAY",
    Foul.OFFSIDE: "OFFSIDE",
    Foul.TOO_MANY_MEN: "TOO MANY",
    Foul.NEUTRAL_ZONE: "NEUTRAL",
    Foul.ILLEGAL_FORMATION: "FORMATN",
    Foul.ILLEGAL_SUBSTITUTION: "SUBSTITN",
    Foul.ILLEGAL_PROCEDURE: "QB MOVED",
    Foul.BYSTANDER: "BYSTANDR",
}


def candidates(rules: ElectricSettings, state: State) -> Iterator[Offer]:
    names = state.names
    label = "Start the set-up clocks" if rules.setup_clocks else "Ready for the snap"
    yield Offer(Group.STEP, StartClocks(), label, "START")
    for side in (state.possession, state.defense):
        yield Offer(Group.STEP, Ready(side), f"{names[side]} set", f"{side.upper()} SET")
    yield from _results(state)
    yield from _events(state)
    yield from _calls(rules, state)
    for side in Side:
        yield Offer(Group.CLOCK, Timeout(side), f"Time-out, {names[side]}", f"T/O {side.upper()}")
    for foul, word in FOUL_WORDS.items():
        for side in (state.possession, state.defense):
            yield offers.flag(state, Penalty(foul, side), word)


def _results(state: State) -> Iterator[Offer]:
    if state.next in KICKS_AT_GOAL:
        verdicts = offers.verdicts(state)
        yield from reversed(verdicts) if state.left(ClockName.EXTRA_POINT) == 0 else verdicts
    elif (spot := results.unreturned(state, landing_spot(state))) is None:
        yield from offers.untracked_results(state)
    else:
        yield Offer(Group.RESULT, Result(), "Spot the ball", "SPOT", spot)


def _events(state: State) -> Iterator[Offer]:
    if state.next in KICKS_AT_GOAL:
        return
    holder = results.likely_holder(state)
    if holder is state.possession:
        yield Offer(Group.EVENT, Result(outcome=Outcome.SACK), "Sack", "SACK")
    yield Offer(Group.EVENT, LooseBall(), "Fumble", "FUMBLE")
    for side in (holder, holder.other):
        in_menu = side is not holder or state.action.loose
        word = f"{side.upper()} HAS" if in_menu else ""
        yield Offer(Group.EVENT, Carrier(side), f"{state.names[side]} ball", word)
    yield Offer(Group.EVENT, Whistle(), "Whistle")


def _calls(rules: ElectricSettings, state: State) -> Iterator[Offer]:
    yield from offers.calls(field_goal_yards(state), go_for_it=not must_punt(rules, state))
    if must_punt(rules, state):
        label = "Go for it (override the forced punt)"
        yield Offer(Group.CALL, Call(Play.SCRIMMAGE, override=True), label, "GO FOR")


def reminder(state: State) -> str | None:
    action = state.action
    if state.next in KICKS_AT_GOAL or action.whistled:
        return None
    if action.loose:
        return (
            "Drop the ball from 2 inches over the fumbler's head. "
            "Free figures may be aimed at it, and the first base to touch it recovers."
        )
    if state.next in KICKS:
        return _kick_reminder(state)
    if state.phase is Phase.SET:
        return "Each side may pivot two figures before the snap."
    if state.phase is Phase.LIVE and action.carrier:
        return (
            "After a catch, free defenders may be turned; the receiver may not. "
            "A runner 10 yards clear and untouched gives the defense one stop to re-aim."
        )
    return None


def _kick_reminder(state: State) -> str:
    if state.action.covered:
        return (
            "The kickers place the returner between the hash marks, and his coach angles him. "
            "The kickers aim their free figures first; then the receivers turn their blockers."
        )
    where = {
        Play.KICKOFF: "in the end zone",
        Play.FREE_KICK: "60 yards from the kick",
        Play.PUNT: "45 yards from the line, between the hash marks",
    }[state.next]
    return f"The returner stands still {where}. If the coverage passes him, there is no return."
