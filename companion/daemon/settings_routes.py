"""For /settings: the version, the passcode, the log, removing a rule set, and stopping."""

import asyncio
import ipaddress
import sys
from collections.abc import Iterator
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from companion import TITLE
from companion.base.errors import Refusal
from companion.game.rule_sets import files as rule_files
from companion.system import data_folder
from companion.system.ids import new_id
from companion.system.version import release
from companion.web.api import Done
from companion.web.routing import Download, Routes, qr_code, response_for
from companion.web.server import Services
from companion.web.viewers import VIEWERS

from .backups.restores import Restores
from .backups.routes import RESTORES
from .parts import BoxKind, DaemonParts, RunOptions
from .power import Power

PARTS = web.AppKey("parts", DaemonParts)
POWER = web.AppKey("power", Power)
START_ID = web.AppKey("start id", str)
ONE_PASSCODE_CHANGE = web.AppKey("one change of passcode", asyncio.Lock)

routes = Routes()


class About(Struct, frozen=True):
    version: str
    start_id: str  # new at each start
    folder: str
    shut_down_powers_off: bool  # or else it only quits
    can_set_up_a_box: bool  # this is the desktop program's table, and the caller is on its machine


class Passcode(Struct, frozen=True):
    passcode: str
    is_fixed: bool  # by COMPANION_PASSCODE
    link: str  # it signs in whoever opens it
    qr_code: str  # of the link, as SVG


class NewPasscode(Struct, frozen=True, forbid_unknown_fields=True):
    # Digits, since a phone is shown a number pad, and the box's display has no small letters.
    passcode: Annotated[str, Meta(pattern=r"^[0-9]{6,12}(?!\n)$", description="6 to 12 digits")]


class NamedRuleSet(Struct, frozen=True, forbid_unknown_fields=True):
    name: str


class Stopping(Struct, frozen=True, forbid_unknown_fields=True):
    lose_unsaved: bool = False  # go on even if the disk has not taken the latest changes


async def services(parts: DaemonParts) -> Services:
    power = Power(parts)
    restores = Restores(parts, power)
    await asyncio.to_thread(restores.tidy_up)  # the last run may have left a backup waiting
    parts.log.note(f"Started on {sys.platform}, as {_kind_of(parts.options)}.")
    return {
        PARTS: parts,
        POWER: power,
        RESTORES: restores,
        START_ID: new_id(),
        ONE_PASSCODE_CHANGE: asyncio.Lock(),
    }


@routes.get("/api/about", needs_passcode=True)
def about(request: web.Request) -> About:
    """The version, the data folder, and what this machine can do."""
    options = request.app[PARTS].options
    is_here = bool(request.remote and ipaddress.ip_address(request.remote).is_loopback)
    return About(
        release(),
        request.app[START_ID],
        str(options.folder.absolute()),
        shut_down_powers_off=request.app[POWER].turns_the_machine_off,
        can_set_up_a_box=options.is_desktop and is_here and not options.broker,
    )


@routes.get("/api/passcode", needs_passcode=True)
def passcode(request: web.Request) -> Passcode:
    """The passcode, and a link that signs a phone in."""
    parts = request.app[PARTS]
    link = parts.access.signed_in_link(parts.console.address)
    is_fixed = bool(data_folder.fixed_passcode())
    return Passcode(parts.access.passcode, is_fixed, link, qr_code(link).content.decode())


@routes.post("/api/passcode", reply=Done)
async def change_passcode(request: web.Request, body: NewPasscode) -> web.Response:
    """Changes it. Every other page is signed out, and the answer has a new cookie for this one."""
    parts = request.app[PARTS]
    if data_folder.fixed_passcode():
        raise Refusal(f"{data_folder.PASSCODE_VARIABLE} sets the passcode, so no page can.")
    async with request.app[ONE_PASSCODE_CHANGE]:
        parts.log.hide(body.passcode)
        await asyncio.to_thread(data_folder.keep_passcode, parts.options.folder, body.passcode)
        parts.console.passcode = body.passcode
        parts.access.use(body.passcode)
        parts.access.sign_in(response := response_for(Done()))
    parts.log.note("The passcode has been changed.")
    request.app[VIEWERS].drop_commanding()  # a page works a simulated box over its connection
    return response


@routes.get("/api/log", needs_passcode=True)
def log(request: web.Request) -> Download:
    """The log, oldest first."""
    heading = f"{TITLE} {release()}, on Python {sys.version.split()[0]}\n\n".encode()
    return Download(heading + request.app[PARTS].log.content(), "text/plain", "companion-log.txt")


@routes.post("/api/rules/remove")
def remove_rule_set(request: web.Request, body: NamedRuleSet) -> Done:
    """Removes a rule set's file, unless something still uses it."""
    parts = request.app[PARTS]
    if use := next(_uses_of(body.name, parts), None):
        raise Refusal(use)
    rule_files.remove_rule_set(parts.options.folder, body.name)
    parts.console.records.rule_sets.read()
    return Done()


@routes.post("/api/restart")
async def restart(request: web.Request, body: Stopping) -> Done:
    """Restarts the companion, which reads its settings afresh. It is refused during a play."""
    await request.app[POWER].restart(lose_unsaved=body.lose_unsaved)
    return Done()


@routes.post("/api/shut-down")
async def shut_down(request: web.Request, body: Stopping) -> Done:
    """Turns a Pi off, and elsewhere quits. It is refused during a play."""
    await request.app[POWER].shut_down(lose_unsaved=body.lose_unsaved)
    return Done()


def _kind_of(options: RunOptions) -> str:
    kinds = {BoxKind.REAL: "a box", BoxKind.SIMULATED: "a simulated box", BoxKind.NONE: "a table"}
    return "a hub" if options.broker else kinds[options.box]


def _uses_of(name: str, parts: DaemonParts) -> Iterator[str]:
    """Each with its cure."""
    if parts.options.settings.game.rules == name:
        yield f"The settings file names {name} under [game], and would not start without it."
    readable = parts.console.records.rule_sets.read().rule_sets
    for other in filter(readable.__contains__, rule_files.based_on(parts.options.folder, name)):
        yield f"The rule set {other} is based on {name}. Remove that one first."
    for stored in parts.console.records.league.latest.competitions.values():
        competition = stored.competition
        played_under = {competition.rules_of(stage) for stage in range(len(competition.stages))}
        if name in played_under and not competition.put_away:
            yield f"{competition.name} is played under {name}. Give it other rules, or put it away."
