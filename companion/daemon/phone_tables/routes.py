"""The usual routes and pages under `/tables/ID/`, and which of them a table's key opens."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from aiohttp import web

from companion.daemon.console import Console
from companion.daemon.routes import CONSOLE
from companion.film.hearing_routes import HEARD_PATH
from companion.hub.api import PHONE_TABLES_PATH
from companion.hub.routes import HUB
from companion.league.games.routes import GAME, PLAY
from companion.league.routes import LEAGUE
from companion.table.routes import TABLE
from companion.web.access import ACCESS, COACH_PATH, TableAccess
from companion.web.errors import HttpError
from companion.web.pages import page_named
from companion.web.routing import Route, Routes
from companion.web.server import Services
from companion.web.sub_sites import SubSites

from .console import PhoneConsole
from .rules import ORGANIZER_ONLY

_OWN_PAGES = ("referee", "scoreboard", "overlay", "coach", "camera", "weigh-in")
_PAGES = (*_OWN_PAGES, "games", "post", "records", "where")  # any other leads to the hub's
_OF_ITS_POST = f"{GAME}/post", f"{GAME}/photos"
# Of all that changes anything, a key opens these; and the next, for its table's own games.
_FOR_THE_KEY = ("/api/commands", "/api/session", "/api/coach-links", COACH_PATH, HEARD_PATH)
_FOR_ITS_GAMES = PLAY, *_OF_ITS_POST

_pages, _missing = Routes(), Routes()


@_pages.get("/")
async def home(request: web.Request) -> web.StreamResponse:
    return _redirect(request, f"{request.path}referee")


@_pages.get("/{name:[a-z-]+}")
async def page(request: web.Request) -> web.StreamResponse:
    name = request.match_info["name"]
    return page_named(request, name) if name in _PAGES else _redirect(request, f"/{name}")


@_missing.get(f"{PHONE_TABLES_PATH}/{{id}}{{rest:(?:/.*)?}}")
async def missing(request: web.Request) -> web.StreamResponse:
    """A phone whose table has gone is shown where its team plays next."""
    rest = request.match_info["rest"]
    if request.app[HUB].phone_table(request.match_info["id"]):
        if rest:
            raise web.HTTPNotFound
        return _redirect(request, f"{request.path}/")
    if rest.startswith("/api/"):
        raise HttpError(404, "no_table", "The hub has no such table. It may have been removed.")
    return web.Response(status=303, headers={"Location": "/where"})


def sub_sites(routes: Iterable[Route], services_of: Callable[[Console], Services]) -> SubSites:
    """Each table has the hub's services, but for its own access and those of its console."""
    made: dict[str, web.Application] = {}

    def find(table_id: str, hub: web.Application) -> web.Application | None:
        console, table = hub[HUB].phone_table(table_id), hub[HUB].registry.tables.get(table_id)
        if not (isinstance(console, PhoneConsole) and table):
            made.pop(table_id, None)
            return None
        if (site := made.get(table_id)) is None:
            site = made[table_id] = web.Application()
            for key, service in (*hub.items(), *services_of(console).items()):
                site[key] = service
            site[TABLE] = console.table
            site[ACCESS] = TableAccess(hub[ACCESS], console.path, table.key)
            site.freeze()
        if site[ACCESS].passcode != table.key:
            site[ACCESS].use(table.key)
        return site

    return SubSites(PHONE_TABLES_PATH, [*map(_with_key_check, routes), *_pages], find, _missing[0])


def sparing_games_in_progress(route: Route) -> Route:
    """One of the hub's own, which changes no game while that is being played at a phone table."""
    is_of_a_game = route.method == "POST" and route.path.startswith(GAME)
    changes_it = is_of_a_game and not route.path.startswith(_OF_ITS_POST)
    return replace(route, check=_check_is_over) if changes_it else route


def _check_is_over(request: web.Request) -> None:
    library, game_id = request.app[LEAGUE].library, int(request.match_info["id"])
    if game_id in library.tables and not library.find(game_id).result:
        words = "That game is not over. Correct it at its table, or give its matchup a result."
        raise HttpError(409, "refused", words)


def _with_key_check(route: Route) -> Route:
    if route.path in _FOR_THE_KEY or not (route.method == "POST" or route.needs_passcode):
        return route
    is_for_its_games = route.path.startswith(_FOR_ITS_GAMES)

    def check(request: web.Request) -> None:
        console = request.app[CONSOLE]
        assert isinstance(console, PhoneConsole)
        if not (is_for_its_games and console.has_played(int(request.match_info["id"]))):
            raise HttpError(403, "organizer_only", ORGANIZER_ONLY)

    return replace(route, check=check)


def _redirect(request: web.Request, path: str) -> web.Response:
    location = request.rel_url.with_path(path).with_query(request.query)
    return web.Response(status=303, headers={"Location": str(location)})
