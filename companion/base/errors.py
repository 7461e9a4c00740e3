"""The exceptions that people see. Each carries a one-line message."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto


class Reason(Enum):
    """The kind of a refusal, for a display that has no room for its sentence."""

    NOT_NOW = auto()
    ALREADY_SO = auto()
    TOO_LATE = auto()
    GAME_OVER = auto()
    PAUSED = auto()
    IN_TIMEOUT = auto()
    IN_WEIGH_IN = auto()
    TOSS_DUE = auto()
    CHOICE_DUE = auto()
    KICK_DUE = auto()
    FLIP_DUE = auto()
    NO_TOSS_DUE = auto()
    NO_FLIP_DUE = auto()
    CLOCKS_NOT_STARTED = auto()
    NOT_SET = auto()
    NOT_SNAPPED = auto()
    BALL_DEAD = auto()
    OFFENSE_ONLY = auto()
    MUST_PUNT = auto()
    OUT_OF_RANGE = auto()
    NO_TIMEOUTS_LEFT = auto()
    SPOT_NEEDED = auto()
    VERDICT_NEEDED = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NOTHING_TO_DROP = auto()
    NO_SUCH_ENTRY = auto()
    NO_SUCH_GAME = auto()
    ENTRY_REMOVED = auto()
    PASS_WITHDRAWN = auto()
    SAME_FIGURE = auto()
    FULL = auto()
    TOO_SOON = auto()
    STALE_VERSION = auto()
    ID_USED = auto()
    UNREADABLE = auto()
    NOT_SAVED = auto()
    STILL_ON = auto()


class Refusal(Exception):
    """A well-formed command that is against the rules just now."""

    def __init__(self, sentence: str, reason: Reason = Reason.NOT_NOW) -> None:
        super().__init__(sentence)
        self.reason = reason


class BadInput(Exception):
    """A file, setting or request that cannot be read. Names the place and the cause."""


class Fault(Exception):
    """Something wrong with the machine: a port, a folder, the pins. Names its cure."""


class Damaged(Fault):
    """One stored value cannot be trusted. The rest of the database may be sound."""


@dataclass(frozen=True, slots=True)
class Trouble:
    """A lasting fault. The pages say it, and it takes turns on the display until it is mended."""

    word: str
    sentence: str
    ends_with_play: bool = False  # it clears itself when the next play ends
    is_quiet: bool = False  # nothing has broken, so the buzzer does not announce it


# Says what is wrong with the part of the box that it names; or with None, that it is mended.
ReportTrouble = Callable[[str, Trouble | None], None]


@contextmanager
def errors_prefixed(place: object) -> Iterator[None]:
    """Puts a file's name, or a row's, before any complaint."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None
