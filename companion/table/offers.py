"""The rules' offers, with the table's own among them."""

from collections.abc import Callable

from msgspec.structs import replace

from companion.base.commands import Command
from companion.game.catalog import CalledPlay
from companion.game.football import game_clock
from companion.game.football.engine import LegalOffers
from companion.game.model.commands import KICKS, KICKS_AT_GOAL, Snap, StartClocks
from companion.game.model.rulebook import Offer, OfferGroup, Rulebook
from companion.game.model.state import Phase, State
from companion.game.tabletop.commands import Coins, Flip, RunPlay

from .no_box import is_too_late, needs_no_set_up

Flipper = Callable[[], Coins]


class TableOffers:
    def __init__(self, rulebook: Rulebook, state: State, *, has_box: bool) -> None:
        self._legal = LegalOffers(rulebook, state)
        self._rulebook, self._state, self._has_box = rulebook, state, has_box
        self._snap = [] if has_box else _snap_by_hand(rulebook, state)
        self.answers = _with_box_flip(self._legal.answers())

    def where(self, wanted: Callable[[Offer], object]) -> list[Offer]:
        offers = (*_with_box_flip(self._legal.where(wanted)), *self._snap)
        return [each for each in offers if wanted(each) and not self._is_left_out(each.command)]

    def accepts(self, command: Command) -> bool:
        return self._legal.accepts(command) and not self._is_left_out(command)

    def _is_left_out(self, command: Command) -> bool:
        if self._has_box:
            return False
        if command == StartClocks():
            return needs_no_set_up(self._rulebook, self._state)
        return is_too_late(command, self._state)


def _with_box_flip(offers: list[Offer]) -> list[Offer]:
    flips = [offer.command for offer in offers if isinstance(offer.command, Flip)]
    if not flips:
        return offers
    request = Flip("box", "box" if flips[0].against else None)
    by_the_box = Offer(OfferGroup.RESULT, request, "Let the box flip")
    return [*offers[: len(flips)], by_the_box, *offers[len(flips) :]]


def _snap_by_hand(rulebook: Rulebook, state: State) -> list[Offer]:
    """Only a person can say that the board has run. On a kick, he starts the coverage timer."""
    if state.phase is Phase.SET and rulebook.switch(state) and not rulebook.coverage_owed(state):
        return [Offer(OfferGroup.EVENT, Snap(), "Snap")]
    is_due = state.phase is Phase.BETWEEN and not (state.paused or state.in_timeout)
    if is_due and game_clock.starts_at_snap(state) and needs_no_set_up(rulebook, state):
        label = f"{'Kick' if state.next in KICKS else 'Snap'}, and start the clock"
        return [] if state.next in KICKS_AT_GOAL else [Offer(OfferGroup.STEP, Snap(), label)]
    return []


def flipped(command: Command, flip: Flipper) -> Command:
    """`command` as it goes into the log, with real coins for those left to the box."""
    if isinstance(command, CalledPlay):
        return replace(command, play=flipped(command.play, flip))
    if isinstance(command, Flip | RunPlay) and command.coins == "box":
        command = replace(command, coins=flip())
    if isinstance(command, Flip) and command.against == "box":
        command = replace(command, against=flip())
    return command
