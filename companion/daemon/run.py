"""Starts the parts in order, and stops them in the reverse."""

import asyncio
import logging
import signal
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack
from dataclasses import dataclass

from companion.daemon.plan import Plan
from companion.daemon.table_service import Parts, TableService
from companion.devices.display import Display
from companion.devices.guard.supervisor import GuardSupervisor
from companion.devices.scale.manager import ScaleManager
from companion.game.catalog import DEFAULT_RULE_SET, RuleSet, spelled_out
from companion.game.model.commands import NewGame
from companion.store.store import Store
from companion.system import data_folder, interpreter, systemd
from companion.web import server
from companion.web.access import Access

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Started:
    service: TableService
    passcode: str
    signed_in_link: str


async def run(plan: Plan, on_started: Callable[[Started], None]) -> None:
    """Returns after SIGTERM, Ctrl-C or the menu's shut-down. Raises Fault if it cannot start."""
    async with AsyncExitStack() as stack:
        catalog = plan.read_rule_sets()
        for complaint in catalog.broken.values():
            log.warning("A rule set is left out: %s", complaint)
        stack.enter_context(data_folder.claimed(plan.folder))
        passcode = data_folder.passcode(plan.folder)
        access = Access(passcode, data_folder.cookie_key(plan.folder))
        listener = stack.enter_context(server.listen(plan.host, plan.port))
        service: TableService | None = None
        guard = GuardSupervisor(
            plan.settings.hardware,
            simulate=plan.simulate,
            pin_trace=plan.pin_trace,
            on_report=lambda report: service.hear(report) if service else None,
            on_restart=lambda: service.guard_restarted() if service else None,
        )
        store = await _open_beside(guard, plan, catalog.rule_sets, stack)
        display = None if plan.simulate else Display()
        if display:
            display.start()
            stack.callback(display.stop)
        scales = ScaleManager(plan.scale, simulate=plan.simulate)
        service = TableService(
            plan,
            Parts(store, guard, scales, display, catalog, listener.getsockname()[:2]),
            passcode,
        )
        stack.callback(service.close)
        scales.start(service)
        stack.push_async_callback(asyncio.to_thread, scales.stop)
        hosts = plan.settings.server.allowed_hosts
        await stack.enter_async_context(server.serving(service, access, listener, hosts))
        stack.push_async_callback(guard.stop)  # the board goes off before anything else
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, service.stopping.set)
        interpreter.settle_after_start()
        on_started(Started(service, passcode, f"{service.latest.address}?key={access.new_token()}"))
        systemd.notify("READY=1")
        await service.stopping.wait()
        systemd.notify("STOPPING=1")


async def _open_beside(
    guard: GuardSupervisor, plan: Plan, rule_sets: Mapping[str, RuleSet], stack: AsyncExitStack
) -> Store:
    """Opens the store while the guard starts, since each spends its time waiting."""
    usual = plan.settings.game.rules
    first_game = spelled_out(NewGame(usual if usual in rule_sets else DEFAULT_RULE_SET), rule_sets)
    opening = asyncio.to_thread(Store, plan.folder, first_game)
    store, failure = await asyncio.gather(opening, guard.start(), return_exceptions=True)
    stack.push_async_callback(guard.stop)
    if isinstance(store, BaseException):
        raise store
    if failure:
        raise failure
    stack.callback(_close, store)
    return store


def _close(store: Store) -> None:
    if not store.close():
        log.warning("The disk has not come back, so the latest commands are not saved.")
