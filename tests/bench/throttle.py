"""Holds a process to a share of a core, as a cgroup would, but with no need of root.

The children that it starts meanwhile count with it. One that it has already, the guard, does not.
"""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from tests.processes import children

PERIOD_SECONDS = 0.1
LOOK_SECONDS = 0.001
CHILDREN_SECONDS = 0.005  # between looks for new ones, which take longer


@contextmanager
def throttled(pid, share):
    if share >= 1:
        yield
        return
    command = [sys.executable, "-m", "tests.bench.throttle", str(pid), str(share)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"holding\n"
        yield


class Family:
    def __init__(self, pid):
        self._pid, self._spared = pid, set(children(pid))
        self._living, self._seconds, self._listed_at = {pid}, {}, 0

    def cpu_seconds(self):
        if time.monotonic() > self._listed_at + CHILDREN_SECONDS:
            self._list()
        for pid in self._living:
            with suppress(OSError):  # it has just ended
                self._seconds[pid] = time.clock_gettime((~pid << 3) | 2)  # Linux's id for it
        return sum(self._seconds.values())

    def stop(self):
        """A child that has only just started would run on, and the rest would owe for it."""
        self.tell(signal.SIGSTOP)
        self._list()
        self.tell(signal.SIGSTOP)

    def _list(self):
        self._living = {self._pid, *children(self._pid)} - self._spared
        self._listed_at = time.monotonic()

    def tell(self, number):
        for pid in self._living:
            with suppress(ProcessLookupError):
                os.kill(pid, number)


def hold(family, share):
    """Once it has used its share of a period, it is stopped until the next. Overuse is owed."""
    with suppress(OSError):  # or a busy machine would let it run far over, and then owe seconds
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))
    allowed = family.cpu_seconds()
    print("holding", flush=True)
    while not select.select([sys.stdin], [], [], 0)[0]:
        ends_at = time.monotonic() + PERIOD_SECONDS
        allowed = min(allowed, family.cpu_seconds()) + share * PERIOD_SECONDS
        while time.monotonic() < ends_at:
            if family.cpu_seconds() >= allowed:
                family.stop()
                time.sleep(max(ends_at - time.monotonic(), 0))
            else:
                family.tell(signal.SIGCONT)
                time.sleep(LOOK_SECONDS)
    family.tell(signal.SIGCONT)


if __name__ == "__main__":
    hold(Family(int(sys.argv[1])), float(sys.argv[2]))
