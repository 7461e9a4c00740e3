"""A game's film."""

from asyncio import to_thread

from aiohttp import web

from companion.film.camera_routes import CAMERA
from companion.film.clip_routes import disk_faults
from companion.film.clips import FILE_NAME
from companion.league.games.routes import GAME, game_record
from companion.league.routes import league_routes
from companion.web.api import Done
from companion.web.errors import HttpError
from companion.web.routing import Download

from .api import FilmRequest, FilmState
from .service import FilmMaker

FILM_MAKER = web.AppKey("film maker", FilmMaker)

routes = league_routes()


@routes.get(f"{GAME}/film")
def film(request: web.Request) -> FilmState:
    """A game's film, and how far the next one has come."""
    with disk_faults():
        return request.app[FILM_MAKER].state(game_record(request))


@routes.post(f"{GAME}/film")
def make_film(request: web.Request, body: FilmRequest) -> FilmState:
    """Begins a film, and answers at once. The old one stays until the new one is whole."""
    with disk_faults():
        request.app[FILM_MAKER].start(game_record(request), body.plays)
    return film(request)


@routes.post(f"{GAME}/film/cancel")
def cancel_film(request: web.Request) -> FilmState:
    """Stops the making of a game's film."""
    request.app[FILM_MAKER].cancel(game_record(request))
    return film(request)


@routes.post(f"{GAME}/clips/{{file:{FILE_NAME}}}/remove")
async def remove_clip(request: web.Request) -> Done:
    """Removes one clip for good, and the game's film if that shows it."""
    game, file = await to_thread(game_record, request), request.match_info["file"]
    with disk_faults():
        await to_thread(request.app[FILM_MAKER].remove_clip, game, file)
    await request.app[CAMERA].clips_changed()
    return Done()


@routes.get(f"{GAME}/film.mp4", reply=Download)
async def film_file(request: web.Request) -> web.StreamResponse:
    """A game's film, or the `Range` of it that is asked for."""
    with disk_faults():
        path = await to_thread(lambda: request.app[FILM_MAKER].path_of(game_record(request)))
    if path is None:
        raise HttpError(404, "not_found", "This game has no film yet.")
    return web.FileResponse(path, headers={"Content-Type": "video/mp4"})
