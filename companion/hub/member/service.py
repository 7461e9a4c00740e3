"""Joining a hub, staying joined across restarts, and leaving; and what the table is offered."""

import asyncio
import importlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct, structs
from msgspec.structs import replace

from companion.base.errors import BadInput, Fault, ReportTrouble, Trouble
from companion.base.sides import per_side
from companion.base.wording import counted
from companion.game.model.commands import NewGame
from companion.game.storage.outbox import Outbox, PendingGame
from companion.hub.messages import Assignment, CalledOff, Orders
from companion.league.competitions.model import split_matchup_id
from companion.league.service import LeagueService
from companion.system import data_folder
from companion.system.json_files import OWNER_ONLY, read_json, write_json
from companion.system.tasks import from_any_thread
from companion.table.messages import GameSetup
from companion.table.service import TableService
from companion.weighin.game_copy import GameWeighIn

from . import rows
from .api import HubConnection, HubState, TableLogin
from .given import as_asked, call_off_of, call_off_trouble, next_at_table, required

if TYPE_CHECKING:
    from .link import HubLink

FILE_NAME = "hub.json"
LARGEST_FILE_BYTES = 16 * 1024 * 1024
# A hub's teams are not this box's own, whatever their names. Their weights' ids begin with this.
HUB_TEAM = "hub "


class SavedMembership(Struct, frozen=True):
    address: str
    login: TableLogin
    first_game: int  # the first since the table joined
    assignment: Assignment | None = None  # the last, so that it can start with the hub gone


