"""The guard's end of its pipes to the daemon. Nothing here waits for the daemon."""

import os
import select
from contextlib import suppress

from companion.base.errors import Fault
from companion.devices.guard.messages import ORDERS, Answer, Order, line

_MOST_UNSENT_BYTES = 1_000_000  # over ten thousand reports
_READ_BYTES = 4096  # small, so that a flood of orders cannot keep the guard from its pins


class DaemonPipe:
    def __init__(self, orders_fd: int, answers_fd: int) -> None:
        self.open = True
        self._orders_fd, self._answers_fd = orders_fd, answers_fd
        self._woken_fd, self.wake_fd = os.pipe()
        self._unfinished = b""
        self._unsent = bytearray()
        for fd in (orders_fd, answers_fd, self._woken_fd, self.wake_fd):
            os.set_blocking(fd, False)

    def wake(self) -> None:
        """Ends a `wait` early, from any thread."""
        with suppress(BlockingIOError):
            os.write(self.wake_fd, b".")

    def wait(self, seconds: float) -> list[Order]:
        """Sleeps until the time is over, an order comes, or `wake` is called."""
        writers = [self._answers_fd] if self._unsent else []
        # Unlike poll and epoll, select keeps time to less than a millisecond.
        readable, _, _ = select.select([self._orders_fd, self._woken_fd], writers, [], seconds)
        if self._woken_fd in readable:
            os.read(self._woken_fd, _READ_BYTES)
        if self._orders_fd not in readable:
            return []
        received = os.read(self._orders_fd, _READ_BYTES)
        if not received:
            self.open = False
        *lines, self._unfinished = (self._unfinished + received).split(b"\n")
        return [ORDERS.decode(each) for each in lines]

    def send(self, *answers: Answer) -> None:
        """Sends as much as the pipe will take, of these and of any still waiting."""
        if len(self._unsent) > _MOST_UNSENT_BYTES:
            raise Fault("the daemon has stopped reading the guard's reports")
        self._unsent += b"".join(map(line, answers))
        try:
            if self._unsent:
                del self._unsent[: os.write(self._answers_fd, self._unsent)]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self.open = False
