"""How long a post takes, and what its photos cost the table and the backups."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from companion.game.history.log import as_entries
from companion.posts.pictures import files
from tests.bench.footprint import timed
from tests.bench.seasons import GAMES, season
from tests.posts.games import between, play_on
from tests.posts.pictures import send
from tests.running import Daemon

ROUND = 18
GAMES_A_ROUND = 16


def phone_photo():
    """Twelve megapixels, with as much detail as a real one."""
    grain = Image.effect_noise((2016, 1512), 30).resize((4032, 3024))
    grain.convert("RGB").save(written := BytesIO(), "JPEG", quality=92)
    return written.getvalue()


@contextmanager
def played_round(games):
    """A box with a season behind it, and the addresses of its last round and of its last game."""
    with TemporaryDirectory() as folder:
        elsewhere = "--backup-dir", Path(folder, "stick")
        with Daemon(folder, *elsewhere, own_process=True) as box:
            cup = season(box, GAMES)
            pairs = [(f"Team {2 * n}", f"Team {2 * n + 1}") for n in range(games)]
            cup.post("matchups", add=[{"home": h, "away": a, "round": ROUND} for h, a in pairs])
            for seed, matchup in enumerate(cup.ready):
                game_id = box.do("new_game", matchup=matchup["id"])["game_id"]
                for _, command in as_entries(play_on(between("A", "B"), seed).history)[1:]:
                    box.post("/api/commands", command)
            yield box, f"{cup.path}/rounds/0/{ROUND}", f"/api/games/{game_id}"


def post_seconds(box, path, route, samples):
    """Each read follows a change, so that nothing is kept from the one before."""
    seconds = []
    for turn in range(samples):
        box.post(f"{path}/post", {"mvp": {"name": f"{route} {turn}"}})
        seconds.append(timed(partial(box.get, f"{path}/{route}")))
        time.sleep(seconds[-1])  # as long as a read rests
    return seconds


def photo_and_table_seconds(box, path, samples):
    """How long a photo takes to add, and the table's thread to answer meanwhile."""
    photo, answers = phone_photo(), []

    def add_photos():
        seconds = []
        while len(answers) < samples or not seconds:
            seconds.append(timed(partial(send, box, f"{path}/photos", photo)))
        return seconds

    with ThreadPoolExecutor(1) as pool:
        adding = pool.submit(add_photos)
        while len(answers) < samples:
            answers.append(timed(partial(box.turn, 0)))
            time.sleep(0.02)
        return adding.result(), answers


def backup_seconds(box, photos):
    """The seconds of each automatic backup to two places, before and after so many photos."""

    def measured():
        box.post("/api/backups", {})
        return [timed(partial(box.post, "/api/backups", {})) for _ in range(10)]

    before = measured()
    for number in range(photos):
        files.keep(box.data, b"%d" % number, "jpg")
    return before, measured()
