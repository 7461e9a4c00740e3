"""A film's time and memory, against Debian's ffmpeg on the same clips at the same settings."""

import subprocess
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from companion.film.making.encoder import SAMPLE_RATE, SOUND_BITS_A_SECOND, THREADS, X264
from companion.film.making.script import FRAMES_A_SECOND
from companion.game.history.log import as_entries
from tests.bench.footprint import timed
from tests.film.films import film_path, give_clip
from tests.hub.running import NO_BOX
from tests.posts.games import between, play_on
from tests.running import Daemon

RUN = 0.8, 3.8  # in a clip that goes on for a second more
_FFMPEG = "ffmpeg", "-loglevel", "error", "-y"
_AS_BROWSERS_RECORD = {
    "video/webm": "-c:v libvpx -deadline realtime -cpu-used 8 -c:a libopus -live 1 -f webm",
    "video/mp4": "-c:v libx264 -preset veryfast -profile:v baseline -c:a aac "
    "-movflags frag_keyframe+empty_moov -f mp4",
}


class Cost(NamedTuple):
    seconds: float
    most_bytes: int


def camera_clip(path, kind):
    """Moving shapes with a camera's grain, at the size and the rate that its page asks for."""
    picture = "testsrc2=size=1280x720:rate=30,noise=alls=8:allf=t"
    sources = "-f", "lavfi", "-i", picture, "-f", "lavfi", "-i", "anoisesrc=amplitude=0.1"
    settings = f"-t {RUN[1] + 1} -b:v 2500k -g 30 {_AS_BROWSERS_RECORD[kind]}".split()
    subprocess.run([*_FFMPEG, *sources, *settings, path], check=True)
    return path.read_bytes()


def play_a_game(box, plays, names=("Bears", "Lions")):
    """So many plays, in periods that are long enough for them."""
    settings = {"plays_per_period": min(plays, 60)}
    game = play_on(between(*names, **settings), 1, lambda state: state.plays_ended >= plays)
    box.do("new_game", rules="league", home=names[0], away=names[1], set=settings)
    for _, command in as_entries(game.history)[1:]:
        box.post("/api/commands", command)


def film_and_plain(plays, kind, *, with_plain=True):
    """The film's cost, and the seconds of an encode that only joins its clips."""
    with TemporaryDirectory() as name, Daemon(name, *NO_BOX, own_process=True) as box:
        folder = Path(name)
        content = camera_clip(folder / "clip", kind)
        play_a_game(box, plays)
        for play in range(1, plays + 1):
            give_clip(box, play, content, kind, RUN)
        (folder / "list").write_text("file clip\n" * plays)
        return _film_cost(box), timed(lambda: _join(folder)) if with_plain else None


def _film_cost(box):
    """It asks how far the film has come once a second, as the page does."""
    path, began, most_bytes = film_path(box), time.monotonic(), 0
    box.post(path, {})
    [child] = psutil.Process(box.process.pid).children()
    with suppress(psutil.NoSuchProcess):
        for look in count():
            most_bytes = max(most_bytes, child.memory_info().rss)
            time.sleep(0.02)
            if look % 50 == 0:
                box.get(path)
    while (state := box.get(path))["making"]:
        time.sleep(0.02)
    assert state["made"] and not state["made"]["left_out"], state
    return Cost(time.monotonic() - began, most_bytes)


def _join(folder):
    x264 = [
        word
        for name, value in {**X264, "threads": str(THREADS)}.items()
        for word in (f"-{name}:v", value)
    ]
    picture = f"-r {FRAMES_A_SECOND} -pix_fmt yuv420p -c:v libx264".split()
    sound = f"-c:a aac -aac_coder fast -ac 1 -ar {SAMPLE_RATE} -b:a {SOUND_BITS_A_SECOND}".split()
    command = [*_FFMPEG, "-f", "concat", "-i", "list", *picture, *x264, *sound, "plain.mp4"]
    subprocess.run(command, cwd=folder, check=True)
