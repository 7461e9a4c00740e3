"""What a table knows of its camera, and the run that it tells the camera to film."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from companion.game.model.state import Phase
from companion.system.ids import stamp_after
from companion.system.tasks import from_any_thread
from companion.table.messages import TableSnapshot
from companion.table.run_times import RunTimes

from .api import AskedReplay, CameraState, CameraStatus, LatestRun
from .runs import RunId

SILENCE_SECONDS = 7.0  # a camera reports every two


class CameraSnapshot(NamedTuple):
    """Its times are on the table's clock."""

    clips: int
    status: CameraStatus = "off"
    reported_at: float = 0.0
    times: RunTimes | None = None
    run: RunId | None = None  # None for one that is no part of a play
    replay: AskedReplay | None = None

    def state(self, now: float) -> CameraState:
        is_lost = self.status != "off" and now > self.reported_at + SILENCE_SECONDS
        status = "lost" if is_lost else self.status
        return CameraState(status, self.clips, self._latest_run(now), self.replay)

    def _latest_run(self, now: float) -> LatestRun | None:
        if not (self.run and self.times):
            return None
        started_at, stopped_at = self.times.started_at, self.times.stopped_at
        stopped = None if stopped_at is None else round(now - stopped_at, 3)
        return LatestRun(str(self.run), round(now - started_at, 3), stopped)


class Camera:
    """It belongs to the table's loop, but any thread may read `latest`."""

    def __init__(self, now: Callable[[], float], on_change: Callable[[float | None], None]) -> None:
        """`on_change` is given the seconds within which the pages should hear, if they need to."""
        self.loop = asyncio.get_running_loop()
        self.latest = CameraSnapshot(clips=stamp_after(0) // 1000)  # unlike any before a restart
        self._game_uid = ""
        self._now, self._on_change = now, on_change

    def follow(self, table: TableSnapshot) -> CameraSnapshot:
        times, known, run = table.last_run, self.latest.times, self.latest.run
        if times and times is not known:
            if not known or known.started_at != times.started_at:
                is_of_a_play = _is_playing(table) and not times.is_lesson
                run = RunId.in_game(table.game, times.started_at) if is_of_a_play else None
            self.latest = self.latest._replace(times=times, run=run)
        if table.game.uid != self._game_uid:
            self._game_uid = table.game.uid
            if self.latest.state(self._now()).status == "lost":  # it has been put away
                self.latest = self.latest._replace(status="off")
        return self.latest

    def is_board_running(self) -> bool:
        times = self.latest.times
        return times is not None and times.stopped_at is None

    @from_any_thread
    async def hear(self, status: CameraStatus) -> None:
        now = self._now()
        is_news = status != self.latest.state(now).status
        self.latest = self.latest._replace(status=status, reported_at=now)
        self._on_change(0 if is_news else None)

    @from_any_thread
    async def clips_changed(self) -> None:
        self.latest = self.latest._replace(clips=self.latest.clips + 1)
        self._on_change(0)

    @from_any_thread
    async def ask_for_replay(self, game: int, play: int) -> None:
        serial = self.latest.replay.serial + 1 if self.latest.replay else 1
        self.latest = self.latest._replace(replay=AskedReplay(serial, game, play))
        self._on_change(0)


def _is_playing(table: TableSnapshot) -> bool:
    state = table.context.state
    is_idle = table.context.warming_up or state.paused or state.phase in (Phase.TOSS, Phase.FINAL)
    return not is_idle
