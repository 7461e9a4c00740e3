"""The copy of its weigh-in that a game keeps."""

from decimal import Decimal

import msgspec
from msgspec import Struct

from companion.base.sides import PerSide, per_side
from companion.game.history.log import Wait
from companion.game.history.sequence import GameRecord
from companion.game.model.old_rules import SHORT_ROSTER_CLEARS
from companion.game.model.players import RosterPlayer, Rosters
from companion.game.model.state import State
from companion.store.values import from_json

from .team_weigh_in import NO_WEIGH_INS, TeamWeighIn, WeighIn
from .weight_limit import Limit

_NO_TEAMS: PerSide[tuple[str, ...]] = PerSide((), ())


class GameWeighIn(Struct, frozen=True, omit_defaults=True):
    own: WeighIn = NO_WEIGH_INS
    competition_id: str | None = None  # if one weigh-in holds for all of its games
    # Under these ids the box has what was weighed for each side at another, such as a hub's desk.
    weighed_elsewhere: PerSide[tuple[str, ...]] = _NO_TEAMS
    keeps_weights: bool = False  # the game does not use its teams' weigh-in up


class WeighInRecord(Wait, tag="weigh_in_record", frozen=True):
    """In a log only: the game's weigh-in. It changes nothing in the game."""

    record: WeighIn


class _WeightSettings(Struct):
    weight_limit_grams: Decimal = Limit.grams
    round_weights: bool = False
    figures_per_side: int = Limit.figures


WEIGHT_SETTINGS = frozenset(_WeightSettings.__struct_fields__)


def weigh_in_of(game: GameRecord) -> GameWeighIn:
    return decode_weigh_in(game.weigh_in)


def decode_weigh_in(stored: bytes) -> GameWeighIn:
    """Raises Damaged."""
    return from_json(stored, GameWeighIn) if stored else GameWeighIn()


def set_weigh_in(game: GameRecord, weigh_in: GameWeighIn) -> None:
    game.weigh_in, game.rosters = msgspec.json.encode(weigh_in), _rosters(weigh_in.own)


def rosters_in(stored: bytes) -> Rosters:
    return _rosters(decode_weigh_in(stored).own)


def limit_of(state: State) -> Limit:
    weighing = state.terms.weigh_in
    if weighing is None:
        return Limit()
    under_old_rule = SHORT_ROSTER_CLEARS.holds_in(state.format) and not state.before_the_game
    return Limit(weighing.limit_grams, weighing.round_first, weighing.figures, under_old_rule)


def limit_in(settings: object) -> Limit:
    """Of a game or a rule set with these settings."""
    found = msgspec.convert(settings, _WeightSettings, from_attributes=True)
    return Limit(found.weight_limit_grams, found.round_weights, found.figures_per_side)


def _rosters(weigh_in: WeighIn) -> Rosters:
    return per_side(lambda side: _players(weigh_in[side]))


def _players(team: TeamWeighIn) -> tuple[RosterPlayer, ...]:
    """Those on the roster, and any others that were weighed under a number."""
    others = (team.figure_of(entry) for entry in team.counted if entry.figure is None)
    return tuple(
        RosterPlayer(figure.worn, figure.name, figure.position)
        for figure in (*team.roster, *others)
        if figure.worn is not None
    )
