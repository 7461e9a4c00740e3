"""What crosses the pipes between the daemon and the guard, as one line of JSON each."""

from msgspec import Struct, json

from companion.guard.protocol import Alarm, Button, Buzz, Permit, Report
from companion.guard.settings import HardwareSettings


class Setup(Struct, frozen=True):
    """The guard's one command-line argument."""

    settings: HardwareSettings
    simulate: bool
    held: frozenset[Button]  # simulated buttons that are down already
    trace_fd: int | None


class Grant(Struct, frozen=True, tag=True):
    permit: Permit
    expires_at: float


class Light(Struct, frozen=True, tag=True):
    """Keeps these switches' lamps lit, for the self-test. It gives them no right to the board."""

    switches: frozenset[Button]


class Press(Struct, frozen=True, tag=True):
    at: float
    button: Button
    pressed: bool


class Turn(Struct, frozen=True, tag=True):
    steps: int


class Up(Struct, frozen=True, tag=True):
    """The guard has its pins, and has watched them for long enough to know a fresh press."""

    disarmed: str | None
    closed: frozenset[str] = frozenset()  # the inputs that are making contact


class Alive(Struct, frozen=True, tag=True):
    """The answer to a Grant."""


class Failed(Struct, frozen=True, tag=True):
    """The guard's last words."""

    reason: str


Order = Grant | Buzz | Alarm | Light | Press | Turn
Answer = Up | Alive | Failed | Report

ORDERS: json.Decoder[Order] = json.Decoder(Order)
ANSWERS: json.Decoder[Answer] = json.Decoder(Answer)


def line(message: Order | Answer) -> bytes:
    return json.encode(message) + b"\n"
