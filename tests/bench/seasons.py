"""How long a season's standings take, and what a large one costs the table."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

from companion.league.competitions import results
from companion.league.competitions.detail import competition_detail
from tests.bench.footprint import timed
from tests.league.competitions.cup import Cup
from tests.league.competitions.organizer import SINGLE, TIE, Organizer
from tests.running import AS_A_FILE, Daemon

GAMES, MOST_GAMES = 272, 5000
TEAMS = [
    {"name": f"Team {n}", "conference": f"C{n % 2}", "division": f"D{n % 8}"} for n in range(32)
]


def sheet(games):
    dice, rows = Random(games), ["Week,Home,Away,Home score,Away score"]
    while len(rows) <= games:
        order = dice.sample([team["name"] for team in TEAMS], len(TEAMS))
        for home, away in zip(order[::2], order[1::2], strict=True):
            week = (len(rows) - 1) // 16 + 1
            rows.append(f"{week},{home},{away},{dice.randrange(42)},{dice.randrange(42)}")
    return "\n".join(rows[: games + 1]).encode()


def season(box, games):
    cup = Cup(box, {"format": "listed", "tie_breakers": "nfl"}, teams=TEAMS)
    assert box.request(f"{cup.path}/import", sheet(games), AS_A_FILE)[0] == 200
    return cup


def standings_seconds(samples):
    """Each read of the whole competition after a new result: usual, and ten times as long."""
    with TemporaryDirectory() as folder, Daemon(folder, own_process=True) as box:
        times = {season(box, games): [] for games in (GAMES, 10 * GAMES)}
        for cup, seconds in times.items():
            first = cup.detail["matchups"][0]
            for turn in range(samples):
                cup.enter(first, turn % 100, 0)
                seconds.append(timed(partial(box.get, cup.path)))
        return list(times.values())


def list_seconds(samples):
    """Each read of the list after a new result, with 50 competitions and with 500."""
    with TemporaryDirectory() as folder, Daemon(folder, own_process=True) as box:
        times, cups = [], []
        for count in (50, 500):
            while len(cups) < count:
                cups.append(Cup(box, {"format": "round_robin"}, teams=TEAMS[:16]))
            first, seconds = cups[0].detail["matchups"][0], []
            for turn in range(samples):
                cups[0].enter(first, turn % 100, count)
                seconds.append(timed(partial(box.get, "/api/competitions")))
            times.append(seconds)
        return times


def closing_seconds(tie_breakers):
    """To close a stage in which 256 teams have tied every game: 4 rounds of them, and 38."""
    seconds = []
    for rounds in (4, 38):
        stage = {"format": "round_robin", "rounds": rounds, "tie_breakers": tie_breakers}
        cup = Organizer(256, stage, SINGLE)
        ties = {each.key: results.meeting_with(each, TIE) for each in cup.ready}
        cup.keep(results.with_meetings(cup.competition, ties))
        seconds.append(timed(lambda cup=cup: competition_detail(cup.advance().draw, cup.teams)))
    return seconds


def table_seconds(samples):
    """How long the table's thread takes to answer, while the largest sheet is imported again and
    again. A turn of the knob by no steps goes to that thread and back, and not to the disk."""
    with (
        TemporaryDirectory() as folder,
        Daemon(folder, own_process=True) as box,
        ThreadPoolExecutor(1) as pool,
    ):
        cup, content, seconds = season(box, MOST_GAMES), sheet(MOST_GAMES), []

        def organize():
            while len(seconds) < samples:
                assert box.request(f"{cup.path}/import", content, AS_A_FILE)[0] == 200

        organizing = pool.submit(organize)
        while len(seconds) < samples:
            seconds.append(timed(partial(box.turn, 0)))
            time.sleep(0.02)
        organizing.result()
        return seconds
