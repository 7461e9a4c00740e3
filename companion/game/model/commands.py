"""Everything that can be said to a game."""

from enum import StrEnum
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct, field

from companion.game.model.field import LENGTH, Side

LONGEST_NAME = 40

Spot = Annotated[int, Meta(ge=0, le=LENGTH)]
Count = Annotated[int, Meta(ge=0, le=9999)]
Color = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]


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


class Outcome(StrEnum):
    TOUCHDOWN = "touchdown"
    SAFETY = "safety"
    SACK = "sack"
    GOOD = "good"
    NO_GOOD = "no_good"


class Foul(StrEnum):
    DELAY_OF_GAME = "delay_of_game"
    OFFSIDE = "offside"
    TOO_MANY_MEN = "too_many_men"
    NEUTRAL_ZONE = "neutral_zone"
    ILLEGAL_FORMATION = "illegal_formation"
    ILLEGAL_SUBSTITUTION = "illegal_substitution"
    ILLEGAL_PROCEDURE = "illegal_procedure"
    BYSTANDER = "bystander"


class Lands(StrEnum):
    FIELD = "field"
    END_ZONE = "end_zone"
    OUT = "out"
    OFF_MAT = "off_mat"


class Offense(StrEnum):
    INSIDE_RUN = "inside_run"
    OUTSIDE_RUN = "outside_run"
    MISDIRECTION = "misdirection"
    SHORT_PASS = "short_pass"
    LONG_PASS = "long_pass"


# "box" asks the box to flip. What it flipped goes into the log.
Coins = Literal["HH", "HT", "TH", "TT", "box"]


class Order(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True):
    """The form of every command: a JSON object whose `do` names it."""


class NewGame(Order, tag="new_game", frozen=True):
    rules: str | None = None
    home: str | None = None
    away: str | None = None
    home_color: Color | None = None
    away_color: Color | None = None
    set: dict[str, Any] = field(default_factory=dict)
    # A log names the game, so that it replays on a box that lacks its rule set.
    game: str | None = None
    format: Literal[1] | None = None

    def __post_init__(self) -> None:
        for key, name in (("rules", self.rules), ("home", self.home), ("away", self.away)):
            if name is not None and len(name) > LONGEST_NAME:
                raise ValueError(f"{key}: a name has at most {LONGEST_NAME} characters")
            if name is not None and any(map(_is_control, name)):
                raise ValueError(f"{key}: a name cannot hold line breaks or control characters")


def _is_control(character: str) -> bool:
    return character < " " or "\x7f" <= character <= "\x9f" or "\ud800" <= character <= "\udfff"


class Toss(Order, tag="toss", frozen=True):
    winner: Side


class Choose(Order, tag="choose", frozen=True):
    choice: Choice


class Call(Order, tag="call", frozen=True):
    play: Play
    override: bool = False


class StartClocks(Order, tag="start_clocks", frozen=True):
    pass


class Ready(Order, tag="ready", frozen=True):
    side: Side


class Timeout(Order, tag="timeout", frozen=True):
    side: Side


class Snap(Order, tag="snap", frozen=True):
    pass


class Covered(Order, tag="covered", frozen=True):
    """A kick's coverage has run its full time. The box logs it; it is no step for undo."""


class Carrier(Order, tag="carrier", frozen=True):
    side: Side


class LooseBall(Order, tag="loose_ball", frozen=True):
    pass


class Whistle(Order, tag="whistle", frozen=True):
    pass


class Result(Order, tag="result", frozen=True):
    spot: Spot | None = None
    possession: Side | None = None
    outcome: Outcome | None = None


class Penalty(Order, tag="penalty", frozen=True):
    foul: Foul
    side: Side


class Pause(Order, tag="pause", frozen=True):
    pass


class Resume(Order, tag="resume", frozen=True):
    pass


class EndPeriod(Order, tag="end_period", frozen=True):
    pass


class Counts(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    home: Count | None = None
    away: Count | None = None


class Correct(Order, tag="correct", frozen=True):
    score: Counts | None = None
    timeouts: Counts | None = None
    period: Annotated[int, Meta(ge=1)] | None = None
    plays_run: Count | None = None
    possession: Side | None = None
    spot: Spot | None = None
    down: Annotated[int, Meta(ge=1, le=4)] | None = None
    to_go: Annotated[int, Meta(ge=1, lt=LENGTH)] | None = None


class Slide(Order, tag="slide", frozen=True):
    lands: Lands
    spot: Spot | None = None


class RunPlay(Order, tag="play", frozen=True):
    offense: Offense
    formula: str | None = None
    defense: str | None = None
    coins: Coins | None = None


class Flip(Order, tag="flip", frozen=True):
    coins: Coins
    against: Coins | None = None


class Undo(Order, tag="undo", frozen=True):
    pass


class Redo(Order, tag="redo", frozen=True):
    pass


Command = (
    NewGame | Toss | Choose | Call | StartClocks | Ready | Timeout | Snap | Covered | Carrier
    | LooseBall | Whistle | Result | Penalty | Pause | Resume | EndPeriod | Correct | Undo | Redo
    | Slide | RunPlay | Flip
)  # fmt: skip
COMMANDS: tuple[type[Command], ...] = get_args(Command)
