"""A camera as a program, and the runs that it films."""

import json
import ssl
import struct
import time
from contextlib import closing
from http.client import HTTPSConnection
from urllib.parse import urlencode, urlsplit

from tests.running import AS_A_FILE, eventually


def framed(size=100):
    """It passes for an MP4 with the box, which looks at no picture."""
    boxes = ((b"ftyp", b"isom"), (b"moov", b""), (b"mdat", bytes(size)))
    return b"".join(struct.pack(">I4s", 8 + len(inside), name) + inside for name, inside in boxes)


def run_board(daemon):
    """Returns the run's id."""
    daemon.press("home_switch")
    eventually(lambda: daemon.state["board"]["running"])
    daemon.release("home_switch")
    eventually(lambda: not daemon.state["board"]["running"])
    return daemon.state["camera"]["run"]["id"]


def clip_route(run, **label):
    label = {"run": run, "type": "video/mp4", "start": 0.5, "end": 1.5} | label
    return f"/api/camera/clips?{urlencode(label)}"


def send_clip(daemon, run, content=None, **label):
    return daemon.request(clip_route(run, **label), content or framed(), AS_A_FILE)


def clips_of(daemon, game_id=None):
    return daemon.get(f"/api/games/{game_id or daemon.state['game_id']}/clips")["clips"]


def camera_link(daemon, now=None):
    return daemon.post("/api/camera-link", {"unix_seconds": now or time.time()})["link"]


class Phone:
    """It has scanned the code. Each request shakes hands afresh."""

    def __init__(self, link, trusting=None):
        self.link = urlsplit(link)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if trusting:
            self.context.load_verify_locations(trusting)
        else:
            self.context.check_hostname, self.context.verify_mode = False, ssl.CERT_NONE

    def request(self, path, body=None):
        """The status."""
        headers = {"Authorization": f"Camera {self.link.fragment}", **AS_A_FILE}
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
        with closing(HTTPSConnection(self.link.netloc, timeout=60, context=self.context)) as to_box:
            to_box.request("GET" if body is None else "POST", path, body, headers)
            return to_box.getresponse().status
