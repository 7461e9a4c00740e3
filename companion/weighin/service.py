"""The running weigh-in: the weights that every desk shares, and one desk with its scale."""

import asyncio
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from companion.game.history.sequence import GameRecord
from companion.store.store import Store
from companion.system.host import monotonic
from companion.system.ids import stamp_after
from companion.system.tasks import from_any_thread

from . import rows
from .commands import WeighInCommand
from .desk import Desk, DeskEvent, DeskSnapshot, OwnerLookup
from .pan.reading import Reading
from .scale.api import ScaleInUse
from .scale.choice import ScaleChoice
from .scale.service import ScaleManager
from .weights import Weights

NO_SCALE = ScaleInUse(False, None, None, "This table has no scale.", simulated=False)
LIVE_WEIGHT_SECONDS = 0.1  # the pages may get a live weight this late

# It is given any news, and the seconds within which the pages should hear: None if they need not.
DeskListener = Callable[[DeskEvent | None, float | None], None]


class WeightsService:
    """Every team's weights, shared by all desks. Use it only on the store's loop."""

    def __init__(self, store: Store, weights: Weights, watched: dict[str, int | None]) -> None:
        self.latest, self.watched, self._store = weights, watched, store
        self.version = store.version  # the box's, at their last change
        self._listeners: list[Callable[[], None]] = []

    def subscribe(self, on_change: Callable[[], None]) -> None:
        self._listeners.append(on_change)

    def unsubscribe(self, on_change: Callable[[], None]) -> None:
        self._listeners.remove(on_change)

    def put(self, weights: Weights) -> None:
        old, self.latest = self.latest, weights
        if weights is not old:
            changed = (each for each in weights.by_team.items() if each[1] is not old[each[0]])
            with self._store.transaction():
                self.version = self._store.save(
                    {("weights", e[0]): partial(rows.write_weights, *e) for e in changed}
                )
                for listener in self._listeners:
                    listener()

    async def change(self, changed: Callable[[Weights], Weights]) -> None:
        """`changed` runs on another thread, and again if a desk came between."""
        while True:
            weights = await asyncio.to_thread(changed, before := self.latest)
            if self.latest is before:
                return self.put(weights)


class DeskService:
    """One desk, on the store's loop. With no `scales`, weights can only be typed."""

    def __init__(
        self,
        name: str,
        store: Store,
        weights: WeightsService,
        teams: OwnerLookup,
        scales: ScaleManager | None,
        game: GameRecord | None,
    ) -> None:
        self.loop, self.scales = asyncio.get_running_loop(), scales
        self.on_change: DeskListener = lambda *_: None
        self.version = store.version  # the box's, when what a sheet shows last changed
        self.commanded = store.version  # and at its last command
        self._name, self.store, self._weights = name, store, weights
        self._desk = Desk(name, weights.latest, teams, stamp_after)
        self._wake: asyncio.TimerHandle | None = None
        self.owner_for = self._desk.owner_for
        self._desk.follow(game)
        self.latest = self._desk.snapshot()
        if entry_id := weights.watched.get(name):
            self._desk.station.restarted(entry_id)
        self._keep()
        weights.subscribe(self._weights_changed)

    def do(self, command: WeighInCommand) -> None:
        """Raises Refusal."""
        with self.store.transaction():
            news = self._desk.do(command)
            self.commanded = self.store.save({})
            self._tell(news)

    def follow(self, game: GameRecord, used_up: list[GameRecord]) -> DeskSnapshot:
        """Called by the table, so it returns the snapshot and does not call `on_change`."""
        for each in used_up:
            self._desk.use_up(each)
        self._desk.follow(game)
        self._keep()
        return self.latest

    def teams_changed(self) -> None:
        self._desk.follow()
        self._tell(None)

    def close(self) -> None:
        if self._wake:
            self._wake.cancel()

    def leave(self) -> None:
        """For good, in a process that goes on."""
        self._weights.unsubscribe(self._weights_changed)

    # For the pages

    def watch_scale(self, watching: bool) -> None:
        """From any thread."""
        if self.scales:
            self.loop.call_soon_threadsafe(self.scales.watch, watching)

    @from_any_thread
    async def choose_scale(self, choice: ScaleChoice | None, on_trial: bool) -> None:
        if self.scales:
            self.scales.choose(choice, on_trial=on_trial)

    @from_any_thread
    async def zero_scale(self) -> None:
        if self.scales:
            self.scales.zero()

    @from_any_thread
    async def calibrate_scale(self, grams: Decimal | None) -> None:
        assert self.scales
        await self.scales.calibrate(grams)

    # For the scale

    def scale_read(self, reading: Reading | None, at: float) -> None:
        is_watched = self.scales and self.scales.is_watched
        self._tell(self._desk.hear(reading, at), LIVE_WEIGHT_SECONDS if is_watched else None)

    def scale_changed(self, *, lost: bool) -> None:
        if lost:
            self._desk.station.pan.lose()
        self._tell(None)

    def _tick(self) -> None:
        self._wake = None
        self._tell(self._desk.tick(monotonic()))

    def _weights_changed(self) -> None:
        before, now = self._desk.weigh_ins.weights, self._weights.latest
        self._desk.weigh_ins.weights = now
        # A desk with no scale is one of many at a hub, and has only its own teams in view.
        is_in_view = self.scales or any(before[e] is not now[e] for e in self._desk.team_ids())
        if before is not now and is_in_view:
            self.teams_changed()

    def _tell(self, news: DeskEvent | None, within_seconds: float | None = 0) -> None:
        with self.store.transaction():
            within_seconds = 0 if self._keep() or news else within_seconds
            self.on_change(news, within_seconds)

    def _keep(self) -> bool:
        """Stores what the desk has changed, and says whether that was any weight."""
        desk, shared = self._desk, self._weights
        before, self.latest = self.latest, desk.snapshot()
        self.scale = self.scales.status() if self.scales else NO_SCALE
        station = self.latest.station
        if has_changed := desk.weigh_ins.weights is not shared.latest:
            shared.put(desk.weigh_ins.weights)
        if _sheets(before) != _sheets(self.latest):
            self.version = self.store.save({})
        if station.pass_on_pan != shared.watched.get(self._name):
            shared.watched[self._name] = station.pass_on_pan
            write = partial(rows.write_watched, self._name, station.pass_on_pan)
            self.store.note({("watched", self._name): write})
        if self.scales:
            self.scales.expect(
                weighing=bool(station.weighing), pass_on_pan=bool(station.pass_on_pan)
            )
        self._wake_by(desk.station.pan.wake_at())
        return has_changed

    def _wake_by(self, due: float | None) -> None:
        self.close()
        self._wake = None if due is None else self.loop.call_later(due - monotonic(), self._tick)


def _sheets(desk: DeskSnapshot) -> object:
    """The parts of a snapshot that a weigh-in sheet shows."""
    return desk.in_view, desk.is_for_next_game, desk.game_id, desk.station.weighing
