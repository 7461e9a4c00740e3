"""One play with every kind of timing: a clock runs out, a kick is covered, the return is run."""

import time
from contextlib import nullcontext
from typing import NamedTuple

from tests.running import eventually

SET_UP_SECONDS = 1.0
SEEN_AS_CUT_SECONDS = 0.05


class Error(NamedTuple):
    seconds: float
    moments: tuple[float, ...]  # of the edges that it was measured between


class Punt(NamedTuple):
    horn: Error
    timed_run: Error
    press_seconds: float  # from a page's press to the relay
    runs_cut_short: int  # of its two


def begin(box, run_seconds):
    clocks = {f"{side}_setup_seconds": SET_UP_SECONDS for side in ("offense", "defense")}
    box.to_kickoff(coverage_seconds=run_seconds, **clocks)


def punt(box, run_seconds, during_the_return=None):
    trace = box.trace
    box.do("correct", possession="home", spot=20, down=1)
    box.do("call", play="punt")
    box.tap("next")
    started = trace.pulses("next")[-1][1]
    due = started + SET_UP_SECONDS
    trace.wait_for("referee_lamp", 1)
    horn = eventually(lambda: [c.at for c in trace.changes("buzzer") if c.at > due - 0.01])[0]
    horn_error = Error(abs(horn - due), (started + abs(horn - due), horn))

    runs = len(trace.pulses("relay"))
    asked_at = time.monotonic()
    box.tap("referee_switch")
    closed, opened = eventually(lambda: trace.pulses("relay")[runs:])[0]

    eventually(
        lambda: trace.changes("referee_lamp")[-1].at > opened and trace.level("referee_lamp")
    )
    box.press("referee_switch")
    with during_the_return or nullcontext():
        time.sleep(run_seconds / 2)
    time.sleep(run_seconds / 2)
    box.release("referee_switch")
    _, let_go = trace.pulses("referee_switch")[-1]
    _, stopped = eventually(lambda: trace.pulses("relay")[runs + 1 :])[0]
    cuts = opened - closed < run_seconds - SEEN_AS_CUT_SECONDS, stopped < let_go
    run_error = Error(abs(opened - closed - run_seconds), (closed, opened))
    return Punt(horn_error, run_error, closed - asked_at, sum(cuts))
