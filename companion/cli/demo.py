"""`companion demo`"""

import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ._options import Host, Port

if TYPE_CHECKING:
    from companion.daemon.parts import RunOptions
    from companion.daemon.run import RunningDaemon

PAGES = ("scoreboard", "referee", "weigh-in", "overlay", "games")
TOURNAMENT_PAGES = ("competitions", "tv", "scoreboard")
TIME_TO_OPEN_A_PAGE_SECONDS = 5.0
LAST_BANNER_SECONDS = 5.0
SECONDS_A_PLAY = 3.0
SECONDS_A_PLAY_IN_A_HALL = 1.0
MOST_TABLES = 8


def command(
    host: Host = None,
    port: Port = None,
    once: Annotated[bool, typer.Option("--once", help="Start at once; stop at the end.")] = False,
    tournament: Annotated[
        bool, typer.Option("--tournament", help="Show a tournament in progress instead.")
    ] = False,
    tables: Annotated[
        int | None,
        typer.Option(min=1, max=MOST_TABLES, help="Play one on that many tables, and a hub."),
    ] = None,
) -> None:
    """Watch a one-minute game, a replay and its film. Your own games are not touched."""
    import asyncio

    from companion.daemon.parts import BoxKind

    from ._serving import greet, run_options, serve

    playing = []  # the loop holds a task only weakly

    def begin(started: "RunningDaemon") -> None:
        greet(started)
        address, pages = started.console.address, TOURNAMENT_PAGES if tournament else PAGES
        print("Also open: " + "  ".join(address + page for page in pages), flush=True)
        playing.append(asyncio.create_task(_play(started, once=once, tournament=tournament)))

    with tempfile.TemporaryDirectory(prefix="companion-demo-") as scratch:
        read_options = partial(
            run_options, Path(scratch), None, box=BoxKind.SIMULATED, host=host, port=port
        )
        if tables is None:
            serve(read_options, begin)
        else:
            with suppress(KeyboardInterrupt):
                asyncio.run(_play_in_a_hall(read_options(), tables, once=once))


async def _play_in_a_hall(table_options: "RunOptions", tables: int, *, once: bool) -> None:
    from companion.daemon.demos.hall import HallDemo
    from companion.daemon.parts import BoxKind
    from companion.daemon.run import running
    from companion.hub.broker.mosquitto import find_mosquitto
    from companion.hub.run import chosen_broker
    from companion.system import host
    from companion.system.tasks import in_the_background

    from ._serving import greet

    find_mosquitto()  # its tables are boxes
    options = replace(table_options, box=BoxKind.NONE, broker=chosen_broker(None, 0))
    async with running(options) as hub:
        demo = HallDemo(hub, options, 0 if once else SECONDS_A_PLAY_IN_A_HALL)
        address, stopping = hub.console.address, hub.stopping
        host.on_stop_signal(stopping.set)

        async def play() -> None:
            print(f"Champion: {await demo.champion()}.", flush=True)
            if once:
                stopping.set()

        async with demo.tables(tables) as started, in_the_background(play()):
            greet(hub, is_kept=False)
            print(f"Also open: {address}tv  {address}where  {address}weigh-in")
            for number, table in enumerate(started, 1):
                print(f"Table {number}: {table.signed_in_link}", flush=True)
            await stopping.wait()


async def _play(started: "RunningDaemon", *, once: bool, tournament: bool) -> None:
    import asyncio

    from aiohttp import ClientError

    from companion.base.errors import Refusal
    from companion.daemon.demos.ending import replay_and_film
    from companion.daemon.demos.game import Demo
    from companion.daemon.demos.made_up_games import TournamentDemo
    from companion.game.football.words import score_line

    assert started.simulation and started.console.table
    try:
        if tournament:
            cup = TournamentDemo(started.console)
            await cup.play_the_pools()
            print("The pools have been played, and the semifinals begin.", flush=True)
            await cup.play_on(0 if once else SECONDS_A_PLAY)
        else:
            await asyncio.sleep(0 if once else TIME_TO_OPEN_A_PAGE_SECONDS)
            await Demo(started.console, started.simulation).play()
        print(f"Final: {score_line(started.console.table.latest.context.state)}.", flush=True)
        if not tournament:
            async for news in replay_and_film(started, 0 if once else LAST_BANNER_SECONDS):
                print(news, flush=True)
    except (TimeoutError, Refusal):
        print("The game has gone its own way, so the demo has stopped.", flush=True)
    except ClientError:
        return  # the table was stopped while its film was made
    if once:
        started.stopping.set()
    else:
        print("The table is yours. Ctrl-C ends it, and nothing is kept.", flush=True)
