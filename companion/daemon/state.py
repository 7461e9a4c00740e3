"""The state that programs and pages get: a table's or a hub's, with the daemon's own fields."""

from math import inf
from typing import NamedTuple

from msgspec import structs

from companion.film.api import CameraState
from companion.film.camera import CameraSnapshot
from companion.hub.member.api import HubState
from companion.system.host import monotonic
from companion.table.api import (
    LatestSounds,
    TableView,
    advance_clocks,
    latest_sounds,
    with_offers,
    without_offers,
)
from companion.table.messages import TableSnapshot
from companion.table.panel.sounds import Sound
from companion.web.state import StateReply
from companion.weighin.api import StationState, station_state
from companion.weighin.desk import DeskSnapshot
from companion.weighin.scale.api import ScaleInUse


class DaemonStatus(StateReply, frozen=True, kw_only=True):
    version: int
    results_version: int
    saved: bool
    troubles: list[str]
    simulated: bool
    address: str
    scale: ScaleInUse
    is_hub: bool
    hub: HubState | None  # the one that the table has joined


class DeskState(DaemonStatus, frozen=True, kw_only=True):
    """A hub's. It has no game."""

    weigh_in: StationState
    sound: LatestSounds
    has_box: bool = False


class TableState(TableView, StateReply, frozen=True, kw_only=True):
    # As a DaemonStatus has them. A Struct takes its fields from only one other.
    version: int
    results_version: int
    saved: bool
    troubles: list[str]
    simulated: bool
    address: str
    scale: ScaleInUse
    is_hub: bool
    hub: HubState | None
    camera: CameraState | None  # None at a phone table


class Snapshot(NamedTuple):
    """All that a state is made from, at one instant."""

    status: DaemonStatus
    desk: DeskSnapshot
    table: TableSnapshot | None  # None at a hub
    clock_offset: float = 0.0  # the table's clock, less the monotonic one
    desk_sounds: tuple[int, tuple[Sound, ...]] = (0, ())  # with their serial; a table has its own
    camera: CameraSnapshot | None = None


class LatestState:
    """For one thread. It works out again only what has changed since the last snapshot."""

    def __init__(self) -> None:
        self._table: TableSnapshot | None = None
        self._views: dict[bool, TableView] = {}  # by whether each has the offers

    def of(self, snapshot: Snapshot) -> StateReply:
        """As it was at that instant."""
        if (table := snapshot.table) is None:
            return _desk_state(snapshot)
        return _table_state(self._view(table, has_offers=True), snapshot)

    def now(self, snapshot: Snapshot, *, has_offers: bool) -> StateReply:
        """With its clocks brought up to date."""
        if (table := snapshot.table) is None:
            return _desk_state(snapshot)
        # What happens at the table's next wake, such as a clock running out, is for it to say.
        now = min(monotonic() + snapshot.clock_offset, (table.wake_at or inf) - 1e-5)
        view = advance_clocks(self._view(table, has_offers=has_offers), max(now - table.now, 0.0))
        return _table_state(view, snapshot)

    def _view(self, table: TableSnapshot, *, has_offers: bool) -> TableView:
        if table is not (before := self._table):
            weigh_in = self._views[False].weigh_in if before and before.desk is table.desk else None
            if weigh_in and weigh_in.not_cleared != table.context.not_cleared:
                weigh_in = None
            self._table, self._views = table, {False: without_offers(table, weigh_in)}
        if has_offers not in self._views:
            self._views[True] = with_offers(self._views[False], table.context)
        return self._views[has_offers]


def _table_state(view: TableView, snapshot: Snapshot) -> TableState:
    camera = snapshot.camera.state(monotonic() + snapshot.clock_offset) if snapshot.camera else None
    return TableState(**structs.asdict(view), **structs.asdict(snapshot.status), camera=camera)


def _desk_state(snapshot: Snapshot) -> DeskState:
    desk, sound = snapshot.desk, latest_sounds(*snapshot.desk_sounds)
    weigh_in = station_state(desk.station, desk.in_view, [])
    return DeskState(**structs.asdict(snapshot.status), weigh_in=weigh_in, sound=sound)
