"""The running hub: reports and weights come in, and matchups go out.

A table is told that a game is stored only once the disk has it. After a crash at any point it sends
the same report again, which changes nothing twice.
"""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from companion.base.errors import BadInput, Fault, Refusal, ReportTrouble, Trouble
from companion.game.rule_sets.service import RuleSetService
from companion.league.league import League
from companion.league.service import LeagueService
from companion.league.teams.next_game import NextGameLimits, strictness
from companion.system.host import monotonic
from companion.system.ids import new_id
from companion.system.tasks import from_any_thread, wait_for_event
from companion.weighin.service import DeskService
from companion.weighin.weights import Weights

from . import dispatch, paper, planning, rows
from .api import Hall, HallTeams, NewTable, TableChanges, TableKind, TableList
from .boxes import BoxLink
from .broker.files import password_hash
from .broker.service import BrokerService
from .hall import HallPlan
from .inbox import NEVER_SEEN, Inbox, Sighting
from .member.api import JoinTable, TableLogin
from .orders import orders_for
from .phones import OpenPhoneTable, OwnTables, PhoneTable
from .planning import Fixtures
from .registry import Registry, new_code, new_key, save_registry
from .reports import ReportReceiver, held_games

LOOK_SECONDS = 5.0  # for what sends no news: a rule file that is edited, a disk that comes back
LONGEST_REST_SECONDS = 0.25

_ANOTHERS_ID = (
    "The hub knows a table by this one's id, and cannot tell that they are the same. "
    "Ask the organizer to type the hub's passcode in place of the code."
)

log = logging.getLogger(__name__)