class Membership:
    """It belongs to the store's loop. Only a table that has joined loads MQTT."""

    def __init__(
        self, table: TableService, league: LeagueService, outbox: Outbox, report: ReportTrouble
    ) -> None:
        self.loop, self.table, self.league, self.outbox = table.loop, table, league, outbox
        self.on_change: Callable[[], None] = lambda: None
        self.joined: SavedMembership | None = None
        self._path, self._report = league.store.folder / FILE_NAME, report
        self._connection: HubConnection | None = None
        self._orders: Orders | None = None
        self._link: HubLink | None = None
        self._one_change = asyncio.Lock()
        outbox.wants, outbox.on_news = self.wants, self._wake_link
        league.library.outboxes.append(outbox)
        league.weights.subscribe(self._wake_link)
        league.store.subscribe(self._wake_link)
        table.subscribe(self._table_changed)

    @asynccontextmanager
    async def while_running(self) -> AsyncIterator[None]:
        try:
            if joined := read_json(
                self._path, SavedMembership, "join it again", LARGEST_FILE_BYTES
            ):
                # A restore may have taken the games back to before it joined.
                first_game = min(joined.first_game, self.league.library.last_id + 1)
                await self._connect(replace(joined, first_game=first_game))
        except (BadInput, Fault) as error:
            sentence = f"The table has left its hub. {error}."
            self._report("hub's login", Trouble("NO HUB", sentence, ends_with_play=True))
        try:
            yield
        finally:
            await self._disconnect(has_left=False)

    @from_any_thread
    async def join(self, address: str, login: TableLogin) -> None:
        """Raises Fault."""
        async with self._one_change:
            game, joined = self.table.latest.game, self.joined
            first_game = joined.first_game if joined else game.id + bool(game.result)
            await asyncio.to_thread(data_folder.keep_table_id, self._path.parent, login.id)
            await self._become(SavedMembership(address, login, first_game))
            self._report("outbox", None)

    @from_any_thread
    async def leave(self) -> None:
        """What is in the outbox stays there, for when the table joins again."""
        async with self._one_change:
            await self._become(None)
        if unsent := self._unsent():
            sentence = (
                f"The table has left its hub with {counted(unsent, 'result')} unsent. "
                "Nothing is lost: join the hub again, and the table sends what it lacks."
            )
            self._report("outbox", Trouble("UNSENT", sentence, ends_with_play=True))

    # For the table and the pages

    def state(self) -> HubState | None:
        if self._connection is None:
            return None
        given, called_off = self.assignment(), self._called_off()
        return HubState(
            **structs.asdict(self._connection),
            unsent=self._unsent(),
            next=next_at_table(given),
            called_off=called_off.words if called_off else None,
        )

    def assignment(self) -> Assignment | None:
        """None once its game has begun here, even if the hub does not know that yet."""
        if not (self.joined and (given := self.joined.assignment)):
            return None
        matchup, current = given.game.matchup, self.table.latest.game
        begun = {e.uid for e in self.outbox.pending.values() if e.matchup == matchup and e.counts}
        if current.matchup == matchup and not current.void:
            begun.add(current.uid)
        return None if begun.difference(given.earlier_games) else given

    def setup_for(self, request: NewGame) -> GameSetup:
        """With the colors and the settings that `request` asks for. Raises Refusal."""
        given = required(self.assignment(), request)
        game = as_asked(given, request)
        ids = per_side(lambda side: tuple(HUB_TEAM + each for each in given.team_ids[side]))
        weigh_in = GameWeighIn(competition_id=given.weighs_once_in, weighed_elsewhere=ids)
        return GameSetup(game, self.league.latest.teams.ids_in(game), weigh_in)

    # For the link

    def wants(self, game_id: int, game: PendingGame) -> bool:
        """A friendly's result too: with the hub gone, people start a matchup by its names."""
        if self.league.latest.competition_of(game.matchup):
            return False
        if self.joined is None:
            return game.matchup is not None and game_id == self.table.latest.game.id
        orders = self._orders
        if orders and game.uid in orders.stored:
            return True
        if orders and game.matchup and split_matchup_id(game.matchup)[0] in orders.competitions:
            return True
        return game_id >= self.joined.first_game and bool(game.matchup or game.has_result)

    def hear_connection(self, connection: HubConnection | None) -> None:
        self._connection = connection
        self.on_change()

    def hear_orders(self, orders: Orders) -> None:
        self._orders = orders

    async def follow_orders(self) -> None:
        """Raises Fault if the assignment cannot be kept for the next start."""
        assert self.joined and self._orders
        given, before = self._orders.assignment, self.joined.assignment
        self.joined = replace(self.joined, assignment=given)
        if given and given != before and (matchup := given.game.matchup):
            write = partial(rows.write_ticket, matchup, given.ticket)
            self.league.store.note({("ticket", matchup): write})
        self._tell_of_call_off()
        self.on_change()
        if given != before:
            await asyncio.to_thread(write_json, self._path, self.joined, OWNER_ONLY)

    def _called_off(self) -> CalledOff | None:
        return call_off_of(self.table.latest.game, self._orders)

    def _tell_of_call_off(self) -> None:
        self._report("matchup", call_off_trouble(self._called_off()))

    def _unsent(self) -> int:
        return sum(each.has_result for each in self.outbox.pending.values())

    def _table_changed(self, _: float | None) -> None:
        if self._link:
            self._link.table_changed()
        if self._orders and self._orders.called_off:
            self.loop.call_soon(self._tell_of_call_off)

    def _wake_link(self) -> None:
        if self._link:
            self._link.wake()

    async def _become(self, joined: SavedMembership | None) -> None:
        before = self.joined
        stays = before and joined and before.address == joined.address
        await self._disconnect(has_left=not stays)
        try:
            await asyncio.to_thread(write_json, self._path, joined, OWNER_ONLY)
            before = joined
        finally:
            await self._connect(before)

    async def _connect(self, joined: SavedMembership | None) -> None:
        self.joined, self._orders = joined, None
        self._tell_of_call_off()
        if joined is None:
            self.hear_connection(None)
            return
        # On a thread, since loading it takes long enough on a small Pi to make a press wait.
        links = await asyncio.to_thread(importlib.import_module, "companion.hub.member.link")
        self._link = links.HubLink(self, joined)

    async def _disconnect(self, *, has_left: bool) -> None:
        link, self._link = self._link, None
        if link:
            await link.close(has_left=has_left)
