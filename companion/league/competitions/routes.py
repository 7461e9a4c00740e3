"""Seasons and tournaments: making them, reading them and publishing them."""

from asyncio import to_thread
from collections.abc import Sequence
from datetime import UTC, datetime

from aiohttp import web
from msgspec.structs import replace

from companion.base.errors import BadInput
from companion.base.validation import unknown
from companion.game.rule_sets.routes import RULE_SETS
from companion.league.routes import (
    LEAGUE,
    histories_for,
    league_routes,
    league_version,
)
from companion.league.service import LeagueUpdate
from companion.sheets.importing import SheetPreview, SheetUpload
from companion.system.ids import new_id
from companion.web.errors import HttpError
from companion.web.routing import Download

from . import exports, plan
from .api import (
    CompetitionDetail,
    CompetitionList,
    EntrantsRead,
)
from .calendar_feed import as_calendar
from .detail import competition_detail
from .draw import Draw, EntrantNames
from .formats import AnyStage
from .leaders import LeadingPlayers
from .next_season import next_season
from .plan import CompetitionPlan
from .teams_sheet import entrants_importer
from .workbook import as_workbook

COMPETITION = "/api/competitions/{id:[0-9A-Za-z_-]{8,64}}"
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

routes = league_routes()


@routes.get("/api/competitions", cache_key=league_version)
def competition_list(request: web.Request) -> CompetitionList:
    """Every competition, newest first."""
    league = request.app[LEAGUE].latest
    oldest_first = [each.listed(league.teams) for each in league.competitions.values()]
    return CompetitionList(oldest_first[::-1])


@routes.post("/api/competitions")
async def make_competition(request: web.Request, body: CompetitionPlan) -> CompetitionDetail:
    """Makes a competition, which is under way at once. A name finds its team, or makes it."""
    await to_thread(_check_rules_of, request, body)
    competition_id = body.id or new_id()
    done = await request.app[LEAGUE].make_competition(competition_id, body)
    return await as_changed(done, competition_id)


@routes.post("/api/competition-preview")
def preview_competition(request: web.Request, body: CompetitionPlan) -> CompetitionDetail:
    """What making that competition would give. It changes nothing."""
    _check_rules_of(request, body)
    names = (each.name for each in body.teams)
    teams = request.app[LEAGUE].latest.teams.with_names(names, new_id)
    return replace(competition_detail(Draw(plan.made("preview", body, teams)), teams), saved=False)


@routes.post("/api/competition-teams")
def read_competition_teams(request: web.Request, body: SheetUpload) -> EntrantsRead | SheetPreview:
    """Only reads a sheet or a list of teams. The answer is a new competition's `teams`."""
    importer = entrants_importer(request.app[LEAGUE].latest.teams)
    return importer.previewed(body) if body.preview else EntrantsRead(*importer.accepted(body))


@routes.get(COMPETITION, cache_key=league_version)
def competition(request: web.Request) -> CompetitionDetail:
    """A competition's standings, matchups and champion."""
    return _detail(request, draw_in(request))


@routes.get(f"{COMPETITION}/leaders", cache_key=league_version)
def competition_leaders(request: web.Request) -> LeadingPlayers:
    """Its ten leading players in each part of the game."""
    return _leaders(request, draw_in(request))


@routes.get(f"{COMPETITION}/calendar.ics", cache_key=league_version)
def competition_calendar(request: web.Request) -> Download:
    """Its matchups that have dates, as an iCalendar. `?team=` takes a team's id or name."""
    draw, teams = draw_in(request), request.app[LEAGUE].latest.teams
    names, team = EntrantNames(draw.competition, teams), None
    if asked := request.query.get("team"):
        team = names.require(known.name if (known := teams.get(asked)) else asked)
    content = as_calendar(draw, names, team, datetime.now(UTC))
    return Download(content, "text/calendar", f"{draw.competition.name}.ics")


@routes.get(f"{COMPETITION}/next-season", cache_key=league_version)
def plan_for_next_season(request: web.Request) -> CompetitionPlan:
    """The body that would make its successor, with its teams, seeded as they stand, and shape."""
    draw = draw_in(request)
    return next_season(draw, EntrantNames(draw.competition, request.app[LEAGUE].latest.teams))


@routes.get(f"{COMPETITION}/xlsx", cache_key=league_version)
def competition_as_workbook(request: web.Request) -> Download:
    """Its standings, each stage's matchups and its leaders, as a workbook."""
    draw = draw_in(request)
    content = as_workbook(_detail(request, draw), _leaders(request, draw))
    return Download(content, WORKBOOK, f"{draw.competition.name}.xlsx")


def competition_id_in(request: web.Request) -> str:
    if request.match_info["id"] not in request.app[LEAGUE].latest.competitions:
        raise HttpError(404, "not_found", "There is no such competition.")
    return request.match_info["id"]


async def as_changed(done: LeagueUpdate, competition_id: str) -> CompetitionDetail:
    draw = done.league.competitions[competition_id].draw()
    return replace(await to_thread(competition_detail, draw, done.league.teams), saved=done.saved)


def check_rules(request: web.Request, key: str, name: str | None) -> None:
    """It waits for the disk."""
    if name is not None and name not in (known := request.app[RULE_SETS].read().rule_sets):
        raise BadInput(f"{key}: {unknown('rule set', name, known)}")


def check_stage_rules(request: web.Request, stages: Sequence[AnyStage]) -> None:
    for number, stage in enumerate(stages, 1):
        check_rules(request, f"stage {number}, rules", stage.rules)


def _check_rules_of(request: web.Request, asked: CompetitionPlan) -> None:
    check_rules(request, "rules", asked.rules)
    check_stage_rules(request, asked.stages)


def draw_in(request: web.Request) -> Draw:
    """Slow, so call it on a worker thread."""
    competition_id = competition_id_in(request)
    league = request.app[LEAGUE].latest
    return league.competitions[competition_id].draw()


def _detail(request: web.Request, draw: Draw) -> CompetitionDetail:
    return competition_detail(draw, request.app[LEAGUE].latest.teams)


def _leaders(request: web.Request, draw: Draw) -> LeadingPlayers:
    return exports.leaders(draw, histories_for(request))
