"""With no box, the board's runs as a page's microphone hears them."""

from collections import deque
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from companion.base.errors import BadInput, Reason, Refusal

from .run_times import RunTimes

# A listener reports twice a second while it hears the board, and otherwise once a second.
LOST_IN_A_RUN_SECONDS = 2.0
LOST_SECONDS = 3.5
REPORTS_TIMED = 10  # enough to hold a prompt one, and too few for two clocks to drift apart
# Nobody runs his own board while the figures are set up, so such runs are a neighbor's.
STRAY_RUNS, STRAY_SECONDS = 2, 300.0

PageSeconds = Annotated[float, Meta(ge=-1e10, le=1e10)]


class Heard(Struct, frozen=True, forbid_unknown_fields=True):
    """All that a listener knows, so a report that is lost costs nothing. Times are on its clock."""

    listener: Annotated[str, Meta(min_length=1, max_length=64)]
    now: PageSeconds
    began: PageSeconds | None = None  # its latest run
    ended: PageSeconds | None = None
    crowded: bool = False  # it hears another board, much like its own
    learning: bool = False  # the run is only to show it the sound
    leaving: bool = False

    def __post_init__(self) -> None:
        times = [each for each in (self.began, self.ended, self.now) if each is not None]
        if times != sorted(times) or (self.began is None and self.ended is not None):
            raise BadInput("A run must begin before it ends, and neither may be after now.")


class Listening(StrEnum):
    OFF = "off"
    ON = "on"
    CROWDED = "crowded"  # it cannot tell this board from another
    LOST = "lost"


class Hearing:
    """Follows one listener at a time."""

    def __init__(self) -> None:
        self._run: RunTimes | None = None  # the latest
        self.listening = Listening.OFF
        self._report: Heard | None = None  # the latest
        self._reported_at = 0.0
        self._offsets = deque[float](maxlen=REPORTS_TIMED)
        self._strays_at = deque[float](maxlen=STRAY_RUNS)

    @property
    def is_running(self) -> bool:
        return self._run is not None and self._run.stopped_at is None

    @property
    def lost_at(self) -> float | None:
        """When the listener will be given up, unless it reports again."""
        if self.listening in (Listening.OFF, Listening.LOST):
            return None
        return self._reported_at + (LOST_IN_A_RUN_SECONDS if self.is_running else LOST_SECONDS)

    def take(self, report: Heard, now: float, *, is_setting_up: bool) -> list[RunTimes]:
        """Returns the run as it was after each start and each stop. Raises Refusal."""
        last = self._report
        if last is None or last.listener != report.listener:
            if self.lost_at is not None:
                raise Refusal("Another page is listening to this board.", Reason.ALREADY_SO)
            last = None
            self._offsets.clear()
            self._strays_at.clear()
        elif report.now <= last.now:
            return []
        self._report, self._reported_at = report, now
        # A report can be late but never early, so the quickest tells how the two clocks differ.
        self._offsets.append(now - report.now)
        offset = min(self._offsets)

        changes = []
        if report.began is not None and report.began != (last and last.began):
            changes += self._end(report.began + offset)
            self._run = RunTimes(report.began + offset, is_lesson=report.learning)
            changes.append(self._run)
            if report.learning:
                self._strays_at.clear()
            elif is_setting_up:
                self._strays_at.append(now)
        if report.ended is not None:
            changes += self._end(report.ended + offset)
        if report.leaving:
            self.listening = Listening.OFF
            return changes + self._end(now)
        has_strays = sum(now - at < STRAY_SECONDS for at in self._strays_at) == STRAY_RUNS
        self.listening = Listening.CROWDED if report.crowded or has_strays else Listening.ON
        return changes

    def give_up_if_due(self, now: float) -> list[RunTimes]:
        """Ends the run of a listener that has vanished, when it was last heard."""
        if self.lost_at is None or now < self.lost_at:
            return []
        self.listening = Listening.LOST
        return self._end(self._reported_at)

    def _end(self, at: float) -> list[RunTimes]:
        if self._run is None or not self.is_running:
            return []
        self._run = self._run._replace(stopped_at=max(at, self._run.started_at))
        return [self._run]
