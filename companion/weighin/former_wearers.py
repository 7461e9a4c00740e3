"""Who wore a number until a roster was changed, so that his games stay his."""

from collections.abc import Sequence

from msgspec import Struct

from .roster import Figure

MOST_FORMER_WEARERS = 500  # of a team. Past that, only its games tell who wore what.

Wearers = tuple[tuple[str, str], ...]  # each a number and a name


class FormerWearers(Struct, frozen=True, array_like=True):
    until: int  # a stamp
    wearers: Wearers  # none for the time before the team's first names


def named_wearers(roster: Sequence[Figure]) -> Wearers:
    return tuple(("" if e.worn is None else str(e.worn), e.name) for e in roster if e.name)


def with_those_gone(
    known: tuple[FormerWearers, ...], old: Sequence[Figure], new: Sequence[Figure], stamp: int
) -> tuple[FormerWearers, ...]:
    """Namesakes are noted together, since only that tells them from one man renumbered."""
    before, staying = named_wearers(old), set(named_wearers(new))
    if staying and not (known or before):
        return (FormerWearers(stamp, ()),)
    names = {name for number, name in before if (number, name) not in staying}
    left = tuple((number, name) for number, name in before if name in names)
    has_room = len(left) + sum(len(each.wearers) for each in known) <= MOST_FORMER_WEARERS
    return (*known, FormerWearers(stamp, left)) if left and has_room else known
