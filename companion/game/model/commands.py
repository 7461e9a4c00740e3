"""The commands of ordinary football. A game may add its own."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType, field

from companion.base.commands import Command
from companion.base.numbers import SentNumber
from companion.base.sides import Side
from companion.base.text import has_controls

from .box_score import BoxScore
from .field import LENGTH
from .old_rules import RulesVersion
from .players import PlayKind

LONGEST_NAME = 40
LONGEST_PERIOD_SECONDS = 4 * 3600

Spot = Annotated[int, Meta(ge=0, le=LENGTH)]
Count = Annotated[int, Meta(ge=0, le=9999)]
PenaltyYards = Annotated[int, Meta(ge=0, le=LENGTH - 1)]
Color = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z", description="a color such as #1f6fd6")]
Uid = Annotated[
    str, Meta(pattern=r"^[0-9A-Za-z_-]{8,64}\Z", description="8 to 64 letters, digits, - or _")
]


class Play(StrEnum):
    KICKOFF = "kickoff"
    FREE_KICK = "free_kick"
    SCRIMMAGE = "scrimmage"
    PUNT = "punt"
    FIELD_GOAL = "field_goal"
    EXTRA_POINT = "extra_point"
    TWO_POINT = "two_point"


KICKOFFS = frozenset({Play.KICKOFF, Play.FREE_KICK})
KICKS = KICKOFFS | {Play.PUNT}
KICKS_AT_GOAL = frozenset({Play.FIELD_GOAL, Play.EXTRA_POINT})
TRIES = frozenset({Play.EXTRA_POINT, Play.TWO_POINT})
COUNTED = frozenset({Play.SCRIMMAGE, Play.FIELD_GOAL})
DOWNS = COUNTED | {Play.PUNT}


class Choice(StrEnum):
    RECEIVE = "receive"
    KICK = "kick"
    GOAL = "goal"
    DEFER = "defer"


class Goal(StrEnum):
    """An end of the table, as the people who watch the screen see it."""

    LEFT = "left"
    RIGHT = "right"


class Timer(StrEnum):
    """The clocks that run while the board is stopped in a live play."""

    PASS = "pass"
    ADJUST = "adjust"


class Outcome(StrEnum):
    TOUCHDOWN = "touchdown"
    SAFETY = "safety"
    SACK = "sack"
    GOOD = "good"
    NO_GOOD = "no_good"
    BLOCKED = "blocked"


class Foul(StrEnum):
    """Those of every electric game. A rule set may add its own."""

    DELAY_OF_GAME = "delay_of_game"
    OFFSIDE = "offside"
    TOO_MANY_MEN = "too_many_men"
    NEUTRAL_ZONE = "neutral_zone"
    ILLEGAL_FORMATION = "illegal_formation"
    ILLEGAL_SUBSTITUTION = "illegal_substitution"
    ILLEGAL_PROCEDURE = "illegal_procedure"
    BYSTANDER = "bystander"
    OTHER = "other"


def check_name(key: str, name: str | None) -> None:
    """Raises ValueError."""
    if name is not None and len(name) > LONGEST_NAME:
        raise ValueError(f"{key}: a name has at most {LONGEST_NAME} characters")
    if name is not None and has_controls(name):
        raise ValueError(f"{key}: a name cannot hold line breaks or control characters")


class NewGame(Command, tag="new_game", frozen=True):
    rules: str | None = None
    home: str | None = None
    away: str | None = None
    home_color: Color | None = None
    away_color: Color | None = None
    set: dict[str, Any] = field(default_factory=dict)
    matchup: Annotated[str, Meta(max_length=100)] | None = None  # of a competition, by its id
    # A log names the game, so that it replays on a box that lacks its rule set.
    game: str | None = None
    format: RulesVersion | None = None
    # An exported log says which game it is. Only an import reads these.
    uid: Uid | None = None
    played_on: Annotated[str, Meta(max_length=40)] | None = None
    void: bool = False

    def __post_init__(self) -> None:
        for key, name in (("rules", self.rules), ("home", self.home), ("away", self.away)):
            check_name(key, name)


class Toss(Command, tag="toss", frozen=True):
    winner: Side


class Choose(Command, tag="choose", frozen=True):
    choice: Choice
    goal: Goal | None = None  # the one that a side picks to defend


class Call(Command, tag="call", frozen=True):
    play: Play
    override: bool = False


class StartClocks(Command, tag="start_clocks", frozen=True):
    pass


class Ready(Command, tag="ready", frozen=True):
    side: Side


class Timeout(Command, tag="timeout", frozen=True):
    side: Side


class Snap(Command, tag="snap", frozen=True):
    pass


class Covered(Command, tag="covered", frozen=True):
    """A kick's coverage has run its full time. The box logs it; it is no step for undo."""


