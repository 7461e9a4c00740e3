"""Holds a process to a share of a core, as a cgroup would, but with no need of root."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

PERIOD_SECONDS = 0.1
LOOK_SECONDS = 0.001


@contextmanager
def throttled(pid, share):
    if share >= 1:
        yield
        return
    command = [sys.executable, "-m", "tests.bench.throttle", str(pid), str(share)]
    with subprocess.Popen(command, stdin=subprocess.PIPE):
        yield


def hold(pid, share):
    """Once it has used its share of a period, it is stopped until the next. Overuse is owed."""
    with suppress(OSError):  # or a busy machine would let it run far over, and then owe seconds
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))
    cpu_clock = (~pid << 3) | 2  # Linux's id for the processor time of a whole process
    allowed = time.clock_gettime(cpu_clock)
    while not select.select([sys.stdin], [], [], 0)[0]:
        ends_at = time.monotonic() + PERIOD_SECONDS
        allowed = min(allowed, time.clock_gettime(cpu_clock)) + share * PERIOD_SECONDS
        while time.monotonic() < ends_at:
            is_over = time.clock_gettime(cpu_clock) >= allowed
            os.kill(pid, signal.SIGSTOP if is_over else signal.SIGCONT)
            time.sleep(max(ends_at - time.monotonic(), 0) if is_over else LOOK_SECONDS)
    os.kill(pid, signal.SIGCONT)


if __name__ == "__main__":
    hold(int(sys.argv[1]), float(sys.argv[2]))
