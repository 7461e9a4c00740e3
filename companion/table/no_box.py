"""What the table does in place of a box, when the board is on its own switch."""

from msgspec import UNSET
from msgspec.structs import replace

from companion.base.commands import Command
from companion.base.errors import Reason, Refusal
from companion.game.electric.settings import ElectricSettings
from companion.game.model.clocks import ClockName
from companion.game.model.commands import Play, Result, Timeout
from companion.game.model.rulebook import Rulebook
from companion.game.model.state import Phase, State

from .panel.context import PanelContext
from .run_times import RunTimes


def is_too_late(command: Command, state: State) -> bool:
    """Nobody need tell the table of the snap, so a carrier shows that the play has begun."""
    return isinstance(command, Timeout) and state.action.carrier is not None


def needs_no_set_up(rulebook: Rulebook, state: State) -> bool:
    """Whether `start_clocks` would start no clock, for one coach who has no lamp to light."""
    rules, clock = rulebook.settings, state.clocks.get(ClockName.GAME)
    if not (isinstance(rules, ElectricSettings) and rules.solitaire):
        return False
    starts_game_clock = clock and clock.runs_from is None and not clock.stopped_by
    return not (
        starts_game_clock or rules.setup_clocks or rules.pass_seconds or rules.adjust_seconds
    )


def as_logged(command: Command, state: State) -> Command:
    """`command` as it goes into the log. Raises Refusal.

    The rules guess what a play was from whether the board ran before the call, which nobody has
    seen; a null `kind` takes that guess away.
    """
    if is_too_late(command, state):
        raise Refusal("A man has the ball: a time-out comes before the snap.", Reason.TOO_LATE)
    is_a_down = state.terms.has_board and state.next is Play.SCRIMMAGE
    if is_a_down and isinstance(command, Result) and command.kind is UNSET:
        return replace(command, kind=None)
    return command


class CoverageTimer:
    """Counts a kick's coverage, as the guard would: from its `snap`, or from the board's sound."""

    def __init__(self) -> None:
        self.ends_at: float | None = None
        self.heard_at: float | None = None  # when the sound began, if that started the count
        self._counted: object = None  # the key of the last play whose count ran out

    def start(self, context: PanelContext) -> None:
        if self.ends_at is None and (seconds := context.rulebook.coverage_owed(context.state)):
            self.ends_at = context.now + seconds

    def hear(self, run: RunTimes, context: PanelContext) -> None:
        seconds = context.rulebook.coverage_owed(context.state)
        if run.stopped_at is not None:
            if self.heard_at is not None:
                self._stop()
        elif self.ends_at is None and seconds and run.started_at + seconds > context.now:
            self.heard_at, self.ends_at = run.started_at, run.started_at + seconds
            self.follow(context)

    def follow(self, context: PanelContext) -> None:
        """Whatever would have stopped the board calls the count off."""
        state = context.state
        if self.heard_at is None:
            may_run = state.phase is Phase.LIVE and context.switch is not None
        else:
            may_run = context.switch is not None or self._is_unannounced_kick(context)
        if not (may_run and context.rulebook.coverage_owed(state)):
            self._stop()

    def finish(self, context: PanelContext) -> None:
        self._counted = context.play_key
        self._stop()

    def left(self, now: float) -> float | None:
        return None if self.ends_at is None else max(0.0, self.ends_at - now)

    def _is_unannounced_kick(self, context: PanelContext) -> bool:
        """One who plays alone need not say that he is set. His second run is the return."""
        state = context.state
        is_waiting = state.phase is Phase.BETWEEN and not (state.paused or state.in_timeout)
        return context.rulebook.is_solitaire and is_waiting and context.play_key != self._counted

    def _stop(self) -> None:
        self.ends_at = self.heard_at = None
