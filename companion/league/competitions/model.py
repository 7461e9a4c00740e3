"""What is kept of a competition: only what people chose, and what was played.

Schedules, standings and brackets follow from this, in `draw.py`. These are stored, most as arrays,
so a new field goes last and needs a default. A change makes a new one, so any thread may read it.
"""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from companion.base.sides import PerSide, Side
from companion.game.history.sequence import TeamIds

from .formats import AnyStage
from .stages import BracketStage, Grouping, Pair, Pairing

MOST_MATCHUPS = 10_000
MOST_STAGES = 8
LAST_ROUND = 9_999


class Entrant(Struct, frozen=True, array_like=True):
    team_id: str
    conference: str = ""
    division: str = ""
    first_stage: int | None = 0  # None for a stand-in, which plays wherever another team did


class MatchupResult(Struct, frozen=True, array_like=True, gc=False):
    """How a matchup ended. With neither a score nor a forfeit, it was cancelled."""

    score: tuple[int, int] | None = None
    forfeit: Side | None = None  # the side that gave up
    named_winner: Side | None = None  # the organizer sends it on, whatever the score says
    both_forfeit: bool = False

    @property
    def winner(self) -> Side | None:
        """The side that goes on in a bracket."""
        return self.named_winner or self.winner_on_record

    @property
    def winner_on_record(self) -> Side | None:
        """The side that the standings give the win. A named winner breaks only a level score."""
        if self.score is None:
            return self.forfeit and self.forfeit.other
        if self.score[0] == self.score[1]:
            return self.named_winner
        return Side.HOME if self.score[0] > self.score[1] else Side.AWAY

    def ends_like(self, other: "MatchupResult | None") -> bool:
        """Whether they are the same, but for any winner that the organizer named."""
        return other is not None and replace(self, named_winner=other.named_winner) == other

    def swapped(self) -> "MatchupResult":
        """As it reads with home and away the other way round."""
        return MatchupResult(
            self.score and (self.score[1], self.score[0]),
            self.forfeit and self.forfeit.other,
            self.named_winner and self.named_winner.other,
            self.both_forfeit,
        )


CANCELLED = MatchupResult()
BOTH_FORFEIT = MatchupResult(both_forfeit=True)


class Meeting(Struct, frozen=True, array_like=True, gc=False):
    """A matchup that has begun, or has a result. From then on its teams are fixed."""

    teams: Pair
    result: MatchupResult | None = None
    game_id: int | None = None
    by_hand: bool = False  # the result is the organizer's word, and not the game's
    yards: tuple[int, int] = (0, 0)
    from_sheet: bool = False  # so a later sheet may change it unasked


class HoldCause(StrEnum):
    """Why a change waits. `results.py` and `words.py` each have a case for every one."""

    LATER_GAME = "later_game"  # it would change the teams of a game that has begun
    SECOND_RESULT = "second_result"  # a game ended when its matchup had a result already
    SHEET_DIFFERS = "sheet_differs"  # from a result that was played or typed
    DISPUTED = "disputed"  # its game is another history of one on record, or was not given out


class HeldChange(Struct, frozen=True, array_like=True):
    """A change to a matchup that waits for the organizer."""

    meeting: Meeting | None  # None would leave the matchup unplayed
    cause: HoldCause

    @property
    def is_rival(self) -> bool:
        """Whether it comes from another source than the result that stands, and so outlasts a
        change to that one. Otherwise it is that result's own correction."""
        return self.cause is not HoldCause.LATER_GAME


class GameOutcome(Struct, frozen=True, array_like=True):
    """How a game that was started for a matchup stands."""

    game_id: int
    matchup: str
    team_ids: TeamIds
    counts: bool  # it is not void, and has not left the table before its toss
    result: MatchupResult | None = None
    yards: tuple[int, int] = (0, 0)
    is_disputed: bool = False  # so its result counts only if the organizer says so
    is_typed: bool = False  # it only records a result that was typed for the matchup
    reason: str = ""  # for the last change to its result


class RecordedOutcome(Struct, frozen=True, array_like=True):
    news: GameOutcome
    teams: PerSide[int | None]  # None for a team that is no entrant


class HistoryKind(StrEnum):
    CHANGED = "changed"
    HELD = "held"  # a change was asked for, and waits for the organizer
    DROPPED = "dropped"  # that change was not made
    APPEAL = "appeal"
    RULING = "ruling"


class HistoryEntry(Struct, frozen=True, array_like=True):
    """Something that happened to a matchup's result after it was first given."""

    on: str  # UTC
    key: str
    kind: HistoryKind
    before: Meeting | None
    after: Meeting | None
    remark: str  # the reason, the appeal or the ruling


class GamesDue(Struct, frozen=True, array_like=True):
    """What the games on record lack of the typed results. It is stored, to outlast a power cut."""

    to_write: frozenset[str] = frozenset()  # by the matchup's key
    to_void: frozenset[int] = frozenset()
    to_date: frozenset[str] = frozenset()  # by the matchup's key


class Seeding(Struct, frozen=True, array_like=True):
    groups: dict[str, tuple[int, ...]]  # best first; by conference, or all under ""
    overall: tuple[int, ...]  # the order between teams of different groups


