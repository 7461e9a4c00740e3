"""The daemon's side of the guard: starts it, renews its permit, and replaces it when it fails."""

import asyncio
import logging
import os
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import json, structs

from companion.base.errors import Fault
from companion.guard.protocol import (
    Alarm,
    BoardStarted,
    BoardStopped,
    Button,
    ButtonChanged,
    Buzz,
    Permit,
    Report,
    Rhythm,
    Stop,
)
from companion.guard.settings import HardwareSettings
from companion.guard.state_machine import NO_PERMIT
from companion.guard.usb.buttons import NO_USB_BUTTONS, UsbButtons
from companion.system import host, systemd
from companion.system.host import monotonic

from .pipes import (
    ANSWERS,
    Alive,
    Answer,
    Failed,
    Grant,
    GuardSetup,
    Light,
    Order,
    Press,
    Turn,
    Up,
    UsbProblems,
    UseUsb,
    line,
)

_PERMIT_SECONDS = 0.5
_RENEWAL_SECONDS = 0.1
_MOST_UNANSWERED = 5  # counted, not timed, so a daemon that was frozen does not blame the guard
_START_SECONDS = 30.0
_EXIT_SECONDS = 1.0
_FIRST_RETRY_SECONDS = 0.1
_LONGEST_RETRY_SECONDS = 5.0

log = logging.getLogger(__name__)


class GuardSupervisor:
    """Belongs to one event loop, which it never blocks."""

    def __init__(
        self,
        settings: HardwareSettings,
        *,
        pin_trace: Path | None,
        on_report: Callable[[Report], None],
        on_restart: Callable[[], None],
    ) -> None:
        self.answering = False
        self.disarmed: str | None = None  # why the board may not run, and the cure
        self.found_closed: frozenset[str] = frozenset()  # inputs, ever since the guard came up
        self.usb_buttons = NO_USB_BUTTONS
        self.usb_problems: tuple[str, ...] = ()
        self.settings, self._pin_trace = settings, pin_trace
        self._on_report, self._on_restart = on_report, on_restart
        self._permit = NO_PERMIT
        self._running_id: int | None = None
        self._unanswered = 0
        self._trace_fd: int | None = None
        self._process: Process | None = None
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def start(self) -> None:
        """Returns once the guard is up, or raises Fault."""
        try:
            if self._pin_trace:
                self._trace_fd = await asyncio.to_thread(_open_trace, self._pin_trace)
            await self._launch()
        except BaseException:
            await self.stop()
            raise
        self._tasks = [asyncio.create_task(job) for job in (self._supervise(), self._renew())]

    async def stop(self) -> None:
        """Returns once the guard has opened the relay and gone."""
        self.answering = False
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._tasks = []
        if self._process and self._process.stdin:
            self._process.stdin.close()
            self._tell(host.thaw)  # a stopped guard cannot see its pipe close
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), _EXIT_SECONDS)
        await self._reap()
        if self._trace_fd is not None:
            os.close(self._trace_fd)
            self._trace_fd = None

    def grant(self, permit: Permit) -> None:
        """Puts `permit` in force until the next one, or until the guard is replaced."""
        self._permit = permit
        self._send(Grant(permit, monotonic() + _PERMIT_SECONDS))

    def sound(self, rhythm: Rhythm) -> None:
        self._send(Buzz(rhythm))

    def light(self, switches: frozenset[Button]) -> None:
        """Lights these switches' lamps with no permit, to test them."""
        self._send(Light(switches))

    def use_usb(self, buttons: UsbButtons) -> None:
        """For this guard and every later one. It may come before `start`."""
        self.usb_buttons = buttons
        self._send(UseUsb(buttons))

    def set_alarm(self, alarm: Alarm) -> None:
        """In place of any earlier one."""
        self._send(alarm)

    async def _start_process(self, setup: GuardSetup) -> None:
        self._process = await _spawn(setup)

    async def _launch(self) -> None:
        usb, self.usb_problems = self.usb_buttons, ()
        trace = None if self._trace_fd is None else host.handle_for_child(self._trace_fd)
        await self._start_process(GuardSetup(self.settings, trace, usb))
        if self.usb_buttons is not usb:
            self._send(UseUsb(self.usb_buttons))
        try:
            async with asyncio.timeout(_START_SECONDS):
                while not isinstance(answer := await self._receive(), Up):
                    self._deliver(answer)
        except TimeoutError:
            raise Fault(f"the guard did not start in {_START_SECONDS:g} s: reboot") from None
        self.disarmed, self.answering = answer.disarmed, True
        self.found_closed = answer.closed
        self.grant(self._permit)

    async def _supervise(self) -> None:
        while True:
            try:
                self._deliver(await self._receive())
            except Fault as fault:
                log.warning("Starting a new guard: %s", fault)
                await self._replace()

    async def _replace(self) -> None:
        self.answering = False
        self._tell(host.kill)
        if self._running_id is not None:
            self._deliver(BoardStopped(monotonic(), self._running_id, Stop.WITHDRAWN))
        self._permit = NO_PERMIT
        _call(self._on_restart)
        delay = _FIRST_RETRY_SECONDS
        while True:
            await self._reap()
            try:
                return await self._launch()
            except Fault as fault:
                log.warning("The new guard did not start: %s", fault)
            await asyncio.sleep(delay)
            delay = min(2 * delay, _LONGEST_RETRY_SECONDS)

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(_RENEWAL_SECONDS)
            if not self.answering:
                continue
            if self._unanswered >= _MOST_UNANSWERED:
                self.answering = False
                self._tell(host.kill)  # the end of its pipe brings the replacement
                continue
            if self._unanswered == 0:
                systemd.notify("WATCHDOG=1")
            self._unanswered += 1
            self.grant(self._permit)

    async def _receive(self) -> Answer:
        assert self._process
        assert self._process.stdout
        received = await self._process.stdout.readline()
        if not received.endswith(b"\n"):
            hung = self._unanswered >= _MOST_UNANSWERED
            raise Fault("the guard stopped answering" if hung else "the guard process ended")
        self._unanswered = 0
        answer = ANSWERS.decode(received)
        if isinstance(answer, Failed):
            raise Fault(answer.reason)
        return answer

    def _deliver(self, answer: Answer) -> None:
        if isinstance(answer, UsbProblems):
            self.usb_problems = answer.problems
        if isinstance(answer, Up | Alive | UsbProblems | Failed):
            return
        if isinstance(answer, BoardStarted):
            self._running_id = answer.permit_id
        elif isinstance(answer, BoardStopped):
            self._running_id = None
        elif isinstance(answer, ButtonChanged):
            self.found_closed -= {answer.button}
        _call(lambda: self._on_report(answer))

    def _send(self, order: Order) -> None:
        if self._process and (pipe := self._process.stdin) and not pipe.is_closing():
            pipe.write(line(order))

    def _tell(self, signal: Callable[[int], None]) -> None:
        # Process.send_signal would poll first, and reap the guard behind asyncio's back.
        if self._process and self._process.returncode is None:
            signal(self._process.pid)

    async def _reap(self) -> None:
        if self._process:
            self._tell(host.kill)
            await self._process.communicate()
            if pipe := self._process.stdin:
                pipe.close()
                with suppress(OSError):  # left uncollected, Python 3.11.2 logs it as a traceback
                    await asyncio.shield(pipe.wait_closed())
            self._process, self._unanswered = None, 0


