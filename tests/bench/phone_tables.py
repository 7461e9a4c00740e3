"""A hub whose tables are all phone tables, at play in its one process."""

import asyncio
import json
import random
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import aiohttp

from tests.bench.footprint import each_second
from tests.bench.hall import PAGES, SECONDS_A_COMMAND
from tests.hub.running import Hub
from tests.league.competitions.cup import Cup
from tests.processes import cpu_seconds, resident_mb

WHERE_SECONDS = 4  # as often as that page asks
DOWNS_A_GAME = 12  # so that games end and begin meanwhile, and the league and the hall have work


class Figures(NamedTuple):
    commands: list[float]  # seconds, until the answer, which waits for the disk
    scores: list[float]  # seconds, until the TV
    bytes_a_command: float  # of the hall's feed, to one page
    memory_mb: list[float]  # each second
    cpu_shares: list[float]


@contextmanager
def full_hall(tables):
    with TemporaryDirectory() as folder, Hub(Path(folder) / "hub", own_process=True) as hub:
        names = [f"Team {number}" for number in range(2 * tables)]
        Cup(hub, {"format": "double_elimination"}, teams=names, weigh_once=True)
        for name in names:
            hub.weigh(name)
        yield hub, [hub.phone_table() for _ in range(tables)]


def a_game(downs):
    yield from ({"do": "toss", "winner": "home"}, {"do": "choose", "choice": "receive"})
    yield {"do": "result"}
    for down in range(1, downs + 1):
        yield {"do": "start_clocks"}
        yield {"do": "correct", "score": {"home": down}}
        yield {"do": "result", "spot": 20 + 5 * down}
    yield {"do": "correct", "period": 4, "plays_run": 11}
    yield {"do": "result"}


class Hall:
    """Each table has a referee's page and a coach's. Each team's phone has `/where` open."""

    def __init__(self, hub, session):
        self.hub, self.session, self.dice = hub, session, random.Random(0)
        self.commands, self.scores, self.sent, self.shown = [], [], {}, {}
        self.hall_bytes = 0

    async def look(self, url):
        async for message in await self.session.ws_connect(url):
            self.shown[url] = message.data

    async def watch_the_tv(self):
        async for message in await self.session.ws_connect(f"{self.hub.url}/api/hall/live"):
            self.hall_bytes += len(message.data)
            for table in json.loads(message.data)["tables"]:
                score = table["game"] and table["game"]["score"]["home"]
                if at := self.sent.pop((table["id"], score), None):
                    self.scores.append(time.monotonic() - at)

    async def ask_where(self, team):
        while True:
            await asyncio.sleep(self.dice.uniform(0, 2) * WHERE_SECONDS)
            await (await self.session.get(f"{self.hub.url}/api/hall/teams?team={team}")).read()

    async def play_at(self, table):
        downs = self.dice.randint(1, DOWNS_A_GAME)  # or all would end at once
        while True:
            await self._rest()
            if upcoming := json.loads(self.shown[f"{table.url}/api/live"])["hub"]["next"]:
                await self._do(table, {"do": "new_game", "matchup": upcoming["matchup"]})
                for command in a_game(downs):
                    await self._rest()
                    await self._do(table, command)
                downs = DOWNS_A_GAME

    async def _rest(self):
        await asyncio.sleep(self.dice.uniform(0.2, 1.8) * SECONDS_A_COMMAND)

    async def _do(self, table, command):
        began, key = time.monotonic(), {"Authorization": f"Bearer {table.key}"}
        if "score" in command:
            self.sent[table.id, command["score"]["home"]] = began
        sent = command | {"id": f"{began}"}
        reply = await self.session.post(f"{table.url}/api/commands", json=sent, headers=key)
        assert reply.status == 200, await reply.text()
        await reply.read()
        self.commands.append(time.monotonic() - began)


async def _played(hub, tables, commands):
    teams = [each["id"] for each in hub.get("/api/hall/teams")["teams"]]
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        hall = Hall(hub, session)
        feeds = [f"{e.url}/api/live{query}" for e in tables for query in ("", "?offers=no")]
        feeds += [f"{hub.url}/api/live?offers=no"] * (len(teams) + PAGES)
        feeds += [f"{hub.url}/api/hall/live"] * (PAGES - 1)
        async with asyncio.TaskGroup() as group:
            pages = (*map(hall.look, feeds), *map(hall.ask_where, teams), hall.watch_the_tv())
            watching = [group.create_task(each) for each in pages]
            while len(hall.shown) < len(set(feeds)):
                await asyncio.sleep(0.1)
            await asyncio.sleep(1)
            hall.hall_bytes = 0
            playing = [group.create_task(hall.play_at(each)) for each in tables]
            while len(hall.commands) < commands:
                await asyncio.sleep(0.1)
            for tasks in (playing, watching):
                await asyncio.sleep(2 * (tasks is watching))  # for the scores on their way
                for task in tasks:
                    task.cancel()
    return hall


def at_play(tables, commands_a_table):
    with full_hall(tables) as (hub, playing):
        pid = hub.process.pid
        with each_second(lambda: (time.monotonic(), cpu_seconds(pid), resident_mb(pid))) as looks:
            hall = asyncio.run(_played(hub, playing, tables * commands_a_table))
        return Figures(
            hall.commands,
            hall.scores + [float("inf")] * len(hall.sent),
            hall.hall_bytes / len(hall.commands),
            [megabytes for *_, megabytes in looks],
            [(cpu - was) / (now - then) for (then, was, _), (now, cpu, _) in pairwise(looks)],
        )
