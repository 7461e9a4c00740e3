"""One open serial port. Whatever goes wrong with it is a Fault that names the cure."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from threading import Event
from typing import Self

import serial

from companion.base.errors import Fault
from companion.system import host
from companion.system.host import monotonic

from .api import Framing
from .decoder import LineStart

# Longer than any gap inside a frame, even at 600 baud through a USB adapter.
_QUIET_SECONDS = 0.3
# Never changed on an open port: pyserial would set the framing again, and some ports refuse that.
_READ_SECONDS = 0.1
_WRITE_SECONDS = 0.25  # the longest command takes 0.07 s at 600 baud


class Connection:
    """An open port, which gives bytes only from the start of a line."""

    def __init__(self, path: str, baud: int, framing: Framing = Framing.EIGHT_NONE) -> None:
        self.path = path
        try:
            self._port = _open(path, baud, framing)
        except (OSError, host.PortSettingError, ValueError, OverflowError) as error:
            raise Fault(_why_not_open(path, baud, error)) from None
        self._start = LineStart()
        self._quiet_at: float | None = monotonic() + _QUIET_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # A dead port that is still held open makes the replugged one take another name.
        with suppress(OSError):
            self._port.close()

    def receive(self, seconds: float, interrupt: Event | None = None) -> bytes:
        """The next bytes, or none once `seconds` have passed or `interrupt` is set.

        Either is noticed up to a tenth of a second late.
        """
        deadline = monotonic() + seconds
        with self._as_fault():
            while True:
                silent_until = monotonic() + _READ_SECONDS
                if first := host.next_byte(self._port):
                    return self._start.trim(first + self._port.read(self._port.in_waiting))
                if self._quiet_at is not None and silent_until >= self._quiet_at:
                    self._start.note_silence()
                    self._quiet_at = None
                    return b""
                if monotonic() >= deadline or (interrupt and interrupt.is_set()):
                    break
        if host.port_has_gone(self.path):
            raise Fault(_unplugged(self.path))
        return b""

    def wait_for_quiet(self) -> None:
        """Discards what is on its way, so that the answer to a first question is read whole."""
        until = self._quiet_at or 0
        while self._quiet_at is not None and monotonic() < until + _QUIET_SECONDS:
            self.receive(_QUIET_SECONDS)

    def send(self, data: bytes) -> None:
        """A scale that takes nothing in is no Fault here. It is reported as silent."""
        with self._as_fault():
            try:
                self._port.write(data)
            except serial.SerialTimeoutException:
                self._port.reset_output_buffer()  # or every later write would wait as well

    @contextmanager
    def _as_fault(self) -> Iterator[None]:
        try:
            yield
        except (OSError, host.PortSettingError):
            raise Fault(_unplugged(self.path)) from None
        except ValueError:  # pyserial uses select(), which takes no descriptor past 1023
            raise Fault(f"Too many connections are open to use {self.path}. Close some.") from None


def _open(path: str, baud: int, framing: Framing) -> serial.Serial:
    """RTS and DTR go high and stay so, which lets a scale with hardware handshake send.

    The scale's own handshake line is not heeded, since many cables do not carry it.
    """
    bits, parity, stop_bits = framing.value
    open_with = partial(
        serial.serial_for_url, timeout=_READ_SECONDS, write_timeout=_WRITE_SECONDS, exclusive=True
    )
    try:
        return open_with(path, baud, int(bits), parity, int(stop_bits))
    except host.PortSettingError:  # a pseudo-terminal has no parity, nor have some adapters
        return open_with(path, baud)


def _unplugged(path: str) -> str:
    return f"The scale is unplugged: there is nothing at {path}. Plug it in."


def _why_not_open(path: str, baud: int, error: Exception) -> str:
    code = host.port_error_code(error)
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.EIO):
        return _unplugged(path)
    if code in (errno.EACCES, errno.EPERM):
        return f"This user may not open {path}. {host.how_to_get_port(path)}"
    if code in (errno.EBUSY, errno.EAGAIN):
        return (
            f"Another program is using {path}. Stop it first: it may be the companion itself, "
            "a serial terminal or ModemManager."
        )
    if isinstance(error, OSError):
        return f"{path} is not a serial port. Choose one from the list of ports."
    return f"{path} cannot run at {baud} baud. Set the scale to another rate."
