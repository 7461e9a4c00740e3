"""A restore from a page: a backup is unpacked and checked, and waits for a yes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from companion.base.errors import BadInput, Fault, Refusal, errors_prefixed
from companion.daemon.parts import DaemonParts
from companion.daemon.power import Power
from companion.daemon.settings import FILE_NAME as SETTINGS
from companion.league.games.archive import Archive
from companion.league.league import League
from companion.system.atomic_files import write_whole
from companion.system.disk_errors import in_words
from companion.system.ids import new_id
from companion.system.text_files import MIB
from companion.web.errors import HttpError
from companion.web.routing import LargeUpload

from . import contents, photos, rehearsal, restoring, zips

OFFER_SECONDS = 900.0  # and then its room on the disk is given back
_UPLOAD = ".restore-upload"


class Holdings(Struct, frozen=True):
    games: int | None  # None if they cannot be read
    teams: int
    competitions: int


class RestoreOffer(Struct, frozen=True):
    """What a restore would do."""

    id: str
    name: str
    made_on: datetime | None  # this and the role are known only of a zip
    role: zips.DaemonRole | None
    now: Holdings
    after: Holdings
    replaced_files: list[str]  # rule sets, charts and settings that differ from the backup's
    missing_photos: list[str]  # the files that its posts and teams use, and that no place has


class Restores:
    """It belongs to the web's loop. There is one offer at a time."""

    def __init__(self, parts: DaemonParts, power: Power) -> None:
        self._parts, self._power, self._box = parts, power, parts.backups.source
        self._unpacked = restoring.drafted_in(self._box.folder)
        self._upload = self._box.folder / _UPLOAD
        self._offer: RestoreOffer | None = None
        self._expiry: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()

    def tidy_up(self) -> None:
        """It waits for the disk."""
        self._offer = None
        restoring.discard_draft(self._box.folder)
        with suppress(OSError):
            self._upload.unlink()

    async def offer(self, backup: Path) -> RestoreOffer:
        async with self._new_offer():
            return await self._check(backup, backup.name)

    async def offer_upload(self, upload: LargeUpload) -> RestoreOffer:
        if upload.size_bytes > zips.LARGEST_UNPACKED_BYTES:
            limit = zips.LARGEST_UNPACKED_BYTES // (1024 * MIB)
            raise HttpError(413, "too_large", f"No backup is larger than {limit} GiB.")
        async with self._new_offer():
            await self._receive(upload)
            offer = await self._check(self._upload, upload.name)
            await asyncio.to_thread(self._upload.unlink)
            return offer

    async def accept(self, offer_id: str, *, lose_unsaved: bool) -> None:
        """Once this returns, the daemon restarts."""
        async with self._alone():
            if self._offer is None or self._offer.id != offer_id:
                raise Refusal("That backup is no longer waiting. Choose it again.")
            await self._power.restore(self._decide, lose_unsaved=lose_unsaved)

    @asynccontextmanager
    async def _alone(self) -> AsyncIterator[None]:
        if self._lock.locked():
            raise Refusal("Another backup is being checked or restored. Try again in a moment.")
        async with self._lock:
            try:
                yield
            except OSError as error:
                cause = in_words(error)
                raise Fault(f"The backup cannot be made ready. {cause}") from None

    @asynccontextmanager
    async def _new_offer(self) -> AsyncIterator[None]:
        async with self._alone():
            if self._expiry:
                self._expiry.cancel()
            await asyncio.to_thread(self.tidy_up)
            try:
                yield
            except Exception:
                await asyncio.to_thread(self.tidy_up)
                raise
            self._expiry = asyncio.create_task(self._expire())

    async def _expire(self) -> None:
        await asyncio.sleep(OFFER_SECONDS)
        async with self._lock:
            await asyncio.to_thread(self.tidy_up)

    async def _receive(self, upload: LargeUpload) -> None:
        await asyncio.to_thread(zips.check_room, self._box.folder, upload.size_bytes)
        file = await asyncio.to_thread(self._upload.open, "wb")
        try:
            async for chunk in upload.chunks:
                await asyncio.to_thread(file.write, chunk)
        finally:
            await asyncio.to_thread(file.close)

    async def _check(self, backup: Path, name: str) -> RestoreOffer:
        await self._parts.backups.until_the_board_rests()
        try:
            offer = self._offer = await asyncio.to_thread(self._draft, backup, name)
        except BadInput as error:
            raise BadInput(str(error).replace(str(backup), name)) from None
        return offer

    def _draft(self, backup: Path, name: str) -> RestoreOffer:
        manifest = restoring.manifest_of(backup)
        places = [each.folder for each in self._parts.backups.places()]
        games = restoring.draft_restore(backup, self._box.folder, places)
        with errors_prefixed(backup):
            league = rehearsal.open_records(self._unpacked)
            rehearsal.fit_settings(self._box, self._unpacked)
        return RestoreOffer(
            new_id(),
            name,
            manifest.made_on if manifest else None,
            manifest.role if manifest else None,
            now=_holdings(self._games_now(), self._parts.console.records.league.latest),
            after=_holdings(games, league),
            replaced_files=self._replaced_files(),
            missing_photos=sorted(photos.missing_in(self._unpacked, self._box.folder)),
        )

    def _games_now(self) -> int | None:
        with suppress(Fault):
            return Archive(self._box.folder).count()
        return None

    def _replaced_files(self) -> list[str]:
        return [
            name
            for name, content in sorted(contents.files_in(self._unpacked).items())
            if name == SETTINGS
            or ((own := self._box.folder / name).exists() and own.read_bytes() != content)
        ]

    def _decide(self) -> None:
        offer, self._offer = self._offer, None
        assert offer
        with errors_prefixed(offer.name):
            rehearsal.fit_settings(self._box, self._unpacked)  # the box's own may have changed
        if (self._unpacked / SETTINGS).exists() and not self._box.settings_path.exists():
            write_whole(self._box.settings_path, b"")  # so that there are settings to put back
        restoring.decide_restore(self._box.folder)
        self._parts.log.note(f"The backup to restore is {offer.name}.")


def _holdings(games: int | None, league: League) -> Holdings:
    return Holdings(games, len(league.teams.listed), len(league.competitions))
