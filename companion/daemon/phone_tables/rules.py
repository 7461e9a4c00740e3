"""What the people at a phone table may not do, since it works on the hub's own records.

Whoever holds its key is a coach, and may be the one whose figure is too heavy.
"""

from collections.abc import Iterable

from companion.base.errors import Refusal
from companion.base.sides import Side
from companion.game.history.sequence import GameRecord
from companion.game.model.commands import NewGame
from companion.league.league import League
from companion.league.teams.next_game import NextGameLimits
from companion.weighin import commands
from companion.weighin.desk import DeskSnapshot
from companion.weighin.game_copy import WEIGHT_SETTINGS
from companion.weighin.valid_readings import Owner, weigh_in_for
from companion.weighin.weights import Weights

_ADD_A_WEIGHT = (
    *(commands.StartWeighIn, commands.CallFigure, commands.Reweigh, commands.Challenge),
    *(commands.TypeWeight, commands.DropReading),
)


def check_settings(request: NewGame) -> None:
    """Of a matchup."""
    if not WEIGHT_SETTINGS.isdisjoint(request.set):
        raise Refusal("A matchup's weigh-in goes by its competition's rules.")


def check_result_is_its_own(game: GameRecord, league: League) -> None:
    """One tap of Undo must not take back what the organizer has made of a finished game."""
    if not game.result:
        return
    kept, last = league.competition_of(game.matchup), next(reversed(game.revisions), None)
    meetings = kept.competition.meetings.values() if kept else ()
    is_overruled = any(each.by_hand and each.game_id == game.id for each in meetings)
    if is_overruled or (last and last.changed_on_record):
        raise Refusal("The organizer has changed this game's result. Ask at the desk.")


def check_friendly(teams: list[Owner], weights: Weights, elsewhere: Iterable[GameRecord]) -> None:
    """It uses up its teams' weights. That must wipe out no fail, nor another game's weigh-in."""
    matchups = (game for game in elsewhere if game.matchup and not game.result)
    playing = {game.teams[side] for game in matchups for side in Side}
    for team in teams:
        if not playing.isdisjoint(team.team_ids):
            raise Refusal(f"{team.name} is playing a matchup at another table.")
        if weigh_in_for(weights, team).failing(team.limit):
            raise _over_the_limit(team)


def check_weighing(
    command: commands.WeighInCommand,
    game: GameRecord,
    desk: DeskSnapshot,
    teams: NextGameLimits,
    league: League,
) -> None:
    """They may type weights for the two teams that are playing. But they can never take a fail
    away, nor clear a competition's team."""
    if isinstance(command, commands.EndWeighIn):
        return
    if not isinstance(command, _ADD_A_WEIGHT):
        raise Refusal("Only the organizer can do that, at the desk.")
    side = None if game.result else _side_meant(command, desk, teams)
    if side is None or (owner := teams.owner_with_id(game.teams[side], desk.usual_limit)) is None:
        raise Refusal("Only a team that is playing here is weighed here. Take others to the desk.")
    weighed = desk.in_view[side]
    # A friendly may have a looser limit than the team's next matchup.
    limits = weighed.limit, owner.limit
    if any(map(weighed.team.failing, limits)):
        raise _over_the_limit(owner)
    if league.competitions_of.get(owner.team_ids[0]) and not all(map(weighed.team.cleared, limits)):
        raise Refusal(f"Only the desk can clear {owner.name}. Weigh it there.")


def _over_the_limit(team: Owner) -> Refusal:
    return Refusal(f"A figure of {team.name} is over the limit. Weigh it again at the desk.")


def _side_meant(
    command: commands.WeighInCommand, desk: DeskSnapshot, teams: NextGameLimits
) -> Side | None:
    if isinstance(command, commands.Reweigh):
        return next((side for side in Side if desk.in_view[side].team.find(command.entry)), None)
    if isinstance(command, commands.ForATeam) and command.team is not None:
        playing = desk.playing.get(teams.owner_named(command.team, desk.usual_limit).team_ids[0])
        return playing.side if playing else None
    if isinstance(command, commands.ForATeam | commands.Challenge):
        return command.side
    return desk.station.weighing.side if desk.station.weighing else None
