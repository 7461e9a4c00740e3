"""The pages. Each HTML file in static/ is served under its name, and index.html at `/`."""

from pathlib import Path

from aiohttp import web

from companion.web.table_api import ACCESS

STATIC = Path(__file__).with_name("static")

routes = web.RouteTableDef()
routes.static("/static", STATIC)


@routes.get("/")
async def index(request: web.Request) -> web.StreamResponse:
    """The key in the terminal's link signs the page in, and is then taken off its address."""
    if "key" not in request.query:
        return web.FileResponse(STATIC / "index.html")
    response = web.Response(status=303, headers={"Location": "/"})
    if request.app[ACCESS].is_token(request.query["key"]):
        request.app[ACCESS].sign_in(response)
    return response


@routes.get("/{name:[a-z-]{1,20}}")
async def page(request: web.Request) -> web.StreamResponse:
    path = STATIC / f"{request.match_info['name']}.html"
    if not path.exists():
        raise web.HTTPNotFound
    return web.FileResponse(path)
