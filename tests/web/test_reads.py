"""No read, in any number, holds up the table."""

import asyncio
import http.client
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress

import aiohttp
import pytest
from aiohttp import CookieJar, WSMsgType, web

from companion.web import reads
from companion.web.errors import HttpError
from companion.web.reads import ReadBudget, Turns
from companion.web.server import MOST_CONNECTIONS
from tests.bench.readers import get_routes
from tests.manual import page
from tests.running import PASSCODE, Daemon, eventually

STATES = ("TableState", "DeskState")

# The daemon, with a careless new route that computes on the web's loop until a file appears.
CARELESS = """
import os
from companion.cli import main
from companion.daemon.routes import routes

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


# The daemon, with a route that says how it collects garbage, and how much there is.
COUNTING = """
import gc
from companion.cli import main
from companion.web import reads
from companion.daemon.routes import routes

@routes.post("/api/garbage")
async def garbage(request, body: dict) -> list:
    gc.disable()
    reads.MOST_WAITING = body.get("most_waiting", 1000)
    return [gc.collect(), gc.get_threshold()[2]]

main()
"""


def test_no_full_collection_of_garbage_begins_while_a_switch_is_live(tmp_path):
    with Daemon(tmp_path, command=[sys.executable, "-c", COUNTING]) as daemon:
        daemon.to_first_down()
        _, usual = daemon.post("/api/garbage", {})
        daemon.to_set()
        assert daemon.post("/api/garbage", {})[1] > 10**6 > usual
        daemon.press("home_switch")
        eventually(lambda: daemon.state["board"]["running"])
        assert daemon.post("/api/garbage", {})[1] > 10**6
        daemon.release("home_switch")
        eventually(lambda: not daemon.state["board"]["running"])
        daemon.do("result", spot=30)
        assert daemon.post("/api/garbage", {})[1] == usual


def test_no_read_leaves_garbage_that_takes_long_to_collect(tmp_path):
    async def visit(url, path):
        async with aiohttp.ClientSession(url) as session:
            if path != "/api/live":
                return (await session.get(path)).status
            with suppress(aiohttp.WSServerHandshakeError):
                async with session.ws_connect(path) as socket:
                    await socket.receive()
                return 200
            return 503

    def garbage_after_each(path, visits=10):
        statuses = {asyncio.run(visit(daemon.url, path)) for _ in range(visits)}
        return statuses, daemon.post("/api/garbage", settings)[0] / visits

    with Daemon(tmp_path, command=[sys.executable, "-c", COUNTING]) as daemon:
        daemon.to_first_down()
        routes = get_routes(daemon)
        for settings, expected in (({}, {200, 404}), ({"most_waiting": 0}, {503})):
            daemon.post("/api/garbage", settings)
            for path in routes:
                garbage_after_each(path, visits=1)  # a first visit may import something
                statuses, objects = garbage_after_each(path)
                # asyncio itself leaves about seven for each connection, and 60 was too many.
                assert statuses <= expected and objects < 25, path


def test_a_viewer_that_stops_answering_is_dropped_and_lets_go_of_its_buttons(daemon):
    async def go_silent():
        async with aiohttp.ClientSession(daemon.url, cookie_jar=CookieJar(unsafe=True)) as session:
            await session.get(daemon.link.removeprefix(daemon.url))
            socket = await session.ws_connect("/api/live?hand=a", autoping=False)
            await socket.ping(b"there?")
            daemon.post("/api/sim/buttons/home_call", {"pressed": True, "hand": "a"})
            return [message.type async for message in socket if message.type is not WSMsgType.TEXT]

    assert asyncio.run(go_silent()) == [WSMsgType.PONG, WSMsgType.PING]
    assert eventually(lambda: daemon.trace.pulses("home_call"))


def test_a_flood_of_connections_displaces_readers_and_never_a_command(daemon):
    def connected():
        return stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", daemon.port)))

    def ask(connection, method, path, body=None):
        headers = {"Authorization": f"Bearer {PASSCODE}", "Content-Type": "application/json"}
        connection.request(method, path, body, headers)
        with connection.getresponse() as response:
            return response.read() and response.status

    with ExitStack() as stack:
        referee, reader = connected(), connected()
        assert ask(referee, "POST", "/api/commands", '{"do": "pause"}') == 200
        assert ask(reader, "GET", "/api/session") == 200
        for _ in range(MOST_CONNECTIONS + 2):
            assert ask(connected(), "GET", "/api/session") == 200
        assert ask(referee, "POST", "/api/commands", '{"do": "resume"}') == 200
        assert reader.sock.recv(1) == b""


# The daemon, with a route that counts its readers and never answers them.
UNANSWERED = """
import asyncio
from companion.cli import main
from companion.daemon.routes import routes

