"""What the people at a phone table may not do, since it works on the hub's own records.

Whoever holds its key is a coach, and may be the one whose figure is too heavy.
"""

from companion.base.errors import Refusal
from companion.game.history.sequence import GameRecord
from companion.game.model.commands import NewGame
from companion.league.league import League
from companion.weighin import commands
from companion.weighin.game_copy import WEIGHT_SETTINGS
from companion.weighin.team_weigh_in import TeamWeighIn
from companion.weighin.weight_limit import Limit

ORGANIZER_ONLY = "Only the organizer can do that, at the desk."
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


def check_weighing(
    command: commands.WeighInCommand, playing: tuple[TeamWeighIn, set[Limit]] | None
) -> None:
    """They may challenge a team in its matchup, and so fail it. They can never clear one.

    `playing` is the weigh-in that the command is about, with the limits of this game and of the
    team's next; or None if that team is in no matchup here.
    """
    if not isinstance(command, _ADD_A_WEIGHT):
        raise Refusal(ORGANIZER_ONLY)
    if playing is None:
        raise Refusal("A team is weighed here only during its matchup. Take it to the desk.")
    team, limits = playing
    if not all(map(team.cleared, limits)):
        raise Refusal("Only the desk can clear that team. Weigh it there.")
