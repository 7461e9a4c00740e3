"""`make hub-soak`: an event in peace, through faults, through restores, and on phone tables."""

import argparse
import json
import os
import random
import shutil
import signal
import sqlite3
import threading
import time
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.hub.running import NO_BOX, Hub, Table
from tests.league.competitions.cup import Cup
from tests.processes import resident_mb

LOOK_SECONDS = 0.3
STUCK_SECONDS = 120
FAULTS = {
    "a table killed": 8,
    "a table cut off": 8,
    "the broker killed": 2,
    "the hub killed": 2,
    "the hub cut off": 1,
}
RESTORES = {"the hub restored": 3, "a table restored": 5, "a table cloned": 2}
HUB_KILLED = {"the hub killed": 1}
AWAY = (OSError, HTTPException)


def score_of(matchup_id, home, away):
    """The same in both events, and never level."""
    luck = zlib.crc32(f"{matchup_id.partition('-')[2]} {home} {away}".encode())
    return {"home": 2 * (luck % 20), "away": 2 * (luck // 20 % 20) + 1}


def next_command(state, may_end):
    if state["phase"] == "final" or not state["matchup"]:
        upcoming = state["hub"]["next"]
        return upcoming and {"do": "new_game", "matchup": upcoming["matchup"]}
    if state["hub"]["called_off"]:
        return {"do": "new_game"}
    if state["paused"]:
        return {"do": "resume"}
    if state["phase"] == "toss":
        return (
            {"do": "choose", "choice": "receive"}
            if state["choosing"]
            else {"do": "toss", "winner": "home"}
        )
    if state["next"] == "kickoff":
        return {"do": "result"}
    if state["period"] < 4:
        score = score_of(state["matchup"], *(team["name"] for team in state["teams"].values()))
        return {"do": "correct", "score": score, "period": 4, "plays_run": 11}
    return may_end() and {"do": "result"}


class Event:
    """A double elimination. Its games end no faster than its faults come."""

    kinds = FAULTS

    def __init__(self, hub, tables, cables, teams, faults):
        self.hub, self.tables, self.cables, self.faults = hub, tables, cables, faults
        names = [f"Team {number}" for number in range(teams)]
        self.cup = Cup(hub, {"format": "double_elimination"}, teams=names)
        self.games, self.ended, self.made = 2 * teams - 2, set(), Counter()
        self.is_over, self.dice = threading.Event(), random.Random(1)

    def run(self):
        with ThreadPoolExecutor(len(self.tables) + self.faults) as self.players:
            self.playing = [self.players.submit(self._play_at, table) for table in self.tables]
            try:
                self._make_faults()
                self._wait(lambda: self.cup.detail["finished"])
                self._wait(lambda: not any(table.hub["unsent"] for table in self.tables))
            finally:
                self.is_over.set()
        for each in self.playing:
            each.result()
        return self._checked()

    def _may_end(self):
        return (
            self.made.total() * self.games >= self.faults * (len(self.ended) + 1)
            or self.made.total() == self.faults
        )

    def _play_at(self, table):
        while not self.is_over.is_set():
            with suppress(*AWAY):
                state = table.state
                if state["winner"] and state["matchup"].startswith(self.cup.id):
                    self.ended.add(state["uid"])
                if command := next_command(state, self._may_end):
                    self._send(table, command | {"version": state["version"]})
                    continue
            time.sleep(LOOK_SECONDS)

    def _send(self, table, command):
        return table.request("/api/commands", command)

    def _make_faults(self):
        while self.made.total() < self.faults:
            # Faults wait for the games too, so that they fall in every round.
            due = self.made.total() * self.games / self.faults - self.games / 10 - 1
            self._wait(lambda due=due: len(self.ended) >= due)
            (kind,) = self.dice.choices(list(self.kinds), list(self.kinds.values()))
            self._make(kind, self.dice.randrange(len(self.tables)))
            self.made[kind] += 1
            self._check_no_team_is_at_two()
            time.sleep(self.dice.uniform(0, 0.5))

    def _make(self, kind, number):
        if kind in ("a table killed", "the hub killed"):
            victim = self.hub if kind == "the hub killed" else self.tables[number]
            victim.stop(signal.SIGKILL)
            victim.start()
        elif kind == "the broker killed":
            self._wait(lambda: self.hub.child_pid)
            os.kill(self.hub.child_pid, signal.SIGKILL)
        else:
            cables = self.cables if kind == "the hub cut off" else [self.cables[number]]
            seconds = self.dice.choice((0.3, 2, 12))  # the last outlasts the keepalive
            for cable in cables:
                cable.cut()
                threading.Timer(seconds, cable.mend).start()

    def _check_no_team_is_at_two(self):
        placed = [table["placed"] for table in self.hub.hall["tables"] if table["placed"]]
        teams = [each[side] for each in placed for side in ("home", "away")]
        assert len(teams) == len(set(teams)), placed

    def _wait(self, condition):
        seen, since = None, 0
        while not condition():
            if seen != len(self.ended):
                seen, since = len(self.ended), time.monotonic()
            assert time.monotonic() < since + STUCK_SECONDS, self.hub.hall
            time.sleep(LOOK_SECONDS)

    def _checked(self):
        detail, uids = self.cup.detail, []
        played = [each for each in detail["matchups"] if each["status"] == "final"]
        for each in played:
            game = self.hub.get(f"/api/games/{each['game_id']}")
            assert (
                each["score"] == game["score"] == score_of(each["id"], each["home"], each["away"])
            )
            assert game["revision"] == 1
            uids.append(game["uid"])
        assert len(set(uids)) == len(played) >= self.games
        self._check_results(set(uids))
        return detail["champion"], len(played)

    def _check_results(self, counted):
        assert self.ended <= counted
        assert self.cup.detail["decisions"] == self.hub.hall["notices"] == []


class EventWithRestores(Event):
    """A game may now be played twice, so an organizer keeps the first result of each."""

    kinds, decided = RESTORES, 0

    def run(self):
        self.backups = {box: self._backup_of(box) for box in (self.hub, *self.tables)}
        return super().run()

    def _make(self, kind, number):
        box = self.hub if kind == "the hub restored" else self.tables[number]
        box.stop(signal.SIGKILL)
        if kind == "a table cloned":
            folder = box.folder.with_name(f"Clone {len(self.tables)}")
            shutil.copytree(box.data, folder / "data")
            self.tables.append(clone := self.hub.keep(Table(folder, *NO_BOX, own_process=True)))
            self.backups[clone] = self.backups[box]
            self.playing.append(self.players.submit(self._play_at, clone))
        else:
            for file in box.data.glob("games.sqlite*"):
                file.unlink()
            (box.data / "games.sqlite").write_bytes(self.backups[box])
        box.start()
        for each in (self.dice.choice((self.hub, None)), self.dice.choice(self.tables)):
            self.backups |= {each: self._backup_of(each)} if each else {}

    def _backup_of(self, box):
        with closing(sqlite3.connect(box.data / "games.sqlite")) as database:
            return database.serialize()

    def _wait(self, condition):
        super()._wait(lambda: self._organize() or condition())

    def _organize(self):
        for each in self.cup.detail["decisions"]:
            settled = {"matchup": each["matchup"], "settlement": "discard"}
            self.decided += self.hub.request(f"{self.cup.path}/settle", settled)[0] == 200
        hall = self.hub.hall
        if all(table["online"] for table in hall["tables"]):
            for each in hall["stranded"]:
                self.hub.request(f"{self.cup.path}/results", {"matchup": each["id"], "clear": True})

    def _check_results(self, counted):
        """A restore may take a result that was not yet sent. The hub gets all the others."""
        kept = {uid for table in self.tables for uid in all_games(table)}
        self._wait(lambda: kept <= set(all_games(self.hub)))


class EventOnPhones(Event):
    """Every table is in the hub, so each kill is a kill of them all, in the middle of a round."""

    kinds, resumed = HUB_KILLED, 0

    def run(self):
        self.accepted = dict.fromkeys(self.tables, (None, ()))  # its game, and its commands
        return super().run()

    def _send(self, table, command):
        status, state = super()._send(table, command)
        if status == 200:
            game_id, earlier = self.accepted[table]
            earlier = earlier if game_id == state["game_id"] else ()
            self.accepted[table] = state["game_id"], (*earlier, command["do"])

    def _make(self, kind, number):
        self.hub.stop(signal.SIGKILL)
        accepted = [(table, *game) for table, game in self.accepted.items() if game[0]]
        self.hub.start()
        for table, game_id, commands in accepted:
            log = self.hub.get(f"/api/games/{game_id}/log").splitlines()
            kept = (json.loads(line)["do"] for line in log)
            assert all(each in kept for each in commands), (commands, log)  # and in that order
            state = table.state
            assert state["game_id"] >= game_id
            self.resumed += state["game_id"] == game_id and not state["winner"]


def all_games(box):
    pages = [box.get("/api/games")]
    while pages[-1]["more"]:
        pages.append(box.get(f"/api/games?before={pages[-1]['games'][-1]['id']}"))
    return [game["uid"] for page in pages for game in page["games"]]


def soak(tables, teams, faults):
    with TemporaryDirectory() as folder, Hub(Path(folder) / "hub", own_process=True) as hub:
        cables = [hub.cable(number + 1) for number in range(tables)]
        with ThreadPoolExecutor(2) as starting:
            joined = list(
                starting.map(
                    lambda n: hub.new_table(f"Table {n + 1}", through=cables[n]), range(tables)
                )
            )
        calm = Event(hub, joined, cables, teams, 0).run()
        memory = resident_mb(hub.process.pid) + resident_mb(hub.child_pid)
        troubled = Event(hub, joined, cables, teams, faults)
        assert troubled.run() == calm
        assert sorted(all_games(hub)) == sorted(uid for table in joined for uid in all_games(table))
        restored = EventWithRestores(hub, [*joined], cables, teams, faults // 5)
        assert restored.run() == calm
        made = (troubled.made + restored.made).most_common()
        return (
            f"{tables} tables, {teams} teams, {calm[1]} games: "
            f"{', '.join(f'{kind} {times} times' for kind, times in made)}. Every result arrived, "
            f"{restored.decided} went to the organizer, and {calm[0]} won each time. "
            f"The hub and its broker took {memory:.0f} MB."
        )


def soak_phones(tables, teams, kills):
    with TemporaryDirectory() as folder, Hub(Path(folder) / "hub", own_process=True) as hub:
        phones = [hub.phone_table() for _ in range(tables)]
        calm = EventOnPhones(hub, phones, [], teams, 0).run()
        memory = resident_mb(hub.process.pid)
        troubled = EventOnPhones(hub, phones, [], teams, kills)
        assert troubled.run() == calm
        return (
            f"{tables} phone tables, {teams} teams, {calm[1]} games: the hub killed {kills} times, "
            f"with {troubled.resumed} games under way in all. Every accepted command came back, "
            f"and {calm[0]} won each time. The hub took {memory:.0f} MB."
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in (("tables", 64), ("teams", 128), ("faults", 200)):
        parser.add_argument(f"--{name}", type=int, default=usual)
    parser.add_argument("--only", choices=("boxes", "phones"))
    asked = parser.parse_args()
    if asked.only != "phones":
        print(soak(asked.tables, asked.teams, asked.faults), flush=True)
    if asked.only != "boxes":
        print(soak_phones(asked.tables, asked.teams, asked.faults // 5))
