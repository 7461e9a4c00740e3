"""Table Top Football's rulebook: which rule answers each command."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.base.errors import Refusal
from companion.game.model import commands as do
from companion.game.model.commands import Choice, Command
from companion.game.model.field import PerSide
from companion.game.model.rulebook import Offer, Rulebook
from companion.game.model.state import State, Terms
from companion.game.tabletop import flips, offers, plays
from companion.game.tabletop.settings import (
    EXTRA_POINT_YARDS,
    KICKOFF_YARD_LINE,
    TWO_POINT_YARDS,
    TableTopSettings,
)


@dataclass(frozen=True)
class TableTop(Rulebook):
    rules: TableTopSettings

    @property
    def terms(self) -> Terms:
        return Terms(
            periods=self.rules.periods,
            period_seconds=self.rules.period_seconds,
            plays_per_period=None,
            timeouts_per_half=0,
            overtime=False,
            track_ball=self.rules.track_ball,
            has_board=False,
            kickoff_yard_line=KICKOFF_YARD_LINE,
            extra_point_yards=EXTRA_POINT_YARDS,
            two_point_yards=TWO_POINT_YARDS,
            opening_choices=(Choice.RECEIVE, Choice.KICK),
            half_time_choices=(),
            team_names=PerSide("Zombies", "Vampires"),
        )

    def apply(self, state: State, command: Command) -> State:
        match command:
            case do.Call(play):
                return plays.call(state, play)
            case do.StartClocks():
                return plays.start_play_clock(self.rules, state)
            case do.Slide():
                return plays.slide(state, command)
            case do.RunPlay():
                return plays.run_play(self.rules, state, command)
            case do.Flip():
                return flips.flip(plays.put_in_play(state), command)
            case do.Result():
                return plays.result(state, command)
            case do.Penalty():
                return plays.penalty(self.rules, state, command)
        raise Refusal("That is no part of Table Top Football.")

    def candidates(self, state: State) -> Iterator[Offer]:
        return offers.candidates(self.rules, state)

    def reminder(self, state: State) -> str:
        return offers.reminder(state)
