"""A thread that keeps the chosen scale connected, and reports what it says."""

import math
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue

from companion.base.errors import Fault
from companion.system.host import monotonic
from companion.weighin.pan.reading import Reading

from . import home_built
from .api import ScaleStatus
from .choice import ScaleChoice
from .connection import Connection
from .decoder import Decoder, Frame
from .pacing import Pacing
from .profiles import PROFILES

_RETRY_SECONDS = 0.5
_SEARCH_SECONDS = 2.0
_IDLE_SECONDS = 1.0  # between looks at whether a quiet port is still there
_SILENCE_SECONDS = 1.5
_MOTION_SECONDS = 1.0  # a scale that answers only at rest is this slow only while its pan moves
_LONGEST_MOTION_SECONDS = 10.0
_PROMPT_READINGS = 3  # so many in a row are answers to us, and not presses of the print key
_NO_SCALE = "No scale. Plug in the home-built one, or choose a bought one."

ScaleEvent = Reading | ScaleStatus | bytes | None  # None is a garbled frame
PortWork = Callable[[Connection], None]


class ScaleLink:
    """Calls back from its own thread, with `monotonic()` stamps. No method but `stop` waits.

    With no choice it looks for the home-built scale. `on_status` is called at the start and on
    each change; `on_bytes` is given all that is decoded, for a capture. `on_motion` is called
    again and again while a scale that answers only at rest holds its answer back.
    """

    def __init__(
        self,
        choice: ScaleChoice | None,
        on_reading: Callable[[Reading, float], None],
        on_status: Callable[[ScaleStatus], None],
        on_garbled: Callable[[float], None] = lambda _: None,
        on_bytes: Callable[[bytes], None] = lambda _: None,
        on_motion: Callable[[float], None] = lambda _: None,
    ) -> None:
        self._choice = choice
        self._on_reading = on_reading
        self._on_status = on_status
        self._on_garbled = on_garbled
        self._on_bytes = on_bytes
        self._on_motion = on_motion
        self._status: ScaleStatus | None = None
        self._polling = False
        self._stopping = False
        self._zero_wanted = threading.Event()
        self._borrowers: SimpleQueue[tuple[PortWork, Future[None]]] = SimpleQueue()
        self._wake = threading.Event()  # set when there is something new for the thread to do
        self._thread = threading.Thread(target=self._run, name="scale", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Closes the port for good. No callback comes after this returns."""
        self._stopping = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join()

    def choose(self, choice: ScaleChoice | None) -> None:
        self._choice = choice
        self._wake.set()

    def zero(self) -> None:
        """Zeroes the scale if it is connected now, and has a command for that."""
        self._zero_wanted.set()
        self._wake.set()

    def lend_port(self, work: PortWork) -> Future[None]:
        """`work` has the port to itself once the scale is connected, unless this is cancelled."""
        self._borrowers.put((work, done := Future[None]()))
        self._wake.set()
        return done

    def poll(self, active: bool) -> None:
        """Whether to ask for weights; at first, not. What comes unasked is always reported."""
        if active != self._polling:
            self._polling = active
            self._wake.set()

    def _run(self) -> None:
        finder = home_built.Finder()
        while not self._stopping:
            wanted = scale = self._choice
            try:
                if scale := wanted or finder.find():
                    self._listen_to(scale, wanted)
                    self._report(scale, "Changing to another scale.", connected=False)
                    continue
                self._report(None, _NO_SCALE, connected=False)
            except Fault as fault:
                self._report(scale, str(fault), connected=False)
            self._wake.wait(_RETRY_SECONDS if wanted else _SEARCH_SECONDS)
            self._wake.clear()

    def _listen_to(self, scale: ScaleChoice, wanted: ScaleChoice | None) -> None:
        """Returns when the scale is no longer wanted, and raises Fault when it fails."""
        profile = PROFILES[scale.profile]
        baud, framing = scale.baud or profile.baud, scale.framing or profile.framing
        with Connection(scale.port, baud, framing) as connection:
            decoder = Decoder(profile)
            pacing = Pacing(profile.commands, monotonic())
            health = _Health(monotonic(), only_at_rest=profile.answers_only_at_rest)
            self._zero_wanted.clear()  # an old request could zero a figure that is on the pan now
            while not self._stopping and self._choice == wanted:
                if not self._borrowers.empty():
                    self._report(scale, "The scale is being calibrated.", connected=False)
                    self._lend(connection)
                    decoder = Decoder(profile)
                now, polling = monotonic(), self._polling
                health.note_time(now, polling)
                self._report(scale, health.words, silent=health.silent)
                if health.moving:
                    self._on_motion(now)
                if self._zero_wanted.is_set():
                    self._zero_wanted.clear()
                    connection.send(pacing.zero(now))
                seconds = _IDLE_SECONDS
                if polling:
                    connection.send(pacing.question(now))
                    seconds = min(pacing.ask_at - now, _SILENCE_SECONDS / 6)
                data = connection.receive(seconds, self._wake)
                self._wake.clear()
                now = monotonic()
                if data:
                    self._on_bytes(data)
                for frame in decoder.feed(data):
                    pacing.heard(frame.reading, now)
                    health.note_frame(frame, now)
                    self._report(scale, health.words, silent=health.silent)
                    self._deliver(frame, now)

    def _lend(self, connection: Connection) -> None:
        work, done = self._borrowers.get()
        if done.set_running_or_notify_cancel():
            try:
                work(connection)
                done.set_result(None)
            except Fault as fault:
                done.set_exception(fault)

    def _deliver(self, frame: Frame, now: float) -> None:
        if frame.reading is None:
            self._on_garbled(now)
        else:
            self._on_reading(frame.reading, now)

    def _report(
        self, scale: ScaleChoice | None, words: str, *, connected: bool = True, silent: bool = False
    ) -> None:
        port, profile = (scale.port, scale.profile) if scale else (None, None)
        status = ScaleStatus(connected, port, profile, words, silent)
        if status != self._status and not self._stopping:
            self._status = status
            self._on_status(status)


def events(
    choice: ScaleChoice | None, seconds: float = math.inf
) -> Generator[ScaleEvent, None, None]:
    """Polls the scale, and gives all that it does until this is closed or the time is over."""
    queue: SimpleQueue[ScaleEvent] = SimpleQueue()
    link = ScaleLink(
        choice,
        on_reading=lambda reading, _: queue.put(reading),
        on_status=queue.put,
        on_garbled=lambda _: queue.put(None),
        on_bytes=queue.put,
    )
    link.poll(True)
    link.start()
    deadline = monotonic() + seconds
    try:
        while monotonic() < deadline:
            with suppress(Empty):
                yield queue.get(timeout=_IDLE_SECONDS)
    finally:
        link.stop()


class _Health:
    """Whether a connected scale is answering readably, and the words that say so."""

    def __init__(self, now: float, *, only_at_rest: bool) -> None:
        self._only_at_rest = only_at_rest  # until it is heard in motion
        self._answers = False
        self._prompt_readings = 0
        self._read_at = -math.inf
        self._since = now  # the last reading, or the last moment that none was expected
        self._polled = False
        self._garbled = False
        self._fault: str | None = None
        self.silent = self.moving = False

    def note_time(self, now: float, polling: bool) -> None:
        if not (polling and self._polled):
            self._since = now
        self._polled = polling
        waited = now - self._since
        may_be_moving = self._only_at_rest and self._answers and not self._garbled
        self.moving = may_be_moving and _MOTION_SECONDS <= waited < _LONGEST_MOTION_SECONDS
        self.silent = waited >= _SILENCE_SECONDS and not self.moving

    def note_frame(self, frame: Frame, now: float) -> None:
        self._garbled = frame.reading is None
        if frame.reading is not None:
            self._only_at_rest &= frame.reading.stable is not False
            is_prompt = now - self._read_at < _MOTION_SECONDS
            self._prompt_readings = self._prompt_readings + 1 if is_prompt else 0
            self._answers |= self._prompt_readings >= _PROMPT_READINGS
            self._since = self._read_at = now
            self.silent = False
            self._fault = home_built.fault_words(frame.text)

    @property
    def words(self) -> str:
        if not self.silent:
            return self._fault or "The scale is connected."
        if self._garbled:
            return (
                "What the scale sends cannot be read. Check its make, and give the baud rate and "
                "the framing that its own menu shows."
            )
        if self._only_at_rest:
            return (
                "The scale is silent. This make answers only while its pan is still, and needs a "
                "cable that carries its handshake. Check too that it is on, and its baud rate."
            )
        return (
            "The scale is silent. Check that it is on and its cable is in, then its make and "
            "baud rate. Some must be set to print continuously."
        )
