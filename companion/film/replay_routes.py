"""What a replay needs beyond its clips."""

from asyncio import to_thread

from aiohttp import web

from companion.base.errors import Refusal
from companion.league.games.routes import GAME, game_record
from companion.league.routes import LEAGUE
from companion.web.api import Done
from companion.web.errors import HttpError
from companion.web.routing import Routes

from .api import ClipFrames, ReplayRequest
from .camera_routes import CAMERA
from .clip_routes import disk_faults, game_clips
from .clips import FILE_NAME, path_of
from .frames import frame_seconds

routes = Routes()


@routes.get(f"{GAME}/clips/{{file:{FILE_NAME}}}/frames")
def clip_frames(request: web.Request) -> ClipFrames:
    """When each frame of a clip begins."""
    game, file = game_record(request), request.match_info["file"]
    path = path_of(request.app[LEAGUE].store.folder, game, file)
    with disk_faults():
        try:
            return ClipFrames(frame_seconds(path))
        except FileNotFoundError:
            raise HttpError(404, "not_found", "There is no such clip.") from None


@routes.post(f"{GAME}/replay")
async def ask_for_replay(request: web.Request, body: ReplayRequest) -> Done:
    """Has the scoreboard and the overlay show a play's clips."""
    clips = (await to_thread(game_clips, request)).clips
    if not any(clip.play == body.play for clip in clips):
        raise Refusal(f"Play {body.play} has no clip.")
    await request.app[CAMERA].ask_for_replay(clips[0].game, body.play)
    return Done()
