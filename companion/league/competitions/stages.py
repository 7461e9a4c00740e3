"""What a stage's format must say: who meets in a table, or what a bracket looks like.

Each format is a subclass in `formats/`. Its fields are the options that an organizer may choose.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from companion.game.model.commands import check_name

from .bracket import Bracket, BracketLine

MOST_ENTRANTS = 256

# Inside a competition, a team is its place in the list of entrants.
Pair = tuple[int, int]  # home, away
Groups = Sequence[Sequence[int]]
Grouping = Literal["all", "conference", "division"]
GROUP_WORDS = {"all": "group", "conference": "conference", "division": "pool or division"}
_Points = Annotated[float, Meta(ge=-100, le=100)]


class TieBreaker(StrEnum):
    HEAD_TO_HEAD = "head_to_head"
    POINT_DIFFERENCE = "point_difference"
    POINTS_SCORED = "points_scored"
    TOTAL_YARDS = "total_yards"
    DIVISION_RECORD = "division_record"
    CONFERENCE_RECORD = "conference_record"
    COMMON_GAMES = "common_games"
    STRENGTH_OF_VICTORY = "strength_of_victory"
    STRENGTH_OF_SCHEDULE = "strength_of_schedule"
    SEEDING = "seeding"


USUAL_TIE_BREAKERS = (
    TieBreaker.HEAD_TO_HEAD,
    TieBreaker.POINT_DIFFERENCE,
    TieBreaker.POINTS_SCORED,
)


class TablePoints(Struct, frozen=True, forbid_unknown_fields=True):
    win: _Points
    tie: _Points = 0
    loss: _Points = 0


class Pairing(Struct, frozen=True, array_like=True, gc=False):
    """A matchup of a stage that has a table."""

    number: int  # never used again in its stage
    round: int
    teams: Pair
    round_name: str = ""


class Stage(Struct, frozen=True, tag_field="format", forbid_unknown_fields=True):
    name: str | None = None
    rules: str | None = None  # by default the competition's

    def __post_init__(self) -> None:
        check_name("name", self.name)
        check_name("rules", self.rules)

    @property
    def format(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def grouping(self) -> Grouping:
        """Its teams meet only within these groups, or in a bracket do so at first."""
        return "all"

    @property
    def groupings_needed(self) -> list[Grouping]:
        """Every team must be in a group of each kind. `complaint` is asked about the last."""
        return [self.grouping]

    def complaint(self, groups: Groups) -> str | None:
        """Why it cannot be played, if so."""
        return None

    def usual_name(self, number: int) -> str:
        """`number` is its place among the stages, from 0."""
        raise NotImplementedError

    def summary(self) -> str:
        """Its format and every option that is chosen, as a sentence with no full stop."""
        raise NotImplementedError


class TableStage(Stage, frozen=True):
    """Its teams are ranked by their results."""

    points: TablePoints | tuple[_Points, _Points, _Points] | None = None
    tie_breakers: (
        Literal["nfl"] | Annotated[tuple[TieBreaker, ...], Meta(max_length=len(TieBreaker))]
    ) = USUAL_TIE_BREAKERS
    is_listed: ClassVar[bool] = False  # people give it its matchups
    takes_any_pairing: ClassVar[bool] = False  # a game between any two of its teams counts

    @property
    def table_points(self) -> TablePoints | None:
        return TablePoints(*self.points) if isinstance(self.points, tuple) else self.points

    def usual_name(self, number: int) -> str:
        if self.grouping == "division":
            return "Pools"
        return f"Stage {number + 1}" if number else "Season"

    def summary(self) -> str:
        parts = [self.schedule_words()]
        if points := self.table_points:
            parts.append(f"points: win {points.win:g}, tie {points.tie:g}, loss {points.loss:g}")
        if isinstance(self.tie_breakers, str):
            parts.append("ties broken by the professional ladder")
        elif self.tie_breakers != USUAL_TIE_BREAKERS:
            steps = ", ".join(self.tie_breakers or [TieBreaker.SEEDING])
            parts.append(f"ties broken by {steps.replace('_', ' ')}")
        return "; ".join(parts)

    def schedule_words(self) -> str:
        """Who meets whom. Two stages with the same words make the same matchups."""
        raise NotImplementedError

    def pairings(self, groups: Groups) -> Sequence[Pairing]:
        """Those that it makes by itself, by round."""
        return ()

    def count(self, groups: Groups) -> int:
        return len(self.pairings(groups))

    def still_to_play(
        self, groups: Groups, begun: Sequence[Pair], planned: Sequence[Pair]
    ) -> list[Pair]:
        """For a stage that takes this format in mid-course: as many of the `planned` games as it
        has a use for, and then any that it lacks."""
        return [*planned]

    def opponents_among(self, others: Sequence[int]) -> list[int]:
        """Of a team that joins their group late. Those most in need of a game are given first."""
        return []


class BracketStage(Stage, frozen=True):
    """Its losers go out, and it ends the competition."""

    teams: Annotated[int, Meta(ge=1, le=MOST_ENTRANTS)] | None = None  # that qualify
    per_division: bool = False

    @property
    def groupings_needed(self) -> list[Grouping]:
        return [self.grouping, "division"] if self.per_division else [self.grouping]

    def complaint(self, groups: Groups) -> str | None:
        largest, grouping = max(map(len, groups)), self.groupings_needed[-1]
        if self.teams and self.teams > largest:
            where = "there are" if grouping == "all" else f"the largest {GROUP_WORDS[grouping]} has"
            return f"{self.teams} teams cannot qualify, since {where} only {largest}"
        return "a bracket needs at least 2 teams" if self.teams == 1 == len(groups) else None

    def field_words(self) -> str:
        """Who is in it."""
        grouping = self.groupings_needed[-1]
        where = "" if grouping == "all" else f" of each {GROUP_WORDS[grouping]}"
        return f"the best {self.teams}{where}" if self.teams else f"every team{where}"

    def build(self, bracket: Bracket, groups: Mapping[str, Sequence[BracketLine]]) -> BracketLine:
        """Adds its rounds, from each group's seeds down the page. Returns the champion's line."""
        raise NotImplementedError
