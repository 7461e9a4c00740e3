"""Whom a play could be credited to, likeliest first."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.base.numbers import Number
from companion.base.positions import Position, positions_in
from companion.base.sides import Side
from companion.game.model.events import PlayEnded
from companion.game.model.players import Role, RosterPlayer, Rosters
from companion.game.model.state import Step

from . import crediting

MOST_CANDIDATES = 101  # every number from 00 to 99

_USUAL_POSITIONS = {
    Role.PASSER: (Position.QUARTERBACK, Position.BACK),
    Role.RUNNER: (Position.BACK, Position.QUARTERBACK, Position.RECEIVER),
    Role.RECEIVER: (Position.RECEIVER, Position.BACK),
    Role.TACKLER: (Position.DEFENDER, Position.DEFENSIVE_BACK),
    Role.INTERCEPTOR: (Position.DEFENSIVE_BACK, Position.DEFENDER),
    Role.KICKER: (Position.KICKER, Position.QUARTERBACK),
    Role.RETURNER: (Position.RETURNER, Position.RECEIVER, Position.BACK),
    Role.FUMBLER: (Position.BACK, Position.QUARTERBACK, Position.RECEIVER),
    Role.RECOVERER: (),
    Role.BLOCKER: (Position.DEFENDER, Position.DEFENSIVE_BACK),
}
# For a roster that gives no positions.
_USUAL_NUMBERS = {
    Position.QUARTERBACK: range(1, 20),
    Position.BACK: range(20, 50),
    Position.DEFENDER: [*range(50, 60), *range(90, 100)],
    Position.RECEIVER: range(80, 90),
}


class Candidates(NamedTuple):
    role: Role
    side: Side
    players: list[RosterPlayer]


def candidates(steps: Sequence[Step], rosters: Rosters, play: PlayEnded) -> list[Candidates]:
    """For each role that the play could have, in the order in which to ask."""
    plays = [ended for step in crediting.as_credited(steps) if (ended := step.event(PlayEnded))]
    named = [
        (crediting.side_of(ended, role), role, number)
        for ended in plays
        for role, number in crediting.credited(ended).items()
    ]
    found = []
    for role in crediting.roles_to_offer(play):
        side = crediting.side_of(play, role)
        known = [RosterPlayer(number) for of, _, number in named if of is side]
        before = [number for of, had, number in named if (of, had) == (side, role)]
        found.append(Candidates(role, side, _ranked([*rosters[side], *known], role, before)))
    return found


def _ranked(known: list[RosterPlayer], role: Role, before: list[Number]) -> list[RosterPlayer]:
    """Those who have done it most in this game, and then those whose position it is."""
    players: dict[Number, RosterPlayer] = {}
    for player in known:
        players.setdefault(player.number, player)
    usual = _USUAL_POSITIONS[role]

    def rank(player: RosterPlayer) -> tuple[int, int, int]:
        by_number = [each for each, worn in _USUAL_NUMBERS.items() if int(player.number) in worn]
        plays_at = positions_in(player.position) or by_number
        fit = min((usual.index(each) for each in plays_at if each in usual), default=len(usual))
        return -before.count(player.number), fit, int(player.number)

    return sorted(players.values(), key=rank)[:MOST_CANDIDATES]
