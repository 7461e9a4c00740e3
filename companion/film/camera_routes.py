"""What a camera sends, how a phone becomes one, and the space that clips take."""

from asyncio import to_thread
from contextlib import suppress
from typing import Any

from aiohttp import web

from companion.base.errors import BadInput
from companion.base.validation import convert
from companion.league.routes import LEAGUE, archive_for
from companion.web.access import ACCESS, CAMERA_PATH
from companion.web.api import DateAndTime, Done
from companion.web.errors import HttpError
from companion.web.routing import COMMANDS, LargeUpload, Routes, qr_code_url
from companion.web.secure_port import SECURE_PORT

from . import room
from .api import CameraLink, CameraReport, ClipLabel, ClipRemoval, ClipSpace, GameSpace
from .camera import Camera
from .clip_routes import disk_faults
from .keeper import ClipKeeper

CAMERA = web.AppKey("camera", Camera)
CLIP_KEEPER = web.AppKey("clip keeper", ClipKeeper)

routes = Routes()


@routes.post("/api/camera-link")
async def camera_link(request: web.Request, body: DateAndTime) -> CameraLink:
    """A phone's link. It opens the HTTPS port, with a certificate that is good at that time."""
    app = request.app
    address = await app[SECURE_PORT].address_for(app[COMMANDS].address, int(body.unix_seconds))
    link = f"{address}camera#{app[ACCESS].camera_key}"
    return CameraLink(link, await to_thread(qr_code_url, link))


@routes.post(f"{CAMERA_PATH}status")
async def camera_status(request: web.Request, body: CameraReport) -> Done:
    """A camera says how it is, every two seconds. One that falls silent is lost."""
    await request.app[CAMERA].hear(body.status)
    return Done()


@routes.post(f"{CAMERA_PATH}clips")
async def add_clip(request: web.Request, body: LargeUpload) -> Done:
    """The clip of a `?run=`, of a `type`, with the run's `start` and `end` in seconds into it."""
    said: dict[str, Any] = dict(request.query)
    for key in ("start", "end"):
        with suppress(KeyError, ValueError):
            said[key] = float(said[key])
    try:
        with disk_faults():
            if await request.app[CLIP_KEEPER].receive(body, convert(said, ClipLabel)):
                await request.app[CAMERA].clips_changed()
    except BadInput as error:  # unlike one that broke off on its way, it is no use sent again
        raise HttpError(400, "bad_clip", str(error)) from None
    return Done()


@routes.get("/api/clips")
def clip_space(request: web.Request) -> ClipSpace:
    """What clips take and may take, and what each game's do, the latest first."""
    folder = request.app[LEAGUE].store.folder
    with disk_faults():
        sizes = room.sizes_by_game(folder)
        share = room.share_bytes(folder, taken := sum(sizes.values()))
    games = []
    for game, summary in archive_for(request).games_with(list(sizes)):
        if game.uid in sizes:  # another history of a game has the same uid
            title = f"{summary.names.away} at {summary.names.home}" if summary else "Damaged"
            games.append(GameSpace(game.uid, sizes.pop(game.uid), game.id, title, game.played_on))
    return ClipSpace(taken, share, [*games, *(GameSpace(*each) for each in sizes.items())])


@routes.post("/api/clips/remove")
async def remove_clips(request: web.Request, body: ClipRemoval) -> Done:
    """Removes, for good, every clip of the game with that `uid`, and its film."""
    try:
        with disk_faults():
            await request.app[CLIP_KEEPER].remove(body.uid)
    finally:
        await request.app[CAMERA].clips_changed()  # a failure may have removed some
    return Done()
