"""At a hub: its tables, and who plays where."""

import asyncio

from aiohttp import web

from companion.base.errors import Fault, Refusal
from companion.web.access import ACCESS
from companion.web.errors import HttpError
from companion.web.routing import COMMANDS, Download, Routes, qr_code, qr_code_url
from companion.web.viewers import VIEWERS, Audience

from .api import (
    PHONE_TABLES_PATH,
    DismissNotice,
    Hall,
    HallTeams,
    JoinCode,
    NewTable,
    TableCard,
    TableCards,
    TableChanges,
    TableKind,
    TableList,
)
from .broker.service import NO_MOSQUITTO
from .member.api import JoinTable, TableLogin
from .registry import Registry
from .service import HubService

JOIN_PATH = "/api/tables"  # the one route that the hall's code opens
_NO_BOX_YET = "The hub cannot take a box yet"
_ID = "{id:[0-9A-Za-z_-]{8,64}}"

HUB = web.AppKey("hub", HubService)
HALL_AUDIENCE = web.AppKey("hall audience", Audience)

routes, team_routes = Routes(), Routes()  # a phone table has the second too


@routes.get("/api/tables")
async def tables(request: web.Request) -> TableList:
    """Every table, with the state of its game."""
    return request.app[HUB].table_list()


@routes.post(JOIN_PATH)
async def admit_table(request: web.Request, body: JoinTable) -> TableLogin:
    """Gives a box its login at the broker, for the hall's code. Its `/api/hub` asks for this."""
    try:
        return await request.app[HUB].admit(body, request.app[ACCESS].has_passcode(request))
    except Fault as fault:
        raise Refusal(f"{_NO_BOX_YET}: {fault}") from None


@routes.post(f"/api/tables/{_ID}")
async def change_table(request: web.Request, body: TableChanges) -> Hall:
    """Moves a matchup to a table; takes the table out or puts it back; or removes it for good."""
    await request.app[HUB].change_table(_table_id(request), body)
    return request.app[HUB].hall()


@routes.post("/api/hall/tables")
async def add_table(request: web.Request, body: NewTable) -> TableCard:
    """Makes a phone table, which runs in the hub, or a paper one."""
    table_id = await request.app[HUB].add_table(body)
    return await asyncio.to_thread(_card, request, table_id, request.app[HUB].registry)


@routes.get("/api/hall/cards", needs_passcode=True)
def table_cards(request: web.Request) -> TableCards:
    """Each phone table's link and key."""
    registry = request.app[HUB].registry
    phones = filter(registry.of_kind(TableKind.PHONE).__contains__, registry.by_name())
    return TableCards([_card(request, each, registry) for each in phones])


@routes.post(f"/api/hall/tables/{_ID}/key")
async def replace_key(request: web.Request) -> TableCard:
    """Gives a phone table a new key. Its old card, phones and coaches' links stop working."""
    await request.app[HUB].replace_key(table_id := _table_id(request))
    return await asyncio.to_thread(_card, request, table_id, request.app[HUB].registry)


@routes.get("/api/hall/code", needs_passcode=True)
def join_code(request: web.Request) -> JoinCode:
    """The code by which a box joins. It opens nothing else."""
    hub = request.app[HUB]
    return JoinCode(
        hub.registry.code, f"{_NO_BOX_YET}: {NO_MOSQUITTO}" if hub.broker.is_missing() else None
    )


@routes.post("/api/hall/code")
async def replace_join_code(request: web.Request) -> JoinCode:
    """Makes a new code. The boxes that have joined stay joined."""
    await request.app[HUB].replace_code()
    return await asyncio.to_thread(join_code, request)


@routes.get("/api/hall")
async def hall(request: web.Request) -> Hall:
    """The tables in brief, who is on deck, and what waits for the organizer."""
    return request.app[HUB].hall()


@routes.get("/api/hall/live")
async def hall_live(request: web.Request) -> web.StreamResponse:
    """A WebSocket that sends the same at once, and then what changes: at least every second."""
    app = request.app
    signed_in = app[ACCESS].is_signed_in(request)
    return await app[VIEWERS].serve(request, app[HALL_AUDIENCE], signed_in=signed_in)


@team_routes.get("/api/hall/teams", cache_key=lambda app: app[HUB].teams_version)
def hall_teams(request: web.Request) -> HallTeams:
    """Whether each team is cleared, and where it plays next. `?team=ID` gives only that one."""
    return request.app[HUB].teams(request.query.get("team"))


@routes.get("/api/hall/where.svg", cache_key=lambda app: app[COMMANDS].address)
def where_as_qr_code(request: web.Request) -> Download:
    """The address of the page for coaches' phones, as a QR code."""
    return qr_code(f"{request.app[COMMANDS].address}where")


@routes.post("/api/hall/dismiss")
async def dismiss_notice(request: web.Request, body: DismissNotice) -> Hall:
    """Puts one of the hall's `notices` away."""
    await request.app[HUB].dismiss(body.notice)
    return request.app[HUB].hall()


def _table_id(request: web.Request) -> str:
    if (table_id := request.match_info["id"]) not in request.app[HUB].registry.tables:
        raise HttpError(404, "not_found", "There is no such table.")
    return table_id


def _card(request: web.Request, table_id: str, registry: Registry) -> TableCard:
    table, address = registry.table(table_id), request.app[COMMANDS].address.removesuffix("/")
    if not table.key:
        return TableCard(table_id, table.name, table.kind)
    link = f"{address}{PHONE_TABLES_PATH}/{table_id}/?key={table.key}"
    return TableCard(table_id, table.name, table.kind, link, table.key, qr_code_url(link))
