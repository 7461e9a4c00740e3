"""Which routes and pages a table or a hub serves, and the services that they look up."""

import asyncio
import socket
from collections.abc import AsyncIterator, Container, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from aiohttp import web

from companion.drawing.cards import GameCard
from companion.film import camera_routes, clip_routes, hearing_routes, replay_routes
from companion.film.camera import Camera
from companion.film.keeper import ClipKeeper
from companion.film.making import routes as films
from companion.film.making.service import FilmMaker
from companion.game.rule_sets import routes as rule_sets
from companion.guard.usb import routes as buttons
from companion.hub.member import routes as member
from companion.league.competitions import change_routes, result_routes
from companion.league.competitions import organizing_routes as organizing
from companion.league.competitions import routes as competitions
from companion.league.games import box_score_routes as box_scores
from companion.league.games import routes as games
from companion.league.record_book import routes as record_book
from companion.league.routes import AT_TABLES, LEAGUE
from companion.league.teams import routes as teams
from companion.league.teams.exports import StandingsReader
from companion.posts import picture_routes
from companion.posts import routes as posts
from companion.posts.pictures.files import FOLDER_NAME as PHOTOS
from companion.posts.reader import PostReader
from companion.posts.site import routes as sites
from companion.posts.site.keeper import SiteKeeper
from companion.table import routes as table
from companion.table.coach import routes as coach
from companion.table.panel.context import TABLE_COMMANDS, TableCommand
from companion.table.simulation import routes as simulation
from companion.table.simulation.service import Simulation
from companion.web import pages, server
from companion.web import routes as session
from companion.web.access import Access
from companion.web.pages import SITE, Site
from companion.web.reads import ReadBudget, Turns
from companion.web.routing import COMMANDS, Route, Routes
from companion.web.secure_port import SECURE_PORT, SecurePort
from companion.web.state import StateReply
from companion.web.sub_sites import SubSites
from companion.web.viewers import SPECTATORS, STATE_AUDIENCE, Audience
from companion.weighin import routes as weigh_in
from companion.weighin.scale import routes as scale

from . import routes as daemon
from . import settings_routes
from .backups import routes as backup
from .console import Console
from .parts import BoxKind, DaemonParts
from .state import DeskState, TableState

if TYPE_CHECKING:
    from companion.hub.service import HubService

Services = dict[web.AppKey[Any], object]

_OF_BOTH = (
    *(daemon.routes, daemon.date_routes, daemon.matchup_routes),
    *(session.routes, weigh_in.routes, scale.routes),
    *(games.routes, teams.routes, competitions.routes, organizing.routes, rule_sets.routes),
    *(backup.routes, settings_routes.routes, change_routes.routes, result_routes.routes),
    *(posts.routes, picture_routes.routes, clip_routes.routes),
    *(record_book.routes, box_scores.routes, sites.routes),
)
_TABLE_SITE = Site("index", absent=("hall", "where", "cards", "score-sheets"))
_HUB_SITE = Site("hall", absent=("index", "referee", "scoreboard", "overlay", "coach", "buttons"))


def table_routes(*, simulated: bool, added: Iterable[Route] = ()) -> list[Route]:
    own = [*table.routes, *coach.routes, *buttons.routes, *member.routes, *added]
    own += camera_routes.routes
    own += hearing_routes.routes
    own += replay_routes.routes
    own += films.routes
    return _described([*own, *simulation.routes] if simulated else own, TableState)


def hub_routes(added: Iterable[Route] = ()) -> list[Route]:
    from companion.hub import routes as hall

    from .phone_tables.routes import sparing_games_in_progress

    routes = _described([*hall.routes, *hall.team_routes, *added], DeskState)
    return [sparing_games_in_progress(each) for each in routes]


def _phone_tables() -> SubSites:
    from companion.hub.routes import team_routes

    from .phone_tables.routes import sub_sites

    of_the_machine = (daemon.date_routes, backup.routes, settings_routes.routes)
    left_out = [route for each in of_the_machine for route in each]
    own = [*table.routes, *coach.routes, *hearing_routes.routes, *team_routes]
    return sub_sites(_described(own, TableState, left_out), _console_services)


