"""The run of games at one table, with undo and redo across them."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from companion.base.errors import Refusal
from companion.game.catalog import RuleSet, spelled_out
from companion.game.history.steps import GameHistory, Step
from companion.game.model.clocks import exact
from companion.game.model.commands import Command, NewGame, Pause, Redo, Resume, Undo
from companion.game.model.state import State


@dataclass(eq=False)
class GameRecord:
    """A game, and its place in the scorebook."""

    id: int
    match: GameHistory
    began_at: float  # on the table's clock
    previous: int | None = None
    # The game that redo leads to, once this one has `following_after` steps again.
    following: int | None = None
    following_after: int = 0
    weigh_ins: bytes = b""  # kept with the game, though no rule of play reads them

    def t(self, now: float) -> float:
        return exact(now - self.began_at)


class GameSequence:
    """Times are on the table's clock: seconds that the box has been on, over its whole life."""

    def __init__(
        self,
        rule_sets: Mapping[str, RuleSet],
        page: GameRecord,
        last_id: int,
        turn_to: Callable[[int], GameRecord],
    ) -> None:
        self.rule_sets = rule_sets
        self.page = page
        self._last_id = last_id
        self._turn_to = turn_to

    @staticmethod
    def first_page(request: NewGame, rule_sets: Mapping[str, RuleSet], now: float) -> GameRecord:
        return GameRecord(1, GameHistory(spelled_out(request, rule_sets)), now)

    def state(self, now: float) -> State:
        return self.page.match.state(self.page.t(now))

    def do(self, command: Command, now: float) -> list[GameRecord]:
        """Takes a command, or raises Refusal or BadInput. Returns the pages that changed."""
        page = self.page
        now = max(now, page.began_at + page.match.log[-1].t)  # a log never runs backward
        if isinstance(command, NewGame):
            self._begin(command, now)
        elif isinstance(command, Undo) and (previous := self._undo_crosses_to()):
            self._cross(previous)
        elif isinstance(command, Redo) and (following := self._redo_crosses_to()):
            self._cross(following)
        else:
            steps = len(page.match.steps)
            page.match.do(command, page.t(now))
            if len(page.match.steps) > steps and not isinstance(command, Redo):
                page.following = None
        return [page] if page is self.page else [page, self.page]

    @property
    def can_redo(self) -> bool:
        return bool(self._redo_crosses_to() or self.page.match.undone)

    def step_to_undo(self) -> Step | None:
        steps = self.page.match.steps
        return steps[-1] if len(steps) > 1 or self.page.previous else None

    def step_to_redo(self) -> Step | None:
        if following := self._redo_crosses_to():
            with suppress(Refusal):  # a disk that has failed
                return self._turn_to(following).match.steps[0]
            return None
        undone = self.page.match.undone
        return undone[-1] if undone else None

    def _begin(self, request: NewGame, now: float) -> None:
        match = GameHistory(spelled_out(request, self.rule_sets))
        self._last_id += 1
        self.page.following = self._last_id
        self.page.following_after = len(self.page.match.steps)
        self.page = GameRecord(self._last_id, match, now, previous=self.page.id)

    def _undo_crosses_to(self) -> int | None:
        return self.page.previous if len(self.page.match.steps) == 1 else None

    def _redo_crosses_to(self) -> int | None:
        page = self.page
        return page.following if len(page.match.steps) == page.following_after else None

    def _cross(self, page_id: int) -> None:
        """Undo passes over pauses, so those taken in the meantime go along to the other game."""
        left, entered = self.page, self._turn_to(page_id)
        for t, command in left.match.log:
            t = entered.t(left.began_at + t)
            changes_it = isinstance(command, Resume if entered.match.paused else Pause)
            if changes_it and t >= entered.match.log[-1].t:
                entered.match.do(command, t)
        self.page = entered
