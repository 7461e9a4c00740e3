"""How long the site of a whole season takes, and what it costs the table meanwhile."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

import msgspec

from companion.daemon.demos.made_up_games import next_command, roster
from companion.game.catalog import SHIPPED, with_defaults
from companion.game.history.log import as_entries, write_log
from companion.game.history.steps import GameHistory
from companion.game.model.commands import NewGame
from companion.system.ids import new_id
from tests.bench.footprint import timed
from tests.bench.seasons import TEAMS, sheet
from tests.league.competitions.cup import Cup
from tests.running import AS_A_FILE, Daemon


def played_log(matchup, dice):
    """A whole game, with its players named."""
    game = NewGame("league", matchup["home"], matchup["away"], matchup=matchup["id"])
    history = GameHistory.begun(with_defaults(game, SHIPPED))
    while not (state := history.steps[-1].after).winner:
        history.do(next_command(state, dice), 0.0)
    (_, opening), *rest = as_entries(history)
    return write_log([(0.0, opening | {"uid": new_id()}), *rest]).encode()


def played_season(box, games):
    cup, dice = Cup(box, {"format": "listed", "tie_breakers": "nfl"}, teams=TEAMS), Random(1)
    unplayed = b"\n".join(row.rsplit(b",", 2)[0] for row in sheet(games).splitlines())
    assert box.request(f"{cup.path}/import", unplayed, AS_A_FILE)[0] == 200
    for team in cup.detail["teams"]:
        box.post(f"/api/teams/{team['id']}", {"roster": msgspec.to_builtins(roster(dice))})
    for matchup in cup.ready:
        assert box.request("/api/games/import", played_log(matchup, dice), AS_A_FILE)[0] == 200
    assert all(each["game_id"] for each in cup.detail["matchups"])
    return cup


def site_and_table_seconds(games, rounds):
    """The first download after each start, and each answer of the table's thread during them."""
    downloads, answers = [], []
    with TemporaryDirectory() as folder:
        with Daemon(folder, own_process=True) as box:
            path = f"{played_season(box, games).path}/site"
        for _ in range(rounds):
            with Daemon(folder, own_process=True) as box, ThreadPoolExecutor(1) as pool:
                download = pool.submit(timed, partial(box.get, path))
                while not (answers and download.done()):
                    answers.append(timed(partial(box.turn, 0)))
                    time.sleep(0.02)
                downloads.append(download.result())
    return downloads, answers