class Closing(Struct, frozen=True, array_like=True):
    """The organizer has closed a stage."""

    left_out: frozenset[int]  # they had withdrawn, so they are in no later stage
    kept_seeding: Seeding | None = None  # of the bracket, which no longer follows the standings
    replaced: dict[int, int] = field(default_factory=dict)  # as the competition's then was


class LateSeed(Struct, frozen=True, array_like=True):
    """A team that has joined a bracket since it was drawn."""

    team: int
    group: str
    rival: int  # the seed that it meets first, from 0


class Competition(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    rules: str
    entrants: tuple[Entrant, ...]  # in seeding order
    stages: tuple[AnyStage, ...]
    weigh_once: bool = False
    put_away: bool = False
    listed: dict[int, tuple[Pairing, ...]] = field(
        default_factory=dict
    )  # by stage; see `Draw.pairings`
    last_listed: int = 0  # the highest number that a listed matchup has had
    closings: tuple[Closing, ...] = ()
    withdrawn: tuple[int, ...] = ()  # in the order in which they left
    merged: dict[int, int] = field(default_factory=dict)  # an entrant, and the one that it now is
    replaced: dict[int, int] = field(default_factory=dict)  # and the one that now has its place
    heirs: dict[int, int] = field(default_factory=dict)  # and the one that has inherited its record
    late_seeds: tuple[LateSeed, ...] = ()  # in the order in which they came
    hosts: dict[str, int] = field(default_factory=dict)  # chosen for a bracket's matchups, by key
    dates: dict[str, str] = field(default_factory=dict)  # by the matchup's key; see `dates.py`
    meetings: dict[str, Meeting] = field(default_factory=dict)  # by the matchup's key
    held: dict[str, HeldChange] = field(default_factory=dict)  # the same, oldest first
    games: dict[int, RecordedOutcome] = field(
        default_factory=dict
    )  # the last news of each, by its id
    history: tuple[HistoryEntry, ...] = ()  # oldest first
    games_due: GamesDue | None = None
    last_game_before: int = 0  # the id of the last game that was on record when this was set up
    declined_games: frozenset[int] = frozenset()  # the organizer has said that they do not count

    def matchup_id(self, key: str) -> str:
        return f"{self.id}-{key}"

    def key_in(self, matchup_id: str) -> str:
        """For a matchup of another competition, a key that finds nothing."""
        competition_id, key = split_matchup_id(matchup_id)
        return key if competition_id == self.id else ""

    def typed_game_of(self, meeting: Meeting | None) -> int | None:
        """The id of its game, if that only records a result that was typed."""
        heard = self.games.get(meeting.game_id) if meeting and meeting.game_id else None
        return heard.news.game_id if heard and heard.news.is_typed else None

    def as_in_game(self, game_id: int, home: int | None, result: MatchupResult) -> MatchupResult:
        """A result that has `home` at home, turned round if that game has the other team there."""
        return result if self.games[game_id].teams.home == home else result.swapped()

    def games_in_use(self) -> set[int]:
        """Those that stand for a matchup, wait to, or are about to be made void."""
        meetings = (*self.meetings.values(), *(each.meeting for each in self.held.values()))
        return game_ids_of(meetings).union(self.games_due.to_void if self.games_due else ())

    def rules_of(self, stage: int) -> str:
        return self.stages[stage].rules or self.rules

    def has_bracket_at(self, stage: int) -> bool:
        return isinstance(self.stages[stage], BracketStage)

    def resolve_merged(self, team: int) -> int:
        """The entrant itself, or the one that it has been merged into."""
        return self.merged.get(team, team)

    def holder(self, team: int) -> int:
        """The entrant that now plays this one's games: itself, or its stand-in."""
        return self.resolve_merged(self.replaced.get(team, team))

    def holders(self, teams: Pair) -> Pair:
        return self.holder(teams[0]), self.holder(teams[1])

    def heir(self, team: int) -> int:
        """The entrant for which this one's results count."""
        return self.heirs.get(team, team)

    def group_of(self, team: int, grouping: Grouping) -> tuple[str, str]:
        """Two conferences may each have a North. A team that is in no such group has no names."""
        entrant = self.entrants[team]
        if grouping == "division" and entrant.division:
            return entrant.conference, entrant.division
        return entrant.conference if grouping == "conference" else "", ""

    def grouped(self, teams: Iterable[int], grouping: Grouping) -> dict[str, list[int]]:
        """By the groups' names. Teams that are in none come under ""."""
        groups: dict[tuple[str, str], list[int]] = {}
        for team in teams:
            groups.setdefault(self.group_of(team, grouping), []).append(team)
        divisions = [division for _, division in groups if division]
        is_ambiguous = len(set(divisions)) < len(divisions)
        return {
            f"{conference} {division}".strip() if is_ambiguous else division or conference: members
            for (conference, division), members in groups.items()
        }


def game_ids_of(meetings: Iterable[Meeting | None]) -> set[int]:
    return {each.game_id for each in meetings if each and each.game_id}


def key_of(stage: int, number: int) -> str:
    """What names a matchup inside its competition."""
    return f"{stage}-{number}"


def number_in(key: str) -> int:
    return int(key.partition("-")[2])


def split_matchup_id(matchup_id: str) -> tuple[str, str]:
    """Its competition's id, and its key."""
    competition_id, *key = matchup_id.rsplit("-", 2)
    return competition_id, "-".join(key)
