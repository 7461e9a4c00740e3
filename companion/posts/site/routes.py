"""A competition's site: downloading it, and keeping it in a folder."""

import asyncio
import ipaddress
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from aiohttp import web
from msgspec import Struct

from companion.base.errors import Refusal
from companion.league.competitions.routes import COMPETITION, competition_id_in
from companion.league.record_book.routes import RECORD_BOOK
from companion.league.routes import league_routes, league_version
from companion.posts.routes import POSTS
from companion.system.disk_errors import in_words
from companion.system.host import monotonic
from companion.system.tasks import on_its_own_thread
from companion.web.access import ACCESS
from companion.web.errors import HttpError
from companion.web.routing import BODY_SECONDS, Download, attachment

from .folders import FolderListing, as_path, listing_of
from .keeper import SiteKeeper
from .pages import CompetitionSite
from .zipping import zipped

T = TypeVar("T")

MOST_DOWNLOADS = 4  # at once, beside those of pages that are signed in


class Downloads:
    """A site is made as it is sent. Several at once take turns, with rests between."""

    def __init__(self) -> None:
        self._count, self._one_step = 0, asyncio.Lock()

    @contextmanager
    def admitting(self, is_signed_in: bool) -> Iterator[None]:
        if self._count >= MOST_DOWNLOADS and not is_signed_in:
            raise HttpError(503, "busy", "Others are downloading a site. Try again in a moment.")
        self._count += 1
        try:
            yield
        finally:
            self._count -= 1

    async def step(self, work: Callable[[], T]) -> T:
        if self._count == 1:
            return await asyncio.to_thread(work)
        async with self._one_step:
            began = monotonic()
            done = await asyncio.to_thread(work)
            await asyncio.sleep(monotonic() - began)
            return done


class SiteFolderStatus(Struct, frozen=True):
    can_choose: bool  # this is no box, and the caller is at its keyboard
    folder: str | None = None
    is_current: bool = False
    problem: str | None = None


class ChosenFolder(Struct, frozen=True, forbid_unknown_fields=True):
    folder: str | None  # its last part is made, if it is not there

    def path(self) -> Path | None:
        """It waits for the disk. Raises BadInput."""
        return None if self.folder is None else as_path(self.folder)


DOWNLOADS = web.AppKey("site downloads", Downloads)
SITE_KEEPER = web.AppKey("site keeper", SiteKeeper)  # a box has none

routes = league_routes()


@routes.get(f"{COMPETITION}/site", reply=Download)
async def competition_site(request: web.Request) -> web.StreamResponse:
    """Its web site, as a zip that any static host serves."""
    downloads = request.app[DOWNLOADS]
    with downloads.admitting(request.app[ACCESS].is_signed_in(request)):
        site = await downloads.step(lambda: _site(request))
        response = web.StreamResponse()
        response.content_type = "application/zip"
        response.headers["Content-Disposition"] = attachment(f"{site.detail.name}.zip")
        parts = zipped(site.files())
        with suppress(ConnectionError, TimeoutError), _cut_off_on_failure(request):
            await response.prepare(request)
            while part := await downloads.step(lambda: next(parts, None)):
                async with asyncio.timeout(BODY_SECONDS):
                    await response.write(part)
    return response


@routes.get(f"{COMPETITION}/html", cache_key=league_version)
def competition_as_page(request: web.Request) -> Download:
    """The site's standings, bracket, leaders and schedule, as one page that needs nothing else."""
    site = _site(request)
    return Download(site.as_one_page(), "text/html", f"{site.detail.name}.html")


@routes.get(f"{COMPETITION}/site/folder")
async def site_folder(request: web.Request) -> SiteFolderStatus:
    """Where its site is kept current. It tells only a signed-in caller on the same machine."""
    if "Authorization" in request.headers:
        await request.app[ACCESS].require(request)
    elif not request.app[ACCESS].is_signed_in(request):
        return SiteFolderStatus(can_choose_folder(request))
    return _status(request)


@routes.post(f"{COMPETITION}/site/folder")
async def choose_site_folder(request: web.Request, body: ChosenFolder) -> SiteFolderStatus:
    """Keeps its site current in a folder of this machine's. Null stops, and leaves the files."""
    competition_id = competition_id_in(request)
    with on_this_machine(request):
        await on_its_own_thread(
            lambda: request.app[SITE_KEEPER].choose(competition_id, body.path())
        )
    return _status(request)


@routes.get("/api/folders", needs_passcode=True)
async def folders(request: web.Request) -> FolderListing:
    """The folders `?in=` one of this machine's, by default the home folder."""
    with on_this_machine(request):
        return await on_its_own_thread(lambda: listing_of(as_path(request.query.get("in") or "~")))


def _site(request: web.Request) -> CompetitionSite:
    return CompetitionSite(request.app[POSTS], request.app[RECORD_BOOK], competition_id_in(request))


@contextmanager
def _cut_off_on_failure(request: web.Request) -> Iterator[None]:
    """So that half a zip is not taken for a whole one."""
    try:
        yield
    except Exception:
        if request.transport:
            request.transport.abort()
        raise


def _status(request: web.Request) -> SiteFolderStatus:
    competition_id = competition_id_in(request)
    if not can_choose_folder(request):
        return SiteFolderStatus(False)
    if (folder := request.app[SITE_KEEPER].folder_of(competition_id)) is None:
        return SiteFolderStatus(True)
    is_tried, problem = request.app[SITE_KEEPER].outcome_in(folder)
    return SiteFolderStatus(True, folder, is_tried and not problem, problem)


def can_choose_folder(request: web.Request) -> bool:
    is_here = bool(request.remote and ipaddress.ip_address(request.remote).is_loopback)
    return is_here and SITE_KEEPER in request.app


@contextmanager
def on_this_machine(request: web.Request) -> Iterator[None]:
    if not can_choose_folder(request):
        raise Refusal("A folder can be chosen only on a laptop, in that laptop's own browser.")
    try:
        yield
    except OSError as error:
        raise Refusal(in_words(error)) from None
