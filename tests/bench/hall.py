"""A hub with many real tables."""

import asyncio
import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp

from tests.bench.footprint import each_second
from tests.hub.running import Hub
from tests.league.competitions.cup import KNOCK_OUT, Cup
from tests.processes import resident_mb
from tests.running import PASSCODE

SECONDS_A_COMMAND = 3.0  # at each table, which is several times as fast as people play
PAGES = 5


@contextmanager
def full_hall(tables):
    """Each table is in the middle of a matchup."""
    with TemporaryDirectory() as folder, Hub(Path(folder) / "hub", own_process=True) as hub:
        names = [f"Team {number}" for number in range(2 * tables)]
        Cup(hub, KNOCK_OUT, teams=names, weigh_once=True)

        def begin(number):
            for name in names[2 * number : 2 * number + 2]:
                hub.weigh(name)
            table = hub.new_table(f"Table {number}")
            table.start_next()
            table.do("toss", winner="home")
            table.do("choose", choice="receive")
            return table

        with ThreadPoolExecutor(2) as starting:
            yield hub, list(starting.map(begin, range(tables)))


async def _scores_to_pages(hub, tables, samples):
    sent, delays, dice = {}, [], random.Random(0)

    async def watch(socket, is_last):
        async for message in socket:
            for table in json.loads(message.data)["tables"] if is_last else ():
                if at := sent.pop((table["name"], table["game"]["score"]["home"]), None):
                    delays.append(time.monotonic() - at)

    async def play(session, number):
        for points in range(1, samples // len(tables) + 2):
            await asyncio.sleep(dice.uniform(0.2, 1.8) * SECONDS_A_COMMAND)
            sent[f"Table {number}", points] = time.monotonic()
            correction = {"do": "correct", "score": {"home": points}}
            await (await session.post(f"{tables[number].url}/api/commands", json=correction)).read()

    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {PASSCODE}"}) as session:
        sockets = [await session.ws_connect(f"{hub.url}/api/hall/live") for _ in range(PAGES)]
        watching = [asyncio.create_task(watch(each, each is sockets[-1])) for each in sockets]
        await asyncio.gather(*(play(session, number) for number in range(len(tables))))
        await asyncio.sleep(1)
        for task in watching:
            task.cancel()
    return delays + [float("inf")] * len(sent)


@contextmanager
def phones_on(hub, phones):
    """Each asks where its team plays, as often as the page does."""
    is_over = threading.Event()

    def ask():
        while not is_over.wait(4 / phones):
            hub.get("/api/hall/teams")

    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(ask)
        try:
            yield
        finally:
            is_over.set()
        asking.result()


def scores_and_memory(tables, samples):
    """From each score's request at its table to the hall's page; and the hub with its broker."""
    with full_hall(tables) as (hub, playing), phones_on(hub, 2 * tables):
        pids = hub.process.pid, hub.child_pid
        with each_second(lambda: sum(map(resident_mb, pids))) as memory:
            return asyncio.run(_scores_to_pages(hub, playing, samples)), memory
