"""Gives the table the time and the devices' news, and carries out its effects."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from queue import Full, Queue
from typing import NamedTuple

from msgspec.structs import replace

from companion.base.errors import Refusal, Trouble
from companion.game.history.sequence import GameRecord
from companion.game.storage.service import GameLibrary
from companion.game.tabletop.commands import Coins
from companion.guard.protocol import (
    Alarm,
    BoardStopped,
    ButtonChanged,
    Buzz,
    Permit,
    Report,
    Stop,
)
from companion.store.store import Store
from companion.system.ids import new_id
from companion.system.interpreter import put_off_full_collections
from companion.system.tasks import from_any_thread
from companion.weighin.desk import DeskEvent
from companion.weighin.service import DeskService

from . import rows
from .board import RUN_CUT_SHORT
from .box import Box
from .controller import TableController
from .games import TableGames
from .hearing import Heard
from .messages import (
    DeskChanged,
    Effect,
    EffectFailed,
    Input,
    ReadRuleSets,
    Reject,
    Save,
    ShutDown,
    StartOptions,
    Suspended,
    TableEvent,
    TableSnapshot,
    TellDesk,
    Tick,
    UseUpWeights,
    ZeroScale,
)

LATE_SECONDS = 0.1
CATCH_UP_SECONDS = 0.005
START_OF_A_TAP_SECONDS = 0.1  # the pages may hear of a button going down this late
# How often the time is stored while a clock runs. A crash loses about this much of it.
CLOCK_NOTE_SECONDS = 2.0
TWO_COINS: tuple[Coins, ...] = ("HH", "HT", "HT", "TT")

log = logging.getLogger(__name__)
MOST_WAITING = 10_000


class Subscribers:
    """Each reads a queue on a thread of its own. The table runs none of their code, and never
    waits: one that falls far behind misses what comes next."""

    def __init__(self) -> None:
        self._queues: list[Queue[TableEvent]] = []

    def subscribe(self) -> Queue[TableEvent]:
        self._queues.append(queue := Queue[TableEvent](MOST_WAITING))
        return queue

    def tell(self, happened: TableEvent) -> None:
        for queue in self._queues:
            with suppress(Full):
                queue.put_nowait(happened)


class _Suspension(NamedTuple):
    why: Trouble
    hear: Callable[[Report], None]


class TableService:
    """One running table. It belongs to the store's loop, but any thread may read `latest`."""

    def __init__(
        self,
        name: str,
        store: Store,
        library: GameLibrary,
        game: GameRecord,
        desk: DeskService,
        box: Box | None,
        choices: StartOptions,
        address: Callable[[], tuple[str, str]],
        read_rule_sets: Callable[[], Coroutine[None, None, None]],
    ) -> None:
        """`address` gives the box's address and its passcode."""
        self.loop, self.box = asyncio.get_running_loop(), box
        self.events = Subscribers()
        self.version = store.version  # of its last change
        self._name, self._store, self._library, self._desk = name, store, library, desk
        self._read_rule_sets = read_rule_sets
        self._listeners: list[Callable[[float | None], None]] = []
        self._wake: asyncio.TimerHandle | None = None
        self._wake_at = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        self._game_id = game.id
        self._suspension: _Suspension | None = None
        self._controller = TableController(
            TableGames(game, library.new_id, new_id, self._load),
            choices,
            desk.latest,
            store.now(),
            address,
            flip=lambda: secrets.choice(TWO_COINS),
            has_box=box is not None,
        )
        self.latest: TableSnapshot = self._controller.snapshot()
        self._take_up(game)
        desk.on_change = self._desk_changed
        if box:
            box.usb_learning.is_between_plays = lambda: (
                self.latest.is_between_plays and not self._suspension
            )
        self.handle(DeskChanged(desk.latest))

    def subscribe(self, on_change: Callable[[float | None], None]) -> None:
        """It is given the seconds within which the pages should hear: None if they need not."""
        self._listeners.append(on_change)

    def handle(self, given: Input, notify_within: float | None = 0) -> None:
        """Raises if a command is rejected. Listeners hear at once if there was any effect."""
        with self._store.transaction():
            effects, table = self._step(given)
        self.latest = table
        if self.box:
            self.box.show(table.display)
            # The self-test runs the board too, while the table is suspended.
            put_off_full_collections(bool(table.lit or table.run or self._suspension))
        if table.context.state.running and table.now >= self._store.noted_at + CLOCK_NOTE_SECONDS:
            self._store.note({})
        if table.wake_at is not None and not (self._wake and self._wake_at <= table.wake_at):
            self._tick_at(table.wake_at)  # an earlier one stands, so that input cannot put it off
        for listener in self._listeners:
            listener(0 if effects else notify_within)
        for effect in effects:
            self._follow_up(effect)

    def suspend(self, why: Trouble, hear: Callable[[Report], None] = lambda _: None) -> None:
        """Takes the box from the game, and gives the guard's reports to `hear`. Raises Refusal.

        It is refused while any switch has the board, so it can cut no run short.
        """
        if self._suspension:
            raise Refusal(self._suspension.why.sentence)
        if self.latest.context.warming_up:
            raise Refusal("The board is warming up. End the warm-up first.")
        if self.box and not self.latest.is_between_plays:
            raise Refusal("A play is under way. Finish it, or pause the game.")
        self._suspension = _Suspension(why, hear)
        self.handle(Suspended(why))

    def end_suspension(self) -> None:
        """An unfinished game is still paused."""
        self._suspension = None
        self.handle(Suspended(None))

    def hear(self, report: Report) -> None:
        if self._suspension:
            self._suspension.hear(report)
            return
        if isinstance(report, BoardStopped) and report.why is Stop.LAPSED:
            log.warning("%s", RUN_CUT_SHORT.sentence)
        is_contact = isinstance(report, ButtonChanged) and report.pressed
        report = replace(report, at=report.at + self._store.clock_offset)
        self.handle(report, START_OF_A_TAP_SECONDS if is_contact else 0)

    @from_any_thread
    async def hear_listener(self, report: Heard) -> None:
        """Raises Refusal. Most reports say nothing new, and the pages are spared those."""
        before = self.latest
        self.handle(report, notify_within=None)
        if (self.latest.last_run, self.latest.listening) != (before.last_run, before.listening):
            for listener in self._listeners:
                listener(0)

    def close(self) -> None:
        if self._wake:
            self._wake.cancel()

    def _step(self, given: Input) -> tuple[list[Effect], TableSnapshot]:
        """Sends effects to the guard first, then saves, then feeds back any change of the desk."""
        effects = self._controller.handle(given, self._store.now())
        for effect in effects:
            if self.box and isinstance(effect, Permit | Buzz | Alarm):
                self.box.carry_out(effect, self._store.clock_offset)
        table = self._controller.snapshot()
        if not (saves := [each.games for each in effects if isinstance(each, Save)]):
            return effects, table
        self.version = self._library.save(dict.fromkeys(g for games in saves for g in games))
        if table.game.id != self._game_id:
            del self._library.tables[self._game_id]
            self._take_up(table.game)
        used_up = [each.game for each in effects if isinstance(each, UseUpWeights)]
        if (desk := self._desk.follow(table.game, used_up)) == table.desk:
            return effects, table
        more, table = self._step(DeskChanged(desk))
        return effects + more, table

    def _follow_up(self, effect: Effect) -> None:
        match effect:
            case Reject(error):
                raise error
            case TableEvent():
                self.events.tell(effect)
            case TellDesk(command):
                try:
                    self._desk.do(command)
                except Refusal as refusal:
                    self.handle(EffectFailed(refusal))
            case ZeroScale() if self._desk.scales:
                self._desk.scales.zero()
            case ShutDown():
                self._begin(self._shut_down())
            case ReadRuleSets():
                self._begin(self._read_rule_sets())

    def _take_up(self, game: GameRecord) -> None:
        self._game_id, self._library.tables[game.id] = game.id, self.handle
        self._store.note({("table", self._name): partial(rows.write_table, self._name, game.id)})

    def _load(self, game_id: int) -> GameRecord:
        game = self._library.hold(self._library.find(game_id))
        if game.is_on_a_table and game.id != self._game_id:
            raise Refusal("That game is on another table.")
        return game

    def _desk_changed(self, news: DeskEvent | None, notify_within: float | None) -> None:
        self.handle(DeskChanged(self._desk.latest, news), notify_within)

    def _tick_at(self, due: float) -> None:
        self.close()
        self._wake, self._wake_at = self.loop.call_later(due - self._store.now(), self._tick), due

    def _tick(self) -> None:
        if self._store.now() - self._wake_at > LATE_SECONDS:
            # A release may be waiting in the pipe, and must be read before it passes for a hold.
            self._tick_at(self._store.now() + CATCH_UP_SECONDS)
            return
        self._wake = None
        self.handle(Tick())

    def _begin(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _shut_down(self) -> None:
        assert self.box
        try:
            await self.box.shut_down(self._store)
        except Refusal as refusal:
            log.warning("%s", refusal)
            self.handle(EffectFailed(refusal))
