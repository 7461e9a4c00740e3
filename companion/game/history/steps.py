"""One game's history: its log, the steps that still stand, and its pauses."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from companion.base.copying import replace
from companion.base.errors import BadInput, Refusal
from companion.game import catalog
from companion.game.football import engine
from companion.game.model.clocks import exact
from companion.game.model.commands import Command, Covered, NewGame, Pause, Redo, Resume, Undo
from companion.game.model.state import State


class LogEntry(NamedTuple):
    t: float  # seconds since the game began
    command: Command


@dataclass(frozen=True, slots=True)
class Step:
    command: Command
    before: State
    after: State


class GameHistory:
    """Steps are timed on a clock that stands still in a pause.

    So a pause touches no step, and undo and redo only move a step from one pile to the other.
    """

    def __init__(self, game: NewGame) -> None:
        opening = catalog.begin(game)
        self.log = [LogEntry(0.0, game)]
        self.steps = [Step(game, opening, opening)]
        self.undone: list[Step] = []
        self._paused_at: float | None = None
        self._paused_for = 0.0

    @classmethod
    def from_log(cls, log: list[LogEntry]) -> "GameHistory":
        opening = log[0].command
        if not isinstance(opening, NewGame):
            raise BadInput("its log does not begin with new_game")
        match = cls(opening)
        for entry in log[1:]:
            # A later release may refuse what an earlier one took. The game must still open.
            with suppress(Refusal):
                match.do(entry.command, entry.t)
        match.log = log
        return match

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def latest_play(self) -> Step | None:
        """The step that ended the last play."""
        if not (ended := self.steps[-1].after.plays_ended):
            return None
        return self.steps[bisect_left(self.steps, ended, key=lambda step: step.after.plays_ended)]

    def state(self, t: float) -> State:
        playing_time = (t if self._paused_at is None else self._paused_at) - self._paused_for
        state = engine.advance(self.steps[-1].after, exact(playing_time))
        return state if state.paused == self.paused else replace(state, paused=self.paused)

    def do(self, command: Command, t: float) -> None:
        match command:
            case Pause():
                if self.paused:
                    raise Refusal("The game is already paused.", "PAUSED")
                self._paused_at = t
            case Resume() if self._paused_at is not None:
                self._paused_for += t - self._paused_at
                self._paused_at = None
            case Undo():
                if len(self.steps) == 1:
                    raise Refusal("There is nothing to undo.", "NO UNDO")
                self.undone.append(self.steps.pop())
            case Redo():
                if not self.undone:
                    raise Refusal("There is nothing to redo.", "NO REDO")
                self.steps.append(self.undone.pop())
            case Covered():
                self._amend_play(command, t)
            case _:
                before = self.state(t)
                self.steps.append(Step(command, before, engine.apply(before, command, before.now)))
                self.undone.clear()
        self.log.append(LogEntry(t, command))

    def _amend_play(self, command: Command, t: float) -> None:
        """Makes `command` true of every step since the snap, so that undo passes over it."""
        now = self.state(t)
        engine.apply(now, command, now.now)
        with suppress(Refusal):
            for index in reversed(range(len(self.steps))):
                step = self.steps[index]
                amended = engine.apply(step.after, command, step.after.now)
                self.steps[index] = Step(step.command, step.before, amended)
        self.undone.clear()
