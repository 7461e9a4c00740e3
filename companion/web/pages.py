"""The pages. Each HTML file in static/ is served under its name."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from .access import ACCESS
from .routing import Routes

STATIC = Path(__file__).parent / "static"


class Site(NamedTuple):
    home: str  # the page at `/`
    absent: tuple[str, ...]  # these lead there


SITE = web.AppKey("site", Site)

routes = Routes()


@routes.get("/")
async def index(request: web.Request) -> web.StreamResponse:
    return page_named(request, request.app[SITE].home)


@routes.get("/static/{name:.+}")
async def static_file(request: web.Request) -> web.StreamResponse:
    return _file(request.match_info["name"])


@routes.get("/{name:[a-z-]+}")
async def page(request: web.Request) -> web.StreamResponse:
    name = request.match_info["name"]
    if name in request.app[SITE].absent:
        return web.Response(status=303, headers={"Location": "/"})
    return page_named(request, name)


def page_named(request: web.Request, name: str) -> web.StreamResponse:
    """The key in a link signs the page in, and is then taken off its address."""
    if "key" not in request.query:
        return _file(f"{name}.html")
    response = web.Response(status=303, headers={"Location": request.path})
    if request.app[ACCESS].is_link_key(request.query["key"]):
        request.app[ACCESS].sign_in(response)
    return response


def _file(name: str) -> web.FileResponse:
    """A name is only looked up in a list, so nobody's text reaches the file system."""
    if name not in _file_names():
        raise web.HTTPNotFound
    return web.FileResponse(STATIC / name)


@cache
def _file_names() -> frozenset[str]:
    files = filter(Path.is_file, STATIC.rglob("*"))
    return frozenset(path.relative_to(STATIC).as_posix() for path in files)
