"""A phone that sends clips over HTTPS without a rest, in a process of its own.

When its input closes, it prints how many the box took.
"""

import select
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from tests.film.cameras import Phone, camera_link, clip_route, framed
from tests.running import Daemon, eventually

CLIP_BYTES = 2_000_000
KEPT = 50  # and then they are removed, to spare the disk


@contextmanager
def sending_to(bench):
    command = [sys.executable, "-m", "tests.bench.camera", bench.url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"sending\n"
        yield
        assert int(process.communicate()[0]) > 0, "no clip was taken"


def main(url):
    box = Daemon.at(url, Path())
    phone, uid = Phone(camera_link(box)), box.state["uid"]
    print("sending", flush=True)
    run = eventually(lambda: box.state["camera"]["run"])["id"].rpartition("-")[0]
    for sent in count(1):
        assert phone.request("/api/camera/status", {"status": "filming"}) == 200
        assert phone.request(clip_route(f"{run}-{sent}"), framed(CLIP_BYTES)) == 200
        if sent % KEPT == 0:
            box.post("/api/clips/remove", {"uid": uid})
        if select.select([sys.stdin], [], [], 0)[0]:
            break
    print(sent)


if __name__ == "__main__":
    main(sys.argv[1])
