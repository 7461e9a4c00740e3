"""What a hub's orders mean at a table, whether that is a box or a phone table."""

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal, Trouble
from companion.base.sides import PerSide
from companion.game.catalog import with_defaults
from companion.game.history.sequence import GameRecord
from companion.game.model.commands import NewGame
from companion.hub.messages import Assignment, CalledOff, Orders
from companion.table.panel.context import UpNext

from .api import NextAtTable


def up_next(given: Assignment | None) -> UpNext | None:
    """For the panel."""
    if given is None:
        return None
    game, occasion = given.game, f"{given.competition}, {given.round_name}"
    teams, command = PerSide(game.home or "", game.away or ""), NewGame(matchup=game.matchup)
    return UpNext(command, occasion, teams, given.short_names, given.not_cleared)


def next_at_table(given: Assignment | None) -> NextAtTable | None:
    """For the state."""
    if (told := up_next(given)) is None:
        return None
    home, away = told.names.home, told.names.away
    return NextAtTable(told.command.matchup or "", home, away, told.occasion, told.not_cleared)


def required(given: Assignment | None, request: NewGame) -> Assignment:
    """Raises Refusal unless it is the matchup that is asked for."""
    if given is None or given.game.matchup != request.matchup:
        raise Refusal("That matchup is not next at this table.", Reason.NO_SUCH_ENTRY)
    return given


def as_asked(given: Assignment, request: NewGame) -> NewGame:
    """Its game, with the colors and the settings that `request` asks for. Raises BadInput."""
    colors = {key: getattr(request, key) for key in ("home_color", "away_color")}
    chosen = {key: color for key, color in colors.items() if color}
    return with_defaults(replace(given.game, set=given.game.set | request.set, **chosen), {})


def call_off_of(game: GameRecord, orders: Orders | None) -> CalledOff | None:
    called_off = orders.called_off if orders else None
    is_going_on = called_off and called_off.uid == game.uid and not (game.result or game.void)
    return called_off if is_going_on else None


def call_off_trouble(called_off: CalledOff | None) -> Trouble | None:
    cure = "Start a new game, to free the table."
    return Trouble("CALL OFF", f"{called_off.words} {cure}") if called_off else None
