"""Works the mock pins. These routes exist only with `--simulate`."""

from aiohttp import web

from companion.api.session import ButtonLevel, KnobSteps, PanLoad
from companion.base.validation import unknown
from companion.guard.protocol import Button
from companion.web.errors import HttpError
from companion.web.routing import Routes
from companion.web.table_api import SIMULATION
from companion.web.viewers import VIEWERS

HAND_PING_SECONDS = 2.0

# The buttons that each open page holds, by the name that the page gave its hand.
HANDS = web.AppKey("hands", dict[str, set[Button]])
routes = Routes()


async def serve_hand(request: web.Request) -> web.StreamResponse:
    """Serves a page that may hold buttons, and lets go of them when it goes away."""
    app, name = request.app, request.query["hand"]
    held = app[HANDS][name] = set()
    try:
        return await app[VIEWERS].serve(request, signed_in=True, ping_seconds=HAND_PING_SECONDS)
    finally:
        if app[HANDS].get(name) is held:
            del app[HANDS][name]
        for button in list(held):
            await app[SIMULATION].press(button, False)


@routes.post("/api/sim/buttons/{name}")
async def press(request: web.Request, body: ButtonLevel) -> ButtonLevel:
    """Presses or releases a simulated button."""
    try:
        button = Button(request.match_info["name"])
    except ValueError:
        words = unknown("button", request.match_info["name"], map(str, Button))
        raise HttpError(404, "not_found", words) from None
    hands = request.app[HANDS]
    if not body.pressed:
        for held in hands.values():
            held.discard(button)
    elif body.hand is not None:
        if body.hand not in hands:
            raise HttpError(409, "hand_gone", "This page has lost the box, so it cannot press.")
        hands[body.hand].add(button)
    await request.app[SIMULATION].press(button, body.pressed)
    return ButtonLevel(body.pressed)


@routes.post("/api/sim/knob")
async def turn(request: web.Request, body: KnobSteps) -> KnobSteps:
    """Turns the simulated knob. Clockwise is positive."""
    await request.app[SIMULATION].turn(body.steps)
    return body


@routes.post("/api/sim/pan")
async def load_pan(request: web.Request, body: PanLoad) -> PanLoad:
    """Loads the simulated pan. 0 empties it."""
    await request.app[SIMULATION].load_pan(body.grams)
    return body
