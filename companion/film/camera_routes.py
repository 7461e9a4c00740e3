"""What a camera sends."""

from aiohttp import web
from msgspec import ValidationError, convert

from companion.base.errors import BadInput
from companion.web.access import CAMERA_PATH
from companion.web.api import Done
from companion.web.routing import LargeUpload, Routes

from .api import CameraReport, ClipLabel
from .camera import Camera
from .clip_routes import disk_faults
from .runs import RunId
from .uploads import ClipReceiver

CAMERA = web.AppKey("camera", Camera)
CLIP_RECEIVER = web.AppKey("clip receiver", ClipReceiver)

routes = Routes()


@routes.post(f"{CAMERA_PATH}status")
async def camera_status(request: web.Request, body: CameraReport) -> Done:
    """A camera says how it is, every two seconds. One that falls silent is lost."""
    await request.app[CAMERA].hear(body.status)
    return Done()


@routes.post(f"{CAMERA_PATH}clips")
async def add_clip(request: web.Request, body: LargeUpload) -> Done:
    """The clip of a `?run=`, of a `type`, with the run's `start` and `end` in seconds into it."""
    try:
        label = convert(dict(request.query), ClipLabel, strict=False)
    except ValidationError as error:
        raise BadInput(str(error)) from None
    with disk_faults():
        await request.app[CLIP_RECEIVER].receive(body, RunId.read(label.run), label)
    await request.app[CAMERA].clips_changed()
    return Done()
