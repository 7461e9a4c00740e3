"""The lengths in a play: its gain, its kick and its return.

Where nobody has given a spot, the likeliest one is assumed, and the length says so.
"""

from typing import NamedTuple

from companion.game.model import old_rules
from companion.game.model.commands import KICKS, Play
from companion.game.model.events import Ending, PlayEnded
from companion.game.model.field import own
from companion.game.model.players import SpotName
from companion.game.model.state import State

from . import fumbles


class Length(NamedTuple):
    yards: int
    is_assumed: bool = False


class Yardage(NamedTuple):
    """A length is None if the play has none, or the game does not track the ball."""

    gain: Length | None  # of a scrimmage down
    kick: Length | None  # of a punt or a field goal
    run_back: Length | None  # of a kick or an interception
    assumed: dict[SpotName, int]


def yardage_in(before: State, ended: PlayEnded) -> Yardage:
    """`before` is the state that the play ended in."""
    line, version = before.spot, before.format
    assumed: dict[SpotName, int] = {}
    gain = kick = run_back = None
    if ended.ending is Ending.PENALTY or ended.blocked:
        pass
    elif ended.play is Play.FIELD_GOAL:
        kick = Length(ended.kick_yards) if ended.kick_yards else None
    elif line is None:
        pass
    elif ended.play in KICKS or ended.intercepted:
        caught = _caught_at(ended, line, assumed)
        if ended.play is Play.PUNT:
            kick = Length(ended.offense.direction * (caught - line), bool(assumed))
        if has_return(ended):
            run_back = _carry(ended, caught, version, assumed)
    elif ended.play is Play.SCRIMMAGE and (ended.yards is not None or fumbles.has_fumble(ended)):
        gain = _carry(ended, line, version, assumed)
    return Yardage(gain, kick, run_back, assumed)


def could_be_returned(kick: PlayEnded) -> bool:
    """Whether to ask for its returner. Without ball tracking, a result cannot say."""
    if kick.blocked or fumbles.is_recovered_onside_kick(kick):
        return False
    if fumbles.has_fumble(kick):
        return True
    has_moved = kick.caught_at not in (None, kick.spot)
    return kick.ending is not Ending.TOUCHBACK and (kick.returned or has_moved or kick.spot is None)


def has_return(ended: PlayEnded) -> bool:
    """Every interception has one. A kick that is left where it came down has none."""
    if ended.play not in KICKS:
        return ended.intercepted
    if ended.ending is Ending.PENALTY or not could_be_returned(ended):
        return False
    is_named = ended.players.returner is not None
    if is_named or ended.ending is Ending.TOUCHDOWN or fumbles.has_fumble(ended):
        return True
    if ended.spot is None or ended.caught_at is not None:
        return ended.caught_at != ended.spot
    if ended.landed_at is None:
        return False
    return bool(ended.remarks) or ended.holder.direction * (ended.spot - ended.landed_at) > 0


def _caught_at(ended: PlayEnded, line: int, assumed: dict[SpotName, int]) -> int:
    if ended.caught_at is not None:
        return ended.caught_at
    if ended.ending is Ending.TOUCHBACK and ended.lost_ball:
        return own(ended.holder, 0)
    dead_at = line if ended.spot is None else ended.spot
    if ended.intercepted:
        spot = dead_at if ended.ending is Ending.DOWN else line
    elif ended.landed_at is None or not has_return(ended):
        return dead_at
    elif ended.remarks:  # Table Top's slide gave the spot
        return ended.landed_at
    else:
        spot = _deepest_spot_of_returner(ended, ended.landed_at)
    return assumed.setdefault(SpotName.CAUGHT_AT, spot)


def _deepest_spot_of_returner(kick: PlayEnded, landed_at: int) -> int:
    """If he never got back to where the rules bring the kick down, it probably went further."""
    got_to = kick.lost_at
    if got_to is None and not fumbles.is_lost(kick):
        got_to = kick.spot
    if got_to is not None and kick.offense.direction * (got_to - landed_at) > 0:
        return got_to
    return landed_at


def _carry(ended: PlayEnded, start: int, version: int, assumed: dict[SpotName, int]) -> Length:
    direction = fumbles.carrying_side(ended).direction
    is_placed = ended.spot is not None and ended.ending is not Ending.TOUCHBACK
    yards = direction * ((ended.spot or 0) - start) if is_placed else 0
    if not fumbles.ended_the_carry(ended):
        return Length(yards, bool(assumed))
    is_lost = fumbles.is_lost(ended)
    if ended.lost_at is not None:
        to_fumble = direction * (ended.lost_at - start)
        # A team-mate who recovers it further back costs the carrier those yards.
        return Length(to_fumble if is_lost else min(to_fumble, yards), bool(assumed))
    if is_lost:
        # The other side may have run it back, so the carrier got at least to where it was dead.
        is_a_guide = ended.ending is Ending.DOWN and not fumbles.is_won_back(ended)
        if not is_a_guide or old_rules.ONLY_A_PLAYS_END_COUNTS.holds_in(version):
            yards = 0
        yards = min(yards, 0) if ended.sacked else max(yards, 0)
    assumed[SpotName.LOST_AT] = start + direction * yards
    return Length(yards, True)
