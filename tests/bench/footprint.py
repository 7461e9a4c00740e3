"""Memory, idle CPU, start-up, and how the box bears a long history."""

import sqlite3
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from companion.store.store import Store
from tests.bench.timing import PLAIN
from tests.game.harness import new_game
from tests.game.random_play import seeded_game
from tests.processes import cpu_seconds, resident_mb
from tests.running import COMPANION, Daemon

USUAL_GAMES = 100


def at_idle(seconds, *, plain):
    """Megabytes resident, and the share of a core, of every process together."""
    with (
        TemporaryDirectory() as folder,
        Daemon(folder, command=PLAIN if plain else COMPANION) as box,
    ):
        if not plain:
            box.to_first_down()
        pids = [pid for pid in (box.process.pid, box.guard_pid) if pid]
        time.sleep(1)
        used = sum(map(cpu_seconds, pids))
        time.sleep(seconds)
        return sum(map(resident_mb, pids)), (sum(map(cpu_seconds, pids)) - used) / seconds


def fill(folder, games, lengths):
    """Stores `games` whole games, and leaves on the table one that is `lengths` games long."""
    finished = seeded_game().history.log
    folder.mkdir()
    store = Store(folder, new_game())
    store.start(lambda *_: None)
    for t, command, _ in finished[1:]:
        store.save(store.games.do(command, t), 2, t)
    store.close()
    with closing(sqlite3.connect(store.path)) as database, database:
        for table, key in (
            ("games", "id"),
            ("commands", "game_id"),
            ("reports", "game_id"),
        ):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            rest = ", ".join(columns[1:])
            copy = f"INSERT INTO {table} SELECT ?, {rest} FROM {table} WHERE {key} = 1"
            database.executemany(copy, [(number,) for number in range(2, games + 1)])
    if lengths:
        with Daemon(folder.parent) as box:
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


def start_seconds(samples, games):
    """Medians with no stored game and with `games`, taken in turn."""
    with TemporaryDirectory() as empty, TemporaryDirectory() as full:
        fill(Path(full, "data"), games, lengths=0)
        times = {empty: [], full: []}
        for folder in (empty, full) * samples:
            box = Daemon(folder)
            times[folder].append(timed(box.start))
            box.stop()
    return median(times[empty]), median(times[full])


def request_seconds(samples, scale):
    """Medians of a command, an undo and the game list: as usual, and at `scale` times that."""
    with TemporaryDirectory() as usual, TemporaryDirectory() as long:
        fill(Path(usual, "data"), USUAL_GAMES, 1)
        fill(Path(long, "data"), USUAL_GAMES * scale, scale)
        with Daemon(usual) as first, Daemon(long) as second:
            times = {first: [], second: []}
            for box in (first, second) * samples:
                works = (
                    lambda box=box: box.do("result"),
                    lambda box=box: box.do("undo"),
                    lambda box=box: box.get("/api/games"),
                )
                times[box].append([timed(work) for work in works])
    return [[median(column) for column in zip(*rows, strict=True)] for rows in times.values()]
