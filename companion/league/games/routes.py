"""The record of every game."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager

from aiohttp import web
from msgspec import structs

from companion.base.errors import BadInput, Reason, Refusal
from companion.base.sides import Side
from companion.base.uploads import Upload
from companion.game.history.changes import GameChange
from companion.game.history.sequence import GameRecord
from companion.game.model.commands import Credit
from companion.game.reports.api import (
    PlayChanges,
    PlayCredit,
    play_credit,
)
from companion.game.reports.glossary import GROUPS, TEAM_STATISTICS, Glossary
from companion.game.rule_sets.routes import RULE_SETS
from companion.league.routes import LEAGUE, archive_for, league_routes, store_version
from companion.web.errors import HttpError
from companion.web.routing import Download

from . import exports, game_imports
from .api import GameChanges, GameDetail, GameElsewhere, GameList, GameSaved
from .archive import LARGEST_ID, StoredGame
from .correcting import names_now
from .service import GameRecorder, Recorded

GAMES_A_PAGE = 25
GAME = "/api/games/{id:[0-9]{1,18}}"
PLAY = f"{GAME}/plays/{{play:[1-9][0-9]{{0,5}}}}"

routes = league_routes()


@routes.get("/api/games", cache_key=store_version)
def games(request: web.Request) -> GameList:
    """Games past their toss, the latest day first, 25 at a time. `?before=ID` gives the next."""
    before = request.query.get("before")
    if before is not None and not (before.isascii() and before.isdigit() and len(before) <= 19):
        raise BadInput("before: expected a game's id")
    last = None if before is None else min(int(before), LARGEST_ID)
    return exports.game_list(archive_for(request), GAMES_A_PAGE, last)


@routes.post("/api/games")
async def enter_game(request: web.Request, body: GameElsewhere) -> GameSaved:
    """Records a game that was played elsewhere. The table stays as it is."""
    teams = request.app[LEAGUE].latest.teams
    return await once_saved(
        request, _recorder(request).enter(game_imports.played_elsewhere(body, teams))
    )


@routes.post("/api/games/import")
async def import_game(request: web.Request, body: Upload) -> GameSaved:
    """Takes another box's log. The same game counts once; a longer log of it carries it on."""
    rule_sets = request.app[RULE_SETS]
    game = await asyncio.to_thread(
        lambda: game_imports.imported(body.content, body.name, rule_sets.read().rule_sets)
    )
    return await once_saved(request, _recorder(request).take(game))


@routes.get(GAME, cache_key=store_version)
def game(request: web.Request) -> GameDetail:
    """A game's whole record."""
    return exports.as_detail(stored_game(request), request.app[LEAGUE].latest.teams)


@routes.post(GAME)
async def change_game(request: web.Request, body: GameChanges) -> GameSaved:
    """Changes a game's teams, score or date, or makes it void. Earlier revisions stay on record."""
    if body == GameChanges(reason=body.reason):
        raise BadInput(
            "say what to change: 'home', 'away', 'score', 'forfeit', 'void' or 'played_on'"
        )
    names = {side: name for side in Side if (name := getattr(body, side)) is not None}
    day = game_imports.as_day(body.played_on)
    change = GameChange(
        score=body.score, forfeit=body.forfeit, void=body.void, played_on=day, reason=body.reason
    )
    return await once_saved(request, _recorder(request).correct(_game_id(request), change, names))


@routes.get(f"{GAME}/weigh-in.csv", cache_key=store_version)
def game_weigh_in_as_csv(request: web.Request) -> Download:
    """A game's weigh-in."""
    content = exports.as_weigh_in_csv(stored := stored_game(request))
    return Download(content, "text/csv", f"weigh-in-{stored.heading.id}.csv")


@routes.get(f"{GAME}/log", cache_key=store_version)
def game_as_log(request: web.Request) -> Download:
    """A game as a log that replays."""
    stored = stored_game(request)
    return Download(exports.as_log(stored), "application/jsonl", f"game-{stored.heading.id}.jsonl")


@routes.get(f"{GAME}/csv", cache_key=store_version)
def game_as_csv(request: web.Request) -> Download:
    """A game's play-by-play."""
    stored = stored_game(request)
    return Download(exports.as_csv(stored), "text/csv", f"game-{stored.heading.id}.csv")


@routes.get(f"{GAME}/players.csv", cache_key=store_version)
def game_players_as_csv(request: web.Request) -> Download:
    """A game's box score."""
    content = exports.as_players_csv(stored := stored_game(request))
    return Download(content, "text/csv", f"players-{stored.heading.id}.csv")


@routes.get(f"{GAME}/totals.csv", cache_key=store_version)
def game_totals_as_csv(request: web.Request) -> Download:
    """Both teams' totals in a game."""
    content = exports.as_totals_csv(stored := stored_game(request))
    return Download(content, "text/csv", f"totals-{stored.heading.id}.csv")


@routes.get("/api/glossary")
def glossary(request: web.Request) -> Glossary:
    """Each statistic of a player and of a team: its title, and how it adds up."""
    return Glossary(GROUPS, TEAM_STATISTICS)


@routes.get(PLAY, cache_key=store_version)
def play(request: web.Request) -> PlayCredit:
    """What a play of any game could have been, and whom it could be credited to."""
    if credit := play_credit(game_record(request), int(request.match_info["play"])):
        return credit
    raise HttpError(404, "not_found", "There is no such play.")


@routes.post(PLAY)
async def credit_play(request: web.Request, body: PlayChanges) -> GameSaved:
    """Says what a play of any game was, or who made it. It takes the fields of `credit`."""
    command = Credit(play=int(request.match_info["play"]), **structs.asdict(body))
    change = GameChange(command=command)
    return await once_saved(request, _recorder(request).correct(_game_id(request), change))


def game_record(request: web.Request) -> GameRecord:
    """As it stands now, even on a table. It may wait for the disk."""
    league = request.app[LEAGUE]
    with found_or_404():
        game = league.library.find(_game_id(request))
    game.history.rename(names_now(game, league.latest.teams))
    return game


def _recorder(request: web.Request) -> GameRecorder:
    return GameRecorder(request.app[LEAGUE])


async def once_saved(request: web.Request, recording: Awaitable[Recorded]) -> GameSaved:
    with found_or_404():
        done = await recording
    saved, dispute = await _recorder(request).is_saved(), done.dispute
    return GameSaved(done.game_id, done.changed, saved, dispute.words if dispute else None)


@contextmanager
def found_or_404() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.reason is Reason.NO_SUCH_GAME:
            raise HttpError(404, "not_found", str(refusal)) from None
        raise


def _game_id(request: web.Request) -> int:
    return int(request.match_info["id"])


def stored_game(request: web.Request) -> StoredGame:
    if game := request.app[LEAGUE].library.unsaved(_game_id(request)):
        return exports.unsaved(game)
    if (stored := archive_for(request).game(_game_id(request))) is None:
        raise HttpError(404, "not_found", f"There is no game {_game_id(request)}.")
    return stored
