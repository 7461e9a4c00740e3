"""Each benchmark runs on a box with a flaw of a known size, and must report that size.

The flaws are far larger than anything that the machine adds, so none of this tests speed.
"""

import os
import re
from dataclasses import replace
from statistics import median

import pytest

from tests.bench import footprint, run, seasons
from tests.pin_trace import PinTrace
from tests.running import Daemon

pytestmark = pytest.mark.release

SIZE = replace(run.QUICK, samples=5, run_seconds=1, idle_seconds=2)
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
    """The first number in the companion's and in plain gpiozero's cell, in each row of `what`."""
    cells = [cell for name, *cells, _, _ in rows if name.startswith(what) for cell in cells]
    return [float(re.match(r"[\d.]+|inf", cell)[0]) for cell in cells if cell]


def verdicts(rows):
    return {met for *_, met in rows} - {None}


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
    assert run.p99(range(300, 0, -1)) == 297
    assert run.p99([2, 3, 1]) == 3


def test_camera_reports_a_relay_that_opens_late(skew):
    skew(relay=(0, 0.3))
    assert figures(run.camera(SIZE), "Error of a timed run") == pytest.approx([300] * 2, abs=40)


def test_board_reports_a_relay_that_closes_early_and_opens_late(skew):
    skew(relay=(-0.1, 0.3))
    rows = list(run.board(SIZE))
    assert figures(rows, "Error of a timed run") == pytest.approx([400] * 8, abs=40)
    assert figures(rows, "Release to relay open") == pytest.approx([300] * 4, abs=25)
    assert verdicts(rows) == {False}


def test_replays_reports_a_box_that_is_slow_to_give_a_clip(in_every_process):
    in_every_process(SLOW_CLIPS)
    rows = list(run.replays(replace(SIZE, starts=1)))
    assert figures(rows, "The stop")[0] > 3000  # a second of which is the clip's own ending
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
    assert figures(rows, "The same") == pytest.approx([600], abs=150)
    assert verdicts(rows) == {False}


def test_slow_reports_a_late_display_and_a_relay_that_opens_early(in_every_process, skew):
    in_every_process(SLOW_KNOB)
    skew(relay=(0, -0.3))
    rows = list(run.slow(SIZE))
    assert 200 < figures(rows, "A control")[0] < 1000  # the clicks queue up
    assert re.fullmatch(r"([1-9]\d*) of \1", rows[1][1])
    assert verdicts(rows) == {False}


def test_crowd_reports_a_relay_that_closes_late_and_opens_early(skew):
    skew(relay=(0.35, -0.3), buzzer=(0.45, 0.45))
    rows = list(run.crowd(SIZE))
    assert figures(rows, "Error of a timed run") == pytest.approx([650] * 2, abs=150)
    assert figures(rows, "A held run cut short") == pytest.approx([300] * 2, abs=150)
    assert figures(rows, "Drift") == pytest.approx([450] * 2, abs=150)
    assert min(figures(rows, "A page's press")) > 350
    assert verdicts(rows) == {False}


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
    assert [met for *_, met in rows][1:3] == [False, False]


def test_film_reports_a_maker_that_is_slow_and_large(in_every_process):
    in_every_process(SLOW_FILM)
    rows = list(run.film(SIZE))
    assert min(figures(rows, "The film")[::2]) > 10 and figures(rows, "Memory")[0] > 400
    assert verdicts(rows) == {False}


def stored_games(box, request=Daemon.request):
    return sum(game["status"] == "Final" for game in request(box, "/api/games")[1]["games"])


def test_start_reports_a_box_that_takes_a_second_for_each_stored_game(spend, mocker):
    start = Daemon.start
    mocker.patch.object(Daemon, "start", lambda box: spend(2 + stored_games(start(box))))
    rows = list(run.start(replace(SIZE, games=3)))
    assert [row[1] for row in rows] == ["2.00 s", "5.00 s"]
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
    assert [row[1] for row in rows] == [
        f"{ms}.0 ms (3.00x)" for ms in (60, 120, 180, 240, 300, 360, 360)
    ]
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
    assert [row[1] for row in rows] == [
        *("100.0 ms", "10000.0 ms (100.0x)", "500.0 ms, 50.0 ms"),
        *("857375.0 ms (857.4x)", "857375.0 ms (857.4x)", "300.0 ms"),
    ]
    assert verdicts(rows) == {False}


def test_post_reports_slow_posts_and_pictures(spend, mocker):
    request = Daemon.request

    def slowed(box, path, *more):
        spend(0.4 if path.endswith("/post") else 0.5)
        return request(box, path, *more)

    mocker.patch.object(Daemon, "request", slowed)
    rows = list(run.post(replace(SIZE, games=1, samples=1)))
    assert [figures([row], "")[0] for row in rows[:4]] == [400, 500, 400, 500]
    assert verdicts(rows) == {False}


def test_site_reports_a_slow_download(spend, mocker):
    get = Daemon.get

    def slowed(box, path):
        spend(11 * path.endswith("/site"))
        return get(box, path)

    mocker.patch.object(Daemon, "get", slowed)
    assert verdicts(list(run.site(SIZE))) == {False}
