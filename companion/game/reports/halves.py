"""A game's totals and players' lines, half by half."""

from collections.abc import Sequence

from msgspec import Struct

from companion.base.sides import PerSide
from companion.game.model.events import PlayEnded
from companion.game.model.players import Rosters
from companion.game.model.state import Step

from .player_lines import PlayerLines
from .possession import Stretch
from .shares import player_lines
from .statistics import Totals, team_totals

_NAMES = ("1st half", "2nd half", "Overtime")


class Half(Struct, frozen=True):
    name: str  # "1st half", "2nd half" or "Overtime"
    totals: PerSide[Totals]
    players: PlayerLines


def halves(steps: Sequence[Step], spent: Sequence[Stretch], rosters: Rosters) -> list[Half]:
    """As far as the plays have got. Of an odd number of rounds, the first half has one more."""
    periods = steps[-1].after.terms.periods

    def half_of(period: int) -> int:
        return (period > (periods + 1) // 2) + (period > periods)

    plays = [step for step in steps if step.event(PlayEnded)]
    reached = [*(step.before.period for step in plays), *(each.period for each in spent)]
    found = []
    for half, name in enumerate(_NAMES[: half_of(max(reached)) + 1] if reached else ()):
        own = [step for step in plays if half_of(step.before.period) == half]
        totals = team_totals(own)
        for period, drive, seconds in spent:
            if half_of(period) == half:
                team = totals[drive.side]
                team.possession_seconds = round(team.possession_seconds + seconds, 3)
        found.append(Half(name, totals, player_lines(own, rosters)))
    return found
