"""What a play was, and who took part in it. A player is known by his uniform number."""

from enum import StrEnum

from msgspec import Struct

from companion.base.numbers import Number
from companion.base.sides import PerSide


class PlayKind(StrEnum):
    RUN = "run"
    PASS = "pass"
    INCOMPLETE = "incomplete"
    INTERCEPTION = "interception"


class Role(StrEnum):
    RUNNER = "runner"
    PASSER = "passer"
    RECEIVER = "receiver"
    TACKLER = "tackler"
    INTERCEPTOR = "interceptor"
    KICKER = "kicker"
    RETURNER = "returner"
    FUMBLER = "fumbler"
    RECOVERER = "recoverer"
    BLOCKER = "blocker"


class SpotName(StrEnum):
    """The spots inside a play, which only a person can give."""

    CAUGHT_AT = "caught_at"
    LOST_AT = "lost_at"


class Players(Struct, frozen=True, omit_defaults=True):
    """A field for each Role."""

    runner: Number | None = None
    passer: Number | None = None
    receiver: Number | None = None
    tackler: Number | None = None
    interceptor: Number | None = None
    kicker: Number | None = None
    returner: Number | None = None
    fumbler: Number | None = None
    recoverer: Number | None = None
    blocker: Number | None = None

    def __getitem__(self, role: Role) -> Number | None:
        number: Number | None = getattr(self, role)
        return number


class RosterPlayer(Struct, frozen=True):
    number: Number
    name: str = ""
    position: str = ""


Rosters = PerSide[tuple[RosterPlayer, ...]]
NO_ROSTERS: Rosters = PerSide((), ())


def player_name(roster: tuple[RosterPlayer, ...], number: Number) -> str:
    """Empty if the roster has none. Of two who wear one number, it is the first's."""
    return next((player.name for player in roster if player.number == number and player.name), "")


def player_label(number: Number | str, name: str) -> str:
    """Such as "#12 Reed". A line from a notebook may have no number."""
    return name if number == "" else f"#{number} {name}".rstrip()
