"""The box flips the coins when it is asked to."""

from collections.abc import Callable

from msgspec.structs import replace

from companion.base.commands import Command
from companion.game.model.rulebook import Offer, OfferGroup
from companion.game.tabletop.commands import Coins, Flip, RunPlay

Flipper = Callable[[], Coins]


def with_box_flip(offers: list[Offer]) -> list[Offer]:
    flips = [offer.command for offer in offers if isinstance(offer.command, Flip)]
    if not flips:
        return offers
    request = Flip("box", "box" if flips[0].against else None)
    by_the_box = Offer(OfferGroup.RESULT, request, "Let the box flip")
    return [*offers[: len(flips)], by_the_box, *offers[len(flips) :]]


def flipped(command: Command, flip: Flipper) -> Command:
    """`command` as it goes into the log, with real coins for those left to the box."""
    if isinstance(command, Flip | RunPlay) and command.coins == "box":
        command = replace(command, coins=flip())
    if isinstance(command, Flip) and command.against == "box":
        command = replace(command, against=flip())
    return command
