"""The leaders of the game on the table, and the choices for crediting a play."""

from collections.abc import Sequence

from msgspec import Struct

from companion.base.sides import PerSide, Side, per_side
from companion.game.football import crediting, scores
from companion.game.football.candidates import candidates
from companion.game.football.fumbles import has_fumble
from companion.game.football.spots import spots_that_fit
from companion.game.football.yardage import yardage_in
from companion.game.history.sequence import GameRecord
from companion.game.model.commands import CreditFields
from companion.game.model.players import PlayKind, Role, RosterPlayer, SpotName

from .leaders import Leader, leaders
from .narration import narrate
from .shares import player_lines


class Candidate(Struct, frozen=True):
    number: str
    name: str


class RoleChoice(Struct, frozen=True):
    role: Role
    side: Side
    counts: bool  # if not, naming a player for it changes what the play was
    named: str | None
    candidates: list[Candidate]  # likeliest first


class SpotChoice(Struct, frozen=True):
    name: SpotName
    given: int | None
    assumed: int | None  # what its yards are counted from or to, while it is missing


class PlayCredit(Struct, frozen=True):
    number: int
    words: str
    kind: PlayKind | None
    kinds: list[PlayKind]  # what it could have been
    roles: list[RoleChoice]
    spots: list[SpotChoice]  # those that it could have
    has_fumble: bool


class PlayChanges(CreditFields, frozen=True, tag=False, tag_field=None):
    pass


class LiveStatistics(Struct, frozen=True):
    game_id: int
    leaders: PerSide[list[Leader]]
    last_play: PlayCredit | None


def live_statistics(game: GameRecord) -> LiveStatistics:
    steps = scores.as_counted(crediting.as_credited(game.history.steps))
    lines = player_lines(steps, game.rosters)
    return LiveStatistics(game.id, per_side(lambda side: leaders(lines[side])), play_credit(game))


def play_credit(game: GameRecord, number: int | None = None) -> PlayCredit | None:
    """By default of the last play that was no penalty."""
    steps = game.history.steps
    if (play := crediting.find_play(steps, number)) is None:
        return None
    ended = crediting.ended_in(play)
    counting, named = crediting.roles_that_count(ended), ended.players
    roles = [
        RoleChoice(
            role,
            side,
            role in counting,
            str(named[role]) if role in counting and named[role] is not None else None,
            _listed(players),
        )
        for role, side, players in candidates(steps, game.rosters, ended)
    ]
    words, kinds = narrate(play, game.rosters), crediting.kinds_that_fit(ended)
    assumed = yardage_in(play.before, ended).assumed
    spots = [
        SpotChoice(name, getattr(ended, name), assumed.get(name))
        for name in spots_that_fit(play.before, ended)
    ]
    number = play.after.plays_ended
    return PlayCredit(number, words, ended.kind, kinds, roles, spots, has_fumble(ended))


def _listed(players: Sequence[RosterPlayer]) -> list[Candidate]:
    return [Candidate(str(player.number), player.name) for player in players]
