"""A game's statistics. They are stored, so a new one needs a default."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from companion.base.sides import PerSide
from companion.game.football import crediting, fumbles
from companion.game.football.yardage import Length, has_return, yardage_in
from companion.game.model import old_rules
from companion.game.model.clocks import SETUP_CLOCK
from companion.game.model.commands import KICKOFFS, KICKS, Play
from companion.game.model.events import Ending, PlayEnded
from companion.game.model.players import PlayKind, Role
from companion.game.model.state import State, Step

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

    def add(self, name: str, length: Length | None) -> None:
        if length:
            setattr(self, name, getattr(self, name) + length.yards)
            if length.is_assumed and name not in self.assumed:
                self.assumed += (name,)

    @property
    def lacks_sack_yards(self) -> bool:
        """As do totals that were stored before those were counted."""
        return self.times_sacked > 0 and self.sack_yards == 0


def team_totals(steps: Iterable[Step]) -> PerSide[Totals]:
    """Of steps as they are credited and counted. Possession is timed apart."""
    totals = PerSide(Totals(), Totals())
    for step in steps:
        if ended := step.event(PlayEnded):
            _count(totals, step.before, ended)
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


def _count(totals: PerSide[Totals], before: State, ended: PlayEnded) -> None:
    offense, defense = totals[ended.offense], totals[ended.offense.other]
    offense.first_downs += ended.first_down or _scores_a_first_down(ended, before.format)
    if ended.ending is Ending.PENALTY and ended.offender:
        totals[ended.offender].penalties += 1
        totals[ended.offender].penalty_yards += abs(ended.yards or 0)
        return
    lengths = yardage_in(before, ended)
    _count_turnovers(totals, ended, before.format)
    defense.kicks_blocked += ended.blocked or Role.BLOCKER in crediting.credited(ended)
    if ended.play is Play.SCRIMMAGE:
        _count_down(offense, ended, lengths.gain)
        defense.add("interception_return_yards", lengths.run_back)
    elif ended.play is Play.FIELD_GOAL:
        offense.field_goals_tried += 1
        offense.field_goals_made += ended.ending is Ending.GOOD
    elif ended.play is Play.PUNT and not ended.blocked:
        offense.punts += 1
        offense.add("punt_yards", lengths.kick)
        defense.punt_returns += has_return(ended)
        defense.add("punt_return_yards", lengths.run_back)
    elif ended.play in KICKOFFS:
        offense.onside_kicks += ended.onside
        offense.onside_kicks_recovered += fumbles.is_recovered_onside_kick(ended)
        defense.kick_returns += has_return(ended)
        defense.add("kick_return_yards", lengths.run_back)


def _scores_a_first_down(ended: PlayEnded, version: int) -> bool:
    """A touchdown has yards only if it came from scrimmage, in a game that keeps the downs."""
    counts = not old_rules.TOUCHDOWN_IS_NO_FIRST_DOWN.holds_in(version)
    return counts and ended.ending is Ending.TOUCHDOWN and ended.yards is not None


def _count_down(offense: Totals, ended: PlayEnded, gain: Length | None) -> None:
    offense.plays += 1
    offense.add("yards", gain)
    if ended.kind is PlayKind.RUN:
        offense.runs += 1
        offense.add("rushing_yards", gain)
    elif ended.kind or ended.sacked:
        offense.pass_attempts += not ended.sacked
        offense.completions += ended.kind is PlayKind.PASS
        offense.interceptions_thrown += ended.intercepted
        offense.times_sacked += ended.sacked
        offense.add("passing_yards", gain)
        if ended.sacked and gain:
            offense.add("sack_yards", gain._replace(yards=-gain.yards))


def _count_turnovers(totals: PerSide[Totals], ended: PlayEnded, version: int) -> None:
    offense, defense = totals[ended.offense], totals[ended.offense.other]
    is_won_back = fumbles.is_won_back(ended)
    if fumbles.has_fumble(ended):
        totals[fumbles.carrying_side(ended)].fumbles += 1
        totals[fumbles.carrying_side(ended)].fumbles_lost += fumbles.is_lost(ended)
    if is_won_back and not ended.intercepted:  # a second fumble, which no player is charged with
        defense.fumbles += 1
        defense.fumbles_lost += 1
    counts_both = is_won_back and not old_rules.ONLY_A_PLAYS_END_COUNTS.holds_in(version)
    if ended.play is Play.SCRIMMAGE:
        offense.turnovers += ended.lost_ball or counts_both
        defense.turnovers += counts_both
    elif ended.play in KICKS:
        defense.turnovers += fumbles.is_lost(ended)
