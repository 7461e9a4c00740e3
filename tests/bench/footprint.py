"""Memory, idle CPU, start-up, and how the box bears a long history."""

import compileall
import threading
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import companion
from companion.base.sides import PerSide
from companion.daemon.records import SCHEMA
from companion.game.storage.rows import write_game
from companion.league.teams.directory import Team
from companion.league.teams.rows import write_team
from companion.store.database import connect, prepare
from companion.table.games import first_game
from companion.table.messages import GameSetup
from companion.weighin.game_copy import GameWeighIn
from tests.bench.timing import PLAIN
from tests.game.random_play import seeded_game
from tests.processes import cpu_seconds, resident_mb
from tests.running import Daemon

NO_TEAMS = PerSide(None, None)
USUAL_GAMES, USUAL_TEAMS = 100, 8
REQUESTS = {
    "A command": ("/api/commands", {"do": "result"}),
    "An undo": ("/api/commands", {"do": "undo"}),
    "The game list": ("/api/games", None),
    "The team list": ("/api/teams", None),
    "A team's games": ("/api/teams/0", None),
    "The standings": ("/api/standings", None),
}


def at_idle(seconds):
    """Megabytes resident and the share of a core: the box's two processes, then plain's one."""
    with (
        TemporaryDirectory() as folder,
        Daemon(Path(folder, "box"), own_process=True) as box,
        Daemon(Path(folder, "plain"), command=PLAIN) as plain,
    ):
        box.to_first_down()
        families = (box.process.pid, box.child_pid), (plain.process.pid,)
        time.sleep(1)
        before = [sum(map(cpu_seconds, pids)) for pids in families]
        time.sleep(seconds)
        return [
            figure
            for pids, used in zip(families, before, strict=True)
            for figure in (
                sum(map(resident_mb, pids)),
                (sum(map(cpu_seconds, pids)) - used) / seconds,
            )
        ]


@contextmanager
def each_second(read):
    """A list of what `read` gives: at the start, once a second, and at the end."""
    readings, is_over = [read()], threading.Event()

    def keep_reading():
        while not is_over.wait(1):
            readings.append(read())

    (thread := threading.Thread(target=keep_reading)).start()
    try:
        yield readings
    finally:
        is_over.set()
        thread.join()
    readings.append(read())


def fill(folder, games, teams, lengths):
    """Stores `games` whole games, and leaves on the table one that is `lengths` games long."""
    finished = seeded_game().history.log
    folder.mkdir()
    game = first_game(1, "the game", GameSetup(finished[0].command, NO_TEAMS, GameWeighIn()), 0.0)
    game.history, game.is_on_a_table = seeded_game().history, False
    with closing(connect(prepare(folder, SCHEMA), writing=True)) as database, database:
        write_game(database, game, datetime.now(UTC))
        for table, key in (
            ("games", "id"),
            ("commands", "game_id"),
            ("reports", "game_id"),
        ):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            rest = ", ".join(columns[1:])
            copy = f"INSERT INTO {table} SELECT ?, {rest} FROM {table} WHERE {key} = 1"
            database.executemany(copy, [(number,) for number in range(2, games + 1)])
        for number in range(teams):
            write_team(Team(str(number), f"Team {number}"), database)
        pairing = "UPDATE games SET home_team = id % ?1, away_team = (id + 1) % ?1"
        database.execute(pairing, (teams,))
    if lengths:
        with Daemon(folder.parent, own_process=True) as box:
            box.to_first_down(plays_per_period=999)
            for name, fields in islice(cycle(A_DOWN), lengths * len(finished)):
                box.do(name, **fields)


A_DOWN = (
    ("correct", {"down": 1}),
    ("start_clocks", {}),
    ("ready", {"side": "home"}),
    ("ready", {"side": "away"}),
    ("snap", {}),
    ("result", {}),
)


def timed(work):
    began = time.monotonic()
    work()
    return time.monotonic() - began


def start_seconds(samples, games, teams):
    """With no stored game and with `games`, taken in turn."""
    compileall.compile_dir(companion.__path__[0], quiet=2)  # as an install does
    with TemporaryDirectory() as empty, TemporaryDirectory() as full:
        fill(Path(full, "data"), games, teams, lengths=0)
        times = {empty: [], full: []}
        for folder in (empty, full) * samples:
            box = Daemon(folder, own_process=True)
            times[folder].append(timed(box.start))
            box.stop()
    return times[empty], times[full]


def request_seconds(samples, games, teams, lengths):
    """For each of REQUESTS, then for the standings after a new result: usual, and large."""
    with TemporaryDirectory() as usual, TemporaryDirectory() as large:
        fill(Path(usual, "data"), USUAL_GAMES, USUAL_TEAMS, 1)
        fill(Path(large, "data"), games, teams, lengths)
        with Daemon(usual, own_process=True) as first, Daemon(large, own_process=True) as second:
            times = {first: [], second: []}
            for turn, box in enumerate((first, second) * samples):
                row = [timed(partial(answer, box, *request)) for request in REQUESTS.values()]
                box.post("/api/games/1", {"score": {"home": turn}})
                times[box].append([*row, timed(partial(box.get, "/api/standings"))])
    return [list(zip(*rows, strict=True)) for rows in times.values()]


def answer(box, path, body):
    return box.get(path) if body is None else box.post(path, body)
