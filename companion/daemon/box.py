"""Gives the table the time and the world's news, and carries out what it asks for."""

import asyncio
import logging
import secrets
import time
from collections.abc import Coroutine
from dataclasses import dataclass

from msgspec.structs import replace

from companion.daemon.plan import Plan
from companion.daemon.saving import Saving
from companion.errors import BadInput, Fault, Refusal
from companion.game.commands import Coins
from companion.game.view import Json
from companion.hardware.display import Display
from companion.hardware.power import power_off
from companion.hardware.watch import GuardWatch
from companion.house_rules.shelf import Shelf
from companion.panel.actions import TableCommand
from companion.panel.effects import Buzz, Effect, ReadRuleSets, Save, ShutDown, ZeroScale
from companion.panel.table import Table
from companion.panel.view import table_view
from companion.panel.voice import Trouble
from companion.scale.bench import Bench
from companion.scale.reading import Reading
from companion.signals import Alarm, Permit, Report
from companion.store.store import Store
from companion.web.replies import Problem
from companion.web.server import address_of
from companion.web.viewers import Viewers

GUARD_CHECK_SECONDS = 3.0
FROZEN_SECONDS = 0.1
CATCH_UP_SECONDS = 0.005
SMALL_NEWS_SECONDS = 0.1  # a live weight, or a finished write, may wait for other news
TWO_COINS: tuple[Coins, ...] = ("HH", "HT", "HT", "TT")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Parts:
    store: Store
    guard: GuardWatch
    scales: Bench
    display: Display | None
    listening_on: tuple[str, int]


