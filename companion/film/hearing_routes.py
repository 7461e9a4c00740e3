"""What a page's microphone hears of a board that has no box."""

from aiohttp import web

from companion.table.hearing import Heard
from companion.table.routes import TABLE
from companion.web.access import CAMERA_PATH
from companion.web.api import Done
from companion.web.routing import Routes

HEARD_PATH = f"{CAMERA_PATH}heard"

routes = Routes()


@routes.post(HEARD_PATH)
async def heard(request: web.Request, body: Heard) -> Done:
    """The latest run that a page has heard. Beside a box it is ignored."""
    await request.app[TABLE].hear_listener(body)
    return Done()
