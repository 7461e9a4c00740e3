"""What the table asks of the world. The daemon carries these out, in order."""

from dataclasses import dataclass

from companion.game.history.sequence import GameRecord
from companion.guard.protocol import Alarm, Permit, Rhythm


@dataclass(frozen=True, slots=True)
class Buzz:
    rhythm: Rhythm


@dataclass(frozen=True, slots=True)
class Save:
    """A command has been accepted, and has changed these pages."""

    pages: list[GameRecord]


@dataclass(frozen=True, slots=True)
class ShutDown:
    pass


@dataclass(frozen=True, slots=True)
class ZeroScale:
    pass


@dataclass(frozen=True, slots=True)
class ReadRuleSets:
    pass


Effect = Permit | Alarm | Buzz | Save | ShutDown | ZeroScale | ReadRuleSets
