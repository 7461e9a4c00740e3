"""The routes that join several features: the state, the commands, and the next matchups."""

from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple

from aiohttp import web
from msgspec import Meta, Struct

from companion.base.commands import Command, parse_command
from companion.base.validation import convert
from companion.league.competitions.api import NextMatchup, NextMatchups
from companion.league.routes import league_routes
from companion.table.coach.calls import FromCoach
from companion.table.panel.context import TABLE_COMMANDS, TableCommand
from companion.table.simulation import routes as simulation
from companion.web.access import ACCESS
from companion.web.api import DateAndTime
from companion.web.routing import COMMANDS, Routes
from companion.web.state import StateReply
from companion.web.viewers import VIEWERS, state_audience

from .console import Console
from .state import LatestState

CONSOLE = web.AppKey("console", Console)

routes, date_routes, matchup_routes = Routes(), Routes(), league_routes()


class CommandOptions(Struct, frozen=True):
    """What any command may carry over HTTP, beside its own fields."""

    version: int | None = None
    id: Annotated[str, Meta(min_length=1, max_length=200)] | int | None = None


class SentCommand(NamedTuple):
    command: TableCommand
    options: CommandOptions

    @classmethod
    def read(cls, fields: dict[str, Any]) -> "SentCommand":
        options = {key: fields.pop(key, None) for key in CommandOptions.__struct_fields__}
        return cls(parse_command(fields, TABLE_COMMANDS), convert(options, CommandOptions))


class ConsoleCommands:
    """It fulfils the web's `CommandHandler`, on the web's loop."""

    def __init__(self, console: Console) -> None:
        self._console, self._latest = console, LatestState()

    @property
    def address(self) -> str:
        return self._console.address

    def state(self, *, has_offers: bool = True) -> StateReply:
        return self._latest.now(self._console.latest, has_offers=has_offers)

    async def submit(
        self, command: object, version: int | None = None, request_id: str | None = None
    ) -> StateReply:
        assert isinstance(command, Command | FromCoach)
        return self._latest.of(await self._console.submit(command, version, request_id))


@routes.get("/api/state")
async def state(request: web.Request) -> StateReply:
    """The game, and the box around it. A hub's has no game."""
    return request.app[COMMANDS].state()


@routes.get("/api/live")
async def live(request: web.Request) -> web.StreamResponse:
    """A WebSocket that sends the state at once, on each change, and every second."""
    app, signed_in = request.app, request.app[ACCESS].is_signed_in(request)
    if simulation.SIMULATION in app and signed_in and "hand" in request.query:
        return await simulation.serve_hand(request)
    viewers, audience = app[VIEWERS], state_audience(request)
    if request.query.get("watch") != "scale":
        return await viewers.serve(request, audience, signed_in=signed_in)
    app[CONSOLE].desk.watch_scale(True)
    try:
        return await viewers.serve(request, audience, signed_in=signed_in)
    finally:
        app[CONSOLE].desk.watch_scale(False)


@routes.post("/api/commands")
async def command(request: web.Request, body: SentCommand) -> StateReply:
    """One command. The answer is the new state, once that is on the disk."""
    request_id = None if body.options.id is None else str(body.options.id)
    return await request.app[COMMANDS].submit(body.command, body.options.version, request_id)


@date_routes.post("/api/date")
async def correct_date(request: web.Request, body: DateAndTime) -> DateAndTime:
    """Tells a box with no network what time it is. The answer is the time that it goes by."""
    now = await request.app[CONSOLE].correct_date(datetime.fromtimestamp(body.unix_seconds, UTC))
    return DateAndTime(now.timestamp())


@matchup_routes.get("/api/matchups")
def next_matchups(request: web.Request) -> NextMatchups:
    """The next matchups that are ready: a hub's, and those of this box's competitions."""
    console = request.app[CONSOLE]
    league, found = console.records.league.latest, []
    if given := console.choices.given():
        game = given.game
        told = (game.home or "", game.away or "", game.rules or "")
        found.append(NextMatchup(game.matchup or "", given.competition, given.round_name, *told))
    for each in console.choices.ready():
        names, where = each.names(league.teams), (each.id, each.competition, each.round_name)
        found.append(NextMatchup(*where, names.home, names.away, each.rules))
    return NextMatchups(found)
