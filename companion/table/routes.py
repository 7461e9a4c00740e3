"""The game on the table, beyond what its state says."""

from aiohttp import web

from companion.game.catalog import as_fields
from companion.game.reports.api import LiveStatistics, live_statistics
from companion.game.rule_sets.api import GameRules
from companion.game.typed.examples import EXAMPLES, ExampleGroup
from companion.web.routing import Routes

from .reading import Reading, reading_of
from .service import TableService

TABLE = web.AppKey("table", TableService)

routes = Routes()


@routes.get("/api/statistics", cache_key=lambda app: app[TABLE].latest.game)
def statistics(request: web.Request) -> LiveStatistics:
    """The leaders of the game on the table, and whom its last play could be credited to."""
    return live_statistics(request.app[TABLE].latest.game)


@routes.get("/api/reading")
def reading(request: web.Request) -> Reading:
    """What the typed line `?text=` would do now. It changes nothing."""
    return reading_of(request.query.get("text", ""), request.app[TABLE].latest)


@routes.get("/api/typing")
async def typing(request: web.Request) -> list[ExampleGroup]:
    """What can be typed, by example."""
    return EXAMPLES


@routes.get("/api/game-rules", cache_key=lambda app: app[TABLE].latest.game.id)
def game_rules(request: web.Request) -> GameRules:
    """Every setting of the game on the table, which may differ from its rule set's."""
    game = request.app[TABLE].latest.game
    settings = game.history.rulebook.settings
    return GameRules(game.id, settings.game, as_fields(settings))