class Box:
    def __init__(self, plan: Plan, parts: Parts, passcode: str) -> None:
        self.folder, self.simulated = plan.folder, plan.simulate
        self.guard, self.scales = parts.guard, parts.scales
        self.viewers = Viewers(self.view)
        self.stopping = asyncio.Event()
        self.address = address_of(*parts.listening_on)
        self._plan, self._parts, self._passcode = plan, parts, passcode
        self._loop = asyncio.get_running_loop()
        store = parts.store
        # The table's clock goes on from where it stood, so time with the box off never happened.
        self._offset = store.opening_clock - time.monotonic()
        self._saving = Saving(store, self._disk_changed)
        self._wake: asyncio.TimerHandle | None = None
        self._chores: set[asyncio.Task[None]] = set()
        self._warned_of_loss = False
        self._guard_is_down = False
        self._reading_rule_sets = asyncio.Lock()
        self.table = Table(
            store.book,
            store.opening_clock,
            store.saved_version,
            address=self._address_and_passcode,
            flip=lambda: secrets.choice(TWO_COINS),
        )
        if store.resumed:
            self.table.restarted(store.opening_clock)
        self._check_box()
        self._carry_out()

    def view(self) -> Json:
        self.table.tick(self._now(), fire_holds=False)
        self._carry_out(publish_within=None)
        return self._view()

    async def submit(
        self, command: TableCommand, version: int | None = None, request_id: str | None = None
    ) -> Json:
        if done := self._parts.store.requests.get(request_id or ""):
            return self.view() | {"saved": await self._saving.is_saved(done)}
        if version not in (None, self.table.version):
            raise Problem(409, "stale", "The game has moved on. Look again before you enter it.")
        try:
            self.table.submit(command, self._now())
        except BaseException:
            self._carry_out(publish_within=None)
            raise
        self._carry_out(request_id)
        return self._view() | {"saved": await self._saving.is_saved(self.table.version)}

    async def read_rule_sets(self) -> Shelf:
        async with self._reading_rule_sets:
            shelf = await asyncio.to_thread(self._plan.read_rule_sets)
        self.table.book.rule_sets = shelf.rule_sets
        return shelf

    def hear(self, report: Report) -> None:
        self.table.hear(replace(report, at=report.at + self._offset), self._now())
        self._carry_out()

    def guard_restarted(self) -> None:
        self.table.restarted(self._now(), announce=True)
        self._carry_out()

    def scale_read(self, reading: Reading, at: float) -> None:
        self.table.weigh(reading, at + self._offset, self._now())
        self._carry_out(publish_within=SMALL_NEWS_SECONDS if self.scales.is_watched else None)

    def scale_garbled(self, at: float) -> None:
        self.table.desk.station.garbled(at + self._offset)

    def scale_changed(self, *, lost: bool) -> None:
        if lost:
            self.table.desk.station.lose_scale()
        self.table.tick(self._now(), fire_holds=False)
        self._carry_out()

    def close(self) -> None:
        self._check.cancel()
        if self._wake:
            self._wake.cancel()
        self._saving.save([], self.table.version, self._now(), None)

    def _now(self) -> float:
        return time.monotonic() + self._offset

    def _view(self) -> Json:
        return table_view(self.table) | {
            "saved": self._saving.has(self.table.version),
            "simulated": self.simulated,
            "address": self.address,
            "scale": self.scales.view(),
        }

    def _carry_out(self, request_id: str | None = None, publish_within: float | None = 0) -> None:
        """Follows every call into the table. An effect is always published at once."""
        table, effects = self.table, self.table.take_effects()
        for effect in effects:
            self._act_on(effect)
        if saves := [effect for effect in effects if isinstance(effect, Save)]:
            pages = list(dict.fromkeys(page for save in saves for page in save.pages))
            self._saving.save(pages, table.version, table.now, request_id)
        elif table.scene.state.running:
            self._saving.note_clock(table.version, table.now)
        if effects or publish_within is not None:
            self.viewers.publish(0 if effects else publish_within or 0)
        if self._parts.display:
            self._parts.display.show(table.voice.screen.text(table.now))
        self.scales.expect(
            weighing=bool(table.scene.weighing), pass_on_pan=table.desk.station.pass_on_pan
        )
        self._wake_by(table.wake_at())

    def _act_on(self, effect: Effect) -> None:
        match effect:
            case Permit():
                self.guard.grant(effect)
            case Buzz(rhythm):
                self.guard.sound(rhythm)
            case Alarm(at):
                self.guard.set_alarm(replace(effect, at=at and at - self._offset))
            case ZeroScale():
                self.scales.zero()
            case ShutDown():
                self._begin(self._shut_down())
            case ReadRuleSets():
                self._begin(self._refresh_rule_sets())

    def _wake_by(self, due: float | None) -> None:
        """An earlier wake stands, so that a look at the state cannot put off its publication."""
        if due is not None and not (self._wake and self._wake.when() <= due - self._offset):
            if self._wake:
                self._wake.cancel()
            self._wake = self._loop.call_at(due - self._offset, self._tick)

    def _tick(self) -> None:
        if self._wake and time.monotonic() - self._wake.when() > FROZEN_SECONDS:
            # A release may be waiting in the pipe, and must be read before it passes for a hold.
            self._wake = self._loop.call_later(CATCH_UP_SECONDS, self._tick)
            return
        self._wake = None
        self.table.tick(self._now())
        self._carry_out()

    def _disk_changed(self) -> None:
        cause = self._saving.trouble
        self._warned_of_loss &= bool(cause)
        words = (
            f"The game is not being saved ({cause}). Play on: it will be, once the disk is back."
        )
        self._report("disk", Trouble("NOT SAVD", words) if cause else None)
        self.viewers.publish(SMALL_NEWS_SECONDS)

    def _check_box(self) -> None:
        self._check = self._loop.call_later(GUARD_CHECK_SECONDS, self._check_box)
        self.address = address_of(*self._parts.listening_on)  # a network may come up late
        trouble = None
        was_down, self._guard_is_down = self._guard_is_down, not self.guard.answering
        if was_down and self._guard_is_down:  # for longer than a restart takes
            trouble = Trouble("NO GUARD", "The pins cannot be reached, so the board stays off.")
        elif self.guard.disarmed:
            trouble = Trouble("DISARMED", self.guard.disarmed)
        self._report("guard", trouble)

    def _report(self, part: str, trouble: Trouble | None) -> None:
        if trouble != self.table.voice.troubles.get(part):
            log.warning("%s", trouble.sentence if trouble else f"The {part} is back.")
            self.table.report_trouble(part, trouble, self._now())
            self._carry_out()

    def _address_and_passcode(self) -> str:
        host, _, port = self.address.removeprefix("http://").removesuffix("/").rpartition(":")
        return f"{host.upper()} PORT {port}  CODE {self._passcode}"

    def _begin(self, chore: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    async def _refresh_rule_sets(self) -> None:
        try:
            await self.read_rule_sets()
        except BadInput as error:
            log.warning("%s", error)

    async def _shut_down(self) -> None:
        saved = await self._saving.is_saved(self.table.version)
        if not (saved or self._warned_of_loss):
            self._warned_of_loss = True
            self._refuse(
                "NOT SAVD", "The game is not saved. Shut down again to lose its latest part."
            )
            return
        try:
            if not self.simulated:
                await power_off()
            self.stopping.set()
        except Fault as fault:
            self._refuse("STILL ON", str(fault))

    def _refuse(self, word: str, reason: str) -> None:
        log.warning("%s", reason)
        self.table.refuse(Refusal(reason, word), self._now())
        self._carry_out()
