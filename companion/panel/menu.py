"""The menu behind a hold of the knob: what fits the moment, likeliest first."""

from collections.abc import Iterator

from companion.game.football.engine import late_sides
from companion.game.model.commands import Foul, NewGame, Penalty, Redo
from companion.game.model.field import Side
from companion.game.model.rulebook import Group
from companion.game.model.state import Phase
from companion.panel.actions import Chore, PanelContext, WarmUp
from companion.panel.dial import ListDial, Option, option_for
from companion.panel.lettering import plain, spread
from companion.table.weigh_in import WeighInCoordinator
from companion.weighin.commands import (
    EndWeighIn,
    ExemptEntry,
    RestoreEntry,
    Reweigh,
    SkipFigure,
    StartWeighIn,
)
from companion.weighin.weight import shown


def menu_for(scene: PanelContext, desk: WeighInCoordinator) -> ListDial:
    if scene.weighing:
        return ListDial(tuple(_for_the_weigh_in(scene.weighing, desk)))
    return ListDial((*_for_the_play(scene), *_for_the_box(scene)))


def rule_sets_for(scene: PanelContext) -> ListDial:
    names = sorted(scene.rule_sets, key=lambda name: name != scene.state.rule_set)
    return ListDial(tuple(Option(plain(n), f"New game: {n}", NewGame(rules=n)) for n in names))


def _for_the_play(scene: PanelContext) -> Iterator[Option]:
    for side in late_sides(scene.state):
        label = f"Delay of game, {scene.state.names[side]}"
        yield Option(spread("DLY", side.upper()), label, Penalty(Foul.DELAY_OF_GAME, side))
    if fouls := tuple(_fouls(scene)):
        yield Option("FLAG", "Flag", ListDial(fouls))
    yield from map(option_for, scene.offered(Group.EVENT, Group.CALL, Group.CLOCK))
    if scene.state.phase is Phase.SETUP:  # for a box with no call buttons
        yield from map(option_for, scene.offered(Group.STEP))


def _fouls(scene: PanelContext) -> Iterator[Option]:
    """First the foul, then the offender."""
    offenders: dict[tuple[str, Foul], list[Option]] = {}
    for offer in scene.offered(Group.FLAG):
        if isinstance(flag := offer.command, Penalty):
            option = Option(f"ON {flag.side.upper()}", offer.label, flag)
            offenders.setdefault((offer.word, flag.foul), []).append(option)
    for (word, foul), options in offenders.items():
        yield Option(word, foul.replace("_", " ").capitalize(), ListDial(tuple(options)))


def _for_the_box(scene: PanelContext) -> Iterator[Option]:
    state = scene.state
    new_game = Option("NEW GAME", "New game", Chore.CHOOSE_RULE_SET)
    if state.phase is Phase.FINAL:
        yield new_game
    if scene.can_redo:
        yield Option("REDO", "Redo", Redo())
    if scene.can_warm_up:
        yield Option("WARM-UP", "Warm-up", WarmUp())
    if state.rulebook.weighing:
        yield Option("WEIGH-IN", "Weigh-in", StartWeighIn(Side.HOME))
    if state.phase is not Phase.FINAL:
        yield new_game
    yield Option("ADDRESS", "Show the address and passcode", Chore.SHOW_ADDRESS)
    yield Option("SHUTDOWN", "Shut down", Chore.SHUT_DOWN)


def _for_the_weigh_in(side: Side, desk: WeighInCoordinator) -> Iterator[Option]:
    team = desk.station.record[side]
    yield Option("DONE", "End the weigh-in", EndWeighIn())
    for entry in team.failing(desk.limit):
        which = shown(entry.grams, 2) if entry.number is None else f"NO {entry.number}"
        yield Option(
            f"RE {which}", f"Reweigh the failed figure, {which.lower()}", Reweigh(entry.id)
        )
    if team.counted:
        last = max(team.counted, key=lambda entry: entry.latest.serial)
        yield Option("EXEMPT", "Exempt the last figure, as a quarterback", ExemptEntry(last.id))
    if removed := [entry for entry in team.entries if entry.removed]:
        yield Option("RESTORE", "Restore the last dropped figure", RestoreEntry(removed[-1].id))
    if team.waiting:
        yield Option("SKIP", "Skip this figure", SkipFigure(side))
    yield Option("ZERO", "Zero the scale", Chore.ZERO_SCALE)
