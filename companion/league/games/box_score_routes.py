"""Box scores that are typed or imported, for games that were not played here."""

import asyncio

from aiohttp import web
from msgspec import Struct

from companion.base.errors import Reason, Refusal
from companion.base.names import name_key
from companion.base.sheet_changes import SheetChange
from companion.base.sides import Side
from companion.game.history.changes import GameChange
from companion.game.model.box_score import BoxScore
from companion.game.reports.report import GameReport, report
from companion.league.routes import LEAGUE, archive_for, league_routes
from companion.sheets.importing import Importer, SheetPreview, SheetUpload

from .api import GameSaved, TypedBoxScore
from .box_score_sheet import box_score_importer
from .game_imports import played_elsewhere
from .notebook_sheet import NotebookGame, notebook_importer
from .routes import GAME, game_record, once_saved
from .service import GameRecorder

ONE_NOTEBOOK = web.AppKey("one notebook at a time", asyncio.Lock)

routes = league_routes()


class BoxScoresImported(Struct, frozen=True):
    games: list[int]  # the ids of those that it made or changed
    saved: bool
    changes: tuple[SheetChange, ...]
    warnings: tuple[str, ...]


@routes.post(f"{GAME}/box-score")
async def type_box_score(request: web.Request, body: TypedBoxScore) -> GameSaved:
    """Gives players' lines to a game that was entered as a result."""
    change = GameChange(command=body.as_command())
    recorder = GameRecorder(request.app[LEAGUE])
    return await once_saved(request, recorder.correct(int(request.match_info["id"]), change))


@routes.post(f"{GAME}/box-score/import")
async def import_box_score(
    request: web.Request, body: SheetUpload
) -> BoxScoresImported | SheetPreview:
    """The same, from a CSV or xlsx file with a row for each player."""
    importer = await asyncio.to_thread(_importer_for_game, request)
    if body.preview:
        return await asyncio.to_thread(importer.previewed, body)
    box_score, changes, warnings = await asyncio.to_thread(importer.accepted, body)
    recorder = GameRecorder(request.app[LEAGUE])
    games = [int(request.match_info["id"])] if changes else []
    for game_id in games:
        await recorder.correct(game_id, GameChange(command=box_score))
    return BoxScoresImported(games, await recorder.is_saved(), changes, warnings)


@routes.post("/api/games/box-scores")
async def import_notebook(
    request: web.Request, body: SheetUpload
) -> BoxScoresImported | SheetPreview:
    """Enters many games with their box scores, from a sheet. Each game counts once."""
    league = request.app[LEAGUE]
    recorder = GameRecorder(league)
    # A retry must see every game of the try before it, and they are read from the disk.
    async with request.app[ONE_NOTEBOOK]:
        if not await recorder.is_saved():
            raise Refusal("The disk has not taken the latest changes yet.", Reason.NOT_SAVED)
        importer = await asyncio.to_thread(_importer_for_notebook, request)
        if body.preview:
            return await asyncio.to_thread(importer.previewed, body)
        found, changes, warnings = await asyncio.to_thread(importer.accepted, body)
        games = []
        for game_id, game in found:
            if game_id and game.box_score:
                done = recorder.correct(game_id, GameChange(command=game.box_score.as_command()))
            else:
                offered = await asyncio.to_thread(played_elsewhere, game, league.latest.teams)
                done = recorder.enter(offered)
            games.append((await done).game_id)
        return BoxScoresImported(games, await recorder.is_saved(), changes, warnings)


def _importer_for_game(request: web.Request) -> Importer[BoxScore]:
    game, teams = game_record(request), request.app[LEAGUE].latest.teams
    game.copy().do(BoxScore(), game.history.log[-1].t)  # refused if it was played here

    def side_named(name: str) -> Side | None:
        team, key = teams.find(name), name_key(name)
        own = (s for s in Side if key == s or (team and team is teams.get(game.teams[s])))
        return next(own, None)

    return box_score_importer(game.state.names, side_named, report(game.history.steps).players)


def _importer_for_notebook(request: web.Request) -> Importer[list[NotebookGame]]:
    archive = archive_for(request)

    def report_of(game_id: int) -> GameReport | None:
        return stored.report if (stored := archive.game(game_id)) else None

    return notebook_importer(archive.teams(), archive.games(), report_of)
