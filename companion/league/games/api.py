"""The record of the games that have been played."""

from msgspec import UNSET, Struct, UnsetType

from companion.base.errors import errors_prefixed
from companion.base.sides import PerSide, Side
from companion.base.text import Remark
from companion.game.history.sequence import Revision
from companion.game.model.box_score import BoxScore, TypedLines
from companion.game.model.commands import Counts, Score, Uid, check_name
from companion.game.reports.report import GameReport, GameSummary
from companion.game.reports.typed_lines import check_lines
from companion.league.teams.standings import Standing
from companion.weighin.api import WeighInSheet


class ListedGame(GameSummary, frozen=True, kw_only=True):
    id: int
    uid: str
    played_on: str
    team_ids: PerSide[str | None]
    void: bool


class GameList(Struct, frozen=True):
    games: list[ListedGame]
    more: bool
    damaged: list[int]  # the ids of games that belong here, and cannot be read


class EarlierRevision(Revision, frozen=True, kw_only=True):
    revision: int
    replaced_on: str | None


class GameDetail(GameReport, frozen=True, kw_only=True):
    id: int
    uid: str
    played_on: str | None
    team_ids: PerSide[str | None]
    void: bool
    matchup: str | None  # the one that it counts for
    revision: int
    revisions: list[EarlierRevision]  # oldest first
    weigh_in: WeighInSheet | None
    damage: str | None  # in words, if a part of the record cannot be read
    dispute: str | None  # why it came as void, in words, until a person counts it


class Standings(Struct, frozen=True):
    standings: list[Standing]


class TypedBoxScore(Struct, frozen=True, forbid_unknown_fields=True):
    """A side that is left out keeps its lines."""

    home: TypedLines | None = None
    away: TypedLines | None = None

    def as_command(self) -> BoxScore:
        """Raises BadInput."""
        for side in Side:
            with errors_prefixed(side):
                check_lines(getattr(self, side) or ())
        return BoxScore(self.home, self.away)


class GameElsewhere(Struct, frozen=True, forbid_unknown_fields=True):
    home: str
    away: str
    score: Score | None = None  # a forfeit needs none
    played_on: str | None = None
    forfeit: Side | None = None  # the side that gave up
    uid: Uid | None = None  # it makes a retry count once
    box_score: TypedBoxScore | None = None

    def __post_init__(self) -> None:
        check_name("home", self.home)
        check_name("away", self.away)
        if self.score is None and self.forfeit is None:
            raise ValueError("give the 'score', or the side that gave a 'forfeit'")


class GameChanges(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    home: str | None = None
    away: str | None = None
    score: Counts | None = None
    forfeit: Side | UnsetType | None = UNSET
    void: bool | None = None
    played_on: str | None = None
    reason: Remark = ""

    def __post_init__(self) -> None:
        check_name("home", self.home)
        check_name("away", self.away)


class GameSaved(Struct, frozen=True):
    id: int
    changed: bool  # False if the box had that game already
    saved: bool
    dispute: str | None  # why it is kept as void, in words
