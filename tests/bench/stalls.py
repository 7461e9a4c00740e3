"""The host's own stalls: how late a bare process wakes, on each core, while the box is measured.

It is one step above the guard's priority, so that the guard's own work never passes for a stall.
When its input closes, it prints when each late wake was due, and when it came.
"""

import json
import os
import select
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

TICK_SECONDS = 0.00025
LATE_SECONDS = 0.0001


class Stalls:
    def __init__(self):
        self.late_wakes = []
        self.stolen_share = 0  # of the cores' time, by the hypervisor

    def longest(self, moments, seconds):
        """Of those in the `seconds` before any of the moments."""
        return max(
            (
                min(woke, moment) - max(due, moment - seconds)
                for due, woke in self.late_wakes
                for moment in moments
                if due < moment and woke > moment - seconds
            ),
            default=0,
        )


@contextmanager
def watching():
    """What it yields is filled in at the end."""
    from companion.guard.process.main import REAL_TIME_PRIORITY

    stalls, before = Stalls(), _ticks()
    with ExitStack() as stack:
        command = [sys.executable, "-I", __file__, str(REAL_TIME_PRIORITY + 1)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        watchers = [
            stack.enter_context(subprocess.Popen([*command, str(core)], **pipes))
            for core in os.sched_getaffinity(0)
        ]
        assert all(each.stdout.readline() == b"watching\n" for each in watchers)
        try:
            yield stalls
        finally:
            for each in watchers:
                stalls.late_wakes += json.loads(each.communicate()[0])
    spent = [now - then for now, then in zip(_ticks(), before, strict=True)]
    stalls.stolen_share = spent[-1] / max(sum(spent), 1)


def _ticks():
    """Of all the cores, by their use. The last is steal."""
    return list(map(int, Path("/proc/stat").read_text().split()[1:9]))


def watch(priority, core):
    os.sched_setaffinity(0, {core})
    with suppress(OSError):
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(priority))
    print("watching", flush=True)
    late_wakes, woke = [], time.monotonic()
    while not select.select([0], [], [], TICK_SECONDS)[0]:
        due, woke = woke + TICK_SECONDS, time.monotonic()
        if woke > due + LATE_SECONDS:
            late_wakes.append((due, woke))
    print(json.dumps(late_wakes))


if __name__ == "__main__":
    watch(*map(int, sys.argv[1:]))
