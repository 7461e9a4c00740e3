"""A game at one instant. Nothing here changes: the rules make a new state."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, field

from companion.base.copying import replace
from companion.game.model.clocks import Clock, ClockName, exact
from companion.game.model.commands import Choice, Coins, Foul, Play
from companion.game.model.field import PerSide, Side

if TYPE_CHECKING:
    from companion.game.model.rulebook import Rulebook
    from companion.game.tabletop.formula import Formula

Holder = Side | Literal["referee"]


class Phase(StrEnum):
    TOSS = "toss"
    BETWEEN = "between"
    SETUP = "setup"
    SET = "set"
    LIVE = "live"
    FINAL = "final"


BEFORE_THE_SNAP = frozenset({Phase.BETWEEN, Phase.SETUP, Phase.SET})
UNDER_WAY = frozenset({Phase.SET, Phase.LIVE})
IN_PLAY = BEFORE_THE_SNAP | UNDER_WAY


class Terms(Struct, frozen=True):
    """All that the shared rules know of the game being played. Yard lines are a side's own."""

    periods: int
    period_seconds: float | None
    plays_per_period: int | None
    timeouts_per_half: int
    overtime: bool
    track_ball: bool
    has_board: bool
    kickoff_yard_line: int
    extra_point_yards: int
    two_point_yards: int
    opening_choices: tuple[Choice, ...]
    half_time_choices: tuple[Choice, ...]  # with none, the first receiver kicks
    team_names: PerSide[str]


class Opening(Struct, frozen=True):
    """What half-time needs to remember of the opening toss."""

    second_half_choice: Side | None = None
    receiver: Side | None = None


class Awaiting(StrEnum):
    RUN_BACK = "run_back"
    FUMBLE = "fumble"
    INTERCEPTION = "interception"


class Action(Struct, frozen=True):
    """What has happened so far in the play in hand."""

    carrier: Side | None = None  # the last one, also while the ball is loose
    loose: bool = False
    fumbled: bool = False
    changed_hands: bool = False
    whistled: bool = False
    covered: bool = False
    # For a play that is settled flip by flip:
    awaiting: Awaiting | None = None
    ball: int | None = None
    formula_left: "Formula | None" = None  # None once nothing more can follow from it
    intercepted: bool = False
    story: tuple[str, ...] = ()
    flipped: tuple[Coins, ...] = ()  # in the story's last sentence


class Ending(StrEnum):
    DOWN = "down"  # dead in the field of play
    TOUCHBACK = "touchback"
    TOUCHDOWN = "touchdown"
    SAFETY = "safety"
    GOOD = "good"
    NO_GOOD = "no_good"
    PENALTY = "penalty"


class Recap(Struct, frozen=True):
    """How a play, or a penalty, ended."""

    ending: Ending
    holder: Side  # the side that ended with the ball, before any turnover on downs
    spot: int | None = None
    yards: int | None = None  # what the offense gained, if it never lost the ball
    scorer: Side | None = None
    points: int = 0
    first_down: bool = False
    on_downs: bool = False
    sacked: bool = False
    returned: bool = True  # false for a kick that nobody ran back
    foul: Foul | None = None
    offender: Side | None = None
    action: Action = Action()


class Drive(Struct, frozen=True):
    number: int
    side: Side
    period: int
    start: int | None
    end: int | None
    plays: int = 0
    yards: int = 0
    result: str | None = None  # None while it goes on


class State(Struct, frozen=True):
    rulebook: "Rulebook"
    terms: Terms
    rule_set: str
    names: PerSide[str]
    colors: PerSide[str]
    now: float = 0.0  # seconds of the game so far, pauses left out
    paused: bool = False
    phase: Phase = Phase.TOSS
    choosing: Side | None = None
    choices: tuple[Choice, ...] = ()
    opening: Opening = Opening()
    period: int = 1
    plays_run: int = 0
    plays_in_period: int | None = None
    plays_carried: int = 0  # added to the next period by a time-out before a closing try
    score: PerSide[int] = PerSide(0, 0)
    timeouts: PerSide[int] = PerSide(0, 0)
    possession: Side = Side.HOME
    next: Play = Play.KICKOFF
    spot: int | None = None
    down: int | None = None
    to_go: int | None = None
    clocks: Mapping[ClockName, Clock] = field(default_factory=dict)
    action: Action = Action()
    plays_ended: int = 0  # penalties too; tells one play from the next
    recap: Recap | None = None  # of the last of them
    drive: Drive | None = None

    @property
    def defense(self) -> Side:
        return self.possession.other

    @property
    def ball(self) -> tuple[Side, int | None]:
        """Who has it, and where. While a flip is awaited, it has left the line."""
        action = self.action
        if action.awaiting and action.carrier:
            return action.carrier, action.ball
        return self.possession, self.spot

    @property
    def in_timeout(self) -> bool:
        return ClockName.TIMEOUT in self.clocks

    @property
    def before_the_game(self) -> bool:
        return self.phase is Phase.TOSS and self.period == 1

    @property
    def in_overtime(self) -> bool:
        return self.period > self.terms.periods

    @property
    def switch(self) -> Holder | None:
        """Who may run the board now."""
        if self.paused or self.in_timeout or self.phase not in UNDER_WAY:
            return None
        return self.rulebook.switch(self)

    @property
    def winner(self) -> Side | Literal["tie"] | None:
        if self.phase is not Phase.FINAL:
            return None
        if self.score.home == self.score.away:
            return "tie"
        return Side.HOME if self.score.home > self.score.away else Side.AWAY

    @property
    def running(self) -> list[ClockName]:
        if self.paused:
            return []
        return [name for name, clock in self.clocks.items() if clock.is_counting(self.now)]

    def left(self, name: ClockName) -> float | None:
        return self.clocks[name].left(self.now) if name in self.clocks else None

    def with_clock(self, name: ClockName, clock: Clock) -> "State":
        return replace(self, clocks={**self.clocks, name: clock})

    def without_clock(self, *names: ClockName) -> "State":
        kept = {name: clock for name, clock in self.clocks.items() if name not in names}
        return replace(self, clocks=kept)

    def starting_clock(self, name: ClockName, seconds: float) -> "State":
        """A clock that is started in a time-out waits for its end."""
        runs_from = exact(self.now + (self.left(ClockName.TIMEOUT) or 0))
        return self.with_clock(name, Clock.of(seconds, runs_from))

    def holding_clocks(self, seconds: float) -> "State":
        """Every clock that has not stopped stands still for `seconds` from now, then goes on."""
        until = exact(self.now + seconds)
        return replace(self, clocks={n: c.held(self.now, until) for n, c in self.clocks.items()})

    def ending_timeout(self) -> "State":
        return self.without_clock(ClockName.TIMEOUT).holding_clocks(0) if self.in_timeout else self

    def between_plays(self) -> "State":
        """With the play in hand, and its clocks, put away."""
        cleared = self.without_clock(*set(ClockName) - {ClockName.GAME, ClockName.TIMEOUT})
        return replace(cleared, phase=Phase.BETWEEN, choosing=None, choices=(), action=Action())
