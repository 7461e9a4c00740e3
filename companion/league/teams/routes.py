"""The teams, their rosters and their standings."""

import asyncio

from aiohttp import web
from msgspec import UNSET, structs

from companion.base.errors import BadInput
from companion.league.games.api import Standings
from companion.league.routes import (
    LEAGUE,
    archive_for,
    histories_for,
    league_routes,
    league_version,
    store_version,
)
from companion.league.service import LeagueUpdate
from companion.sheets.importing import SheetPreview, SheetUpload
from companion.system.ids import new_id
from companion.web.errors import HttpError
from companion.web.routing import Download
from companion.weighin.exports import weigh_in_csv
from companion.weighin.open_weigh_ins import NamedWeighIn
from companion.weighin.roster import roster_warnings
from companion.weighin.routes import DESK
from companion.weighin.sheets import roster_importer
from companion.weighin.valid_readings import weigh_in_for

from . import exports
from .api import (
    Merge,
    TeamChanges,
    TeamDetail,
    TeamList,
    TeamSaved,
    listed_team,
)
from .coaches import FormerCoach, former_coaches_after
from .directory import Team, TeamDirectory
from .identity import Ruling, with_ruling
from .next_game import NextGameLimits

TEAM = "/api/teams/{id:[0-9A-Za-z_-]{1,64}}"
STANDINGS = web.AppKey("standings", exports.StandingsReader)
NEXT_GAMES = web.AppKey("next games", NextGameLimits)

routes = league_routes()


@routes.get("/api/standings", cache_key=league_version)
def standings(request: web.Request) -> Standings:
    """Each team's record in finished games against other teams, best first."""
    return Standings(request.app[STANDINGS].read(archive_for(request)))


@routes.get("/api/standings.csv", cache_key=league_version)
def standings_as_csv(request: web.Request) -> Download:
    """The standings as a spreadsheet."""
    rows = request.app[STANDINGS].read(archive_for(request))
    return Download(exports.standings_csv(rows), "text/csv", "standings.csv")


@routes.get("/api/totals.csv", cache_key=league_version)
def totals_as_csv(request: web.Request) -> Download:
    """Each team's totals over its finished games."""
    return Download(exports.all_totals_csv(histories_for(request)), "text/csv", "totals.csv")


@routes.get("/api/teams", cache_key=lambda app: app[LEAGUE].latest.teams)
def teams(request: web.Request) -> TeamList:
    """Every team, by name."""
    return TeamList([listed_team(each) for each in _teams(request).listed])


@routes.post("/api/teams")
async def make_team(request: web.Request, body: TeamChanges) -> TeamSaved:
    """Makes a team. It needs a `name` that no other has."""
    if body.name is UNSET:
        raise BadInput("'name' is missing")
    return await _put(request, new_id(), body)


@routes.get(TEAM, cache_key=store_version)
def team(request: web.Request) -> TeamDetail:
    """A team with its roster, record and games. A merged team's id leads to the other."""
    found = _team(request)
    return exports.team_detail(histories_for(request), found, _weigh_in_of(request, found))


@routes.get(f"{TEAM}/weigh-in.csv", cache_key=store_version)
def team_weigh_in_as_csv(request: web.Request) -> Download:
    """A team's weigh-in for its next game."""
    content = weigh_in_csv([_weigh_in_of(request, _team(request))])
    return Download(content, "text/csv", "weigh-in.csv")


@routes.get(f"{TEAM}/players.csv", cache_key=store_version)
def career_as_csv(request: web.Request) -> Download:
    """The career lines of a team's players; or with `?season=ID`, their lines in that season."""
    content = exports.career_csv(
        histories_for(request), _team(request), request.query.get("season")
    )
    return Download(content, "text/csv", "players.csv")


@routes.post(TEAM)
async def change_team(request: web.Request, body: TeamChanges) -> TeamSaved:
    """Changes a team. A new name shows in all its games."""
    return await _put(request, _team(request, as_named=True).id, body)


@routes.post(f"{TEAM}/roster")
async def load_team_roster(request: web.Request, body: SheetUpload) -> TeamSaved | SheetPreview:
    """Loads a team's roster from a CSV or xlsx file."""
    found = _team(request, as_named=True)
    present = await asyncio.to_thread(_weigh_in_of, request, found)
    importer = roster_importer(present.team.roster, present.limit, present.name)
    if body.preview:
        return await asyncio.to_thread(importer.previewed, body)
    figures, changes, warnings = await asyncio.to_thread(importer.accepted, body)
    done = await request.app[LEAGUE].put_team(found.id, {}, figures)
    return structs.replace(_saved(done, found.id, warnings), changes=changes)


@routes.post(f"{TEAM}/players")
async def rule_on_players(request: web.Request, body: Ruling) -> TeamSaved:
    """Says whether two numbers and names are one player's, which joins or parts their careers."""
    found = _team(request)
    changes = {"rulings": with_ruling(found.rulings, body)}
    return _saved(await request.app[LEAGUE].put_team(found.id, changes), found.id)


@routes.post(f"{TEAM}/merge")
async def merge_team(request: web.Request, body: Merge) -> TeamSaved:
    """Gives a misspelt team's games to the right one. A null `into` takes that back."""
    found = _team(request, as_named=True)
    if body.into is not None and body.into not in _teams(request).by_id:
        raise HttpError(404, "not_found", "There is no team with the id in 'into'.")
    return _saved(await request.app[LEAGUE].merge(found.id, body.into), found.id)


async def _put(request: web.Request, team_id: str, body: TeamChanges) -> TeamSaved:
    roster = None if body.roster is UNSET else body.roster
    changes = {**body.fields(), "former_coaches": _former_coaches(request, team_id, body)}
    done = await request.app[LEAGUE].put_team(team_id, changes, roster)
    limit = _weigh_in_of(request, done.league.teams.by_id[team_id]).limit
    return _saved(done, team_id, tuple(roster_warnings(roster or (), limit)))


def _former_coaches(
    request: web.Request, team_id: str, body: TeamChanges
) -> tuple[FormerCoach, ...]:
    league, before = request.app[LEAGUE], _teams(request).by_id.get(team_id)
    if before is None or body.coached_all_games:
        return ()
    now = league.store.calendar.now().date().isoformat(), league.library.last_id
    coach = body.fields().get("coach", before.coach) or ""
    return former_coaches_after(before.former_coaches, before.coach, coach, now)


def _saved(done: LeagueUpdate, team_id: str, warnings: tuple[str, ...] = ()) -> TeamSaved:
    found = done.league.teams.get(team_id)
    assert found
    return TeamSaved(**structs.asdict(listed_team(found)), saved=done.saved, warnings=warnings)


def _teams(request: web.Request) -> TeamDirectory:
    return request.app[LEAGUE].latest.teams


def _team(request: web.Request, *, as_named: bool = False) -> Team:
    """Unless `as_named`, a merged team leads to the one that it was merged into."""
    known, team_id = _teams(request), request.match_info["id"]
    if (found := known.by_id.get(team_id) if as_named else known.get(team_id)) is None:
        raise HttpError(404, "not_found", "There is no such team.")
    return found


def _weigh_in_of(request: web.Request, team: Team) -> NamedWeighIn:
    """For the game on the table, until that is over; or else for its next."""
    desk = request.app[DESK].latest
    if playing := desk.playing.get(team.id):
        return playing
    owner = request.app[NEXT_GAMES].owner(team, desk.usual_limit)
    weights = request.app[LEAGUE].weights.latest
    return NamedWeighIn(weigh_in_for(weights, owner), team.name, None, owner.limit)
