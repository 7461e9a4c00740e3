"""What an organizer does to a competition. Each route answers with it as it has become."""

from asyncio import to_thread

from aiohttp import web
from msgspec import UNSET, structs

from companion.base.sheet_changes import Imported
from companion.league.routes import LEAGUE, league_routes
from companion.sheets.importing import SheetUpload

from . import organizing, results
from .api import (
    Advance,
    CompetitionChanges,
    CompetitionDetail,
    EnteredResult,
    Settle,
)
from .draw import Draw, Edit, EntrantNames
from .model import Competition
from .routes import (
    COMPETITION,
    as_changed,
    check_rules,
    competition_id_in,
    draw_in,
)
from .schedule_sheet import SchedulePreview, schedule_importer, schedule_preview

routes = league_routes()


@routes.post(COMPETITION)
async def change_competition(request: web.Request, body: CompetitionChanges) -> CompetitionDetail:
    """Changes its name, its rules or `weigh_once`; or puts it away, or brings it back."""
    changes = {key: value for key, value in structs.asdict(body).items() if value is not UNSET}
    await to_thread(check_rules, request, "rules", changes.get("rules"))
    return await _edited(request, lambda draw, _: structs.replace(draw.competition, **changes))


@routes.post(f"{COMPETITION}/results")
async def enter_result(request: web.Request, body: EnteredResult) -> CompetitionDetail:
    """Gives a matchup its result, changes it, clears it, or cancels the matchup."""

    def enter(draw: Draw, names: EntrantNames) -> Competition:
        key = draw.competition.key_in(body.matchup)
        teams = body.home, body.away
        organizing.check_as_seen(draw, names, key, teams, body.version, body.result)
        return results.entered(draw, key, body.result)

    return await _edited(request, enter, body.reason)


@routes.post(f"{COMPETITION}/import")
async def import_schedule(
    request: web.Request, body: SheetUpload
) -> CompetitionDetail | SchedulePreview:
    """Takes a sheet of matchups, with or without scores, and lists the `changes` that it made."""
    done: list[Imported[Competition]] = []

    def preview() -> SchedulePreview:
        draw = draw_in(request)
        names = EntrantNames(draw.competition, request.app[LEAGUE].latest.teams)
        return schedule_preview(draw, names, body)

    def accept(draw: Draw, names: EntrantNames) -> Competition:
        done.append(schedule_importer(draw, names).accepted(body))
        return done[-1].value

    if body.preview:
        return await to_thread(preview)
    detail = await _edited(request, accept)
    return structs.replace(detail, changes=done[-1].changes, warnings=done[-1].warnings)


@routes.post(f"{COMPETITION}/advance")
async def advance(request: web.Request, body: Advance) -> CompetitionDetail:
    """Closes a round-robin or listed stage, and seeds the next."""
    return await _edited(request, lambda draw, _: organizing.advanced(draw, body.stage))


@routes.post(f"{COMPETITION}/reopen")
async def reopen_stage(request: web.Request) -> CompetitionDetail:
    """Takes back the last closing of a stage, if the next has not begun."""
    return await _edited(request, lambda draw, _: organizing.reopened(draw.competition))


@routes.post(f"{COMPETITION}/settle")
async def settle(request: web.Request, body: Settle) -> CompetitionDetail:
    """Answers one of its `decisions`."""

    def decide(draw: Draw, _: EntrantNames) -> Competition:
        return results.settled(draw, draw.competition.key_in(body.matchup), body.settlement)

    return await _edited(request, decide, body.reason)


async def _edited(request: web.Request, edit: Edit, reason: str = "") -> CompetitionDetail:
    competition_id = competition_id_in(request)
    done = await request.app[LEAGUE].edit_competition(competition_id, edit, reason=reason)
    return await as_changed(done, competition_id)
