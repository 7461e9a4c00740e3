"""Waiting on a port in a way that another thread can cut short."""

import selectors
import socket
import sys
from contextlib import suppress

# select() fails on descriptors past 1023, and macOS cannot poll() a terminal.
_Selector = selectors.SelectSelector if sys.platform == "darwin" else selectors.PollSelector


class Bell:
    """Any thread may ring it; one thread waits on it."""

    def __init__(self) -> None:
        self._ear, self._clapper = socket.socketpair()
        self._clapper.setblocking(False)

    def fileno(self) -> int:
        return self._ear.fileno()

    def ring(self) -> None:
        with suppress(OSError):  # ringing already, or closed
            self._clapper.send(b"!")

    def wait(self, seconds: float) -> None:
        """Returns once it has rung, and silences it."""
        if readable(self.fileno(), seconds):
            self._ear.recv(4096)

    def close(self) -> None:
        self._ear.close()
        self._clapper.close()


def readable(descriptor: int, seconds: float | None, bell: Bell | None = None) -> bool:
    """Whether there is something to read, once there is, or time is up, or the bell rings."""
    with _Selector() as selector:
        selector.register(descriptor, selectors.EVENT_READ)
        if bell:
            selector.register(bell, selectors.EVENT_READ)
        return any(key.fd == descriptor for key, _ in selector.select(seconds))
