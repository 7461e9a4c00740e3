"""The run of games at one table, with undo and redo across them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.base.commands import Command
from companion.base.errors import Refusal
from companion.game.history.steps import GameHistory
from companion.game.model.clocks import exact
from companion.game.model.commands import NewGame, Pause, Redo, Resume, Undo
from companion.game.model.state import State, Step


@dataclass(eq=False)
class GameRecord:
    """A game, and its place in the sequence."""

    id: int
    history: GameHistory
    began_at: float  # on the table's clock
    previous: int | None = None
    # The game that redo leads to, once this one has `following_after` steps again.
    following: int | None = None
    following_after: int = 0
    weigh_ins: bytes = b""  # kept with the game, though no rule of play reads them

    @classmethod
    def begun(cls, game_id: int, game: NewGame, now: float) -> "GameRecord":
        return cls(game_id, GameHistory.begun(game), now)

    def t(self, now: float) -> float:
        return exact(now - self.began_at)

    def copy(self) -> "GameRecord":
        """One that later commands leave alone, for another thread to read."""
        return replace(self, history=self.history.copy())


class GameSequence:
    """Times are on the table's clock: seconds that the box has been on, over its whole life."""

    def __init__(
        self, current: GameRecord, last_id: int, load: Callable[[int], GameRecord]
    ) -> None:
        """`load` fetches another game by its id, or raises Refusal."""
        self.current = current
        self._last_id = last_id
        self._load = load

    def state(self, now: float) -> State:
        return self.current.history.state(self.current.t(now))

    def do(self, command: Command, now: float) -> list[GameRecord]:
        """Returns the games that changed, or raises Refusal. A new game must be `spelled_out`."""
        game, history = self.current, self.current.history
        now = max(now, game.began_at + history.log[-1].t)  # a log never runs backward
        if isinstance(command, NewGame):
            self._begin(command, now)
        elif isinstance(command, Undo) and (previous := self._undo_crosses_to()):
            self._cross(previous)
        elif isinstance(command, Redo) and (following := self._redo_crosses_to()):
            self._cross(following)
        else:
            steps = len(history.steps)
            history.do(command, game.t(now))
            if len(history.steps) > steps and not isinstance(command, Redo):
                game.following = None
        return [game] if game is self.current else [game, self.current]

    def step_to_undo(self) -> Step | None:
        steps = self.current.history.steps
        return steps[-1] if len(steps) > 1 or self.current.previous else None

    def step_to_redo(self) -> Step | None:
        if following := self._redo_crosses_to():
            with suppress(Refusal):  # that game is damaged, or the disk has failed
                return self._load(following).history.steps[0]
            return None
        undone = self.current.history.undone
        return undone[-1] if undone else None

    def _begin(self, game: NewGame, now: float) -> None:
        left, self.current = self.current, GameRecord.begun(self._last_id + 1, game, now)
        self._last_id = left.following = self.current.id
        left.following_after = len(left.history.steps)
        self.current.previous = left.id

    def _undo_crosses_to(self) -> int | None:
        return self.current.previous if len(self.current.history.steps) == 1 else None

    def _redo_crosses_to(self) -> int | None:
        game = self.current
        return game.following if len(game.history.steps) == game.following_after else None

    def _cross(self, game_id: int) -> None:
        """Undo passes over pauses, so those taken in the meantime go along to the other game."""
        left, entered = self.current, self._load(game_id)
        for t, command, _ in left.history.log:
            t = entered.t(left.began_at + t)
            changes_it = isinstance(command, Resume if entered.history.paused else Pause)
            if changes_it and t >= entered.history.log[-1].t:
                entered.history.do(command, t)
        self.current = entered
