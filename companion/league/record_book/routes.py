"""The record book, and the records that a game has taken."""

from collections.abc import Callable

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
from companion.web.access import ACCESS
from companion.web.reads import ReadBudget
from companion.web.routing import VersionOf, response_for

from .api import FallenRecords, RecordBook
from .reader import RecordBookReader

RECORD_BOOK = web.AppKey("record book", RecordBookReader)
# The first reading counts every game. On a thread of its own, it holds up no other page.
RECORD_READS = web.AppKey("record reads", ReadBudget)

routes = league_routes()


@routes.get("/api/record-book", reply=RecordBook)
async def record_book(request: web.Request) -> web.Response:
    """The best game, season and career in each statistic; the champions; each coach's record."""
    reader = request.app[RECORD_BOOK]
    return await _read(request, league_version, lambda: reader.book(histories_for(request)))


@routes.get(f"{GAME}/records", reply=FallenRecords)
async def fallen_records(request: web.Request) -> web.Response:
    """The records that a game, as it stands, takes from all the others."""

    def fallen() -> FallenRecords:
        version, game = league_version(request.app), game_record(request)
        today = request.app[LEAGUE].store.calendar.now().isoformat()
        watch = request.app[RECORD_BOOK].watch(histories_for(request), game, today, version)
        return FallenRecords(game.id, watch.fallen_in(report(game.history.steps, game.rosters)))

    return await _read(request, store_version, fallen)


async def _read(
    request: web.Request, version: VersionOf, make: Callable[[], object]
) -> web.Response:
    app = request.app
    return await app[RECORD_READS].made(
        lambda: response_for(make()), request.path, version(app), app[ACCESS].is_signed_in(request)
    )
