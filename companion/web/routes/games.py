"""The record of every game."""

from aiohttp import web

from companion.api.games import GameDetail, GameList, Standings
from companion.api.table_state import BoxSnapshot
from companion.base.errors import BadInput
from companion.services import records
from companion.store.archive import LARGEST_ID, Archive, StoredGame
from companion.web.errors import HttpError
from companion.web.routing import Download, Routes
from companion.web.table_api import TABLE

GAMES_A_PAGE = 25
GAME = "/api/games/{id:[0-9]{1,18}}"

routes = Routes()


def _versions(box: BoxSnapshot) -> tuple[int, int]:
    return box.saved_version, box.table.version


@routes.get("/api/games", once_for_each=_versions)
def games(request: web.Request) -> GameList:
    """Games that got past their toss, newest first, 25 at a time. `?before=ID` gives the next."""
    before = request.query.get("before", str(LARGEST_ID))
    if not (before.isascii() and before.isdigit() and len(before) <= len(str(LARGEST_ID))):
        raise BadInput("before: expected a game's id")
    return records.game_list(_archive(request), GAMES_A_PAGE, min(int(before), LARGEST_ID))


@routes.get("/api/standings", once_for_each=_versions)
def standings(request: web.Request) -> Standings:
    """Each team's record in finished games."""
    summaries = (game.summary for game in _archive(request).games())
    return Standings(records.standings(filter(None, summaries)))


@routes.get(GAME, once_for_each=_versions)
def game(request: web.Request) -> GameDetail:
    """A game's whole record."""
    return records.as_detail(_stored(request))


@routes.get(f"{GAME}/log", once_for_each=_versions)
def game_as_log(request: web.Request) -> Download:
    """A game as a log that replays."""
    stored = _stored(request)
    return Download(records.as_log(stored), "application/jsonl", f"game-{stored.id}.jsonl")


@routes.get(f"{GAME}/csv", once_for_each=_versions)
def game_as_csv(request: web.Request) -> Download:
    """A game's play-by-play."""
    stored = _stored(request)
    return Download(records.as_csv(stored), "text/csv", f"game-{stored.id}.csv")


def _archive(request: web.Request) -> Archive:
    return Archive(request.app[TABLE].folder)


def _stored(request: web.Request) -> StoredGame:
    box, game_id = request.app[TABLE].latest, int(request.match_info["id"])
    if game_id == box.table.game.id and not box.saved:
        return records.unsaved(box.table.game)
    if (stored := _archive(request).game(game_id)) is None:
        raise HttpError(404, "not_found", f"There is no game {game_id}.")
    return stored
