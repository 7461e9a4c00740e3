"""The record of every game. The disk is read on a thread, and one reader at a time."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from aiohttp import web

from companion.base.errors import BadInput
from companion.services import exports
from companion.store.archive import LARGEST_ID, Archive, StoredGame
from companion.web.replies import Problem, download, reply
from companion.web.table_api import BOX

T = TypeVar("T")
GAMES_A_PAGE = 25

READER = web.AppKey("reader", asyncio.Lock)
routes = web.RouteTableDef()


@routes.get("/api/games")
async def games(request: web.Request) -> web.Response:
    before = request.query.get("before", str(LARGEST_ID))
    if not (before.isascii() and before.isdigit() and len(before) <= len(str(LARGEST_ID))):
        raise BadInput("before: expected a game's id")
    last = min(int(before), LARGEST_ID)
    found = await _read(request, lambda archive: archive.games(GAMES_A_PAGE + 1, last))
    return reply({"games": found[:GAMES_A_PAGE], "more": len(found) > GAMES_A_PAGE})


@routes.get("/api/standings")
async def standings(request: web.Request) -> web.Response:
    return reply({"standings": await _read(request, Archive.standings)})


@routes.get(r"/api/games/{id:[0-9]{1,18}}")
async def game(request: web.Request) -> web.Response:
    return reply(await _export(request, exports.as_record))


@routes.get(r"/api/games/{id:[0-9]{1,18}}/log")
async def game_as_log(request: web.Request) -> web.Response:
    content = await _export(request, exports.as_log)
    return download(content, f"game-{request.match_info['id']}.jsonl", "application/jsonl")


@routes.get(r"/api/games/{id:[0-9]{1,18}}/csv")
async def game_as_csv(request: web.Request) -> web.Response:
    content = await _export(request, exports.as_csv)
    return download(content, f"game-{request.match_info['id']}.csv", "text/csv")


async def _export(request: web.Request, form: Callable[[StoredGame], T]) -> T:
    box, game_id = request.app[BOX], int(request.match_info["id"])
    if game_id == box.table.book.page.id and not box.view()["saved"]:
        return form(StoredGame(box.table.book.page, None, None))  # the disk is behind

    def read(archive: Archive) -> T:
        if (stored := archive.game(game_id)) is None:
            raise Problem(404, "not_found", f"There is no game {game_id}.")
        return form(stored)

    return await _read(request, read)


async def _read(request: web.Request, query: Callable[[Archive], T]) -> T:
    async with request.app[READER]:
        return await asyncio.to_thread(query, Archive(request.app[BOX].folder))
