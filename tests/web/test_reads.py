"""No read, in any number, holds up the table."""

import asyncio
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiohttp import web

from companion.web import reads
from companion.web.errors import HttpError
from companion.web.reads import ReadBudget, Turns
from tests.manual import ROOT
from tests.running import Daemon, eventually

# The daemon, with a careless new route that computes on the web's loop until a file appears.
CARELESS = """
import os
from companion.cli import main
from companion.web.routes.table import routes

@routes.get("/api/careless")
async def careless(request) -> int:
    open("began", "w").close()
    while not os.path.exists("enough"):
        sum(range(10_000))
    return 0

main()
"""


def test_even_a_route_that_never_yields_cannot_cut_a_kick_or_hold_back_its_horn(tmp_path):
    with Daemon(tmp_path, command=[sys.executable, "-c", CARELESS]) as daemon:
        daemon.to_kickoff(coverage_seconds=2)
        daemon.to_set()
        daemon.press("referee_switch")
        with ThreadPoolExecutor() as spectator:
            spectator.submit(daemon.get, "/api/careless")
            try:
                eventually((tmp_path / "began").exists)
                [(closed, opened)] = eventually(lambda: daemon.trace.pulses("relay"))
                eventually(lambda: daemon.trace.pulses("buzzer"))
            finally:
                (tmp_path / "enough").touch()
        assert opened - closed >= 1.99
        assert (daemon.state["sound"]["names"], daemon.state["troubles"]) == (["coverage"], [])


def test_a_reply_is_made_once_a_version_and_off_the_loop():
    makers = []

    def make():
        makers.append(threading.current_thread())
        return web.Response(body=b"%d" % len(makers))

    async def read():
        budget = ReadBudget()
        crowds = [
            await asyncio.gather(*(budget.made(make, "/x", version, False) for _ in range(20)))
            for version in (1, 1, 2)
        ]
        budget.close()
        return [{reply.body for reply in crowd} for crowd in crowds]

    assert asyncio.run(read()) == [{b"1"}, {b"1"}, {b"2"}]
    assert threading.main_thread() not in makers


def test_those_who_wait_too_long_or_are_too_many_get_503(mocker):
    clock = mocker.patch.object(reads, "monotonic", return_value=0.0)
    mocker.patch.object(reads, "MOST_WAITING", 2)

    async def crowd():
        turns = Turns()
        end = await turns.take()
        waiting = [asyncio.create_task(turns.take()) for _ in range(2)]
        await asyncio.sleep(0)
        with pytest.raises(HttpError, match="more readers"):
            await turns.take()
        end()
        clock.return_value = reads.LONGEST_WAIT_SECONDS + 1
        refusals = await asyncio.gather(*waiting, return_exceptions=True)
        await turns.take()  # the next to come is served
        return [refusal.status for refusal in refusals]

    assert asyncio.run(crowd()) == [503, 503]


def test_a_signed_in_page_does_not_queue_behind_the_crowd():
    async def read():
        budget = ReadBudget()
        crowd = [asyncio.create_task(budget.admit(signed_in=False)) for _ in range(50)]
        await asyncio.sleep(0)
        await budget.admit(signed_in=True)
        served = sum(task.done() for task in crowd)
        await asyncio.gather(*crowd)
        return served

    assert asyncio.run(read()) == 1


def test_the_description_of_the_api_has_every_route_and_no_loose_reference(daemon):
    described = daemon.get("/api/openapi.json")
    schemas = described["components"]["schemas"]
    assert set(schemas["TableState"]["required"]) == set(daemon.state)
    assert {"do", "spot", "version", "id"} <= set(schemas["Result"]["properties"])
    assert set(re.findall(r"#/components/schemas/([^']+)", str(described))) <= set(schemas)
    documented = set(re.findall(r"`(GET|POST) (/api/[^`?]+)", (ROOT / "docs/api.md").read_text()))
    assert documented == {
        (method.upper(), re.sub(r"{(\w+)}", lambda name: name[1].upper(), path))
        for path, operations in described["paths"].items()
        for method in operations
    }
