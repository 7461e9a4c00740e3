"""A game at one instant. Nothing here changes: the rules make a new state.

A state is plain data, and is stored. A new field needs a default that suits the games before it.
"""

from collections.abc import Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct, field

from companion.base.commands import Command
from companion.base.copying import replace
from companion.base.sides import PerSide, Side

from .clocks import SETUP_CLOCK, Clock, ClockName, Stoppage, exact
from .commands import Choice, Play
from .events import Ending, Event, PlayEnded
from .players import Players, PlayKind

E = TypeVar("E", bound=Event)
SwitchHolder = Side | Literal["referee"]
Winner = Literal["home", "away", "tie"]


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


class WeighInTerms(Struct, frozen=True):
    limit_grams: Decimal
    round_first: bool
    announce: bool
    figures: int


class PeriodFormat(Struct, frozen=True):
    """A period is so many plays, or so many seconds, or a round of possessions: one is set."""

    plays: int | None = None
    seconds: float | None = None
    possessions_from: int | None = None  # the yard line


class Terms(Struct, frozen=True):
    """All that the shared rules know of the game being played. Yard lines are a side's own."""

    periods: int
    regulation: PeriodFormat
    timeouts_per_half: int
    track_ball: bool
    has_board: bool
    kickoff_yard_line: int
    extra_point_yards: int
    two_point_yards: int
    opening_choices: tuple[Choice, ...]
    half_time_choices: tuple[Choice, ...]  # with none, the first receiver kicks
    team_names: PerSide[str]
    weigh_in: WeighInTerms | None
    overtime: PeriodFormat | None = None
    overtime_periods: int | None = None  # before a tie stands; None plays on until someone wins
    free_kick_yard_line: int = 20
    kickoff_touchback_yard_line: int = 20
    touchback_yard_line: int = 20
    change_ends: bool = False
    auto_start_clocks: bool = False
    clock_stoppages: tuple[Stoppage, ...] = ()  # beside the warnings
    half_warning_seconds: int | None = None
    final_warning_seconds: int | None = None


class Opening(Struct, frozen=True):
    """What half-time needs to remember of the opening toss."""

    second_half_choice: Side | None = None
    receiver: Side | None = None


class PickedEnds(Struct, frozen=True):
    """The latest pick of a goal."""

    left: Side  # who defends that goal
    period: int


class Round(Struct, frozen=True):
    """A round of possessions."""

    first: Side
    turn: Side  # whose possession it is, even while the other side has a try

    @property
    def is_in_last_turn(self) -> bool:
        return self.turn is not self.first


class Action(Struct, frozen=True):
    """What has happened so far in the play in hand. A game may extend it."""

    carrier: Side | None = None  # the last one, also while the ball is loose
    loose: bool = False
    fumbled: bool = False
    changed_hands: bool = False
    whistled: bool = False
    covered: bool = False
    kind: PlayKind | None = None  # as far as the box can tell
    sacked: bool = False
    blocked: bool = False
    players: Players = Players()
    landed_at: int | None = None  # where a kick came down
    before_claim: "Action | None" = None  # as it was until the latest `carrier`

    @property
    def claimed_by(self) -> Side | None:
        """The side whose `carrier` can still be taken back."""
        return self.carrier if self.before_claim and not (self.loose or self.whistled) else None

    @property
    def ball(self) -> tuple[Side, int | None] | None:
        """Who has it and where, in a game that follows the ball through a play."""
        return None

    @property
    def stage(self) -> int:
        """How far the play has got, in a game that enters it in several parts."""
        return 0

    def noted_in(self, ended: PlayEnded) -> PlayEnded:
        ended = replace(ended, fumbled=self.fumbled, changed_hands=self.changed_hands)
        if ended.ending is Ending.PENALTY:
            return ended
        return replace(
            ended,
            kind=None if self.sacked else self.kind,
            intercepted=self.kind is PlayKind.INTERCEPTION and not self.sacked,
            sacked=self.sacked,
            blocked=self.blocked,
            players=self.players,
            landed_at=self.landed_at,
        )


class Drive(Struct, frozen=True):
    number: int
    side: Side
    period: int
    start: int | None
    end: int | None
    plays: int = 0
    yards: int = 0
    result: str | None = None  # None while it goes on
    seconds: float | None = None  # only in a game's report


