"""What a referee can tell the weigh-in station.

An `entry` is an entry's id. A `figure` is a place on the roster, from 0.
"""

from typing import Annotated

from msgspec import Meta

from companion.base.commands import Command
from companion.base.numbers import SentNumber
from companion.base.sides import Side

from .roster import MAX_FIGURES, Figure
from .weight_limit import LIGHTEST_GRAMS, parse_grams

_Id = Annotated[int, Meta(ge=1, le=2**31)]
_Place = Annotated[int, Meta(ge=0, lt=MAX_FIGURES)]


class ForATeam(Command, frozen=True, kw_only=True):
    """It names a `side` of the game on the table, or any `team`."""

    side: Side | None = None
    team: str | None = None

    def __post_init__(self) -> None:
        if (self.side is None) == (self.team is None):
            raise ValueError("give either a 'side' or a 'team'")


class StartWeighIn(ForATeam, frozen=True, tag="weigh_in"):
    pass


class EndWeighIn(Command, frozen=True, tag="end_weigh_in"):
    pass


class Reweigh(Command, frozen=True, tag="reweigh"):
    """The next weight is this entry's. Starts weighing its side."""

    entry: _Id


class CallFigure(ForATeam, frozen=True, tag="call_figure"):
    """The next weight is this figure's. Starts weighing its side."""

    figure: _Place


class SkipFigure(ForATeam, frozen=True, tag="skip_figure"):
    """Leaves a figure out until it is called; by default the one whose turn it is."""

    figure: _Place | None = None


class TypeWeight(ForATeam, frozen=True, tag="type_weight"):
    """A weight for `entry`, or a new entry with `number`, or else the figure whose turn it is."""

    grams: str | float  # as it was typed: "2.9", "2,9" or "2.9 g"
    number: SentNumber | None = None
    entry: _Id | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if (grams := parse_grams(str(self.grams))) < LIGHTEST_GRAMS:
            raise ValueError(
                f"{grams:f} g is too light for a figure, which weighs at least {LIGHTEST_GRAMS} g"
            )
        if self.number is not None and self.entry is not None:
            raise ValueError("give either a number or an entry, not both")


class ClearByWord(ForATeam, frozen=True, tag="clear_by_word"):
    """The referee has checked every figure on a scale with no port. False takes his word back."""

    cleared: bool = True


class NumberEntry(Command, frozen=True, tag="number_entry"):
    entry: _Id
    number: SentNumber | None


class ExemptEntry(Command, frozen=True, tag="exempt_entry"):
    entry: _Id
    exempt: bool = True


class RemoveEntry(Command, frozen=True, tag="remove_entry"):
    entry: _Id


class RestoreEntry(Command, frozen=True, tag="restore_entry"):
    """If it may have been weighed anew since, the referee must say that it is another figure."""

    entry: _Id
    another_figure: bool = False


class DropReading(Command, frozen=True, tag="drop_reading"):
    """Takes back the latest weight of the side that is being weighed."""


class LoadRoster(ForATeam, frozen=True, tag="load_roster"):
    figures: Annotated[tuple[Figure, ...], Meta(min_length=1, max_length=MAX_FIGURES)]


class ClearRoster(ForATeam, frozen=True, tag="clear_roster"):
    pass


class RestoreRoster(ForATeam, frozen=True, tag="restore_roster"):
    """Brings back the roster that was last removed or replaced."""


class Challenge(Command, frozen=True, tag="challenge"):
    """The next weight is this figure's, and goes on the game's record. No other is taken."""

    side: Side
    number: SentNumber | None = None
    entry: _Id | None = None
    figure: _Place | None = None

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.number, self.entry, self.figure)) > 1:
            raise ValueError("give only one of 'number', 'entry' and 'figure'")


WeighInCommand = (
    StartWeighIn
    | EndWeighIn
    | Reweigh
    | CallFigure
    | SkipFigure
    | TypeWeight
    | ClearByWord
    | NumberEntry
    | ExemptEntry
    | RemoveEntry
    | RestoreEntry
    | DropReading
    | LoadRoster
    | ClearRoster
    | RestoreRoster
    | Challenge
)
RosterEdit = LoadRoster | ClearRoster | RestoreRoster
