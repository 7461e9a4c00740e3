"""Electric football's rulebook: which rule answers each command."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.base.commands import Command
from companion.base.errors import Refusal
from companion.base.sides import PerSide
from companion.game.football.periods import BALL_CHOICES
from companion.game.model import commands as do
from companion.game.model.clocks import Stoppage
from companion.game.model.commands import KICKS, Choice, Timer
from companion.game.model.rulebook import Offer, Rulebook
from companion.game.model.state import PeriodFormat, State, SwitchHolder, Terms, WeighInTerms

from . import before_snap, dead_ball, fouls, live, offers
from .live import stop_timer, timer_at_stop
from .settings import ElectricSettings


@dataclass(frozen=True)
class Electric(Rulebook):
    settings: ElectricSettings

    @property
    def terms(self) -> Terms:
        settings, rounds = self.settings, self.settings.possessions_per_side
        half_time_choices = (*BALL_CHOICES, Choice.GOAL)
        return Terms(
            periods=rounds or settings.periods,
            regulation=_regulation(settings),
            overtime=_overtime(settings) if settings.overtime else None,
            overtime_periods=settings.overtime_periods or None,
            timeouts_per_half=settings.timeouts_per_half,
            track_ball=settings.track_ball,
            has_board=True,
            kickoff_yard_line=settings.kickoff_yard_line,
            free_kick_yard_line=settings.free_kick_yard_line,
            kickoff_touchback_yard_line=settings.kickoff_touchback_yard_line,
            touchback_yard_line=settings.touchback_yard_line,
            extra_point_yards=settings.extra_point_yard_line,
            two_point_yards=settings.two_point_yard_line,
            opening_choices=BALL_CHOICES if rounds else (*half_time_choices, Choice.DEFER),
            half_time_choices=half_time_choices,
            change_ends=settings.change_ends,
            auto_start_clocks=settings.auto_start_clocks,
            clock_stoppages=_clock_stoppages(settings),
            half_warning_seconds=settings.half_warning_seconds,
            final_warning_seconds=settings.final_warning_seconds,
            team_names=PerSide("Home", "Away"),
            weigh_in=WeighInTerms(
                settings.weight_limit_grams,
                settings.round_weights,
                settings.announce_not_cleared,
                settings.figures_per_side,
            ),
        )

    @property
    def is_solitaire(self) -> bool:
        return self.settings.solitaire

    def apply(self, state: State, command: Command) -> State:  # noqa: C901 (a flat table)
        match command:
            case do.Call():
                return before_snap.call(self.settings, state, command)
            case do.StartClocks():
                return before_snap.start_clocks(self.settings, state)
            case do.Ready(side):
                return before_snap.ready(state, side)
            case do.Timeout(side):
                return before_snap.timeout(self.settings, state, side)
            case do.Snap():
                return live.snap(self.settings, state)
            case do.Covered():
                return live.covered(state)
            case do.StartTimer(timer):
                return live.start_timer(self.settings, state, timer)
            case do.StopTimer(timer):
                return stop_timer(state, timer)
            case do.Carrier(side):
                return live.carrier(self.settings, state, side)
            case do.TakeBack(side):
                return live.take_back(state, side)
            case do.LooseBall():
                return live.loose_ball(state)
            case do.Whistle():
                return live.whistle(state)
            case do.Result():
                return dead_ball.result(self.settings, state, command)
            case do.Penalty():
                return fouls.penalty(self.settings, state, command)
        raise Refusal("That is no part of electric football.")

    def line_up(self, state: State) -> State:
        return before_snap.line_up(self.settings, state)

    def switch_in_play(self, state: State) -> SwitchHolder | None:
        return live.switch(self.settings, state)

    def coverage_owed(self, state: State) -> float | None:
        owed = state.next in KICKS and not state.action.covered
        return self.settings.coverage_seconds if owed else None

    def timer_at_stop(self, state: State, *, let_go: bool) -> Timer | None:
        return timer_at_stop(self.settings, state, let_go=let_go)

    def candidates(self, state: State) -> Iterator[Offer]:
        return offers.candidates(self.settings, state)

    def reminder(self, state: State) -> str | None:
        return offers.reminder(self.settings, state)


def _clock_stoppages(settings: ElectricSettings) -> tuple[Stoppage, ...]:
    chosen = {
        Stoppage.TIMEOUT: settings.timeout_stops_game_clock,
        Stoppage.SCORE: settings.score_stops_game_clock,
        Stoppage.INCOMPLETE: settings.incomplete_stops_game_clock,
        Stoppage.OUT_OF_BOUNDS: settings.out_of_bounds_stops_game_clock,
    }
    return tuple(stoppage for stoppage, is_chosen in chosen.items() if is_chosen)


def _regulation(settings: ElectricSettings) -> PeriodFormat:
    if settings.possessions_per_side:
        return PeriodFormat(possessions_from=settings.possession_yard_line)
    return _timed_or_counted(settings.period_seconds, settings.plays_per_period)


def _overtime(settings: ElectricSettings) -> PeriodFormat:
    if settings.overtime_format == "possessions":
        return PeriodFormat(possessions_from=settings.overtime_yard_line)
    if settings.overtime_seconds or settings.overtime_plays:
        return _timed_or_counted(settings.overtime_seconds, settings.overtime_plays)
    return _timed_or_counted(settings.period_seconds, settings.plays_per_period)


def _timed_or_counted(seconds: float | None, plays: int | None) -> PeriodFormat:
    return PeriodFormat(seconds=seconds) if seconds else PeriodFormat(plays=plays)
