"""Works the mock pins. These routes exist only with `--simulate`."""

from decimal import Decimal
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from companion.base.validation import unknown
from companion.guard.protocol import Button
from companion.web.replies import Problem, reply, struct_of
from companion.web.table_api import BOX

HAND_PING_SECONDS = 2.0
MOST_STEPS = 200

# The buttons that each open page holds, by the name that the page gave its hand.
HANDS = web.AppKey("hands", dict[str, set[Button]])
routes = web.RouteTableDef()


class Press(Struct, forbid_unknown_fields=True):
    pressed: bool
    hand: str | None = None


class Turn(Struct, forbid_unknown_fields=True):
    steps: Annotated[int, Meta(ge=-MOST_STEPS, le=MOST_STEPS)]


class Load(Struct, forbid_unknown_fields=True):
    grams: Decimal


async def serve_hand(request: web.Request) -> web.StreamResponse:
    """Serves a page that may hold buttons, and lets go of them when it goes away."""
    box, hands, name = request.app[BOX], request.app[HANDS], request.query["hand"]
    held = hands[name] = set()
    try:
        return await box.viewers.serve(request, signed_in=True, ping_seconds=HAND_PING_SECONDS)
    finally:
        if hands.get(name) is held:
            del hands[name]
        for button in held:
            box.guard.press(button, False)


@routes.post("/api/sim/buttons/{name}")
async def press(request: web.Request) -> web.Response:
    try:
        button = Button(request.match_info["name"])
    except ValueError:
        words = unknown("button", request.match_info["name"], map(str, Button))
        raise Problem(404, "not_found", words) from None
    order = await struct_of(request, Press)
    hands = request.app[HANDS]
    if not order.pressed:
        for held in hands.values():
            held.discard(button)
    elif order.hand is not None:
        if order.hand not in hands:
            raise Problem(409, "hand_gone", "This page has lost the box, so it cannot press.")
        hands[order.hand].add(button)
    request.app[BOX].guard.press(button, order.pressed)
    return reply({"pressed": order.pressed})


@routes.post("/api/sim/knob")
async def turn(request: web.Request) -> web.Response:
    order = await struct_of(request, Turn)
    request.app[BOX].guard.turn(order.steps)
    return reply({"steps": order.steps})


@routes.post("/api/sim/pan")
async def load_pan(request: web.Request) -> web.Response:
    load = await struct_of(request, Load)
    request.app[BOX].scales.place(load.grams)
    return reply({"grams": load.grams})
