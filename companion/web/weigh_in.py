"""The weigh-in, its rosters, and the choice of scale."""

import asyncio
import os

from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from companion.api.weigh_in import record_csv, record_view
from companion.base.errors import BadInput
from companion.base.validation import convert
from companion.devices.scale.choice import ScaleChoice, save_choice
from companion.devices.scale.ports import list_ports, stable_path
from companion.devices.scale.profiles import PROFILES
from companion.files.roster import read_roster
from companion.game.model.field import Side
from companion.web.replies import download, object_of, reply, upload_of
from companion.web.table_api import BOX
from companion.weighin.commands import LoadRoster

routes = web.RouteTableDef()


class Remember(Struct):
    remember: bool = False


@routes.get("/api/weigh-in")
async def weigh_in(request: web.Request) -> web.Response:
    table = request.app[BOX].table
    record = record_view(table.desk.station.record, table.desk.limit)
    return reply(record | {"game_id": table.scene.game_id, "version": table.version})


@routes.get("/api/weigh-in.csv")
async def weigh_in_as_csv(request: web.Request) -> web.Response:
    table = request.app[BOX].table
    content = record_csv(table.desk.station.record, table.desk.limit, table.desk.names)
    return download(content, f"weigh-in-{table.scene.game_id}.csv", "text/csv")


@routes.post("/api/rosters/{side:home|away}")
async def upload_roster(request: web.Request) -> web.Response:
    box = request.app[BOX]
    roster = await asyncio.to_thread(read_roster, *await upload_of(request), box.table.desk.limit)
    state = await box.submit(LoadRoster(Side(request.match_info["side"]), tuple(roster.figures)))
    return reply({"figures": len(roster.figures), "warnings": roster.warnings, "state": state})


@routes.get("/api/scale")
async def scale(request: web.Request) -> web.Response:
    scales = request.app[BOX].scales
    return reply(
        {
            "status": scales.view(),
            "choice": scales.choice,
            "ports": await asyncio.to_thread(list_ports),
            "profiles": [{"name": name, "title": each.title} for name, each in PROFILES.items()],
        }
    )


@routes.post("/api/scale")
async def choose_scale(request: web.Request) -> web.Response:
    """A choice is tried first, and remembered once the referee has seen a right reading."""
    box, fields = request.app[BOX], await object_of(request)
    remember = convert({"remember": fields.pop("remember", False)}, Remember).remember
    choice = None
    if fields.get("port", "") is not None:
        choice = convert(fields, ScaleChoice)
        if not os.path.realpath(choice.port).startswith("/dev/"):
            raise BadInput("port: a serial port is under /dev")
        choice = replace(choice, port=stable_path(choice.port))
    if remember:
        await asyncio.to_thread(save_choice, box.folder, choice)
    box.scales.choose(choice, on_trial=not remember)
    return reply({"choice": choice, "remembered": remember})


@routes.post("/api/scale/zero")
async def zero_scale(request: web.Request) -> web.Response:
    request.app[BOX].scales.zero()
    return reply({"status": request.app[BOX].scales.view()})
