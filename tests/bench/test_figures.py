"""Each benchmark runs on a box with a flaw of a known size, and must report that size.

The flaws are far larger than anything that the machine adds, so none of this tests speed.
"""

import os
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

import psutil
import pytest

from tests.bench import footprint, run, seasons, stalls
from tests.bench.figures import SCALES, Figure, Row, of, p99, ratio
from tests.bench.throttle import Family, throttled
from tests.pin_trace import PinTrace
from tests.running import Daemon, eventually

pytestmark = pytest.mark.release

SIZE = replace(run.QUICK, samples=5, runs=5, run_seconds=1, idle_seconds=2)
# Every Python process holds 200 MB, and uses a fifth of a core.
WASTEFUL = """
import threading, time
BALLAST = b"x" * 200_000_000
def burn(began):
    while True:
        if time.thread_time() > (time.monotonic() - began) / 5:
            time.sleep(0.005)
threading.Thread(target=burn, args=(time.monotonic(),), daemon=True).start()
"""
# Pages hear of each change 0.6 s late, and a hub holds 200 MB.
SLOW_PAGES = """
import sys
if "companion" in sys.orig_argv:
    from companion.web import viewers
    BALLAST = b"x" * 200_000_000 * ("hub" in sys.orig_argv)
    viewers.HEARTBEAT_SECONDS, send_soon = 60, viewers.Audience.send_soon
    viewers.Audience.send_soon = lambda self, _: send_soon(self, 0.6)
"""
# A clip is sent 2 s after it is asked for.
SLOW_CLIPS = """
import asyncio, sys
if "run" in sys.orig_argv:
    from aiohttp import web
    prepare = web.FileResponse.prepare
    async def slowly(self, request):
        await asyncio.sleep(2 * ("/clips/" in request.path))
        return await prepare(self, request)
    web.FileResponse.prepare = slowly
"""
# The table takes 0.2 s over each turn of the knob.
SLOW_KNOB = """
import sys, time
if "run" in sys.orig_argv:
    from companion.table.panel.panel import Panel
    turn = Panel.turn
    Panel.turn = lambda *given: (time.sleep(0.2), turn(*given))[1]
"""
# The maker of a film first holds 400 MB for ten seconds.
SLOW_FILM = """
import sys, time
if "companion.film.making.child" in sys.orig_argv:
    ballast = b"x" * 400_000_000
    time.sleep(10)
    del ballast
"""


def figures(rows, what):
    """The companion's figure and the plain server's, as printed, in each row of `what`."""
    found = (
        (r.unit, each) for r in rows if r.what.startswith(what) for each in (r.figure, r.plain)
    )
    return [figure.value * SCALES[unit] for unit, figure in found if figure]


def verdicts(rows):
    return {row.holds for row in rows} - {None}


@pytest.fixture
def skew(mocker):
    """`skew(relay=(-0.1, 0.3))` has the relay seem to rise 0.1 s early, and fall 0.3 s late."""
    mocker.patch.object(run, "p99", median)  # so that one hiccup decides nothing
    changes = PinTrace.changes

    def skew(**seconds):
        def skewed(trace, name=None):
            return [
                change._replace(at=change.at + seconds.get(change.name, (0, 0))[not change.level])
                for change in changes(trace, name)
            ]

        mocker.patch.object(PinTrace, "changes", skewed)

    return skew


@pytest.fixture
def spend(mocker):
    """The footprint's clock stands still, but for `spend(seconds)`."""
    clock = mocker.patch.object(footprint, "time").monotonic
    clock.return_value = 0

    def spend(seconds):
        clock.return_value += seconds

    return spend


