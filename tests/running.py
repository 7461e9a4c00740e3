"""The real daemon and its guard, on mock pins."""

import json
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

from companion.table.panel.panel import UNREAD_SECONDS
from tests.launching import InAProcess, OnAThread
from tests.pin_trace import PATIENCE_SECONDS, PinTrace
from tests.processes import children

PASSCODE = "246810"
AS_A_FILE = {"Content-Type": "application/octet-stream"}
COMPANION = [sys.executable, "-m", "companion"]
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def companion(*words, **options):
    """Runs a command to its end."""
    command = [*COMPANION, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=200, **options)


def eventually(condition, patience_seconds=PATIENCE_SECONDS):
    """Waits until `condition()` is truthy, and returns it."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < patience_seconds, "gave up waiting"
        time.sleep(min(0.01 + waited / 10, 0.05))
    return value


class Daemon:
    """It has its `own_process` if it is asked to, or is given a `command` or an `env`."""

    patience_seconds = 30  # for each answer

    def __init__(self, folder, *options, own_process=False, command=None, env=None):
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.trace = PinTrace(self.folder / "pins.csv")
        self.errors = self.folder / "stderr.txt"
        self.options = [str(option) for option in options]
        self.command = command or (COMPANION if own_process or env else None)
        self.env = {"COMPANION_PASSCODE": PASSCODE, "BROWSER": "true", **(env or {})}
        self.port = 0  # any at first, and the same one after a restart
        self.launched = None

    @classmethod
    def at(cls, link, folder):
        """One that something else has started."""
        found = cls(folder)
        found._note(link)
        return found

    def _note(self, link):
        self.link, self.url, self.port = link, link.partition("/?")[0], urlsplit(link).port

    def subcommand(self):
        simulated = ["--simulate", "--pin-trace", str(self.trace.path)]
        return ["run"] if "--no-box" in self.options else ["run", *simulated]

    def start(self):
        self.folder.mkdir(exist_ok=True)
        words = [*self.subcommand(), "--port", str(self.port), "--data-dir", str(self.data)]
        launch = InAProcess if self.command else OnAThread
        self.launched = launch(
            [*(self.command or ()), *words, *self.options], self.env, self.errors
        )
        self._note(self.launched.link)
        return self

    def stop(self, how=signal.SIGTERM):
        if self.launched:
            self.launched.stop(how)

    @property
    def process(self):
        return self.launched.process

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.errors.read_text(), self.errors.read_text()

    @property
    def child_pid(self):
        """A table's guard, or a hub's broker."""
        return next(iter(children(self.process.pid)), None)

    def request(self, path, body=None, headers=None):
        """(status, body); the body is decoded if it is JSON. A header given as None is left out."""
        sent = {}
        if body is not None:
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            sent = {"Authorization": f"Bearer {PASSCODE}", "Content-Type": "application/json"}
        sent = {name: value for name, value in (sent | (headers or {})).items() if value}
        try:
            request = urllib.request.Request(self.url + path, body, sent)
            response = _DIRECT.open(request, timeout=self.patience_seconds)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            self.headers, content = response.headers, response.read()
        is_json = self.headers.get_content_type() == "application/json"
        return response.status, json.loads(content) if is_json else content

    def get(self, path):
        status, body = self.request(path)
        assert status == 200, body
        return body

    def post(self, path, body):
        status, body = self.request(path, body)
        assert status == 200, body
        return body

    @property
    def state(self):
        return self.get("/api/state")

    def do(self, name, **fields):
        return self.post("/api/commands", {"do": name, **fields})

    def wait_for(self, **expected):
        return eventually(lambda: (s := self.state).items() >= expected.items() and s)

    def press(self, button):
        """Presses afresh: the button has been open for long enough to be armed."""
        changes = self.trace.changes(button)
        if changes:
            rest = UNREAD_SECONDS if button == "next" else 0.15
            eventually(lambda: time.monotonic() > changes[-1].at + rest)
        self._set(button, True)

    def release(self, button):
        self._set(button, False)

    def tap(self, button):
        self.press(button)
        pressed_at = self.trace.changes(button)[-1].at
        eventually(lambda: time.monotonic() > pressed_at + 0.05)
        self.release(button)

    def turn(self, steps):
        self.post("/api/sim/knob", {"steps": steps})

    def _set(self, button, pressed):
        self.post(f"/api/sim/buttons/{button}", {"pressed": pressed})
        self.trace.wait_for(button, int(pressed))

    def to_kickoff(self, home="Bears", away="Lions", rules="league", **settings):
        self.do("new_game", rules=rules, home=home, away=away, set=settings)
        self.do("toss", winner="home")
        return self.do("choose", choice="receive")

    def to_first_down(self, **settings):
        self.to_kickoff(**settings)
        return self.do("result")

    def to_set(self):
        self.do("start_clocks")
        self.do("ready", side="home")
        return self.do("ready", side="away")
