"""Starts the hub, and stops it again."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import unquote, urlsplit

from companion.base.errors import BadInput, Refusal, ReportTrouble
from companion.game.rule_sets.service import RuleSetService
from companion.league.service import LeagueService
from companion.league.teams.next_game import NextGameLimits
from companion.system.tasks import in_the_background
from companion.weighin.service import DeskService

from .broker.client import BrokerLogin
from .broker.service import Broker, BrokerService, OwnBroker
from .messages import HUB_USER
from .phones import OpenPhoneTable
from .registry import Registry, load_registry, save_registry
from .reports import ReportReceiver
from .rows import HallRecord, read_hall, read_received
from .service import HubService

BROKER_PORT = 8631
MQTT_PORT = 1883


def chosen_broker(url: str | None, port: int | None) -> Broker:
    """Raises BadInput."""
    if url is None:
        return OwnBroker(BROKER_PORT if port is None else port)
    if port is not None:
        raise BadInput("--broker has its own port, so leave out --broker-port")
    try:
        parts = urlsplit(url if "://" in url else f"mqtt://{url}")
        if parts.scheme in ("mqtt", "tcp") and parts.hostname and parts.hostname.encode("idna"):
            user, password = unquote(parts.username or HUB_USER), unquote(parts.password or "")
            return BrokerLogin(parts.hostname, parts.port or MQTT_PORT, user, password)
    except ValueError:
        pass
    raise BadInput("--broker: give an address such as mqtt://192.168.1.20:1883")


@asynccontextmanager
async def running_hub(
    broker: Broker,
    address: str,
    league: LeagueService,
    rule_sets: RuleSetService,
    desk: DeskService,
    next_games: NextGameLimits,
    report: ReportTrouble,
    open_phone_table: OpenPhoneTable,
) -> AsyncIterator[HubService]:
    """Its own broker listens on `address`. Raises Fault or BadInput if it cannot start."""
    store = league.store
    with store.reading() as connection:
        hall, received = read_hall(connection, store.folder), read_received(connection)
    hub = HubService(
        league,
        rule_sets,
        desk,
        next_games,
        ReportReceiver(league, hall, received),
        _with_restored_tables(load_registry(store.folder), hall),
        BrokerService(broker, address, store.folder),
        open_phone_table,
        report,
    )
    try:
        await hub.catch_up()
        save_registry(store.folder, hub.registry)  # only now: it may have held the hall's record
        async with in_the_background(hub.keep_up()):
            yield hub
    finally:
        await hub.close()


def _with_restored_tables(registry: Registry, hall: HallRecord) -> Registry:
    """A backup has the phone and paper tables, but no keys. So each gets a new one."""
    for table_id, (name, kind) in hall.own_tables.items():
        for tried in (name, None):  # another table may have its name by now
            if table_id not in registry.tables:
                with suppress(Refusal):
                    registry = registry.with_own(table_id, tried, kind)
    return registry
