"""A game's clips."""

from asyncio import to_thread
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from companion.base.errors import Fault
from companion.league.games.routes import GAME, game_record
from companion.league.routes import LEAGUE
from companion.web.routing import Download, Routes

from .api import GameClips
from .clips import FILE_NAME, clips_of, path_of

routes = Routes()


@routes.get(f"{GAME}/clips")
def game_clips(request: web.Request) -> GameClips:
    """The clip of each run of the board, by play."""
    with disk_faults():
        return GameClips(clips_of(request.app[LEAGUE].store.folder, game_record(request)))


@routes.get(f"{GAME}/clips/{{file:{FILE_NAME}}}", reply=Download)
async def clip_file(request: web.Request) -> web.StreamResponse:
    """One clip, or the `Range` of it that is asked for."""
    game, file = await to_thread(game_record, request), request.match_info["file"]
    path = path_of(request.app[LEAGUE].store.folder, game, file)
    return web.FileResponse(path, headers={"Content-Type": f"video/{path.suffix[1:]}"})


@contextmanager
def disk_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Fault(f"The folder of clips cannot be used: {error.strerror}.") from None
