"""What goes into the table and what comes out. Times are on the table's clock."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.base.commands import Command
from companion.base.errors import BadInput, Refusal, Trouble
from companion.game.history.changes import GameChange
from companion.game.history.sequence import GameRecord, TeamIds
from companion.game.model.commands import NewGame, Redo, Undo
from companion.game.model.events import Event
from companion.game.model.state import Phase, Step
from companion.guard.protocol import Alarm, BoardStarted, BoardStopped, Button, Buzz, Permit, Report
from companion.weighin.commands import WeighInCommand
from companion.weighin.desk import DeskEvent, DeskSnapshot
from companion.weighin.game_copy import GameWeighIn

from .coach.calls import FromCoach
from .hearing import Heard, Listening
from .panel.annunciator import Notice
from .panel.context import NextGame, PanelContext, SavedTeam, UpNext
from .panel.panel import PanelView
from .panel.sounds import Sound
from .run_times import RunTimes

# Inputs. A command from a page or a program is one, and so is each report of the guard.


class GameSetup(NamedTuple):
    """All that a game needs when it begins."""

    game: NewGame  # with every setting
    teams: TeamIds
    weigh_in: GameWeighIn


@dataclass(frozen=True, slots=True)
class StartOptions:
    """What can be started at the table. None of it waits for the disk or for another thread."""

    setup_for: Callable[[NewGame], GameSetup]  # raises Refusal or BadInput
    rule_sets: tuple[str, ...]
    teams: Sequence[SavedTeam]  # by name
    next_games: Callable[[], Iterator[NextGame]]
    up_next: UpNext | None = None


@dataclass(frozen=True, slots=True)
class Tick:
    """Time has passed. Due at the snapshot's `wake_at`."""


@dataclass(frozen=True, slots=True)
class DeskChanged:
    desk: DeskSnapshot
    news: DeskEvent | None = None


@dataclass(frozen=True, slots=True)
class Restarted:
    """The daemon, or only the guard, has restarted. An unfinished game is paused."""

    only_guard: bool = False


@dataclass(frozen=True, slots=True)
class TroubleChanged:
    part: str
    trouble: Trouble | None  # None once it is mended


@dataclass(frozen=True, slots=True)
class Suspended:
    """The box is wanted for something else. No switch has the board, and commands are refused."""

    why: Trouble | None  # None gives the box back


@dataclass(frozen=True, slots=True)
class EffectFailed:
    """Such as a shut-down that the system would not allow."""

    refusal: Refusal


Input = (
    Command | FromCoach | GameChange | Report | Tick | StartOptions | DeskChanged | Restarted
    | TroubleChanged | Suspended | EffectFailed | Heard
)  # fmt: skip


# Effects. The service carries them out, in order.


@dataclass(frozen=True, slots=True)
class Save:
    """Store these games, under a new version. For a warm-up the list is empty."""

    games: list[GameRecord]


class PlayId(NamedTuple):
    """A correction renumbers no play, and one that is undone and entered anew has the same id."""

    game_uid: str
    number: int  # from 1, as `State.plays_ended` counts once it is over


class TableEvent(NamedTuple):
    """For the table's subscribers."""

    what: Event | Undo | Redo | BoardStarted | BoardStopped
    play: PlayId  # that it is about; between plays, the next
    at: float  # on the table's clock


@dataclass(frozen=True, slots=True)
class Reject:
    """The answer to a command from a page or a program. It has changed nothing."""

    error: Refusal | BadInput


@dataclass(frozen=True, slots=True)
class TellDesk:
    """The panel has asked for something of the weigh-in."""

    command: WeighInCommand


@dataclass(frozen=True, slots=True)
class UseUpWeights:
    game: GameRecord


@dataclass(frozen=True, slots=True)
class ShutDown:
    pass


@dataclass(frozen=True, slots=True)
class ZeroScale:
    pass


@dataclass(frozen=True, slots=True)
class ReadRuleSets:
    pass


Effect = (
    Permit | Alarm | Buzz | Save | Reject | TellDesk | UseUpWeights | ShutDown | ZeroScale
    | ReadRuleSets | TableEvent
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class TableSnapshot:
    """The whole table at one instant. Nothing in it changes, so any thread may read it."""

    now: float
    wake_at: float | None  # when a Tick is next due
    game: GameRecord
    to_undo: Step | None
    to_redo: Step | None
    context: PanelContext
    desk: DeskSnapshot
    panel: PanelView
    display: str
    public_display: str  # the same, but never the passcode
    notice: Notice | None
    troubles: tuple[Trouble, ...]
    sounded: tuple[Sound, ...]
    sound_serial: int
    lit: frozenset[Button]
    run: BoardStarted | None  # the relay's
    is_heard: bool  # with no box, whether the board is heard to run
    listening: Listening
    coverage_left: float | None
    last_run: RunTimes | None

    @property
    def is_between_plays(self) -> bool:
        """Whether no switch is live, and no set-up clock runs."""
        state = self.context.state
        is_setting_up = state.phase is Phase.SETUP and not state.paused
        return not (self.lit or self.run or is_setting_up)
