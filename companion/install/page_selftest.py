"""The self-test as a page leads it, on the running daemon's own guard.

The table is suspended meanwhile. The page only answers questions: as in a game, the relay closes on
a fresh press under a permit, and the guard times it. The test ends when its page falls silent.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from companion.base.errors import Refusal, Trouble
from companion.daemon.parts import DaemonParts
from companion.guard.process.supervisor import GuardSupervisor
from companion.guard.protocol import Button, Report
from companion.guard.state_machine import NO_PERMIT
from companion.system.host import monotonic

from . import selftest
from .api import Asks, ListedFinding, SelfTestMove, SelfTestState, SelfTestStep
from .doctor import may_have_a_display
from .findings import NOTE, Finding
from .testers import Skipped

SILENCE_SECONDS = 5.0
TESTING = Trouble("TESTING", "The self-test has the box, so the game must wait.", is_quiet=True)
_GLANCE_SECONDS = 0.05
_ANSWERS = {"yes": True, "no": False, "skip": None}
_RELAY_IS_NEXT = (
    "The relay is last. It will run any board that is connected, so clear the figures off. "
    "Nothing moves until you press a switch at the box."
)

log = logging.getLogger(__name__)


class _Ended(Exception):
    """Unwinds the test's thread."""


class PageSelfTest:
    """One run. It is made, moved and ended on the table's loop.

    On its own thread it is the `SelfTest`'s `GuardClient` and its `Tester`.
    """

    def __init__(self, parts: DaemonParts, leader: str) -> None:
        """Raises Refusal."""
        table = parts.console.table
        assert table and table.box
        self._parts, self._table, self._box, self.leader = parts, table, table.box, leader
        self.guard, self.settings = table.box.guard, parts.options.settings.hardware
        self.is_running = True
        self._reports: SimpleQueue[Report] = SimpleQueue()
        self._findings: list[ListedFinding] = []
        self._step = SelfTestStep(0, "Starting…", "patience")
        self._answer: tuple[int, bool | None] | None = None  # with its step's number
        self._cut_short: str | None = None
        if self._box.usb_learning.is_learning:
            raise Refusal("The USB buttons are being learned. Save that, or cancel it.")
        table.suspend(TESTING, self._reports.put)
        self._silence = self._wait_for_the_page()
        parts.console.desk.watch_scale(True)
        Thread(target=self._run, name="self-test", daemon=True).start()

    def state(self) -> SelfTestState:
        step = self._step if self.is_running else None
        return SelfTestState(self.is_running, step, list(self._findings), self._cut_short)

    def move(self, move: SelfTestMove) -> None:
        """Anyone may stop it. An answer to any step but the present one is passed over."""
        if move.do == "stop":
            self.end("It was stopped.")
        elif self.is_running and move.leader == self.leader:
            self._silence.cancel()
            self._silence = self._wait_for_the_page()
            step = self._step
            is_fit = move.do == "skip" or step.asks in ("answer", "consent")
            if move.do in _ANSWERS and move.step == step.number and is_fit:
                self._answer = step.number, _ANSWERS[move.do]

    def end(self, cut_short: str | None) -> None:
        """It does not wait for the test's thread, whose orders are dropped from now on."""
        if not self.is_running:
            return
        self.is_running, self._cut_short = False, cut_short
        self.guard.grant(NO_PERMIT)
        self.guard.light(frozenset())
        self._silence.cancel()
        if self._box.display:
            self._box.display.cover("")
        self._parts.console.desk.watch_scale(False)
        self._table.end_suspension()

    def _wait_for_the_page(self) -> asyncio.TimerHandle:
        why = "Its page went away, so it stopped."
        return self._table.loop.call_later(SILENCE_SECONDS, self.end, why)

    # The test's thread

    def call(self, order: Callable[[GuardSupervisor], None]) -> None:
        self._on_the_loop(lambda: order(self.guard))

    def listen(self, seconds: float) -> Iterator[Report]:
        while not self._reports.empty():
            self._reports.get()
        return self._reports_until(monotonic() + seconds)

    def tap(self, button: Button, words: str) -> None:
        self._ask("press", words, button=button)

    def turn(self, clicks: int, words: str) -> None:
        self._ask("turn", words, clicks=clicks)

    def saw(self, part: str, question: str) -> bool | None:
        self._ask("answer", question)
        return self._wait_for_the_answer()

    def _run(self) -> None:
        cut_short: str | None = "It failed. The log says why."
        try:
            for finding in self._try_each_part():
                self._findings.append(ListedFinding.of(finding))
                self._parts.log.note(f"Self-test, {finding.part}: {finding.words}")
            cut_short = None
        except _Ended:
            pass
        except Exception:
            log.exception("The self-test has failed.")
        self._on_the_loop(lambda: self.end(cut_short))

    def _try_each_part(self) -> Iterator[Finding]:
        test = selftest.SelfTest(self, self)
        yield from test.controls()
        if (display := self._box.display) and may_have_a_display(self.settings):
            yield selftest.try_display(self, lambda t: self._on_the_loop(lambda: display.cover(t)))
        yield self._try_scale()
        if test.can_try_the_relay and not self._may_try_the_relay():
            yield Finding(NOTE, "relay", "skipped")
        else:
            yield test.relay()

    def _try_scale(self) -> Finding:
        """Through the desk, which has the port open."""
        self._ask("patience", "Reading the scale…")
        desk, deadline = self._parts.console.desk, monotonic() + selftest.SCALE_SECONDS
        while desk.scale.port and desk.latest.station.grams is None and monotonic() < deadline:
            self._glance()
        return selftest.judge_scale(desk.scale, desk.latest.station.grams)

    def _may_try_the_relay(self) -> bool:
        self._ask("consent", _RELAY_IS_NEXT)
        return bool(self._wait_for_the_answer())

    def _ask(self, asks: Asks, words: str, button: Button | None = None, clicks: int = 0) -> None:
        self._step = SelfTestStep(self._step.number + 1, words, asks, button, clicks)

    def _wait_for_the_answer(self) -> bool | None:
        while (answer := self._answer) is None or answer[0] != self._step.number:
            self._glance()
        return answer[1]

    def _reports_until(self, deadline: float) -> Iterator[Report]:
        while monotonic() < deadline:
            if not self.is_running:
                raise _Ended
            if self._answer == (self._step.number, None):
                raise Skipped
            with suppress(Empty):
                yield self._reports.get(timeout=_GLANCE_SECONDS)

    def _glance(self) -> None:
        time.sleep(_GLANCE_SECONDS)
        if not self.is_running:
            raise _Ended

    def _on_the_loop(self, act: Callable[[], None]) -> None:
        """Whether the test still runs is asked there, so that no order can come after its end."""
        with suppress(RuntimeError):  # the daemon has stopped
            self._table.loop.call_soon_threadsafe(lambda: act() if self.is_running else None)
