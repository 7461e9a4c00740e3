"""The files of photos and logos, and a team's logo."""

from asyncio import to_thread

from aiohttp import web

from companion.league.routes import LEAGUE, league_routes
from companion.league.teams.directory import Team
from companion.league.teams.routes import TEAM
from companion.web.errors import HttpError
from companion.web.routing import Download, LargeUpload

from .api import LogoSaved, TeamLogo
from .pictures.files import FILE_NAME, path_of
from .pictures.uploads import receive
from .routes import POSTS

routes = league_routes()


@routes.get(f"/api/pictures/{{file:{FILE_NAME}}}", reply=Download)
async def picture_file(request: web.Request) -> web.StreamResponse:
    """A photo or a logo, until it is removed."""
    posts, file = request.app[POSTS], request.match_info["file"]
    if not await to_thread(posts.shows, file):
        raise HttpError(404, "not_found", "There is no such picture.")
    return web.FileResponse(path_of(posts.folder, file))


@routes.get(f"{TEAM}/logo")
async def team_logo(request: web.Request) -> TeamLogo:
    """The file of a team's logo."""
    return TeamLogo(request.app[LEAGUE].latest.teams.logo_of(_team(request)))


@routes.post(f"{TEAM}/logo")
async def set_logo(request: web.Request, body: LargeUpload) -> LogoSaved:
    """Gives a team its logo."""
    _team(request)
    return await _with_logo(request, await receive(body, "logo", request.app[POSTS].folder))


@routes.post(f"{TEAM}/logo/remove")
async def remove_logo(request: web.Request) -> LogoSaved:
    """Leaves a team with no logo."""
    return await _with_logo(request, "")


async def _with_logo(request: web.Request, file: str) -> LogoSaved:
    team = _team(request)
    done = await request.app[LEAGUE].put_team(team.id, {"logo": file})
    await to_thread(request.app[POSTS].delete_if_unused, team.logo)
    return LogoSaved(file or None, done.saved)


def _team(request: web.Request) -> Team:
    if team := request.app[LEAGUE].latest.teams.get(request.match_info["id"]):
        return team
    raise HttpError(404, "not_found", "There is no such team.")
