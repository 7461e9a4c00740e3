"""The board as the table knows it: the permit that the guard holds, and the run that it reports."""

from collections.abc import Callable
from contextlib import suppress

from companion.base.commands import Command
from companion.base.errors import Reason, Refusal, Trouble
from companion.game.model.commands import Covered, Snap, StartTimer, StopTimer
from companion.guard.protocol import BoardStarted, BoardStopped, Permit, Stop

from .hearing import Hearing
from .no_box import CoverageTimer
from .panel import annunciator
from .panel.annunciator import Annunciator
from .panel.context import PanelContext
from .panel.sounds import Sound
from .permits import NOBODY, PermitIssuer
from .run_times import RunTimes

RUN_CUT_SHORT = Trouble(
    "STALLED",
    "The box stalled, so the board was stopped early. Press the switch again, or replay the down.",
    ends_with_play=True,
)


class Board:
    def __init__(
        self,
        shown: Annunciator,
        context: Callable[[], PanelContext],
        command: Callable[[Command], None],
        send: Callable[[Permit], None],
    ) -> None:
        """`context` is the table as it stands, which each `command` changes."""
        self.run: BoardStarted | None = None
        self.last_run: RunTimes | None = None
        self.warming_up = False
        self.coverage_timer = CoverageTimer()  # with no box
        self.hearing = Hearing()  # with no box
        self._annunciator, self._context, self._command, self._send = shown, context, command, send
        self._permits, self._first_permit_of_play = PermitIssuer(), 0

    @property
    def permit(self) -> Permit:
        return self._permits.current

    def grant(self, wanted: Permit, *, afresh: bool = False, after_run: bool = False) -> None:
        if permit := self._permits.issue(wanted, afresh=afresh, after_run=after_run):
            self._send(permit)

    def end_every_press(self) -> None:
        """Withdraws the permit, so a switch that is held must be pressed again."""
        self.grant(NOBODY)
        self._first_permit_of_play = self.permit.id + 1

    def set_warm_up(self, wanted: bool) -> None:
        """Raises Refusal."""
        if wanted == self.warming_up:
            sentence = f"The warm-up is already {'on' if wanted else 'over'}."
            raise Refusal(sentence, Reason.ALREADY_SO)
        if not self._context().has_box:
            raise Refusal("With no box, warm the board up on its own switch.")
        if wanted and not self._context().can_warm_up:
            raise Refusal("A warm-up needs a board, and comes between plays, outside a weigh-in.")
        self.warming_up = wanted

    def started(self, report: BoardStarted) -> None:
        self.run, self.last_run = report, RunTimes(report.at)
        self._annunciator.report("board", None, self._context().now)
        self._log(Snap(), report.permit_id)
        self._log(StopTimer(), report.permit_id)

    def stopped(self, stop: BoardStopped) -> None:
        now = self._context().now
        was_timed, self.run = self.coverage_left(now) is not None, None
        self.end_run(stop.at)
        # Coverage that is set longer than the longest run could otherwise never end.
        if stop.why is Stop.TIME_UP or (was_timed and stop.why is Stop.TOO_LONG):
            self._log(Covered(), stop.permit_id)
        if timer := self._timer_at_stop(let_go=stop.why is Stop.RELEASED):
            self._log(timer, stop.permit_id)
        if stop.why is Stop.TIME_UP:
            self._annunciator.note_sounded([Sound.COVERAGE])  # the guard has sounded it already
        elif stop.why is Stop.TOO_LONG:
            self._annunciator.warn(annunciator.TOO_LONG, now)
        elif stop.why is Stop.LAPSED:
            self._annunciator.report("board", RUN_CUT_SHORT, now)

    def end_run(self, at: float) -> None:
        if self.last_run and self.last_run.stopped_at is None:
            self.last_run = RunTimes(self.last_run.started_at, at)

    def follow_heard(self, runs: list[RunTimes]) -> None:
        for run in runs:
            self.last_run = run
            if not run.is_lesson:
                self.coverage_timer.hear(run, self._context())

    def end_coverage(self) -> None:
        """With no box, nothing else times a kick."""
        self.coverage_timer.finish(self._context())
        self._annunciator.sound(Sound.COVERAGE)
        with suppress(Refusal):  # the kick was not announced, or somebody has started the timer
            self._command(Covered())
            if timer := self._timer_at_stop(let_go=False):
                self._command(timer)

    def coverage_left(self, now: float) -> float | None:
        if self.run is None or self.run.timed_seconds is None:
            return self.coverage_timer.left(now)
        return max(0.0, self.run.at + self.run.timed_seconds - now)

    def _timer_at_stop(self, *, let_go: bool) -> StartTimer | None:
        context = self._context()
        timer = context.rulebook.timer_at_stop(context.state, let_go=let_go)
        return StartTimer(timer) if timer else None

    def _log(self, command: Command, permit_id: int) -> None:
        """Gives the game the command, unless the run was for an earlier play or a warm-up."""
        if permit_id >= self._first_permit_of_play and not self.warming_up:
            with suppress(Refusal):
                self._command(command)
