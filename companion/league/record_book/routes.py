"""The record book, and the records that a game has taken."""

from aiohttp import web

from companion.game.reports.report import report
from companion.league.games.routes import GAME, game_record
from companion.league.routes import (
    LEAGUE,
    histories_for,
    league_routes,
    league_version,
    store_version,
)

from .api import FallenRecords, RecordBook
from .reader import RecordBookReader

RECORD_BOOK = web.AppKey("record book", RecordBookReader)

routes = league_routes()


@routes.get("/api/record-book", cache_key=league_version)
def record_book(request: web.Request) -> RecordBook:
    """The best game, season and career in each statistic; the champions; each coach's record."""
    return request.app[RECORD_BOOK].book(histories_for(request))


@routes.get(f"{GAME}/records", cache_key=store_version)
def fallen_records(request: web.Request) -> FallenRecords:
    """The records that a game, as it stands, takes from all the others."""
    version, game = league_version(request.app), game_record(request)
    today = request.app[LEAGUE].store.calendar.now().isoformat()
    watch = request.app[RECORD_BOOK].watch(histories_for(request), game, today, version)
    return FallenRecords(game.id, watch.fallen_in(report(game.history.steps, game.rosters)))
