"""How the demo ends: with a replay and a film, asked for as any program would ask."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import aiohttp

from companion.daemon.run import RunningDaemon

LOOK_SECONDS = 0.3


async def replay_and_film(started: RunningDaemon, pause_seconds: float) -> AsyncIterator[str]:
    """Yields what to tell the person who is watching."""
    assert started.console.table
    game_id, address = started.console.table.latest.game.id, started.console.address
    page, game = f"{address}games?game={game_id}", f"{started.address}api/games/{game_id}"

    async def ask(route: str, body: object = None) -> Any:
        method = "GET" if body is None else "POST"
        async with session.request(method, game + route, json=body) as response:
            return await response.json()

    headers = {"Authorization": f"Bearer {started.passcode}"}
    async with aiohttp.ClientSession(headers=headers) as session:
        touchdown = (await ask(""))["scoring"][0]
        await asyncio.sleep(pause_seconds)
        await ask("/replay", {"play": touchdown["number"]})
        yield f"The scoreboard replays the first touchdown. Each play has its replay at {page}"
        film = await ask("/film", {"plays": "touchdowns"})
        if film.get("making"):
            yield "Making the film of the touchdowns."
        while film.get("making"):
            await asyncio.sleep(LOOK_SECONDS)
            film = await ask("/film")
    if film.get("made"):
        yield f"The film is at {page}#film"
    else:
        yield f"There is no film. {film.get('error') or film['failure'] or 'It was cancelled.'}"
