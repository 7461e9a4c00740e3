"""Tells each table what it has yet to hear: its teams' weights, and then its orders."""

import asyncio
import logging
from collections.abc import Mapping

from msgspec.structs import replace

from companion.base.errors import BadInput, Fault, Trouble
from companion.game.catalog import RuleSet
from companion.league.games.archive import Archive
from companion.league.games.exports import as_log
from companion.league.service import LeagueService
from companion.system.ids import stamp_after
from companion.weighin.weights import TeamWeights

from .api import TableKind
from .broker.client import BrokerClient
from .hall import HallPlan
from .inbox import NEVER_SEEN, Sighting
from .member.api import TableLogin
from .messages import VERSION, Copies, Orders, topic_for
from .rows import Received

_NO_ORDERS = Orders(0, None, {}, v=VERSION)

log = logging.getLogger(__name__)


class OrderSender:
    def __init__(self, client: BrokerClient, league: LeagueService) -> None:
        self._client, self._league, self._serial = client, league, 0
        self._told: dict[str, Orders] = {}
        self._told_weights: dict[str, dict[str, TeamWeights]] = {}

    def forget(self, table_id: str | None = None, *, only_orders: bool = False) -> None:
        """So that table, or every table, is told again."""
        for each in [table_id] if table_id else [*self._told]:
            self._told.pop(each, None)
            if not only_orders:
                self._told_weights.pop(each, None)

    def send(self, plan: HallPlan, orders: Mapping[str, Orders]) -> None:
        for table_id in self._told.keys() - plan.registry.tables.keys():  # it has been removed
            self._publish(table_id, _NO_ORDERS)
            self.forget(table_id)
        for table_id, each in orders.items() if self._client.is_connected else ():
            told, weights = self._told_weights.get(table_id, {}), plan.weights_for(table_id)
            for team_id in (key for key in weights if weights[key] is not told.get(key)):
                self._give(table_id, Copies({team_id: weights[team_id]}, v=VERSION))
            if each != self._told.get(table_id):
                self._publish(table_id, each)
            self._told[table_id], self._told_weights[table_id] = each, weights

    def give_login(self, table_id: str, run: str, login: TableLogin) -> None:
        self._publish(table_id, replace(_NO_ORDERS, to=run, login=login), retain=False)

    async def give_log(self, table_id: str, uid: str, game_id: int) -> None:
        archive = Archive(self._league.store.folder, self._league.latest.teams)

        def read() -> dict[str, str]:
            game = archive.game(game_id)
            return {uid: as_log(game).decode()} if game else {}

        try:
            await self._league.store.is_saved()
            self._give(table_id, Copies(logs=await asyncio.to_thread(read), v=VERSION))
        except Fault as fault:
            log.warning("A table lacks game %d, which cannot be sent: %s", game_id, fault)

    def _give(self, table_id: str, copies: Copies) -> None:
        self._client.publish(topic_for(table_id, Copies), copies, retain=False)

    def _publish(self, table_id: str, orders: Orders, *, retain: bool = True) -> None:
        self._serial = stamp_after(self._serial)
        orders = replace(orders, serial=self._serial)
        self._client.publish(topic_for(table_id, Orders), orders, retain=retain)


def orders_for(
    plan: HallPlan,
    rule_sets: Mapping[str, RuleSet],
    sightings: Mapping[str, Sighting],
    kind: TableKind,
    received: Received,
) -> tuple[dict[str, Orders], Trouble | None]:
    """For each table of that kind that is online."""
    found, problem, competitions = {}, None, tuple(plan.league.competitions)
    for table_id in plan.registry.of_kind(kind):
        if not (seen := sightings.get(table_id, NEVER_SEEN)).online:
            continue
        assignment = None
        try:
            assignment = plan.assignment(table_id, rule_sets, received)
        except BadInput as error:
            problem = Trouble("NO RULES", f"A matchup cannot be given out: {error}")
        stored = {uid: each.revision for uid, each in received.get(table_id, {}).items()}
        run, called_off = seen.run, plan.called_off.get(table_id)
        found[table_id] = Orders(0, assignment, stored, run, competitions, called_off, v=VERSION)
    return found, problem
