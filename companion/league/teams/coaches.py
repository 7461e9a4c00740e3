"""Who coached a team in each of its games."""

from msgspec import Struct

from .identity import is_respelling


class FormerCoach(Struct, frozen=True, array_like=True):
    name: str
    until: tuple[str, int]  # the day on which he left, and the id of the box's latest game then


def former_coaches_after(
    former: tuple[FormerCoach, ...], old: str, new: str, now: tuple[str, int]
) -> tuple[FormerCoach, ...]:
    """A team's first coach has its earlier games too, and so has one whose name is respelt."""
    if not old or is_respelling(old, new) or (former and former[-1].until[1] == now[1]):
        return former
    return (*former, FormerCoach(old, now))
