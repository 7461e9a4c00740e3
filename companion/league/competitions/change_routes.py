"""Changes of plan. With `?preview=yes` each says what it would do, by doing it to a copy."""

from asyncio import to_thread
from collections.abc import Sequence

from aiohttp import web
from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.base.sheet_changes import Imported
from companion.league.routes import AT_TABLES, LEAGUE, league_routes
from companion.sheets.importing import preview_version, wants_preview
from companion.system.ids import new_id

from . import changes
from .api import (
    ChangePreview,
    CompetitionDetail,
    ScheduleChanges,
    StageChanges,
    TeamChange,
    Withdrawal,
)
from .changes import Change
from .draw import Draw, EntrantNames
from .model import Competition, split_matchup_id
from .routes import COMPETITION, as_changed, check_stage_rules, competition_id_in

_OVERTAKEN = "Something has changed since the preview, so that would now do otherwise."

routes = league_routes()


@routes.post(f"{COMPETITION}/teams")
async def change_teams(request: web.Request, body: TeamChange) -> CompetitionDetail | ChangePreview:
    """Adds a late team, or replaces a team with a stand-in. It takes `?preview=yes`."""
    return await _changed(request, body, [body.team.name])


@routes.post(f"{COMPETITION}/withdraw")
async def withdraw(request: web.Request, body: Withdrawal) -> CompetitionDetail | ChangePreview:
    """A team keeps its results and forfeits the rest, or comes back. It takes `?preview=yes`."""
    return await _changed(request, body)


@routes.post(f"{COMPETITION}/matchups")
async def change_schedule(
    request: web.Request, body: ScheduleChanges
) -> CompetitionDetail | ChangePreview:
    """Adds, removes, moves, dates or swaps matchups. It takes `?preview=yes`."""
    return await _changed(request, body)


@routes.post(f"{COMPETITION}/stages")
async def change_stages(
    request: web.Request, body: StageChanges
) -> CompetitionDetail | ChangePreview:
    """Replaces the list of stages, so long as every game stands. It takes `?preview=yes`."""
    await to_thread(check_stage_rules, request, body.stages)
    return await _changed(request, body)


async def _changed(
    request: web.Request, change: Change, new_teams: Sequence[str] = ()
) -> CompetitionDetail | ChangePreview:
    """Each of the `new_teams` finds its team by name, or makes it."""
    league, competition_id = request.app[LEAGUE], competition_id_in(request)
    done: list[Imported[Competition]] = []

    def work_out(draw: Draw, names: EntrantNames) -> Imported[Competition]:
        given = map(split_matchup_id, request.app.get(AT_TABLES, tuple)())
        at_tables = {key for its_id, key in given if its_id == competition_id}
        return changes.worked_out(draw, names, change, at_tables)

    def preview() -> ChangePreview:
        latest = league.latest
        draw, teams = (
            latest.competitions[competition_id].draw(),
            latest.teams.with_names(new_teams, new_id),
        )
        _, told, warnings = work_out(draw, EntrantNames(draw.competition, teams))
        return ChangePreview(told, warnings, preview_version((told, warnings)))

    def make(draw: Draw, names: EntrantNames) -> Competition:
        competition, told, warnings = outcome = work_out(draw, names)
        if told and request.query.get("version") not in (None, preview_version((told, warnings))):
            raise Refusal(_OVERTAKEN, Reason.STALE_VERSION)
        done.append(outcome)
        return competition

    if wants_preview(request.query):
        return await to_thread(preview)
    update = await league.edit_competition(competition_id, make, new_teams)
    detail = await as_changed(update, competition_id)
    return replace(detail, changes=done[-1].changes, warnings=done[-1].warnings)
