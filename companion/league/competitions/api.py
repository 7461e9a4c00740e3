"""Seasons and tournaments. Teams appear by name."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from companion.base.sheet_changes import SheetChange
from companion.base.sides import PerSide, Side
from companion.base.text import Remark
from companion.game.model.commands import Score, check_name

from .bracket import BracketPart
from .dates import When, check_day
from .formats import AnyStage
from .matchups import MatchupStatus
from .model import BOTH_FORFEIT, LAST_ROUND, HoldCause, MatchupResult
from .plan import NamedEntrant, check_competition_name, check_stage_count
from .results import Settlement
from .stages import TieBreaker

Forfeit = Literal["home", "away", "both"]  # who gave up
_Round = Annotated[int, Meta(ge=0, le=LAST_ROUND)]


class BracketSlot(Struct, frozen=True):
    words: str  # where its team comes from, such as "Winner of game 3"
    seed: int | None  # of the team that is in it, from 1
    winner_of: str | None  # a matchup's id


class MatchupDetail(Struct, frozen=True):
    id: str
    stage: int
    round: int
    round_name: str
    group: str  # its pool, division or conference, if the stage goes by one
    when: str | None  # as 2026-03-14, or 2026-03-14T19:00, by the clock where it is played
    home: str | None
    away: str | None
    status: MatchupStatus
    score: Score | None
    forfeit: Forfeit | None
    winner: Side | None  # in a bracket, the side that goes on
    needs_winner: bool
    note: str | None  # what the score alone does not tell
    game_id: int | None
    typed: bool  # its result was typed or came in a sheet, and so its game has no plays
    overruled: bool  # its game on record ended otherwise
    version: str  # to send back with a result
    # In a bracket only.
    number: int | None
    part: BracketPart | None
    slots: PerSide[BracketSlot] | None


class StandingRow(Struct, frozen=True):
    team: str
    wins: int
    losses: int
    ties: int
    share: float  # of its games won, with a tie as half
    points: float | None  # if the stage ranks by them
    points_for: int
    points_against: int
    decided_by: TieBreaker | None  # None if its record alone placed it
    why: str | None  # it stands where it does, in words


class GroupStandings(Struct, frozen=True):
    name: str
    rows: list[StandingRow]


class StageDetail(Struct, frozen=True):
    name: str
    format: str
    rules: str
    closed: bool
    note: str | None  # why it does not follow from the stage before
    tables: list[GroupStandings]  # one for each division or conference; none for a bracket
    plan: AnyStage  # as it is set up
    summary: str  # the same in words


class EntrantDetail(Struct, frozen=True):
    name: str
    id: str
    color: str | None
    conference: str
    division: str
    withdrawn: bool
    replaced_by: str | None  # the stand-in that has its place


class Decision(Struct, frozen=True):
    """A change that waits for the organizer."""

    matchup: str
    cause: HoldCause
    words: str
    undoes: list[str]  # the matchups that `replay` would clear, in words
    settlements: list[Settlement]


class CompetitionDetail(Struct, frozen=True):
    id: str
    name: str
    rules: str
    weigh_once: bool
    put_away: bool
    stage: int
    finished: bool
    champion: str | None
    teams: list[EntrantDetail]
    stages: list[StageDetail]
    standings: list[StandingRow]  # of the latest stage with a table; else by progress
    matchups: list[MatchupDetail]
    decisions: list[Decision]
    appeals: dict[str, str]  # those that wait for a ruling, by the matchup's id
    saved: bool = True
    # Of a sheet that has just been imported, or a change of plan that has just been made.
    changes: tuple[SheetChange, ...] = ()
    warnings: tuple[str, ...] = ()


class ListedCompetition(Struct, frozen=True):
    id: str
    name: str
    teams: int
    stage_name: str
    played: int
    matchups: int
    champion: str | None
    put_away: bool


class CompetitionList(Struct, frozen=True):
    competitions: list[ListedCompetition]  # newest first


class NextMatchup(Struct, frozen=True):
    id: str
    competition: str
    round_name: str
    home: str
    away: str
    rules: str


class NextMatchups(Struct, frozen=True):
    matchups: list[NextMatchup]


class EntrantsRead(Struct, frozen=True):
    teams: list[NamedEntrant]
    changes: tuple[SheetChange, ...]
    warnings: tuple[str, ...]


class CompetitionChanges(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    name: str | UnsetType = UNSET
    rules: str | UnsetType = UNSET
    weigh_once: bool | UnsetType = UNSET
    put_away: bool | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.name is not UNSET:
            check_competition_name(self.name)


class EnteredResult(Struct, frozen=True, forbid_unknown_fields=True):
    matchup: str
    score: Score | None = None
    forfeit: Forfeit | None = None
    winner: Side | None = None  # of an elimination game that ended level
    cancel: bool = False
    clear: bool = False
    reason: Remark = ""  # for changing a result
    # The matchup as the sender saw it. The result is refused if that has changed.
    home: str | None = None
    away: str | None = None
    version: str | None = None

    def __post_init__(self) -> None:
        ways = (self.score or self.winner, self.forfeit, self.cancel, self.clear)
        if sum(map(bool, ways)) != 1:
            raise ValueError("give one of 'score', 'forfeit', 'winner', 'cancel' and 'clear'")

    @property
    def result(self) -> MatchupResult | None:
        if self.forfeit == "both":
            return BOTH_FORFEIT
        score = (self.score.home, self.score.away) if self.score else None
        forfeit = Side(self.forfeit) if self.forfeit else None
        return None if self.clear else MatchupResult(score, forfeit, self.winner)


class Advance(Struct, frozen=True, forbid_unknown_fields=True):
    stage: int | None = None  # with it, a second tap closes no other


class Withdrawal(Struct, frozen=True, forbid_unknown_fields=True):
    team: str
    withdrawn: bool = True


class TeamChange(Struct, frozen=True, forbid_unknown_fields=True):
    add: NamedEntrant | None = None
    replace: str | None = None  # by name
    stand_in: NamedEntrant | None = field(default=None, name="with")
    inherit: bool = False  # the stand-in has the record of the team that it replaces

    def __post_init__(self) -> None:
        check_name("replace", self.replace)
        is_replacing = self.replace is not None
        if not (is_replacing == bool(self.stand_in) != bool(self.add)):
            raise ValueError("give either 'add', or 'replace' and 'with'")
        if self.inherit and not is_replacing:
            raise ValueError("inherit: only a stand-in can inherit a record")

    @property
    def team(self) -> NamedEntrant:
        """The one that comes in."""
        team = self.add or self.stand_in
        assert team
        return team


class TypedMatchup(Struct, frozen=True, forbid_unknown_fields=True):
    home: str
    away: str
    round: _Round | None = None
    when: When | None = None

    def __post_init__(self) -> None:
        check_name("home", self.home)
        check_name("away", self.away)
        if self.when:
            check_day(self.when)


class MatchupChange(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    matchup: str
    round: _Round | None = None
    when: When | UnsetType | None = UNSET  # null takes its date away
    home: str | None = None  # which of its teams is at home

    def __post_init__(self) -> None:
        check_name("home", self.home)
        if isinstance(self.when, str):
            check_day(self.when)


class ScheduleChanges(Struct, frozen=True, forbid_unknown_fields=True):
    add: tuple[TypedMatchup, ...] = ()
    remove: tuple[str, ...] = ()  # by id
    change: tuple[MatchupChange, ...] = ()


class StageChanges(Struct, frozen=True, forbid_unknown_fields=True):
    stages: tuple[AnyStage, ...]  # all of them, as at set-up

    def __post_init__(self) -> None:
        check_stage_count(self.stages)


class ChangePreview(Struct, frozen=True):
    changes: tuple[SheetChange, ...]
    warnings: tuple[str, ...]
    version: str  # with `?version=`, the change is refused unless it does just this


class Settle(Struct, frozen=True, forbid_unknown_fields=True):
    matchup: str
    settlement: Settlement
    reason: Remark = ""  # by default the one that came with the change