@asynccontextmanager
async def serving(
    parts: DaemonParts, hands: Simulation | None, hub: "HubService | None", listener: socket.socket
) -> AsyncIterator[None]:
    console, additions = parts.console, parts.options.load_additions()
    added = [route for each in additions for route in each.routes]
    routes = hub_routes(added) if hub else table_routes(simulated=hands is not None, added=added)
    own = _hub_services(hub, parts.access) if hub else _table_services(console, hands)
    services = _services(console) | own | {backup.BACKUPS: parts.backups}
    hosts = parts.options.settings.server.allowed_hosts
    async with AsyncExitStack() as stack:
        services |= await settings_routes.services(parts)
        if console.camera:
            services |= _camera_services(console, console.camera, listener)
            maker = services[films.FILM_MAKER] = _film_maker(console, console.camera)
            stack.push_async_callback(asyncio.to_thread, maker.close)
        if parts.options.box is not BoxKind.REAL:
            keeper = SiteKeeper(console.records.posts, console.records.record_book)
            services[sites.SITE_KEEPER] = await stack.enter_async_context(keeper.while_running())
        for each in additions:
            services |= await stack.enter_async_context(each.services(parts))
        async with server.serving(
            [*routes, *pages.routes],
            services,
            parts.access,
            listener,
            hosts,
            _phone_tables() if hub else None,
        ):
            yield


def description(routes: list[Route], state: type[StateReply]) -> dict[str, Any]:
    """As OpenAPI."""
    from msgspec.json import schema_components

    from companion.web.openapi import describe

    described = describe(routes, {StateReply: state, daemon.SentCommand: TableCommand})
    options = schema_components([daemon.CommandOptions])[1]["CommandOptions"]["properties"]
    for command in TABLE_COMMANDS:
        described["components"]["schemas"][command.__name__]["properties"] |= options
    return described


def _described(
    own: list[Route], state: type[StateReply], left_out: Container[Route] = ()
) -> list[Route]:
    describing = Routes()

    @describing.get("/api/openapi.json", cache_key=lambda _: "always the same")
    def openapi(_: web.Request) -> dict[str, Any]:
        """This description of the API."""
        return description(routes, state)

    routes = [
        *own,
        *(route for each in _OF_BOTH for route in each if route not in left_out),
        *describing,
    ]
    return routes


def _table_services(console: Console, hands: Simulation | None) -> Services:
    assert console.table
    services: Services = {table.TABLE: console.table, SITE: _TABLE_SITE}
    services[member.MEMBERSHIP] = console.choices.membership
    if box := console.table.box:
        services[buttons.USB_LEARNING] = box.usb_learning
    if hands:
        services |= {simulation.SIMULATION: hands, simulation.HANDS: {}}
    return services


def _camera_services(console: Console, camera: Camera, listener: socket.socket) -> Services:
    folder, library = console.records.store.folder, console.records.library
    return {
        camera_routes.CAMERA: camera,
        camera_routes.CLIP_KEEPER: ClipKeeper(folder, library, camera.is_board_running),
        SECURE_PORT: SecurePort(folder, listener.getsockname()[0]),
    }


def _film_maker(console: Console, camera: Camera) -> FilmMaker:
    """A film ends on the picture of the game's post."""
    folder, posts = console.records.store.folder, console.records.posts

    def card_of(game_id: int) -> GameCard:
        card = PostReader(posts).game(game_id).card
        assert isinstance(card, GameCard)
        return card

    return FilmMaker(folder, folder / PHOTOS, card_of, camera.is_board_running)


def _hub_services(hub: "HubService", access: Access) -> Services:
    from companion.hub import routes as hall
    from companion.hub.hall import changes

    access.codes[hall.JOIN_PATH] = lambda: hub.registry.code
    audience = Audience(hub.hall, changes)
    hub.on_news = audience.send_soon
    services: Services = {hall.HUB: hub, hall.HALL_AUDIENCE: audience, SITE: _HUB_SITE}
    return services | {AT_TABLES: lambda: hub.plan.record.places.values()}


def _console_services(console: Console) -> Services:
    commands = daemon.ConsoleCommands(console)
    whole, brief = Audience(commands.state), Audience(partial(commands.state, has_offers=False))
    console.subscribe(whole.send_soon)
    console.subscribe(brief.send_soon)
    return {
        daemon.CONSOLE: console,
        COMMANDS: commands,
        STATE_AUDIENCE: whole,
        SPECTATORS: brief,
        weigh_in.DESK: console.desk,
    }


def _services(console: Console) -> Services:
    records = console.records
    return _console_services(console) | {
        LEAGUE: records.league,
        posts.POSTS: records.posts,
        posts.DRAWING_TURNS: Turns(),
        rule_sets.RULE_SETS: records.rule_sets,
        teams.NEXT_GAMES: records.next_games,
        record_book.RECORD_BOOK: records.record_book,
        record_book.RECORD_READS: ReadBudget(),
        box_scores.ONE_NOTEBOOK: asyncio.Lock(),
        sites.DOWNLOADS: sites.Downloads(),
        teams.STANDINGS: StandingsReader(),
    }
