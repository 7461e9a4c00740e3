"""Offers that both games make in the same words."""

from collections.abc import Iterator

from companion.game.football import results
from companion.game.football.words import PLAY_NAMES
from companion.game.model.commands import (
    KICKS,
    Call,
    Choice,
    Choose,
    Outcome,
    Penalty,
    Play,
    Result,
    Toss,
)
from companion.game.model.field import Side
from companion.game.model.rulebook import Group, Offer
from companion.game.model.state import State

CHOICE_LABELS = {
    Choice.RECEIVE: "Receive",
    Choice.KICK: "Kick",
    Choice.GOAL: "Pick a goal",
    Choice.DEFER: "Defer",
}


def at_the_toss(state: State) -> Iterator[Offer]:
    for side in Side:
        label = f"{state.names[side]} won the toss"
        yield Offer(Group.STEP, Toss(side), label, f"{side.upper()} WON")
    for choice in state.choices:
        yield Offer(Group.STEP, Choose(choice), CHOICE_LABELS[choice], choice.upper())


def verdicts(state: State) -> list[Offer]:
    play = PLAY_NAMES[state.next].capitalize()
    return [
        Offer(Group.RESULT, Result(outcome=Outcome.GOOD), f"{play} good", "GOOD"),
        Offer(Group.RESULT, Result(outcome=Outcome.NO_GOOD), f"{play} no good", "NO GOOD"),
    ]


def untracked_results(state: State) -> Iterator[Offer]:
    """Without ball tracking, a result names only a score or a change of possession."""
    if state.next is Play.TWO_POINT:
        yield from verdicts(state)
        return
    holder = results.likely_holder(state)
    for side in (holder, holder.other):
        name, word = state.names[side], side.upper()
        yield Offer(Group.RESULT, Result(possession=side), f"{name} ball", f"{word} HAS")
        touchdown = Result(possession=side, outcome=Outcome.TOUCHDOWN)
        yield Offer(Group.RESULT, touchdown, f"Touchdown, {name}", f"TD {word}")
    if state.next not in KICKS:
        yield Offer(Group.RESULT, Result(outcome=Outcome.SAFETY), "Safety", "SAFETY")


def calls(field_goal_yards: int | None, *, go_for_it: bool = True) -> Iterator[Offer]:
    distance = "" if field_goal_yards is None else f" ({field_goal_yards} yards)"
    yield Offer(Group.CALL, Call(Play.PUNT), "Punt", "PUNT")
    yield Offer(Group.CALL, Call(Play.FIELD_GOAL), f"Field goal{distance}", "FLD GOAL")
    yield Offer(Group.CALL, Call(Play.TWO_POINT), "Go for two", "2 POINTS")
    yield Offer(Group.CALL, Call(Play.EXTRA_POINT), "Kick the extra point", "1 POINT")
    if go_for_it:
        yield Offer(Group.CALL, Call(Play.SCRIMMAGE), "Go for it", "GO FOR")


def flag(state: State, penalty: Penalty, word: str) -> Offer:
    foul = penalty.foul.replace("_", " ").capitalize()
    return Offer(Group.FLAG, penalty, f"{foul}, {state.names[penalty.side]}", word)