class HubService:
    """It runs on the store's loop. Its plain public methods are safe on any thread."""

    def __init__(
        self,
        league: LeagueService,
        rule_sets: RuleSetService,
        desk: DeskService,
        next_games: NextGameLimits,
        reports: ReportReceiver,
        registry: Registry,
        broker: BrokerService,
        open_phone_table: OpenPhoneTable,
        report: ReportTrouble,
    ) -> None:
        self.loop, self._league, self._rule_sets, self._desk = league.loop, league, rule_sets, desk
        self._next_games, self._reports, self.registry = next_games, reports, registry
        self.broker, self._report = broker, report
        self._stored_hall: rows.HallRecord | None = None
        self._on_the_disk = reports.received
        self._fixtures: tuple[League | None, Fixtures] = None, Fixtures({}, frozenset())
        self._logins_of_copies: dict[str, TableLogin] = {}  # by run
        self._inbox = Inbox()
        self._boxes: BoxLink | None = None  # until the first joins
        self.plan = HallPlan(
            league.latest, league.weights.latest, next_games, registry, reports.hall
        )
        self.on_news: Callable[[float], None] = lambda _: None
        self._news, self._one_change = asyncio.Event(), asyncio.Lock()
        self._own = OwnTables(league, reports, open_phone_table, self._hear)
        self._own.follow(registry)
        for changing in (league, league.weights, rule_sets):
            changing.subscribe(self._news.set)

    @property
    def sightings(self) -> Mapping[str, Sighting]:
        return {**self._inbox.sightings, **self._own.sightings}

    def hall(self) -> Hall:
        return self.plan.hall(self.sightings, monotonic())

    def table_list(self) -> TableList:
        return self.plan.table_list(self.sightings, monotonic())

    @property
    def teams_version(self) -> object:
        """A table that goes offline, or comes back, makes a new plan too."""
        return self.plan, self._league.weights.latest

    def teams(self, only: str | None = None) -> HallTeams:
        return self.plan.teams(self.sightings, self._league.weights.latest, only)

    def phone_table(self, table_id: str) -> PhoneTable | None:
        return self._own.phones.get(table_id)

    @from_any_thread
    async def admit(self, asked: JoinTable, has_passcode: bool) -> TableLogin:
        """Raises Refusal, or Fault if the broker cannot start."""
        async with self._one_change:
            hashed = asked.secret and hashlib.sha256(asked.secret.encode()).hexdigest()
            known = self._reports.hall.secret_hashes.get(asked.id)
            is_new = known is None and asked.id not in self.registry.tables
            if not (has_passcode or is_new or (hashed and hashed == known)):
                raise Refusal(_ANOTHERS_ID)
            await self._link_to_boxes()
            login = await self._admit(asked.id, asked.name, hashed)
            await self._plan_and_send()
            return login

    @from_any_thread
    async def add_table(self, asked: NewTable) -> str:
        """Returns its id, which is short so that its QR code is."""
        async with self._one_change:
            table_id = secrets.token_hex(5)
            await self._register(
                self.registry.with_own(table_id, asked.name, TableKind(asked.kind))
            )
            await self._plan_and_send()
            return table_id

    @from_any_thread
    async def replace_key(self, table_id: str) -> None:
        async with self._one_change:
            if (table := self.registry.table(table_id)).kind is not TableKind.PHONE:
                raise Refusal(f"{table.name} is no phone table, and has no key.")
            await self._register(self.registry.having(table_id, replace(table, key=new_key())))

    @from_any_thread
    async def replace_code(self) -> None:
        async with self._one_change:
            await self._register(replace(self.registry, code=new_code()))

    @from_any_thread
    async def change_table(self, table_id: str, changes: TableChanges) -> None:
        async with self._one_change:
            table, hall = self.registry.table(table_id), self._reports.hall
            if changes.remove:
                self._check_can_be_removed(table_id)
            if changes.matchup is None:
                changed = None if changes.remove else replace(table, is_out=bool(changes.out))
                await self._register(self.registry.having(table_id, changed))
            else:
                self._check_is_free(table_id)
                await self._league.wait_until_current()
                matchups = (await self._fixtures_in(self._league.latest)).matchups
                places = dispatch.moved(
                    matchups, hall.places, self.plan.occupied, changes.matchup, table_id
                )
                self._reports.hall = replace(hall, places=dict(places))
            await self._plan_and_send()

    @from_any_thread
    async def dismiss(self, notice_id: str) -> None:
        async with self._one_change:
            self._reports.hall = self._reports.hall.without_notice(notice_id)
            await self._plan_and_send()

    # News

    async def keep_up(self) -> None:
        while True:
            await wait_for_event(self._news, LOOK_SECONDS)
            began = monotonic()
            await self.catch_up()
            # At the start of a round every table has news, which must not hold up its commands.
            await asyncio.sleep(min(5 * (monotonic() - began), LONGEST_REST_SECONDS))

    async def catch_up(self) -> None:
        trouble = None
        try:
            async with self._one_change:
                await self._keep_the_broker()
                if self._boxes:
                    await self._process_inbox(self._boxes)
                if self._reports.has_unchecked:
                    await self._reports.check_results(self.registry, held_games(self.plan.league))
                await self._plan_and_send()
        except Exception as error:  # one bad round must not end the tournament
            if not isinstance(error, Fault | BadInput):
                log.exception("The hub has failed, and will try again.")
            trouble = Trouble("NO ORDER", f"The tables are given no new matchups: {error}")
        self._report("hub's work", trouble)

    async def close(self) -> None:
        for each in self._own.phones.values():
            each.close()
        if self._boxes:
            await self._boxes.client.close()
        await self.broker.stop()

    def _hear(self, needs_a_plan: bool) -> None:
        if needs_a_plan:
            self._news.set()
        self.on_news(0)

    # One round

    async def _keep_the_broker(self) -> None:
        """For the boxes that have joined before. The other tables play on without it."""
        trouble = None
        try:
            if self.registry.of_kind(TableKind.BOX) or not self.broker.is_own:
                await self._link_to_boxes()
        except Fault as fault:
            trouble = Trouble("NO MQTT", f"The boxes cannot reach the hub: {fault}")
        self._report("broker's program", trouble)

    async def _link_to_boxes(self) -> None:
        """Raises Fault."""
        if self._boxes is None:
            login = await self.broker.start(self.registry)
            self.registry = replace(self.registry, broker_port=login.port)
            self._boxes = BoxLink(
                login, self._league, self._inbox, self._is_a_box, self._hear, self._report
            )

    def _is_a_box(self, table_id: str) -> bool:
        table = self.registry.tables.get(table_id)
        return table is not None and table.kind is TableKind.BOX

    async def _process_inbox(self, boxes: BoxLink) -> None:
        inbox, league, reports = self._inbox, self._league, self._reports
        while inbox.copies:
            table_id, run = inbox.copies.pop()
            if run not in self._logins_of_copies:
                hashed = reports.hall.secret_hashes.get(table_id, "")  # it was copied too
                self._logins_of_copies[run] = await self._admit(new_id(), None, hashed)
            boxes.orders.give_login(table_id, run, self._logins_of_copies[run])
        teams = league.latest.teams.by_id
        for team_id, copy in filter(lambda each: each[0] in teams, inbox.take_weights()):
            await league.weights.change(partial(Weights.merged_with, copies={team_id: copy}))
        wanted, received, held = inbox.take_wanted(), reports.received, held_games(league.latest)
        for table_id, report in inbox.take_reports():
            if table_id in self.registry.tables:
                if await reports.take(table_id, report, self.registry):
                    wanted.append((table_id, report.uid))
                boxes.orders.forget(table_id, only_orders=True)
        if reports.received is not received:
            await reports.check_results(self.registry, held)
        for table_id, uid in wanted:
            if game := reports.received.get(table_id, {}).get(uid):
                await boxes.orders.give_log(table_id, uid, game.game_id)

    async def _plan_and_send(self) -> None:
        """Gives out the matchups, and tells everybody. Raises Fault or BadInput."""
        reports, registry, store = self._reports, self.registry, self._league.store
        rule_sets = (await asyncio.to_thread(self._rule_sets.read)).rule_sets
        async with self._league.changing():  # so that it has heard of all that the tables show
            league, sightings, received = self._league.latest, self.sightings, reports.received
        weights = self._league.weights
        weights.put(paper.weights_after_games(self.plan, league, weights.latest))
        matchups, champions = await self._fixtures_in(league)

        def plan() -> HallPlan:
            occupied = planning.occupied_tables(league, reports.hall, registry, sightings)
            hall = planning.dispatched(
                league, matchups, reports.hall, registry, received, sightings, occupied
            )
            called_off = planning.called_off(league, matchups, received, sightings)
            kept = league, weights.latest, self._next_games, registry, hall
            return HallPlan(*kept, matchups, champions, called_off, occupied).prepared()

        planned = await asyncio.to_thread(plan)
        orders_to = partial(orders_for, planned, rule_sets, sightings)
        orders, problem = await asyncio.to_thread(orders_to, TableKind.PHONE, received)
        self.plan = planned
        if (hall := planned.record) != self._stored_hall:
            reports.hall = self._stored_hall = hall
            store.save({"hall": partial(rows.write_hall, hall)})
        self._tell_the_desk()
        for table_id, each in orders.items():
            self._own.phones[table_id].hear_orders(each)
        self.on_news(0)
        self._on_the_disk = received if await store.is_saved() else self._on_the_disk
        if self._boxes:
            orders, at_a_box = await asyncio.to_thread(orders_to, TableKind.BOX, self._on_the_disk)
            self._boxes.orders.send(planned, orders)
            problem = problem or at_a_box
        self._report("rule set", problem)

    async def _fixtures_in(self, league: League) -> Fixtures:
        if self._fixtures[0] is not league:
            self._fixtures = league, await asyncio.to_thread(planning.fixtures_in, league)
        return self._fixtures[1]

    def _tell_the_desk(self) -> None:
        """A team that is in no competition is weighed for the strictest that is under way."""
        games, running = self._next_games, self.plan.league.competitions.values()
        limits = (games.limit_of(each.rules) for each in running if each.still_in)
        usual = min(limits, key=strictness, default=None)
        placed = {team: each.ready for team, each in self.plan.next_matchups.items()}
        if (placed, usual) != (games.placed, games.usual):
            games.placed, games.usual = placed, usual
            self._desk.teams_changed()

    async def _admit(self, table_id: str, name: str | None, secret_hash: str) -> TableLogin:
        password, broker = secrets.token_hex(16), self.broker
        await self._register(self.registry.joined_by(table_id, name, password_hash(password)))
        self._reports.hall = self._reports.hall.with_secret(table_id, secret_hash)
        name = self.registry.tables[table_id].name
        return TableLogin(table_id, name, password, broker.host_for_boxes, broker.port)

    async def _register(self, registry: Registry) -> None:
        """Raises Fault."""
        # On Windows the broker restarts to read its logins, so they are left alone if they can be.
        if self._boxes and registry.of_kind(TableKind.BOX) != self.registry.of_kind(TableKind.BOX):
            await self.broker.write_logins(registry)
        await asyncio.to_thread(save_registry, self._league.store.folder, registry)
        self.registry = registry
        self._own.follow(registry)

    def _check_is_free(self, table_id: str) -> None:
        table, seen = self.registry.tables[table_id], self.sightings.get(table_id, NEVER_SEEN)
        if table.is_out:
            raise Refusal(f"{table.name} has been taken out. Put it back first.")
        if not seen.is_free:
            raise Refusal(f"{table.name} is {'playing' if seen.online else 'offline'}.")

    def _check_can_be_removed(self, table_id: str) -> None:
        """A box would play on, but a phone table's game would end with it."""
        seen = self._own.sightings.get(table_id)
        if seen and not seen.is_free and table_id not in self.plan.called_off:
            name = self.registry.tables[table_id].name
            raise Refusal(f"{name} is playing. Take it out, and remove it after that game.")
