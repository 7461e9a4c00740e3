"""Exactly the slide, formula or flip that is due."""

from collections.abc import Iterator
from itertools import product

from companion.game.football import offers
from companion.game.football.words import PLAY_NAMES
from companion.game.model.commands import (
    DOWNS,
    KICKS,
    KICKS_AT_GOAL,
    Flip,
    Foul,
    Lands,
    Offense,
    Penalty,
    Play,
    Result,
    RunPlay,
    Slide,
    StartClocks,
)
from companion.game.model.field import forward, short_of_end_zones
from companion.game.model.rulebook import Group, Offer
from companion.game.model.state import Awaiting, State
from companion.game.tabletop.chart import DEFENSES
from companion.game.tabletop.coins import FLIPS, run_back_words
from companion.game.tabletop.settings import TableTopSettings

LIKELY_SLIDE_YARDS = 40
# What two heads mean, and what any other flip means.
STAKES = {
    Awaiting.FUMBLE: ("fumble lost", "fumble kept"),
    Awaiting.INTERCEPTION: ("intercepted", "not intercepted"),
    None: ("good", "no good"),
}


def candidates(rules: TableTopSettings, state: State) -> Iterator[Offer]:
    if state.action.awaiting or state.next is Play.TWO_POINT:
        yield from _flips(state.action.awaiting)
    elif state.next in KICKS:
        yield from _slides(state)
    elif state.next in KICKS_AT_GOAL:
        yield from offers.verdicts(state)
    else:
        yield from _downs(rules, state)
    if state.action.awaiting:
        if state.spot is None:  # no flip can then tell when he has scored
            yield from offers.untracked_results(state)
        return
    yield from offers.calls(None)
    yield Offer(Group.CLOCK, StartClocks(), "Start the play clock", "PLAY CLK")
    for side in (state.possession, state.defense):
        yield offers.flag(state, Penalty(Foul.DELAY_OF_GAME, side), "DELAY")


def _flips(awaiting: Awaiting | None) -> Iterator[Offer]:
    if awaiting is Awaiting.RUN_BACK:
        for runner, against in product(FLIPS, FLIPS):
            label = run_back_words(runner, against)
            yield Offer(Group.RESULT, Flip(runner, against), label, f"{runner} V {against}")
        return
    on_heads, otherwise = STAKES[awaiting]
    for faces in FLIPS:
        label = f"{faces}: {on_heads if faces == 'HH' else otherwise}"
        yield Offer(Group.RESULT, Flip(faces), label, f"FLIP {faces}")


def _slides(state: State) -> Iterator[Offer]:
    punt = state.next is Play.PUNT
    spot = state.spot and short_of_end_zones(
        forward(state.possession, state.spot, LIKELY_SLIDE_YARDS)
    )
    out_at = spot if punt else None
    yield Offer(Group.RESULT, Slide(Lands.FIELD, spot), "In the field", "IN FIELD", spot)
    yield Offer(Group.RESULT, Slide(Lands.END_ZONE), "In the end zone", "END ZONE")
    yield Offer(Group.RESULT, Slide(Lands.OUT, out_at), "Out of bounds", "OUT", out_at)
    yield Offer(Group.RESULT, Slide(Lands.OFF_MAT), "Off the mat", "OFF MAT")


def _downs(rules: TableTopSettings, state: State) -> Iterator[Offer]:
    for offense in Offense:
        label = offense.replace("_", " ").capitalize()
        if rules.chart:
            down = RunPlay(offense, defense=DEFENSES[0], coins="HT")
            yield Offer(Group.PLAY, down, label, asks=("defense", "coins"))
        else:
            yield Offer(Group.PLAY, RunPlay(offense, "0"), label, asks=("formula",))
    if state.spot is None:
        yield from offers.untracked_results(state)
        return
    yield Offer(Group.RESULT, Result(), "Spot the ball", "SPOT", state.spot)
    label, word = f"{state.names[state.defense]} ball", f"{state.defense.upper()} HAS"
    yield Offer(Group.EVENT, Result(possession=state.defense), label, word, state.spot)


def reminder(state: State) -> str:
    offense, defense = state.names[state.possession], state.names[state.defense]
    carrier = state.action.carrier or state.possession
    match state.action.awaiting:
        case Awaiting.RUN_BACK:
            return f"{state.names[carrier]} are running. Both flip; the runner's coins come first."
        case Awaiting.FUMBLE:
            return f"Fumble: {state.names[carrier.other]} flip, and take the ball on two heads."
        case Awaiting.INTERCEPTION:
            return f"{defense} flip, and intercept on two heads."
    if state.next is Play.SCRIMMAGE:
        return f"{defense} hide their call, {offense} name theirs, and then {offense} flip."
    if state.next is Play.TWO_POINT:
        return f"{offense} flip, and convert on two heads."
    start = " from 6 yards behind the line" if state.next in DOWNS else ""
    return f"{offense} slide the {PLAY_NAMES[state.next]}{start}. The puck's leading edge counts."
