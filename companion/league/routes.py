"""What the league's routes have in common."""

from collections.abc import Callable, Iterable

from aiohttp import web

from companion.web.routing import Routes

from .games.archive import Archive
from .service import LeagueService
from .teams.histories import Histories

LEAGUE = web.AppKey("league", LeagueService)
# At a hub, it gives the ids of the matchups that the tables have been given.
AT_TABLES = web.AppKey[Callable[[], Iterable[str]]]("at_tables")


def league_routes() -> Routes:
    """Each first lets the league hear of every game, so a result counts from its final horn."""
    return Routes(wait=lambda app: app[LEAGUE].wait_until_current())


def league_version(app: web.Application) -> object:
    """A cache key that changes with a result, a team or a competition, but not a play."""
    return app[LEAGUE].versions, app[LEAGUE].weights.version  # rosters are kept with the weights


def store_version(app: web.Application) -> object:
    store = app[LEAGUE].store
    return store.version, store.saved_version


def archive_for(request: web.Request) -> Archive:
    league = request.app[LEAGUE]
    return Archive(league.store.folder, league.latest.teams)


def histories_for(request: web.Request) -> Histories:
    return Histories.now(request.app[LEAGUE])
