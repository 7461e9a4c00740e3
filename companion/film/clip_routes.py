"""A game's clips."""

from asyncio import to_thread
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from companion.base.errors import Fault, Reason, Refusal
from companion.game.history.sequence import GameRecord
from companion.league.games.routes import GAME
from companion.league.routes import LEAGUE
from companion.web.errors import HttpError
from companion.web.routing import Download, Routes

from .api import GameClips
from .clips import FILE_NAME, clips_of, path_of

routes = Routes()


@routes.get(f"{GAME}/clips")
def game_clips(request: web.Request) -> GameClips:
    """The clip of each run of the board, by play."""
    with disk_faults():
        return GameClips(clips_of(request.app[LEAGUE].store.folder, game_in(request)))


@routes.get(f"{GAME}/clips/{{file:{FILE_NAME}}}", reply=Download)
async def clip_file(request: web.Request) -> web.StreamResponse:
    """One clip, or the `Range` of it that is asked for."""
    game, file = await to_thread(game_in, request), request.match_info["file"]
    path = path_of(request.app[LEAGUE].store.folder, game, file)
    return web.FileResponse(path, headers={"Content-Type": f"video/{path.suffix[1:]}"})


def game_in(request: web.Request) -> GameRecord:
    """The game that the path names. It may wait for the disk."""
    try:
        return request.app[LEAGUE].library.find(int(request.match_info["id"]))
    except Refusal as refusal:
        if refusal.reason is Reason.NO_SUCH_GAME:
            raise HttpError(404, "not_found", str(refusal)) from None
        raise


@contextmanager
def disk_faults() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Fault(f"The folder of clips cannot be used: {error.strerror}.") from None