class State(Struct, frozen=True):
    format: int  # the version of the rules; see old_rules.py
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
    ends: PickedEnds | None = None
    period: int = 1
    round: Round | None = None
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
    drive: Drive | None = None
    forfeit: Side | None = None  # the side that gave up, and so loses whatever the score
    last_named: PerSide[Players] = PerSide(Players(), Players())  # in each role
    # Gathered while the rules work on a command. The engine moves them to its Step.
    events: tuple[Event, ...] = ()

    @property
    def defense(self) -> Side:
        return self.possession.other

    @property
    def ball(self) -> tuple[Side, int | None]:
        """Who has it, and where."""
        return self.action.ball or (self.possession, self.spot)

    @property
    def in_timeout(self) -> bool:
        return ClockName.TIMEOUT in self.clocks

    @property
    def before_the_game(self) -> bool:
        return self.phase is Phase.TOSS and self.period == 1

    @property
    def is_unfinished(self) -> bool:
        """Whether it has begun, and is not over."""
        return not (self.before_the_game or self.phase is Phase.FINAL)

    @property
    def in_overtime(self) -> bool:
        return self.period > self.terms.periods

    @property
    def period_format(self) -> PeriodFormat:
        overtime = self.terms.overtime
        return overtime if overtime and self.in_overtime else self.terms.regulation

    @property
    def in_rounds(self) -> bool:
        """Whether this period is a round of possessions."""
        return self.period_format.possessions_from is not None

    @property
    def winner(self) -> Winner | None:
        if self.phase is not Phase.FINAL:
            return None
        if self.forfeit:
            return "away" if self.forfeit is Side.HOME else "home"
        if self.score.home == self.score.away:
            return "tie"
        return "home" if self.score.home > self.score.away else "away"

    @property
    def running(self) -> list[ClockName]:
        if self.paused:
            return []
        return [name for name, clock in self.clocks.items() if clock.is_counting(self.now)]

    def left(self, name: ClockName) -> float | None:
        return self.clocks[name].left(self.now) if name in self.clocks else None

    def at(self, now: float) -> "State":
        """The state at `now`, with nothing said in between."""
        state = replace(self, now=now)
        if state.left(ClockName.TIMEOUT) == 0:
            state = state.without_clock(ClockName.TIMEOUT)
        if (game := state.clocks.get(ClockName.GAME)) and game.has_reached_warning(now):
            warned = replace(game.stopped(now), stopped_by=Stoppage.WARNING)
            state = state.with_clock(ClockName.GAME, warned)
        if state.phase is Phase.SETUP and all(
            state.clocks[name].is_stopped(now) for name in SETUP_CLOCK.values()
        ):
            state = replace(state, phase=Phase.SET)
        return state

    def with_event(self, event: Event) -> "State":
        return replace(self, events=(*self.events, event))

    def ending(self, ending: Ending, holder: Side, spot: int | None = None) -> PlayEnded:
        """The event for the play in hand, if it ends so."""
        return self.action.noted_in(PlayEnded(self.next, self.possession, ending, holder, spot))

    def with_clock(self, name: ClockName, clock: Clock) -> "State":
        return replace(self, clocks={**self.clocks, name: clock})

    def without_clock(self, *names: ClockName) -> "State":
        kept = {name: clock for name, clock in self.clocks.items() if name not in names}
        return replace(self, clocks=kept)

    def starting_clock(self, name: ClockName, seconds: float, stops_at: int = 0) -> "State":
        """A clock that is started in a time-out waits for its end."""
        runs_from = exact(self.now + (self.left(ClockName.TIMEOUT) or 0))
        return self.with_clock(name, Clock(seconds, seconds, runs_from, stops_at))

    def holding_clocks(self, seconds: float) -> "State":
        """Every clock that has not stopped stands still for `seconds` from now, then goes on."""
        until = exact(self.now + seconds)
        return replace(self, clocks={n: c.held(self.now, until) for n, c in self.clocks.items()})

    def ending_timeout(self) -> "State":
        return self.without_clock(ClockName.TIMEOUT).holding_clocks(0) if self.in_timeout else self

    def between_plays(self) -> "State":
        """With the play in hand, and its clocks, put away."""
        cleared = self.without_clock(*set(ClockName) - {ClockName.GAME, ClockName.TIMEOUT})
        action = type(self.action)()
        return replace(cleared, phase=Phase.BETWEEN, choosing=None, choices=(), action=action)


class Step(NamedTuple):
    """A command that the rules accepted, and what came of it."""

    command: Command
    before: State
    after: State
    events: tuple[Event, ...] = ()
    came_with_call: bool = False  # the step before it, which undo and redo then take along

    def event(self, kind: type[E]) -> E | None:
        return next((event for event in self.events if isinstance(event, kind)), None)
