"""Starts the parts of a table or of a hub in order, and stops them in the reverse."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from companion.game.catalog import DEFAULT_RULE_SET
from companion.game.model.commands import NewGame
from companion.game.rule_sets.files import RuleSetCatalog
from companion.game.rule_sets.service import RuleSetService
from companion.guard.process.supervisor import GuardSupervisor, SimulatedGuardSupervisor
from companion.guard.usb.service import UsbLearning
from companion.store.store import Store
from companion.system import data_folder, host, interpreter, systemd
from companion.system.log_file import LogFile
from companion.system.network import address_of, address_on_this_machine, listen
from companion.table.box import Box
from companion.table.messages import Restarted
from companion.table.panel.led_display import Display
from companion.table.service import TableService
from companion.table.simulation.service import Simulation
from companion.weighin.scale.service import ScaleManager
from companion.weighin.scale.simulated import SimulatedPan

from .backups.service import Activity, Backups
from .backups.zips import BackupSource
from .console import Console
from .parts import BoxKind, DaemonParts, Lifetime, RunOptions
from .records import Records, StoredRecords
from .settings import check_rule_set

if TYPE_CHECKING:
    from companion.hub.service import HubService
    from companion.web.access import Access

MAIN = "main"  # the name under which the process's own table, or a hub's desk, is stored

log = logging.getLogger(__name__)


SUPERVISORS = {BoxKind.REAL: GuardSupervisor, BoxKind.SIMULATED: SimulatedGuardSupervisor}


@dataclass(frozen=True)
class RunningDaemon:
    console: Console
    simulation: Simulation | None
    hub: "HubService | None"
    access: "Access"
    address: str
    port: int
    stopping: asyncio.Event

    @property
    def passcode(self) -> str:
        return self.access.passcode

    @property
    def signed_in_link(self) -> str:
        return self.access.signed_in_link(self.address)


ReadOptions = Callable[[], RunOptions]
OnStarted = Callable[[RunningDaemon], None]


async def run(read_options: ReadOptions, on_first_start: OnStarted) -> None:
    """Returns after SIGTERM, Ctrl-C or a shut-down. Raises Fault if it cannot start."""
    lifetime, is_first = Lifetime(), True

    def on_started(started: RunningDaemon) -> None:
        nonlocal is_first
        if is_first:
            is_first = False
            host.on_stop_signal(lifetime.stop)
            on_first_start(started)
            systemd.notify("READY=1")

    await keep_running(read_options, lifetime, on_started)


async def keep_running(
    read_options: ReadOptions, lifetime: Lifetime, on_each_start: OnStarted
) -> None:
    options = read_options()
    while True:
        async with running(options, lifetime) as started:
            interpreter.settle_after_start()
            on_each_start(started)
            await lifetime.stopping.wait()
            systemd.notify("STOPPING=1")
        if systemd.starts_us_again() or not lifetime.starts_again:
            return
        lifetime.renew()
        options = replace(read_options(), port=started.port)  # where the open pages will look
        del started
        interpreter.collect_settled()


@asynccontextmanager
async def running(
    options: RunOptions, lifetime: Lifetime | None = None
) -> AsyncIterator[RunningDaemon]:
    lifetime = lifetime or Lifetime()
    async with AsyncExitStack() as stack:
        catalog, stopping = options.read_rule_sets(), lifetime.stopping
        stack.enter_context(data_folder.claimed(options.folder))
        log_file = stack.enter_context(LogFile(options.folder).while_running())
        for complaint in catalog.broken.values():
            log.warning("A rule set is left out: %s", complaint)
        log_file.hide(passcode := data_folder.passcode(options.folder))
        cookie_key = data_folder.cookie_key(options.folder)
        listener = stack.enter_context(listen(options.host, options.port))
        listening_on = listener.getsockname()[:2]
        source = BackupSource(
            options.folder, options.settings_path, "hub" if options.broker else "table"
        )
        backups = Backups(source, options.backup_target)
        await stack.enter_async_context(backups.while_running())

        table: TableService | None = None
        box = _box(options, stopping, lambda: table, stack)
        records = await _open_records(box, options, catalog, stack)
        scales, simulation = _scales(box, options, stack)
        usual = options.settings.game.rules
        opening = NewGame(usual if usual in catalog.rule_sets else DEFAULT_RULE_SET)
        console = Console(
            *(MAIN, records, partial(address_of, *listening_on), scales),
            *(None if options.broker else opening, box, passcode),
        )
        stack.callback(console.close)
        backups.follow(partial(_activity, console), records.store.calendar.now)
        if table := console.table:
            console.add_camera()
            await stack.enter_async_context(console.join_hubs().while_running())
        await stack.enter_async_context(records.league.while_running())
        hub = await _hub(options, console, opening, listening_on[0], stack)
        scales.start(console.desk)
        stack.push_async_callback(asyncio.to_thread, scales.stop)

        from companion.web.access import Access

        from . import web_app

        access = Access(passcode, cookie_key)
        parts = DaemonParts(options, console, backups, access, lifetime, log_file, hub)
        await stack.enter_async_context(web_app.serving(parts, simulation, hub, listener))
        if box:
            stack.push_async_callback(box.guard.stop)  # the board goes off before anything else
        # With no box it is for this machine's own browser, which must outlast a change of Wi-Fi.
        address = console.address if box else address_on_this_machine(*listening_on)
        yield RunningDaemon(console, simulation, hub, access, address, listening_on[1], stopping)


def _box(
    options: RunOptions,
    stopping: asyncio.Event,
    table: Callable[[], TableService | None],
    stack: AsyncExitStack,
) -> Box | None:
    """Its guard has yet to be started. What that reports before there is a table is dropped."""
    if options.box is BoxKind.NONE:
        return None
    guard = SUPERVISORS[options.box](
        options.settings.hardware,
        pin_trace=options.pin_trace,
        on_report=lambda report: found.hear(report) if (found := table()) else None,
        on_restart=lambda: found.handle(Restarted(only_guard=True)) if (found := table()) else None,
    )
    display = Display() if options.box is BoxKind.REAL else None
    if display:
        display.start()
        stack.callback(display.stop)
    return Box(guard, UsbLearning(options.folder, guard), display, display is None, stopping)


async def _open_records(
    box: Box | None, options: RunOptions, catalog: RuleSetCatalog, stack: AsyncExitStack
) -> Records:
    """Reads them and loads the web server while the guard starts, since each takes a while."""
    reading = asyncio.to_thread(StoredRecords, options.folder)
    starting = box.guard.start() if box else asyncio.sleep(0)
    loading = asyncio.to_thread(_load_the_web, options)
    with interpreter.without_root_certificates():
        failure, stored, _ = await asyncio.gather(
            starting, reading, loading, return_exceptions=True
        )
    if box:
        stack.push_async_callback(box.guard.stop)
    if isinstance(stored, BaseException):
        raise stored
    if failure:
        raise failure
    fits = partial(check_rule_set, options.settings, options.settings_path)
    records = Records(stored, RuleSetService(options.folder, catalog, options.read_rule_sets, fits))
    stack.callback(_close, records.store)
    return records


def _load_the_web(options: RunOptions) -> None:
    import_module("companion.daemon.web_app")
    options.load_additions()


def _scales(
    box: Box | None, options: RunOptions, stack: AsyncExitStack
) -> tuple[ScaleManager, Simulation | None]:
    if not (box and isinstance(box.guard, SimulatedGuardSupervisor)):
        return ScaleManager(options.scale, stand_in=None), None
    pan = SimulatedPan()
    pan.start()
    stack.callback(pan.stop)
    scales = ScaleManager(options.scale, stand_in=pan.choice)
    return scales, Simulation(box.guard, pan, scales)


async def _hub(
    options: RunOptions, console: Console, opening: NewGame, address: str, stack: AsyncExitStack
) -> "HubService | None":
    if options.broker is None:
        return None
    from companion.hub.run import running_hub

    from .phone_tables.console import PhoneConsole

    records = console.records
    parts = records.league, records.rule_sets, console.desk, records.next_games, console.report
    open_phone_table = partial(PhoneConsole, desk=console, opening=opening)
    return await stack.enter_async_context(
        running_hub(options.broker, address, *parts, open_phone_table)
    )


def _activity(console: Console) -> Activity:
    records, table = console.records, console.latest.table
    saved = records.store.saved_version
    changes = console.latest.status.results_version, min(records.weights.version, saved)
    return Activity(changes, saved, board_is_running=bool(table and table.run))


def _close(store: Store) -> None:
    if not store.close():
        log.warning("The disk has not come back, so the latest commands are not saved.")
