"""On a box: the beep once it is set up, and what the laptop that set it up asks of it."""

import asyncio
import hmac
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web

from companion.daemon.backups import photos, series
from companion.daemon.backups.service import RUN_LOOK_SECONDS
from companion.daemon.parts import DaemonParts
from companion.system.json_files import read_json
from companion.web.errors import HttpError
from companion.web.routing import Download, Routes
from companion.web.server import Services

from .api import PhotoFiles, Proofs
from .layout import LAPTOP_KEYS, READY_NOTE

READY_BEEPS = (0.15, 0.15, 0.15, 0.15, 0.15, 0.15, 1.0)
_CHUNK_BYTES = 64 * 1024
BOX = web.AppKey("box", DaemonParts)

routes = Routes()


@asynccontextmanager
async def services(parts: DaemonParts) -> AsyncIterator[Services]:
    with suppress(OSError):
        (parts.options.folder / READY_NOTE).unlink()
        if (table := parts.console.table) and table.box:
            table.box.guard.sound(READY_BEEPS)
    yield {BOX: parts}


def proof(key: str, challenge: str, address: tuple[str, int]) -> str:
    """It holds the box's own address, so it is of no use to a machine that only passes it on."""
    return hmac.digest(
        key.encode(), f"{address[0]} {address[1]} {challenge}".encode(), "sha256"
    ).hex()


@routes.get("/api/proof")
def prove(request: web.Request) -> Proofs:
    """Answers `?challenge=`, by which a laptop knows the box whose card it prepared."""
    path = request.app[BOX].options.folder / LAPTOP_KEYS
    keys = read_json(path, dict[str, str], "prepare the card again") or {}
    challenge, address = request.query.get("challenge", ""), request.get_extra_info("sockname")
    return Proofs({proof(key, challenge, address): job for key, job in keys.items() if address})


@routes.get("/api/backups/newest", reply=Download, needs_passcode=True)
async def newest_backup(request: web.Request) -> web.StreamResponse:
    """The box's latest own backup. It is 204 if `?unless=` names that, or if there is none yet."""
    parts = request.app[BOX]
    path = await asyncio.to_thread(_newest, parts.options.folder)
    if path is None or path.name == request.query.get("unless"):
        return web.Response(status=204)
    try:
        file = await asyncio.to_thread(path.open, "rb")
    except OSError as error:
        raise HttpError(503, "fault", f"The backup cannot be read: {error.strerror}.") from None
    with file:
        response = web.StreamResponse(headers={"Content-Type": "application/zip"})
        response.headers["Content-Disposition"] = f'attachment; filename="{path.name}"'
        await response.prepare(request)
        while True:
            while parts.backups.activity().board_is_running:
                await asyncio.sleep(RUN_LOOK_SECONDS)
            if not (chunk := await asyncio.to_thread(file.read, _CHUNK_BYTES)):
                return response
            await response.write(chunk)


@routes.get("/api/backups/photos", needs_passcode=True)
def photo_files(request: web.Request) -> PhotoFiles:
    """The files that go beside the box's backups. There are none while the board runs."""
    parts = request.app[BOX]
    is_running = parts.backups.activity().board_is_running
    return PhotoFiles([] if is_running else sorted(photos.to_back_up(parts.options.folder)))


def _newest(data_folder: Path) -> Path | None:
    folder = data_folder / series.FOLDER_NAME
    with suppress(OSError, IndexError):
        return folder / series.Series(data_folder).backups_in(folder)[0].name
    return None
