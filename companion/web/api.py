"""The state, the commands and signing in."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from companion.base.errors import BadInput
from companion.base.validation import convert
from companion.game.catalog import SHIPPED
from companion.game.history.log import parse_command
from companion.game.model.commands import NewGame
from companion.panel.actions import TABLE_COMMANDS
from companion.web import simulation
from companion.web.replies import object_of, reply
from companion.web.table_api import ACCESS, BOX

routes = web.RouteTableDef()


class Envelope(Struct):
    version: int | None = None
    id: Annotated[str, Meta(min_length=1, max_length=200)] | int | None = None


@routes.get("/api/state")
async def state(request: web.Request) -> web.Response:
    return reply(request.app[BOX].view())


@routes.get("/api/live")
async def live(request: web.Request) -> web.StreamResponse:
    box, signed_in = request.app[BOX], request.app[ACCESS].is_signed_in(request)
    if box.simulated and signed_in and "hand" in request.query:
        return await simulation.serve_hand(request)
    if request.query.get("watch") == "scale":
        with box.scales.watched():
            return await box.viewers.serve(request, signed_in=signed_in)
    return await box.viewers.serve(request, signed_in=signed_in)


@routes.post("/api/commands")
async def commands(request: web.Request) -> web.Response:
    fields = await object_of(request)
    envelope = convert({key: fields.pop(key, None) for key in ("version", "id")}, Envelope)
    command = parse_command(fields, TABLE_COMMANDS)
    if isinstance(command, NewGame) and command.rules not in (None, *SHIPPED):
        shelf = await request.app[BOX].read_rule_sets()  # its file may be new, or newly edited
        if command.rules in shelf.broken and command.game is None:
            raise BadInput(shelf.broken[command.rules])
    request_id = None if envelope.id is None else str(envelope.id)
    return reply(await request.app[BOX].submit(command, envelope.version, request_id))


@routes.get("/api/session")
async def session(request: web.Request) -> web.Response:
    return reply({"signed_in": request.app[ACCESS].is_signed_in(request)})


@routes.post("/api/session")
async def sign_in(request: web.Request) -> web.Response:
    response = reply({"signed_in": True})
    request.app[ACCESS].sign_in(response)
    return response


@routes.get("/api/address.svg")
async def address_as_qr_code(request: web.Request) -> web.Response:
    import segno

    drawing = segno.make(request.app[BOX].address, micro=False).svg_inline(
        omitsize=True, light="#fff"
    )
    drawing = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return web.Response(text=drawing, content_type="image/svg+xml")