class SimulatedGuardSupervisor(GuardSupervisor):
    """Runs the guard on mock pins, and works them."""

    _held: frozenset[Button] = frozenset()

    def press(self, button: Button, pressed: bool) -> None:
        self._held = self._held | {button} if pressed else self._held - {button}
        self._send(Press(monotonic(), button, pressed))

    def turn(self, steps: int, gap_seconds: float | None = None) -> None:
        self._send(Turn(steps, gap_seconds))

    async def _start_process(self, setup: GuardSetup) -> None:
        """A button that is held stays held through a restart, as a real one would."""
        held = self._held
        await super()._start_process(structs.replace(setup, simulate=True, held=held))
        for button in held ^ self._held:
            self.press(button, button in self._held)


def _call(callback: Callable[[], None]) -> None:
    try:
        callback()
    except Exception:  # the supervisor has to outlive a fault in its caller
        log.exception("Could not act on news from the guard")


def _open_trace(path: Path) -> int:
    try:
        return host.open_to_append(path)
    except OSError as error:
        raise Fault(
            f"cannot write the pin trace {path} ({error.strerror}): give --pin-trace a file in a "
            "folder that you can write to"
        ) from None


async def _spawn(setup: GuardSetup) -> Process:
    try:
        return await asyncio.create_subprocess_exec(
            sys.executable,
            "-P",  # imports nothing from the current directory
            "-m",
            "companion.guard.process.main",
            json.encode(setup).decode(),
            stdin=PIPE,
            stdout=PIPE,
            # Ctrl-Z must not freeze it with the relay closed.
            **host.child_options(setup.trace_handle),
        )
    except OSError as error:
        raise Fault(f"cannot start the guard process: {error.strerror}") from None