class StartTimer(Command, tag="start_timer", frozen=True):
    timer: Timer


class StopTimer(Command, tag="stop_timer", frozen=True):
    timer: Timer | None = None  # by default, whichever was started


class Carrier(Command, tag="carrier", frozen=True):
    side: Side


class TakeBack(Command, tag="take_back", frozen=True):
    """That side's `carrier` was a slip."""

    side: Side


class LooseBall(Command, tag="loose_ball", frozen=True):
    pass


class Whistle(Command, tag="whistle", frozen=True):
    pass


class CreditFields(Command, frozen=True, kw_only=True):
    """What a play was, and who made it. A field that is left out says nothing; null clears it."""

    kind: PlayKind | UnsetType | None = UNSET
    runner: SentNumber | UnsetType | None = UNSET
    passer: SentNumber | UnsetType | None = UNSET
    receiver: SentNumber | UnsetType | None = UNSET
    tackler: SentNumber | UnsetType | None = UNSET
    interceptor: SentNumber | UnsetType | None = UNSET
    kicker: SentNumber | UnsetType | None = UNSET
    returner: SentNumber | UnsetType | None = UNSET
    fumbler: SentNumber | UnsetType | None = UNSET
    recoverer: SentNumber | UnsetType | None = UNSET
    blocker: SentNumber | UnsetType | None = UNSET
    caught_at: Spot | UnsetType | None = UNSET  # of a kick or an interception
    lost_at: Spot | UnsetType | None = UNSET  # where the ball was fumbled


class Credit(CreditFields, tag="credit", frozen=True):
    play: Annotated[int, Meta(ge=1)] | None = None  # its number; by default, the last


class Result(CreditFields, tag="result", frozen=True):
    spot: Spot | None = None
    possession: Side | None = None
    outcome: Outcome | None = None
    out_of_bounds: bool = False


class Penalty(Command, tag="penalty", frozen=True):
    foul: Annotated[str, Meta(max_length=LONGEST_NAME)]
    side: Side
    # In place of what the foul usually costs.
    yards: PenaltyYards | None = None
    first_down: bool | None = None


class Pause(Command, tag="pause", frozen=True):
    pass


class Resume(Command, tag="resume", frozen=True):
    pass


class EndPeriod(Command, tag="end_period", frozen=True):
    pass


class Counts(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    home: Count | None = None
    away: Count | None = None


class Correct(Command, tag="correct", frozen=True):
    score: Counts | None = None
    timeouts: Counts | None = None
    period: Annotated[int, Meta(ge=1)] | None = None
    plays_run: Count | None = None
    possession: Side | None = None
    spot: Spot | None = None
    down: Annotated[int, Meta(ge=1, le=4)] | None = None
    to_go: Annotated[int, Meta(ge=1, lt=LENGTH)] | None = None
    game_clock: Annotated[float, Meta(ge=0, le=LONGEST_PERIOD_SECONDS)] | None = None
    tie_stands: bool = False  # a final that this makes level does not go to overtime
    format: RulesVersion | None = None  # of the rules that judge it, if not the game's own

    @property
    def names_the_ball(self) -> bool:
        return (self.possession, self.spot, self.down, self.to_go) != (None, None, None, None)


class Score(Struct, frozen=True, forbid_unknown_fields=True):
    home: Count
    away: Count


class FinalScore(Command, tag="final_score", frozen=True):
    """The result of a game that was played elsewhere, or not at all."""

    score: Score
    forfeit: Side | None = None  # the side that gave up


class OpenGame(Command, tag="open_game", frozen=True):
    """Puts an unfinished game back on the table. It is in no game's log."""

    game_id: Annotated[int, Meta(ge=1, le=2**53)]


class Undo(Command, tag="undo", frozen=True):
    pass


class Redo(Command, tag="redo", frozen=True):
    pass


FootballCommand = (
    NewGame | Toss | Choose | Call | StartClocks | Ready | Timeout | Snap | Covered | Carrier
    | LooseBall | Whistle | Result | Penalty | Pause | Resume | EndPeriod | Correct | Undo | Redo
    | FinalScore | BoxScore | Credit | StartTimer | StopTimer | TakeBack
)  # fmt: skip
