"""A game's statistics. They are stored, so a new one needs a default."""

from collections.abc import Sequence

from msgspec import Struct

from companion.base.sides import PerSide
from companion.game.model.clocks import SETUP_CLOCK
from companion.game.model.commands import KICKS, Play
from companion.game.model.events import Ending, PlayEnded
from companion.game.model.players import PlayKind
from companion.game.model.state import Step

from .glossary import TEAM_STATISTICS


class Totals(Struct):
    plays: int = 0  # from scrimmage; kicks and tries are left out
    yards: int = 0  # on those plays, without penalties
    first_downs: int = 0
    turnovers: int = 0  # fumbles lost and interceptions, not on downs
    penalties: int = 0
    penalty_yards: int = 0
    setup_seconds: float = 0.0
    # A play of no known kind is in none of these.
    runs: int = 0
    rushing_yards: int = 0
    pass_attempts: int = 0
    completions: int = 0
    passing_yards: int = 0  # less what sacks lost
    interceptions_thrown: int = 0
    times_sacked: int = 0
    # Of the other side's punts and field goals.
    kicks_blocked: int = 0
    sack_yards: int = 0  # lost by this side: its passers' yards, less these, are its own
    fumbles: int = 0
    fumbles_lost: int = 0
    punts: int = 0  # one that is blocked is none
    punt_yards: int = 0
    kick_returns: int = 0
    kick_return_yards: int = 0
    punt_returns: int = 0
    punt_return_yards: int = 0
    interception_return_yards: int = 0
    field_goals_made: int = 0
    field_goals_tried: int = 0
    onside_kicks: int = 0
    onside_kicks_recovered: int = 0  # of its own
    possession_seconds: float = 0.0
    assumed: tuple[str, ...] = ()  # the fields that rest on an assumed spot

    @property
    def lacks_sack_yards(self) -> bool:
        """As do totals that were stored before those were counted."""
        return self.times_sacked > 0 and self.sack_yards == 0


def team_totals(plays: Sequence[tuple[Step, PlayEnded]]) -> PerSide[Totals]:
    totals = PerSide(Totals(), Totals())
    for step, ended in plays:
        _count(totals, ended)
        for side, name in SETUP_CLOCK.items():
            if clock := step.before.clocks.get(name):
                used = totals[side].setup_seconds + clock.length - clock.left(step.before.now)
                totals[side].setup_seconds = round(used, 3)
    return totals


def summed_totals(games: Sequence[Totals]) -> Totals:
    names = [each.name for each in TEAM_STATISTICS]
    sums = {name: round(sum(getattr(game, name) for game in games), 3) for name in names}
    assumed = {name for game in games for name in game.assumed}
    return Totals(**sums, assumed=tuple(name for name in names if name in assumed))


def _count(totals: PerSide[Totals], ended: PlayEnded) -> None:
    offense = totals[ended.offense]
    offense.first_downs += ended.first_down
    if ended.ending is Ending.PENALTY and ended.offender:
        totals[ended.offender].penalties += 1
        totals[ended.offender].penalty_yards += abs(ended.yards or 0)
    elif ended.play is Play.SCRIMMAGE:
        offense.plays += 1
        offense.yards += ended.yards or 0
        offense.turnovers += ended.lost_ball
        _count_kind(offense, ended)
    elif ended.blocked:
        totals[ended.offense.other].kicks_blocked += 1
    elif ended.play in KICKS:
        totals[ended.offense.other].turnovers += not ended.lost_ball


def _count_kind(offense: Totals, ended: PlayEnded) -> None:
    if ended.kind is PlayKind.RUN:
        offense.runs += 1
        offense.rushing_yards += ended.yards or 0
    elif ended.kind or ended.sacked:
        offense.pass_attempts += not ended.sacked
        offense.completions += ended.kind is PlayKind.PASS
        offense.passing_yards += ended.yards or 0
        offense.interceptions_thrown += ended.intercepted
        offense.times_sacked += ended.sacked
        offense.sack_yards -= (ended.yards or 0) * ended.sacked
