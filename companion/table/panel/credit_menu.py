"""Crediting the last play by knob: what it was, and who made it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from companion.base.numbers import Number
from companion.game.football import crediting
from companion.game.football.candidates import Candidates, candidates
from companion.game.model.commands import Credit
from companion.game.model.events import PlayEnded
from companion.game.model.players import PlayKind, Role, RosterPlayer, player_label

from .annunciator import Notice
from .context import PanelContext
from .dial import Option, Submenu

_KINDS = {
    PlayKind.RUN: ("WAS RUN", "The last play was a run"),
    PlayKind.PASS: ("WAS PASS", "The last play was a pass"),
    PlayKind.INCOMPLETE: ("WAS INC", "The last play was an incomplete pass"),
    PlayKind.INTERCEPTION: ("WAS INT", "The last play was an interception"),
}
_ROLE_WORDS = {Role.INTERCEPTOR: "INT BY", Role.RECOVERER: "RECOV BY"}
_EVERY_NUMBER: tuple[Number, ...] = (*range(1, 100), 0, "00")
_WHICH_PART = Notice("WHAT?", "Turn the knob to what the play was, or to a player's part in it.")
_WHO = Notice("WHO?", "Turn the knob to the player's number.")


def options(context: PanelContext) -> Iterator[Option]:
    """What the play was comes first, if the buttons could not tell."""
    if (play := crediting.find_play(context.steps)) is None:
        return
    number, ended = play.after.plays_ended, crediting.ended_in(play)
    is_unknown = ended.kind is None and not ended.sacked
    if is_unknown:
        yield from _kinds(number, ended)
    if crediting.roles_to_offer(ended):
        parts = partial(_parts, context, number, ended)
        yield Option("CREDIT", "Credit the last play", Submenu(_WHICH_PART, parts))


def _parts(context: PanelContext, number: int, ended: PlayEnded) -> Iterator[Option]:
    counting = crediting.roles_that_count(ended)
    for each in candidates(context.steps, context.rosters, ended):
        if each.role in crediting.ON_A_FUMBLE and each.role not in counting:
            continue  # or every play would have two more turns of the knob
        players = Submenu(_WHO, partial(_players, number, ended, each))
        yield Option(_ROLE_WORDS.get(each.role, each.role.upper()), f"The {each.role}", players)
    yield from _kinds(number, ended)


def _kinds(number: int, ended: PlayEnded) -> Iterator[Option]:
    for kind in crediting.kinds_that_fit(ended):
        if kind is not ended.kind:
            yield Option(*_KINDS[kind], Credit(play=number, kind=kind))


def _players(number: int, ended: PlayEnded, likely: Candidates) -> Iterator[Option]:
    def naming(player: Number | None) -> Credit:
        field: dict[str, Any] = {likely.role: player}
        return Credit(play=number, **field)

    known = {player.number for player in likely.players}
    others = (RosterPlayer(each) for each in _EVERY_NUMBER if each not in known)
    for player in (*likely.players, *others):
        label = player_label(player.number, player.name)
        yield Option(f"NO {player.number}", label, naming(player.number))
    if ended.players[likely.role] is not None:
        yield Option("NOBODY", f"No {likely.role}", naming(None))