readers = []

@routes.get("/api/unanswered")
async def unanswered(request) -> int:
    readers.append(request)
    return await asyncio.Future()

@routes.get("/api/gone")
async def gone(request) -> int:
    return sum(reader.transport is None for reader in readers)

main()
"""


def test_readers_that_have_hung_up_take_no_room_from_a_new_command(tmp_path):
    headers = {"Authorization": f"Bearer {PASSCODE}", "Content-Type": "application/json"}
    with Daemon(tmp_path, command=[sys.executable, "-c", UNANSWERED]) as daemon:
        for _ in range(MOST_CONNECTIONS + 10):
            with closing(http.client.HTTPConnection("127.0.0.1", daemon.port)) as reader:
                reader.request("GET", "/api/unanswered")
                daemon.get("/api/session")
        eventually(lambda: daemon.get("/api/gone") > MOST_CONNECTIONS)
        with closing(http.client.HTTPConnection("127.0.0.1", daemon.port)) as referee:
            referee.connect()
            daemon.get("/api/session")
            referee.request("POST", "/api/commands", '{"do": "pause"}', headers)
            assert referee.getresponse().status == 200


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


def test_those_who_wait_too_long_or_are_too_many_get_503_but_not_one_browsers_worth(mocker):
    clock = mocker.patch.object(reads, "monotonic", return_value=0.0)
    mocker.patch.object(reads, "MOST_WAITING", 7)

    async def read(turns):
        try:
            (await turns.take())()
        except HttpError as error:
            return error.status
        return 200

    async def crowd():
        turns = Turns()
        end = await turns.take()
        waiting = [asyncio.create_task(read(turns)) for _ in range(7)]
        await asyncio.sleep(0)
        with pytest.raises(HttpError, match="more readers"):
            await turns.take()
        end()
        clock.return_value = reads.LONGEST_WAIT_SECONDS + 1
        return await asyncio.gather(*waiting)

    assert asyncio.run(crowd()) == [503, *[200] * 6]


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


def test_the_description_of_the_api_has_every_route_and_no_loose_reference(daemon, hub, tmp_path):
    with Daemon(tmp_path / "laptop", "--no-box") as laptop:
        of_a_laptop = laptop.get("/api/openapi.json")
    descriptions = [each.get("/api/openapi.json") for each in (daemon, hub)]
    for box, state, described in zip((daemon, hub), STATES, descriptions, strict=True):
        schemas = described["components"]["schemas"]
        assert set(schemas[state]["properties"]) == set(box.state)
        assert {"do", "spot", "version", "id"} <= set(schemas["Result"]["properties"])
        assert set(re.findall(r"#/components/schemas/([^']+)", str(described))) <= set(schemas)
    manual = page("api.md").replace(" COMPETITION", " /api/competitions/ID")
    posts = ("/api/games/ID", "/api/competitions/ID/rounds/STAGE/ROUND")
    spelled_out = "".join(manual.replace(" SUBJECT/", f" {path}/") for path in posts)
    documented = set(re.findall(r"`(GET|POST) (/api/[^`?]+)", spelled_out))
    assert documented == {
        (method.upper(), re.sub(r"{(\w+)}", lambda name: name[1].upper(), path))
        for described in (*descriptions, of_a_laptop)
        for path, operations in described["paths"].items()
        for method in operations
    }
