"""Times from the pins. Every result is a list of seconds."""

import json
import random
import subprocess
import sys
import time
from bisect import bisect
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.camera import sending_to
from tests.hub.running import Hub
from tests.league.competitions.cup import KNOCK_OUT, Cup
from tests.running import COMPANION, PASSCODE, Daemon, eventually
from tests.weighin.scale.fakes import FakeScale, frame

HERE = Path(__file__).parent
PLAIN = [sys.executable, "-P", str(HERE / "plain.py")]
STALLING = [sys.executable, "-P", str(HERE / "stalling.py")]
COVERAGE_SECONDS = 0.2
ARMED_SECONDS = 0.12
rng = random.Random(0)


class Bench(Daemon):
    """A table, or the plain program, whose commands are sent without waiting for the disk."""

    senders = ThreadPoolExecutor(64)
    viewers_saw = None

    def order(self, until, **command):
        if self.command is not PLAIN:
            self.senders.submit(self.request, "/api/commands", command)
            eventually(lambda: until(self.state))

    @property
    def state(self):
        """As a page that is signed in, which does not queue behind a crowd."""
        return self.request("/api/state", headers={"Authorization": f"Bearer {PASSCODE}"})[1]

    def hold(self, button, seconds, rest_seconds=ARMED_SECONDS):
        """The extra wait is random, so that presses fall at every point of the load's rhythm."""
        time.sleep(rest_seconds)
        for pressed in (True, False):
            self.post(f"/api/sim/buttons/{button}", {"pressed": pressed})
            time.sleep(pressed * (seconds + rng.uniform(0, 0.05)))

    def begin(self, **settings):
        self.order(lambda state: state["game_id"] == 2, do="new_game", set=settings)
        self.order(lambda state: state["choosing"], do="toss", winner="home")
        self.order(lambda state: state["next"], do="choose", choice="receive")

    def line_up(self):
        fix = {"possession": "home", "spot": 20, "down": 1}
        self.order(
            lambda state: state["next"] == "scrimmage" and not state["switch"], do="correct", **fix
        )

    def snap_from(self, play):
        self.line_up()
        if play != "scrimmage":
            self.order(lambda state: state["next"] == play, do="call", play=play)
        self.order(lambda state: state["switch"], do="start_clocks")


@contextmanager
def table(command, *, loaded, joined=False, readers=0, filmed=False, **settings):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        options = ["--host", "127.0.0.1"] if filmed else []
        if loaded:
            scale = FakeScale(folder / "scale")
            stack.callback(scale.unplug)
            options += ["--scale", scale.path, "--scale-profile", "and"]
        bench = stack.enter_context(Bench(folder, *options, command=command))
        if joined:
            hub = stack.enter_context(Hub(folder / "hub", own_process=True))
            Cup(hub, KNOCK_OUT)
            bench.post("/api/hub", {"address": hub.url, "passcode": PASSCODE})
            eventually(lambda: bench.state["hub"]["next"])
        bench.begin(**settings)
        if loaded:
            scale.stream = frame("and", "2.90")
            stack.enter_context(load_on(bench))
        if readers:
            stack.enter_context(crowd(bench, ["/api/state"], readers))
        if filmed:
            stack.enter_context(sending_to(bench))
        yield bench


@contextmanager
def load_on(bench):
    command = [sys.executable, "-m", "tests.bench.load", bench.url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as load:
        assert load.stdout.readline() == b"loading\n"
        yield
        bench.viewers_saw = json.loads(load.communicate()[0])


@contextmanager
def crowd(bench, paths, readers):
    """What it yields is filled in at the end."""
    command = [sys.executable, "-m", "tests.bench.crowd", bench.url, str(readers), *paths]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"reading\n"
        yield (statuses := Counter())
        statuses.update(json.loads(process.communicate()[0]))


def program(*, plain, loaded):
    return PLAIN if plain else STALLING if loaded else COMPANION


def runs_and_releases(samples, releases, *, plain, loaded, **more):
    """The error of each timed run, and the delay from each release to the relay's opening."""
    settings = {"coverage_seconds": COVERAGE_SECONDS, "setup_clocks": False}
    with table(program(plain=plain, loaded=loaded), loaded=loaded, **more, **settings) as bench:
        time.sleep(ARMED_SECONDS)
        for _ in range(samples):
            bench.snap_from("punt")
            bench.hold("referee_switch", 0.02, rest_seconds=0.03)  # it has rested through a run
            time.sleep(COVERAGE_SECONDS)
        bench.snap_from("scrimmage")
        for _ in range(releases):
            bench.hold("home_switch", 0.03)
        runs = eventually(lambda: len(r := bench.trace.pulses("relay")) == samples + releases and r)
        presses = bench.trace.pulses("home_switch")
    errors = [abs(opened - closed - COVERAGE_SECONDS) for closed, opened in runs[:samples]]
    return errors, [run[1] - press[1] for run, press in zip(runs[samples:], presses, strict=True)]


def presses_to_pages(samples):
    """From contact to the last viewer's learning of it, under load but on a healthy disk."""
    with table(COMPANION, loaded=True, setup_clocks=False) as bench:
        bench.snap_from("scrimmage")
        for _ in range(samples):
            bench.hold("home_switch", 0.15)
        presses = eventually(lambda: len(p := bench.trace.pulses("home_switch")) == samples and p)
    saw = [[*times, float("inf")] for times in bench.viewers_saw]
    return [max(times[bisect(times, at)] for times in saw) - at for at, _ in presses]


def horn_drifts(boxes, clock_seconds, *, loaded):
    """From the release of the knob that starts the clocks, to the defense's horn, on each box."""
    settings = {"offense_setup_seconds": clock_seconds / 3, "defense_setup_seconds": clock_seconds}
    command = program(plain=False, loaded=loaded)
    with ExitStack() as stack:
        benches = [
            stack.enter_context(table(command, loaded=loaded, **settings)) for _ in range(boxes)
        ]
        for bench in benches:
            bench.line_up()
            bench.hold("next", 0.03, rest_seconds=0.5)  # so that no horn wakes a core for another
        time.sleep(clock_seconds + 1.5)
        return [_horn_drift(bench.trace, clock_seconds) for bench in benches]


def _horn_drift(trace, clock_seconds):
    due = trace.pulses("next")[-1][1] + clock_seconds
    return min(abs(rose - due) for rose, _ in trace.pulses("buzzer"))
