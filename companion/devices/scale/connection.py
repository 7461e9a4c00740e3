"""One open serial port. Whatever goes wrong with it is a Fault that names the cure."""

import errno
import grp
import os
import termios
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

import serial

from companion.api.scale import Framing
from companion.base.errors import Fault
from companion.devices.scale.decoder import LineStart
from companion.devices.scale.waiting import Bell, readable

# Longer than any gap inside a frame, even at 600 baud through a USB adapter.
_QUIET_SECONDS = 0.3


class Connection:
    def __init__(self, path: str, baud: int, framing: Framing = Framing.EIGHT_NONE) -> None:
        self.path = path
        try:
            self._port = _open(path, baud, framing)
        except (OSError, termios.error, ValueError, OverflowError) as error:
            raise Fault(_why_not_open(path, baud, error)) from None
        self._start = LineStart()
        self._quiet_at: float | None = time.monotonic() + _QUIET_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # A dead port that is still held open makes the replugged one take another name.
        with suppress(OSError):
            self._port.close()

    def receive(self, seconds: float, bell: Bell | None = None) -> bytes:
        """The next bytes, never the tail of a line whose start was missed.

        Returns within `seconds`, or once the bell rings, maybe with none.
        """
        if self._quiet_at is not None:
            seconds = min(seconds, self._quiet_at - time.monotonic())
        looked_at = time.monotonic()
        if readable(self._port.fileno(), seconds, bell):
            return self._start.trim(self._read())
        if self._quiet_at is not None and looked_at >= self._quiet_at:
            self._start.note_silence()
            self._quiet_at = None
        if not Path(self.path).exists():
            raise Fault(_unplugged(self.path))
        return b""

    def wait_for_quiet(self) -> None:
        """Discards what is on its way, so that the answer to a first question is read whole."""
        until = self._quiet_at or 0
        while self._quiet_at is not None and time.monotonic() < until + _QUIET_SECONDS:
            self.receive(_QUIET_SECONDS)

    def send(self, data: bytes) -> None:
        """Never waits: a scale that takes nothing in shows up as one that does not answer."""
        if not data:
            return
        try:
            os.write(self._port.fileno(), data)
        except BlockingIOError:
            pass
        except OSError:
            raise Fault(_unplugged(self.path)) from None

    def _read(self) -> bytes:
        try:
            data = os.read(self._port.fileno(), 4096)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        if not data:
            raise Fault(_unplugged(self.path))
        return data


def _open(path: str, baud: int, framing: Framing) -> serial.Serial:
    """RTS and DTR go high and stay so, which lets a scale with hardware handshake send.

    The scale's own handshake line is not heeded, since many cables do not carry it.
    """
    bits, parity, stop_bits = framing.value
    try:
        return serial.Serial(path, baud, int(bits), parity, int(stop_bits), exclusive=True)
    except termios.error:  # a pseudo-terminal has no parity, nor have some adapters
        return serial.Serial(path, baud, exclusive=True)


def _unplugged(path: str) -> str:
    return f"The scale is unplugged: there is nothing at {path}. Plug it in."


def _why_not_open(path: str, baud: int, error: Exception) -> str:
    code = getattr(error, "errno", None)
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.EIO):
        return _unplugged(path)
    if code in (errno.EACCES, errno.EPERM):
        return (
            f"This user may not open {path}. "
            f"Run `sudo usermod -aG {_group_of(path)} $USER`, and restart the computer."
        )
    if code in (errno.EBUSY, errno.EAGAIN):
        return (
            f"Another program is using {path}. Stop it first: it may be the companion itself, "
            "a serial terminal or ModemManager."
        )
    if isinstance(error, OSError):
        return f"{path} is not a serial port. `companion scale list` shows the ports."
    return f"{path} cannot run at {baud} baud. Set the scale to another rate."


def _group_of(path: str) -> str:
    try:
        group = grp.getgrgid(Path(path).stat().st_gid).gr_name
    except (OSError, KeyError):
        return "dialout"
    return "dialout" if group == "root" else group
