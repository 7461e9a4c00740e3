"""Electric football's rulebook: which rule answers each command."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.base.errors import Refusal
from companion.game.electric import before_snap, dead_ball, live, offers
from companion.game.electric.settings import (
    EXTRA_POINT_YARDS,
    KICKOFF_YARD_LINE,
    TWO_POINT_YARDS,
    ElectricSettings,
)
from companion.game.model import commands as do
from companion.game.model.commands import KICKS, Choice, Command
from companion.game.model.field import PerSide
from companion.game.model.rulebook import Offer, Rulebook, Weighing
from companion.game.model.state import Holder, State, Terms


@dataclass(frozen=True)
class Electric(Rulebook):
    rules: ElectricSettings

    @property
    def terms(self) -> Terms:
        rules = self.rules
        return Terms(
            periods=rules.periods,
            period_seconds=rules.period_seconds,
            plays_per_period=rules.plays_per_period if rules.period_seconds is None else None,
            timeouts_per_half=rules.timeouts_per_half,
            overtime=rules.overtime,
            track_ball=rules.track_ball,
            has_board=True,
            kickoff_yard_line=KICKOFF_YARD_LINE,
            extra_point_yards=EXTRA_POINT_YARDS,
            two_point_yards=TWO_POINT_YARDS,
            opening_choices=(Choice.RECEIVE, Choice.KICK, Choice.GOAL, Choice.DEFER),
            half_time_choices=(Choice.RECEIVE, Choice.KICK, Choice.GOAL),
            team_names=PerSide("Home", "Away"),
        )

    def apply(self, state: State, command: Command) -> State:  # noqa: C901 (a flat table)
        match command:
            case do.Call():
                return before_snap.call(self.rules, state, command)
            case do.StartClocks():
                return before_snap.start_clocks(self.rules, state)
            case do.Ready(side):
                return before_snap.ready(state, side)
            case do.Timeout(side):
                return before_snap.timeout(self.rules, state, side)
            case do.Snap():
                return live.snap(state)
            case do.Covered():
                return live.covered(state)
            case do.Carrier(side):
                return live.carrier(state, side)
            case do.LooseBall():
                return live.loose_ball(state)
            case do.Whistle():
                return live.whistle(state)
            case do.Result():
                return dead_ball.result(state, command)
            case do.Penalty():
                return dead_ball.penalty(state, command)
        raise Refusal("That is no part of electric football.")

    def line_up(self, state: State) -> State:
        return before_snap.line_up(self.rules, state)

    def switch(self, state: State) -> Holder | None:
        return live.switch(self.rules, state)

    def coverage_owed(self, state: State) -> float | None:
        owed = state.next in KICKS and not state.action.covered
        return self.rules.coverage_seconds if owed else None

    def candidates(self, state: State) -> Iterator[Offer]:
        return offers.candidates(self.rules, state)

    def reminder(self, state: State) -> str | None:
        return offers.reminder(state)

    @property
    def weighing(self) -> Weighing:
        rules = self.rules
        return Weighing(rules.weight_limit_grams, rules.round_weights, rules.announce_not_cleared)
