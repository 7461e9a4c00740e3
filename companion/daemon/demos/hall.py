"""A small tournament on simulated tables, which join the hub through its broker."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from random import Random

from msgspec import structs

from companion.base.errors import Refusal
from companion.daemon.console import Console
from companion.daemon.parts import BoxKind, RunOptions
from companion.daemon.run import RunningDaemon, running
from companion.hub.member.api import JoinTable
from companion.league.competitions import organizing
from companion.system.ids import new_id
from companion.system.network import LOOPBACK_FOR
from companion.system.tasks import in_the_background
from companion.weighin.commands import TypeWeight

from . import made_up_games

LOOK_SECONDS = 0.05
PLAYS_BETWEEN_GAMES = 3  # as a length of time, so that people see who is up next


class HallDemo:
    def __init__(self, hub: RunningDaemon, options: RunOptions, seconds_a_play: float) -> None:
        assert hub.hub
        self._desk, self._hub, self._options = hub.console, hub.hub, options
        self._seconds_a_play, self._dice = seconds_a_play, Random(7)

    @asynccontextmanager
    async def tables(self, how_many: int) -> AsyncIterator[list[RunningDaemon]]:
        async with AsyncExitStack() as stack:
            started = []
            for number in range(how_many):
                folder = self._options.folder / f"table-{number + 1}"
                options = replace(
                    self._options, folder=folder, port=0, box=BoxKind.SIMULATED, broker=None
                )
                started.append(table := await stack.enter_async_context(running(options)))
                await self._join(table)
                await stack.enter_async_context(in_the_background(self._play_at(table.console)))
            yield started

    async def champion(self) -> str:
        """Weighs the teams in, and sees the tournament through to its end."""
        desk, league, cup = self._desk, self._desk.records.league, new_id()
        await made_up_games.save_teams(desk, self._dice)
        for team in league.latest.teams.listed:
            for _ in range(desk.latest.desk.usual_limit.figures):
                await desk.submit(TypeWeight(f"2.{self._dice.randint(70, 99)}", team=team.name))
        await league.make_competition(
            cup, structs.replace(made_up_games.tournament(), weigh_once=True)
        )
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            draw = league.latest.competitions[cup].draw()
            if draw.is_finished and draw.champion is not None:
                return league.latest.teams.by_id[
                    draw.competition.entrants[draw.champion].team_id
                ].name
            if not (draw.competition.closings or draw.is_open(0)):
                await league.edit_competition(cup, lambda latest, _: organizing.advanced(latest))

    async def _join(self, table: RunningDaemon) -> None:
        membership = table.console.choices.membership
        assert membership
        login, host = (
            await self._hub.admit(JoinTable(new_id()), has_passcode=True),
            self._options.host,
        )
        login = structs.replace(login, broker_host=LOOPBACK_FOR.get(host, host))
        await membership.join(self._desk.address, login)

    async def _play_at(self, table: Console) -> None:
        """It plays on from wherever somebody else has left the game."""
        while True:
            await asyncio.sleep(self._seconds_a_play * self._dice.uniform(0.5, 1.5) or LOOK_SECONDS)
            try:
                if given := table.choices.latest().up_next:
                    await asyncio.sleep(PLAYS_BETWEEN_GAMES * self._seconds_a_play)
                    await table.submit(given.command)
                if table.table and table.table.latest.game.matchup:
                    await made_up_games.play_out(table, self._dice, self._seconds_a_play)
            except Refusal:
                continue
