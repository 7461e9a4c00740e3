"""The board while a backup, uploads, a post and a site are all being made, on a share of a core."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import punts, stalls
from tests.bench.camera import CLIP_BYTES
from tests.bench.footprint import timed
from tests.bench.posts import phone_photo
from tests.bench.sites import played_season
from tests.bench.throttle import throttled
from tests.film.cameras import Phone, camera_link, clip_route, framed
from tests.posts.pictures import send
from tests.running import Daemon

PATIENCE_SECONDS = 300


def beside_the_chores(share, games, run_seconds, least_punts):
    """The punts, the host's stalls, and each chore's seconds. Each is done again and again.

    The box has just started, so it also loads the libraries that each one needs.
    """
    with TemporaryDirectory() as folder:
        box = Daemon(
            *(folder, "--host", "127.0.0.1", "--backup-dir", Path(folder, "stick")),
            own_process=True,
        )
        with box:
            cup = played_season(box, games)
            game_id = cup.detail["matchups"][0]["game_id"]
        with box:
            box.patience_seconds = PATIENCE_SECONDS
            punts.begin(box, run_seconds)
            punts.punt(box, run_seconds)  # so that there is a run to send clips of
            chores = _chores(box, cup.path, f"/api/games/{game_id}")
            with throttled(box.process.pid, share), stalls.watching() as host:
                played, seconds = _play_beside(box, chores, run_seconds, least_punts)
    return played, host, seconds


def _chores(box, competition, game):
    photo, phone = phone_photo(), Phone(camera_link(box))
    run = box.state["camera"]["run"]["id"].rpartition("-")[0]

    def post(turn):
        box.post(f"{game}/post", {"mvp": {"name": f"Player {turn}"}})
        box.get(f"{game}/post")
        box.get(f"{game}/report.png")

    def clip(turn):
        assert phone.request(clip_route(f"{run}-{turn}"), framed(CLIP_BYTES)) == 200

    return {
        "a backup": lambda _: box.post("/api/backups", {}),
        "a photo": lambda _: send(box, f"{game}/photos", photo),
        "a clip": clip,
        "a post with its picture": post,
        "the site": lambda _: box.get(f"{competition}/site"),
    }


def _play_beside(box, chores, run_seconds, least_punts):
    """Until each chore has been done at least once."""
    played, seconds, is_over = [], {name: [] for name in chores}, threading.Event()

    def repeat(name):
        for turn in count(1):
            seconds[name].append(timed(lambda turn=turn: chores[name](turn)))
            if is_over.is_set():
                return

    with ThreadPoolExecutor(len(chores)) as pool:
        working = [pool.submit(repeat, name) for name in chores]
        try:
            while not any(each.done() for each in working):
                played.append(punts.punt(box, run_seconds))
                if len(played) >= least_punts and all(seconds.values()):
                    break
        finally:
            is_over.set()
        for each in working:
            each.result()
    return played, seconds
