"""The spots inside a play: where a kick or an interception was caught, and a ball fumbled."""

from msgspec import UNSET, structs

from companion.base.copying import replace
from companion.base.errors import Refusal
from companion.game.model import old_rules
from companion.game.model.commands import KICKOFFS, KICKS, CreditFields, Play
from companion.game.model.events import Ending, PlayEnded
from companion.game.model.field import own
from companion.game.model.players import PlayKind, SpotName
from companion.game.model.state import State

from . import fumbles
from .words import PLAY_NAMES, the_spot

LONGEST_ONSIDE_KICK_YARDS = 20


def spots_said(said: CreditFields) -> dict[SpotName, int]:
    sent = ((name, getattr(said, name)) for name in SpotName)
    return {name: spot for name, spot in sent if isinstance(spot, int)}


def spots_that_fit(before: State, ended: PlayEnded) -> list[SpotName]:
    return [name for name in SpotName if not _why_not_at_all(before, ended, name)]


def with_spots(before: State, ended: PlayEnded, said: CreditFields) -> PlayEnded:
    """`before` is the state that the play ended in. Raises Refusal."""
    sent = {name.value: spot for name in SpotName if (spot := getattr(said, name)) is not UNSET}
    ended = structs.replace(ended, **sent)
    for name, spot in spots_said(said).items():
        why_not_there = _why_not_caught if name is SpotName.CAUGHT_AT else _why_not_lost
        if why_not := _why_not_at_all(before, ended, name) or why_not_there(before, ended, spot):
            raise Refusal(why_not)
    return replace(ended, onside=_is_onside(before, ended))


def _why_not_at_all(before: State, ended: PlayEnded, name: SpotName) -> str | None:
    if before.spot is None:
        return "This game does not track the ball, so its plays have no spots."
    what = "fumble" if name is SpotName.LOST_AT else "catch"
    if ended.blocked:
        return f"A blocked kick has no {what} to count."
    if ended.ending is Ending.PENALTY or not (ended.play is Play.SCRIMMAGE or ended.play in KICKS):
        return f"The {PLAY_NAMES[ended.play]} has no {what} to count."
    if name is SpotName.LOST_AT:
        return "An incomplete pass has no fumble." if ended.kind is PlayKind.INCOMPLETE else None
    if ended.play is Play.SCRIMMAGE and not ended.intercepted:
        return "Only a kick or an interception has a spot where it was caught."
    return None


def _why_not_caught(before: State, ended: PlayEnded, spot: int) -> str | None:
    catchers, line = ended.offense.other, before.spot or 0
    if ended.play in KICKS and ended.offense.direction * (spot - line) <= 0:
        return (
            f"The {PLAY_NAMES[ended.play]} was from {the_spot(before, line)}, so it cannot have "
            f"been caught at {the_spot(before, spot)}: a kick goes forward."
        )
    has_scored = ended.ending is Ending.TOUCHDOWN and ended.lost_ball
    if spot == own(ended.offense, 0) and not has_scored:
        return f"A ball caught in {the_spot(before, spot)} would have been a touchdown."
    is_a_touchback = ended.ending is Ending.TOUCHBACK and not fumbles.has_fumble(ended)
    if is_a_touchback and spot != own(catchers, 0):
        return f"That was a touchback, so the ball was in {the_spot(before, own(catchers, 0))}."
    return None


def _why_not_lost(before: State, ended: PlayEnded, spot: int) -> str | None:
    side, line = fumbles.carrying_side(ended), before.spot or 0
    if spot == own(side.other, 0):
        return f"A ball carried into {the_spot(before, spot)} is a touchdown before any fumble."
    if ended.sacked and side.direction * (spot - line) > 0:
        return f"A sack is behind the line of scrimmage, which was {the_spot(before, line)}."
    return None


def _is_onside(before: State, kick: PlayEnded) -> bool:
    """A short kickoff. Table Top has none, since the receivers always get the puck."""
    if kick.play not in KICKOFFS or kick.remarks:
        return False
    came_down = kick.caught_at
    if came_down is None:
        is_inferred = not old_rules.ONLY_A_PLAYS_END_COUNTS.holds_in(before.format)
        if kick.lost_ball or fumbles.receivers_had_it(kick) or not is_inferred:
            return False
        came_down = kick.spot
    if came_down is None or before.spot is None:
        return kick.ending is Ending.DOWN
    return kick.offense.direction * (came_down - before.spot) <= LONGEST_ONSIDE_KICK_YARDS
