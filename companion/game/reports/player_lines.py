"""Each player's line in a box score. Lines are stored, so a new field needs a default."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct, structs

from companion.base.sides import PerSide

from .glossary import GROUPS, Combines, Group

BEST_RATING_TERM = 2.375
_COMBINE: dict[Combines, Callable[[Iterable[int]], int]] = {Combines.SUM: sum, Combines.MAX: max}


class Passing(Struct, frozen=True):
    attempts: int = 0
    completions: int = 0
    yards: int = 0
    touchdowns: int = 0
    interceptions: int = 0
    sacks: int = 0
    rating: float | None = None  # None with no attempt


class Rushing(Struct, frozen=True):
    attempts: int = 0
    yards: int = 0
    touchdowns: int = 0
    longest: int = 0


class Receiving(Struct, frozen=True):
    receptions: int = 0
    yards: int = 0
    touchdowns: int = 0
    longest: int = 0


class Defense(Struct, frozen=True):
    tackles: int = 0
    sacks: int = 0
    interceptions: int = 0
    kicks_blocked: int = 0
    blocked_kick_touchdowns: int = 0


class Kicking(Struct, frozen=True):
    field_goals_made: int = 0
    field_goals_tried: int = 0
    extra_points_made: int = 0
    extra_points_tried: int = 0
    longest: int = 0
    lengths: tuple[int, ...] = ()  # of the field goals made, in their order


class Punting(Struct, frozen=True):
    punts: int = 0
    yards: int = 0
    longest: int = 0


class Fumbles(Struct, frozen=True):
    fumbles: int = 0
    lost: int = 0
    recovered: int = 0  # of either side's
    touchdowns: int = 0  # on those


class Returns(Struct, frozen=True):
    returns: int = 0
    yards: int = 0
    touchdowns: int = 0
    longest: int = 0


class PlayerLine(Struct, frozen=True):
    number: str
    name: str = ""
    passing: Passing | None = None
    rushing: Rushing | None = None
    receiving: Receiving | None = None
    defense: Defense | None = None
    kicking: Kicking | None = None
    returns: Returns | None = None  # of kicks and punts together
    punting: Punting | None = None
    kick_returns: Returns | None = None
    punt_returns: Returns | None = None
    interception_returns: Returns | None = None
    fumbles: Fumbles | None = None
    assumed: tuple[str, ...] = ()  # the groups whose yards rest on an assumed spot


class PlayerLines(PerSide[list[PlayerLine]], frozen=True):
    pass


def summed(lines: Iterable[PlayerLine]) -> list[PlayerLine]:
    """One line for each number, in their order."""
    by_number: dict[str, list[PlayerLine]] = {}
    for line in lines:
        by_number.setdefault(line.number, []).append(line)
    return [combined(by_number[n]) for n in sorted(by_number, key=lambda n: (int(n), n))]


def combined(lines: Sequence[PlayerLine]) -> PlayerLine:
    """One player's lines as one, under the last number and name that he had."""
    groups = {
        group.name: _combined_group(group, parts)
        for group in GROUPS
        if (parts := [part for line in lines if (part := getattr(line, group.name))])
    }
    assumed = {name for line in lines for name in line.assumed}
    return PlayerLine(
        lines[-1].number,
        next((line.name for line in reversed(lines) if line.name), ""),
        assumed=tuple(name for name in groups if name in assumed),
        **groups,
    )


def passer_rating(passing: Passing) -> float | None:
    """Professional football's, from 0 to 158.3."""
    if not (attempts := passing.attempts):
        return None
    terms = (
        (passing.completions / attempts - 0.3) * 5,
        (passing.yards / attempts - 3) / 4,
        passing.touchdowns / attempts * 20,
        BEST_RATING_TERM - passing.interceptions / attempts * 25,
    )
    rating = sum(min(max(term, 0), BEST_RATING_TERM) for term in terms) / 6 * 100
    return round(rating + 1e-9, 1)  # a half goes up: 56.25 is published as 56.3


def _combined_group(group: Group, parts: Sequence[Any]) -> Any:
    counts = {
        each.name: _COMBINE[each.combines](getattr(part, each.name) for part in parts)
        for each in group.statistics
        if each.combines is not Combines.DERIVED
    }
    whole = type(parts[0])(**counts)
    if isinstance(whole, Passing):
        return structs.replace(whole, rating=passer_rating(whole))
    if isinstance(whole, Kicking):
        return structs.replace(whole, lengths=tuple(n for part in parts for n in part.lengths))
    return whole
