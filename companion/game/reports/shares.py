"""What one play adds to the line of each player who is named in it."""

from collections.abc import Iterable, Iterator
from typing import Any

from companion.base.sides import Side
from companion.game.football import crediting, fumbles
from companion.game.football.yardage import Length, Yardage, yardage_in
from companion.game.model.commands import Play
from companion.game.model.events import Ending, PlayEnded
from companion.game.model.players import PlayKind, Role, Rosters, player_name
from companion.game.model.state import Step

from .player_lines import (
    Defense,
    Fumbles,
    Kicking,
    Passing,
    PlayerLine,
    PlayerLines,
    Punting,
    Receiving,
    Returns,
    Rushing,
    summed,
)

_NO_LENGTH = Length(0)
# A field of PlayerLine, what it gains, and whether that rests on an assumed spot.
_Share = tuple[str, Any, bool]


def player_lines(steps: Iterable[Step], rosters: Rosters) -> PlayerLines:
    lines = PlayerLines([], [])
    for step in steps:
        if (ended := step.event(PlayEnded)) and (named := crediting.credited(ended)):
            lengths = yardage_in(step.before, ended)
            for role, number in named.items():
                side = crediting.side_of(ended, role)
                name = player_name(rosters[side], number)
                lines[side].extend(
                    PlayerLine(str(number), name, assumed=(group,) * is_assumed, **{group: share})
                    for group, share, is_assumed in _shares(ended, role, lengths)
                )
    return PlayerLines(*(summed(lines[side]) for side in Side))


def _shares(ended: PlayEnded, role: Role, lengths: Yardage) -> Iterator[_Share]:  # noqa: C901 (a flat table)
    yards, is_assumed = lengths.gain or lengths.run_back or _NO_LENGTH
    is_a_touchdown = ended.ending is Ending.TOUCHDOWN
    kept_it = ended.holder is fumbles.carrying_side(ended) and not fumbles.is_won_back(ended)
    scored = int(is_a_touchdown and kept_it and not fumbles.ended_the_carry(ended))
    carry = (1, yards, scored, yards)
    match role:
        case Role.PASSER if ended.sacked:
            yield "passing", Passing(sacks=1), False
        case Role.PASSER if ended.intercepted:
            yield "passing", Passing(1, interceptions=1), False
        case Role.PASSER:
            yield "passing", Passing(1, int(ended.kind is PlayKind.PASS), yards, scored), is_assumed
        case Role.RUNNER:
            yield "rushing", Rushing(*carry), is_assumed
        case Role.RECEIVER:
            yield "receiving", Receiving(*carry), is_assumed
        case Role.TACKLER:
            yield "defense", Defense(tackles=1, sacks=int(ended.sacked)), False
        case Role.BLOCKER:
            yield "defense", Defense(kicks_blocked=1), False
        case Role.INTERCEPTOR:
            yield "defense", Defense(interceptions=1), False
            yield "interception_returns", Returns(*carry), is_assumed
        case Role.RETURNER:
            group = "punt_returns" if ended.play is Play.PUNT else "kick_returns"
            yield from ((each, Returns(*carry), is_assumed) for each in ("returns", group))
        case Role.KICKER:
            yield from _kickers_share(ended, lengths.kick or _NO_LENGTH)
        case Role.FUMBLER:
            yield "fumbles", Fumbles(fumbles=1, lost=int(fumbles.is_lost(ended))), False
        case Role.RECOVERER if ended.blocked and is_a_touchdown:
            yield "defense", Defense(blocked_kick_touchdowns=1), False
        case Role.RECOVERER if fumbles.has_fumble(ended):
            ran_it_in = is_a_touchdown and ended.holder is fumbles.recovering_side(ended)
            yield "fumbles", Fumbles(recovered=1, touchdowns=int(ran_it_in and not scored)), False


def _kickers_share(ended: PlayEnded, kick: Length) -> Iterator[_Share]:
    made = int(ended.ending is Ending.GOOD)
    if ended.play is Play.FIELD_GOAL:
        lengths = (kick.yards,) if made and kick.yards else ()
        yield "kicking", Kicking(made, 1, longest=made * kick.yards, lengths=lengths), False
    elif ended.play is Play.EXTRA_POINT:
        yield "kicking", Kicking(extra_points_made=made, extra_points_tried=1), False
    elif ended.play is Play.PUNT and not ended.blocked:
        yield "punting", Punting(1, kick.yards, kick.yards), kick.is_assumed
