"""One film's making: a thread that starts the child process, answers it, and clears up."""

import logging
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, json

from companion.system import host

from . import films
from .api import FilmProgress
from .messages import Failed, Finished, Order, Progress, Report

LOOK_SECONDS = 0.1  # between looks at a board that is running
LONGEST_PAUSE_SECONDS = 120.0  # no run is longer, so a microphone is hearing something else

log = logging.getLogger(__name__)


class FilmJob:
    """Any thread may read it, or cancel it."""

    def __init__(self, order: Order, is_board_running: Callable[[], bool]) -> None:
        """Raises OSError."""
        self.order, self._is_board_running = order, is_board_running
        self.progress: FilmProgress | None = FilmProgress(order.script.plays)  # until it is over
        self.failure: str | None = None
        self._cancelled, self._rested_at = threading.Event(), host.monotonic()
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "companion.film.making.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            **host.child_options(None),
        )
        self._thread = threading.Thread(target=self._run, name="film", daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        """Returns once nothing is left of it."""
        self._cancelled.set()
        self._child.kill()
        self._thread.join()

    def _run(self) -> None:
        draft = Path(self.order.draft)
        try:
            outcome = self._follow_child()
            if isinstance(outcome, Finished) and not self._cancelled.is_set():
                films.keep(Path(self.order.clips_folder), draft, self.order.script, outcome)
        except OSError as error:
            outcome = Failed.on_the_disk(error)
        with suppress(OSError):
            draft.unlink()
        if isinstance(outcome, Failed) and not self._cancelled.is_set():
            log.warning("%s", outcome.sentence)
            self.failure = outcome.sentence
        self.progress = None

    def _follow_child(self) -> Finished | Failed:
        child, outcome, last_words = self._child, None, "its process was ended"
        assert child.stdout
        with suppress(OSError), child:  # a child that has ended cannot be written to
            self._tell_child(json.encode(self.order))
            for line in child.stdout:
                try:
                    report: Report = json.decode(line, type=Report)
                except DecodeError:
                    last_words = line.decode(errors="replace").strip() or last_words
                    continue
                if isinstance(report, Progress):
                    self._wait_for_the_board(round(report.share, 3))
                    self._tell_child(b"")
                else:
                    outcome = report
        return outcome or Failed(f"The film could not be made ({last_words}).")

    def _tell_child(self, line: bytes) -> None:
        assert self._child.stdin
        self._child.stdin.write(line + b"\n")
        self._child.stdin.flush()

    def _wait_for_the_board(self, share: float) -> None:
        plays = self.order.script.plays
        while self._is_board_running():
            has_waited_enough = host.monotonic() > self._rested_at + LONGEST_PAUSE_SECONDS
            self.progress = FilmProgress(plays, share, is_paused=not has_waited_enough)
            if has_waited_enough or self._cancelled.wait(LOOK_SECONDS):
                return
        self.progress, self._rested_at = FilmProgress(plays, share), host.monotonic()
