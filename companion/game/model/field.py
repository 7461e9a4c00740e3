"""The geometry of the field.

A spot is whole yards from the home goal line. 0 and 100 stand for the end zones.
"""

from companion.base.sides import Side

LENGTH = 100
MIDFIELD = LENGTH // 2
END_ZONE_YARDS = 10


def own(side: Side, yard_line: int) -> int:
    """The spot that is `yard_line` yards from the goal that `side` defends."""
    return yard_line if side is Side.HOME else LENGTH - yard_line


def yards_from_own_goal(side: Side, spot: int) -> int:
    return own(side, spot)


def yards_to_goal(side: Side, spot: int) -> int:
    return own(side.other, spot)


def yards_to_posts(side: Side, spot: int, kicker_yards_back: int) -> int:
    """A field goal's length. The posts stand at the back of the end zone."""
    return yards_to_goal(side, spot) + kicker_yards_back + END_ZONE_YARDS


def forward(side: Side, spot: int, yards: int) -> int:
    """Where a gain, or a negative one, takes the ball: at most into an end zone."""
    return min(max(spot + side.direction * yards, 0), LENGTH)


def short_of_end_zones(spot: int) -> int:
    return min(max(spot, 1), LENGTH - 1)


def yard_line(spot: int) -> tuple[Side | None, int]:
    """A spot as people say it: whose half it is in, and the number on the field."""
    if spot == MIDFIELD:
        return None, MIDFIELD
    half = Side.HOME if spot < MIDFIELD else Side.AWAY
    return half, yards_from_own_goal(half, spot)
