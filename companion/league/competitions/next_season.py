"""The plan for a competition's successor, with its teams and its shape."""

import re

from companion.game.model.commands import LONGEST_NAME

from .draw import Draw, EntrantNames
from .plan import CompetitionPlan, NamedEntrant

# A number, or a season that spans two years, such as 2026-27.
_LAST_NUMBER = re.compile(r"([0-9]{4}[-/][0-9]{2,4}|[0-9]+)(?!.*[0-9])")


def next_season(draw: Draw, names: EntrantNames) -> CompetitionPlan:
    """Its teams are those that have stayed, seeded as they now stand."""
    competition = draw.competition
    by_progress = draw.bracket.by_progress() if draw.bracket and draw.bracket.is_seeded else []
    by_table = (team for stage in range(draw.stage, -1, -1) for team in draw.order(stage))
    everyone = (*by_progress, *by_table, *range(len(competition.entrants)))
    in_order = [*dict.fromkeys(map(competition.holder, everyone))]
    staying = [team for team in in_order if team not in competition.withdrawn]
    entrants = ((names[t], competition.entrants[t]) for t in (staying if staying[1:] else in_order))
    teams = (NamedEntrant(name, e.conference or None, e.division or None) for name, e in entrants)
    return CompetitionPlan(
        _next_name(competition.name),
        tuple(teams),
        competition.stages,
        competition.rules,
        competition.weigh_once,
    )


def _next_name(name: str) -> str:
    """Its last number goes up by one. With none, it is the second."""

    def one_more(number: re.Match[str]) -> str:
        return str(int(number[0]) + 1).zfill(len(number[0]))

    renamed, found = _LAST_NUMBER.subn(lambda last: re.sub("[0-9]+", one_more, last[0]), name)
    following = renamed if found else f"{name} 2"
    return following if len(following) <= LONGEST_NAME else name
