"""A whole game by the buttons, with pages open, and the daemon held to a share of a core."""

import json
import shutil
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.bench.displaying import HANDS, NOTES
from tests.bench.punts import SEEN_AS_CUT_SECONDS
from tests.bench.throttle import throttled
from tests.bench.timing import HERE
from tests.running import Daemon, eventually

DISPLAYING = [sys.executable, "-P", str(HERE / "displaying.py")]
PAGES = ("/referee", "/", "/overlay", "/games", *["/scoreboard"] * 6)
HELD_SECONDS = 1.1  # longer than a permit lasts, and than the calls are deaf
COVERAGE_SECONDS = 3.0
PACE_SECONDS = 0.25  # between one button and the next


class Box(Daemon):
    def press(self, button):
        time.sleep(PACE_SECONDS)
        super().press(button)

    def _set(self, button, pressed):
        self._work(button, pressed)
        self.trace.wait_for(button, int(pressed))

    def turn(self, steps):
        self._work("knob", steps)

    def _work(self, *move):
        (self.folder / HANDS).write_text(f"{json.dumps(move)}\n")


@contextmanager
def pages_open(box, paths):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell")
        )
        context = browser.new_context(
            viewport={"width": 640, "height": 360}, reduced_motion="reduce"
        )
        context.new_page().goto(box.link)
        for path in paths:
            context.new_page().goto(box.url + path)
        context.pages[0].close()
        yield


def whole_game(share, pages, **settings):
    """The seconds from each control to the display; and for each run, whether it was cut short."""
    with TemporaryDirectory() as folder, Box(folder, command=DISPLAYING) as box:
        box.to_kickoff(overtime=False, coverage_seconds=COVERAGE_SECONDS, **settings)
        with pages_open(box, PAGES[:pages]), throttled(box.process.pid, share):
            cuts = []
            while (state := _look(box))["phase"] != "final":
                cuts += _play(box, state)
        return list(map(float, Path(folder, NOTES).read_text().split())), cuts


def _look(box):
    time.sleep(PACE_SECONDS)
    return box.state


def _play(box, state):
    if state["next"] in (None, "extra_point"):
        box.tap("next")
        return
    for button in ("next", "home_call", "away_call"):
        box.tap(button)
    if state["next"] == "scrimmage":
        yield _hold(box, state["possession"])
        box.tap(f"{state['possession']}_call")
        yield _hold(box, "away" if state["possession"] == "home" else "home")
    else:
        yield _cover(box)
    for _ in range(4):
        box.turn(1)
        time.sleep(PACE_SECONDS / 2)
    box.tap("next")


def _hold(box, side):
    trace, switch = box.trace, f"{side}_switch"
    trace.wait_for(f"{side}_lamp", 1)
    box.press(switch)
    time.sleep(HELD_SECONDS)
    box.release(switch)
    trace.wait_for("relay", 0)
    return trace.pulses("relay")[-1][1] < trace.pulses(switch)[-1][1]


def _cover(box):
    trace, runs = box.trace, len(box.trace.pulses("relay"))
    trace.wait_for("referee_lamp", 1)
    box.tap("referee_switch")
    ((closed, opened),) = eventually(lambda: trace.pulses("relay")[runs:])
    return opened - closed < COVERAGE_SECONDS - SEEN_AS_CUT_SECONDS
