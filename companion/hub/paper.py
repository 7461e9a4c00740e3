"""A paper table's game is known only by the result that is typed for it."""

from companion.base.sides import Side
from companion.league.league import League
from companion.weighin.valid_readings import used_up_by
from companion.weighin.weights import Weights

from .api import TableKind
from .hall import HallPlan


def weights_after_games(before: HallPlan, league: League, weights: Weights) -> Weights:
    """A matchup that was on paper, and has since been given a score, has used its weights up."""
    for table_id in before.registry.of_kind(TableKind.PAPER):
        matchup = before.matchups.get(before.record.places.get(table_id, ""))
        if not (matchup and (kept := league.competition_of(matchup.ready.id))):
            continue
        ready, competition = matchup.ready, kept.competition
        meeting = competition.meetings.get(competition.key_in(ready.id))
        was_played = meeting and meeting.result and meeting.result.score
        for side in Side if was_played and before.next_games.has_weigh_in(ready.rules) else ():
            if team := league.teams.get(ready.team_ids[side]):
                owner = before.next_games.owner_in(ready, team)
                weights = weights.having(used_up_by(ready.id, weights, owner))
    return weights