@pytest.fixture
def in_every_process(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return (tmp_path / "sitecustomize.py").write_text


def test_every_benchmark_has_a_test_here():
    tested = {name.split("_")[1] for name in globals() if name.startswith("test_")}
    assert tested >= set(run.PARTS)


def test_p99_leaves_out_the_worst_hundredth():
    assert p99(range(300, 0, -1)) == 297
    assert p99([2, 3, 1]) == 3


def test_a_figure_has_its_range_over_the_fifths_of_its_run_or_over_fewer_rounds():
    assert of(median, range(15)) == (7, 1, 13)
    assert of(median, [3, 9, 4]) == (4, 3, 9)
    assert ratio(max, [2, 9], [1, 3]) == (3, 2, 3)
    row = Row("Late", Figure(0.0123, 0.004, 0.25), goal=0.005, plain=Figure(0.001, 0.001, 0.001))
    assert str(row) == "| Late | 12.3 ms (4 to 250) | 1 ms | 5 ms | **no** |"


def test_a_stall_of_the_host_is_seen_and_counts_only_at_its_moment():
    with stalls.watching() as host:
        watchers = [
            each for each in psutil.Process().children() if stalls.__file__ in each.cmdline()
        ]
        time.sleep(0.1)
        watchers[0].suspend()
        time.sleep(0.6)
        woke = time.monotonic()
        watchers[0].resume()
        time.sleep(0.6)
    assert host.longest([woke], 1) == pytest.approx(0.6, abs=0.2)
    assert host.longest([woke], 0.1) == pytest.approx(0.1)
    assert host.longest([woke + 0.5], 0.3) < 0.2


def test_a_throttle_holds_the_children_that_are_started_under_it():
    child = "import time\nwhile time.process_time() < 0.2: pass"
    parent = f"import subprocess, sys; input(); subprocess.run([sys.executable, '-c', {child!r}])"
    with (
        subprocess.Popen([sys.executable, "-c", parent], stdin=subprocess.PIPE) as process,
        throttled(process.pid, 0.1),
    ):
        assert footprint.timed(lambda: process.communicate(b"\n")) > 1.5


def test_a_throttle_stops_a_child_that_has_only_just_started():
    parent = "import os, time; input(); pid = os.fork(); pid and print(pid); time.sleep(60)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen([sys.executable, "-uc", parent], **pipes) as process:
        try:
            family = Family(process.pid)
            process.stdin.write(b"\n")
            process.stdin.flush()
            status = Path(f"/proc/{int(process.stdout.readline())}/status")
            family.stop()
            assert eventually(lambda: "(stopped)" in status.read_text())
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def test_board_reports_a_relay_that_closes_early_and_opens_late(skew):
    skew(relay=(-0.1, 0.3))
    rows = list(run.board(SIZE))
    assert figures(rows, "Error of a timed run") == pytest.approx([400] * 8, abs=40)
    assert figures(rows, "Release to relay open") == pytest.approx([300] * 4, abs=25)
    assert figures(rows, "What a camera") == pytest.approx([0], abs=40)
    assert verdicts(row for row in rows if "camera" not in row.what) == {False}


def test_replays_reports_a_box_that_is_slow_to_give_a_clip(in_every_process):
    in_every_process(SLOW_CLIPS)
    rows = list(run.replays(replace(SIZE, starts=1)))
    assert figures(rows, "The stop")[0] > 3  # a second of which is the clip's own ending
    assert verdicts(rows) == {False}


def test_horn_reports_a_late_buzzer(skew):
    skew(buzzer=(0.3, 0.3))
    rows = list(run.horn(SIZE))
    assert figures(rows, "Drift") == pytest.approx([300] * 2, abs=150)
    assert verdicts(rows) == {False}


def test_pages_reports_a_press_that_is_passed_on_late(skew):
    skew(home_switch=(-0.1, 0))
    rows = list(run.pages(SIZE))
    [delay] = figures(rows, "Press to the last")
    assert 100 < delay < 370  # the next press comes no sooner than 270 ms after this one
    assert verdicts(rows) == {False}


def test_commands_reports_pages_that_are_told_late(in_every_process, mocker):
    mocker.patch.object(run, "p99", median)
    in_every_process(SLOW_PAGES)
    rows = list(run.commands(replace(SIZE, samples=1)))
    assert figures(rows, "A command") == pytest.approx([600, 0] * 2, abs=150)
    assert min(figures(rows, "The same")) > 3
    assert verdicts(rows) == {False}


def test_slow_reports_a_late_display_and_a_relay_that_opens_early(in_every_process, skew):
    in_every_process(SLOW_KNOB)
    skew(relay=(0, -0.3))
    rows = list(run.slow(SIZE))
    assert 200 < figures(rows, "A control")[0] < 1000  # the clicks queue up
    assert rows[1].what.endswith(f"of {rows[1].figure.value}")
    assert verdicts(rows) == {False}


def test_crowd_reports_a_relay_that_closes_late_and_opens_early(skew):
    skew(relay=(0.35, -0.3), buzzer=(0.45, 0.45))
    rows = list(run.crowd(SIZE))
    assert figures(rows, "Error of a timed run") == pytest.approx([650] * 2, abs=150)
    assert figures(rows, "Runs cut short, of 2,") == [2, 2]
    assert figures(rows, "Drift") == pytest.approx([450] * 2, abs=150)
    assert min(figures(rows, "A page's press")) > 350
    assert verdicts(rows) == {False}


def test_busy_reports_a_relay_that_opens_early(skew, mocker):
    mocker.patch.object(run.chores, "throttled", lambda pid, _: throttled(pid, 1))  # for speed
    skew(relay=(0, -0.3))
    rows = list(run.busy(SIZE))
    [cuts] = [row for row in rows if row.what.startswith("Runs cut short")]
    assert f"of {cuts.figure.value}," in cuts.what and not cuts.holds
    assert len(figures(rows, "Meanwhile")) == 5


def test_idle_counts_the_daemon_and_its_guard(in_every_process):
    in_every_process(WASTEFUL)
    rows = list(run.idle(SIZE))
    assert [megabytes // 200 for megabytes in figures(rows, "Memory")] == [2, 1]
    assert figures(rows, "CPU") == pytest.approx([40, 20], abs=9)
    assert verdicts(rows) == {False}


def test_hub_reports_pages_that_are_told_late(in_every_process, mocker):
    mocker.patch.object(run, "p99", median)
    in_every_process(SLOW_PAGES)
    rows = list(run.hub(replace(SIZE, tables=1, samples=2)))
    assert figures(rows, "A score") == pytest.approx([600], abs=150)
    assert [megabytes // 200 for megabytes in figures(rows, "Memory")] == [1]
    assert verdicts(rows) == {False}


def test_phones_reports_a_tv_that_is_told_late_and_a_hub_that_is_large(in_every_process, mocker):
    mocker.patch.object(run, "p99", median)
    mocker.patch.object(run.phone_tables, "SECONDS_A_COMMAND", 0.9)
    in_every_process(SLOW_PAGES)
    rows = list(run.phones(replace(SIZE, tables=1, samples=20)))
    assert figures(rows, "A score") == pytest.approx([600], abs=250)
    assert [megabytes // 200 for megabytes in figures(rows, "Memory")] == [1]
    assert [row.holds for row in rows][1:3] == [False, False]


def test_film_reports_a_maker_that_is_slow_and_large(in_every_process):
    in_every_process(SLOW_FILM)
    rows = list(run.film(SIZE))
    assert rows[0].figure.least > 10 and figures(rows, "Memory")[0] > 400
    assert verdicts(rows) == {False}


def stored_games(box, request=Daemon.request):
    return sum(game["status"] == "Final" for game in request(box, "/api/games")[1]["games"])


def test_start_reports_a_box_that_takes_a_second_for_each_stored_game(spend, mocker):
    start = Daemon.start
    mocker.patch.object(Daemon, "start", lambda box: spend(2 + stored_games(start(box))))
    rows = list(run.start(replace(SIZE, games=3)))
    assert figures(rows, "Start") == [2, 5]
    assert verdicts(rows) == {False}


def test_history_reports_requests_that_slow_with_each_stored_game(spend, mocker):
    request = Daemon.request
    kinds = ("result", "undo", "/api/games", "/api/teams", "/api/teams/0", "/api/standings")
    seconds_a_game = {kind: 0.01 * place for place, kind in enumerate(kinds, 1)}

    def slowed(box, path, body=None):
        if seconds := seconds_a_game.get(body.get("do") if body else path):
            spend(seconds * stored_games(box))
        return request(box, path, body)

    mocker.patch.object(Daemon, "request", slowed)
    mocker.patch.object(footprint, "USUAL_GAMES", 2)
    rows = list(run.history(replace(SIZE, games=6)))
    assert figures(rows[::2], "") == pytest.approx([60, 120, 180, 240, 300, 360, 360])
    assert figures(rows[1::2], "") == pytest.approx([3] * 7)
    assert verdicts(rows) == {False}


def test_season_reports_reads_that_slow_with_the_square_of_the_games(spend, mocker):
    get = Daemon.get

    def slowed(box, path):
        reply = get(box, path)
        if path == "/api/competitions":
            spend(0.001 * len(reply["competitions"]))
        elif path.startswith("/api/competitions/"):
            spend(0.1 * (len(reply["matchups"]) / seasons.GAMES) ** 2)
        return reply

    mocker.patch.object(Daemon, "get", slowed)
    mocker.patch.object(Daemon, "turn", side_effect=lambda *_: spend(0.3))
    closing = mocker.patch.object(seasons, "competition_detail")
    closing.side_effect = lambda draw, _: spend((len(draw.competition.meetings) / 512) ** 3)
    rows = list(run.season(SIZE))
    assert figures(rows, "") == pytest.approx([100, 100, 500, 10, *[857375, 857.375] * 2, 300])
    assert verdicts(rows) == {False}


def test_post_reports_slow_posts_and_pictures(spend, mocker):
    request = Daemon.request

    def slowed(box, path, *more):
        spend(0.4 if path.endswith("/post") else 0.5)
        return request(box, path, *more)

    mocker.patch.object(Daemon, "request", slowed)
    rows = list(run.post(replace(SIZE, games=1, samples=1)))
    assert figures(rows[:8], "") == pytest.approx([400, 400, 500, 500] * 2)
    assert verdicts(rows) == {False}


def test_site_reports_a_slow_download(spend, mocker):
    get = Daemon.get

    def slowed(box, path):
        spend(11 * path.endswith("/site"))
        return get(box, path)

    mocker.patch.object(Daemon, "get", slowed)
    assert verdicts(list(run.site(SIZE))) == {False}
