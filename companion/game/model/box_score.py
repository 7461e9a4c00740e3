"""The players' lines of a game that was not played here, as somebody has typed them."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from companion.base.commands import Command
from companion.base.numbers import SentNumber, as_number
from companion.base.text import has_controls

LONGEST_PLAYER_NAME = 80
MOST_TYPED_LINES = 100  # of a side
LARGEST_COUNT = 9999

TypedCount = Annotated[int, Meta(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]


class TypedLine(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    counts: dict[str, TypedCount]  # by group and statistic, as "rushing_yards"
    number: SentNumber | None = None
    name: Annotated[str, Meta(max_length=LONGEST_PLAYER_NAME)] = ""

    def __post_init__(self) -> None:
        if has_controls(self.name):
            raise ValueError("the name holds a character that cannot be shown")
        force_setattr(self, "name", " ".join(self.name.split()))
        if self.number is not None:
            force_setattr(self, "number", str(as_number(self.number)))
        elif not self.name:
            raise ValueError("give the player's number or his name")


TypedLines = Annotated[tuple[TypedLine, ...], Meta(max_length=MOST_TYPED_LINES)]


class BoxScore(Command, tag="box_score", frozen=True):
    """Each side's lines take the place of those that it had. A side that is left out keeps its."""

    home: TypedLines | None = None
    away: TypedLines | None = None
