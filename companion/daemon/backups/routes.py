"""How the backups are doing, a fresh one, and restoring one."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from companion.base.errors import Refusal
from companion.base.uploads import Upload
from companion.posts.site.routes import ChosenFolder, can_choose_folder, on_this_machine
from companion.system.disk_errors import in_words
from companion.system.tasks import on_its_own_thread
from companion.web.access import ACCESS
from companion.web.api import Done
from companion.web.routing import Download, LargeUpload, Routes

from . import listing, photos, restoring
from .destinations import NOT_ANSWERING, DestinationKind
from .listing import ListedBackup
from .restores import RestoreOffer, Restores
from .service import Backups, BackupStatus

BACKUPS = web.AppKey("backups", Backups)
RESTORES = web.AppKey("restores", Restores)
LISTING_SECONDS = 10.0  # a stick has first to be mounted

routes = Routes()


class BackupPlace(Struct, frozen=True):
    kind: Literal[DestinationKind, "replaced"]
    backups: list[ListedBackup]  # newest first
    problem: str | None = None  # why they cannot be listed


class BackupPlaces(Struct, frozen=True):
    places: list[BackupPlace]


class ChosenBackup(Struct, frozen=True, forbid_unknown_fields=True):
    path: str


class AcceptedOffer(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    lose_unsaved: bool = False


@routes.get("/api/backups")
async def backup_status(request: web.Request) -> BackupStatus:
    """When the last backup was made in each place, and why if the latest has failed."""
    status = replace(request.app[BACKUPS].status(), can_choose=can_choose_folder(request))
    access = request.app[ACCESS]
    if "Authorization" in request.headers:
        await access.require(request)
    elif not access.is_signed_in(request):
        return replace(status, places=[replace(each, folder=None) for each in status.places])
    return status


@routes.post("/api/backups")
async def back_up_now(request: web.Request) -> BackupStatus:
    """Makes a backup in each place, once the board is still."""
    await on_its_own_thread(request.app[BACKUPS].back_up_now)
    return await backup_status(request)


@routes.post("/api/backups/folder")
async def choose_backup_folder(request: web.Request, body: ChosenFolder) -> BackupStatus:
    """Has backups go to one more folder of this machine's. Null stops, and leaves the files."""
    with on_this_machine(request):
        await on_its_own_thread(lambda: request.app[BACKUPS].choose(body.path()))
    return await backup_status(request)


@routes.get("/api/backup", reply=Download, needs_passcode=True)
async def download_backup(request: web.Request) -> web.StreamResponse:
    """A new backup, as a zip with every photo. It waits until the board is still."""
    backups = request.app[BACKUPS]
    async with backups.one_download:
        await backups.until_the_board_rests()
        manifest, file = await asyncio.to_thread(backups.fresh)
    with file:
        response = web.StreamResponse()
        response.content_type = "application/zip"
        response.headers["Content-Disposition"] = f'attachment; filename="{manifest.title}.zip"'
        await response.prepare(request)
        chunks = filter(None, photos.with_all_photos(file, backups.source.folder))
        while chunk := await asyncio.to_thread(next, chunks, b""):
            await response.write(chunk)
    return response


@routes.get("/api/restore", needs_passcode=True)
async def list_backups(request: web.Request) -> BackupPlaces:
    """The backups in each place, and what earlier restores have replaced."""
    backups = request.app[BACKUPS]
    places = [
        _place(each.kind, partial(listing.backups_in, each.folder)) for each in backups.places()
    ]
    places.append(_place("replaced", partial(listing.replaced_in, backups.source.folder)))
    return BackupPlaces(await asyncio.gather(*places))


@routes.post("/api/restore/check")
async def check_listed_backup(request: web.Request, body: ChosenBackup) -> RestoreOffer:
    """Checks a backup from the list, and says what it would replace. It changes nothing."""
    places = (await list_backups(request)).places
    if body.path not in (each.path for place in places for each in place.backups):
        raise Refusal("That backup is no longer there. Choose another.")
    return await request.app[RESTORES].offer(Path(body.path))


@routes.post("/api/restore/upload")
async def check_uploaded_backup(request: web.Request, body: LargeUpload) -> RestoreOffer:
    """The same for a file, which `?name=` names in messages."""
    return await request.app[RESTORES].offer_upload(body)


@routes.post("/api/restore/photos")
def put_photo_back(request: web.Request, body: Upload) -> Done:
    """Takes a file from a backup's folder of photos, under its own `?name=`."""
    folder = request.app[BACKUPS].source.folder
    with restoring.writing_to(folder):
        photos.put_back(folder, body.name, body.content)
    return Done()


@routes.post("/api/restore")
async def restore(request: web.Request, body: AcceptedOffer) -> Done:
    """Restores the backup that was last checked, and restarts. It is refused during a play."""
    await request.app[RESTORES].accept(body.id, lose_unsaved=body.lose_unsaved)
    return Done()


async def _place(
    kind: Literal[DestinationKind, "replaced"], read: Callable[[], list[ListedBackup]]
) -> BackupPlace:
    try:
        async with asyncio.timeout(LISTING_SECONDS):
            return BackupPlace(kind, await on_its_own_thread(read))
    except TimeoutError:
        return BackupPlace(kind, [], NOT_ANSWERING)
    except OSError as error:
        return BackupPlace(kind, [], in_words(error))
