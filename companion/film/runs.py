"""Which run a clip shows, and which runs a play has after undos."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.base.errors import BadInput
from companion.game.history.sequence import GameRecord
from companion.game.history.steps import Amendment, LogEntry
from companion.game.model.commands import Pause, Redo, Resume, Undo

UID = r"[0-9A-Za-z_-]{8,64}"
PLACE = r"([1-9][0-9]{0,5})-([0-9]{1,13})-([0-9]{1,13})"  # of a run within its game


class RunId(NamedTuple):
    """It says all that is needed to file a clip, so one can be sent at any later time."""

    game_uid: str
    play: int
    logged_ms: int  # the time of the log's last entry, once the run had begun
    started_ms: int  # both are since the game began

    @classmethod
    def in_game(cls, game: GameRecord, started_at: float) -> "RunId":
        """Of a run that has just begun."""
        logged_ms, started_ms = _ms(game.history.log[-1].t), _ms(max(game.t(started_at), 0))
        return cls(game.uid, game.state.plays_ended + 1, logged_ms, started_ms)

    @classmethod
    def read(cls, text: str) -> "RunId":
        """Raises BadInput."""
        if not (found := re.fullmatch(rf"({UID})\.{PLACE}", text)):
            raise BadInput("run: expected the id that the state gave under camera.run")
        return cls(found[1], *map(int, found.groups()[1:]))

    def could_be_of(self, game: GameRecord) -> bool:
        times = [_ms(entry.t) for entry in game.history.log]
        return self.logged_ms in times[self.play - 1 :]

    @property
    def place(self) -> str:
        return f"{self.play}-{self.logged_ms}-{self.started_ms}"

    def __str__(self) -> str:
        return f"{self.game_uid}.{self.place}"


def runs_that_count(runs: Iterable[RunId], game: GameRecord) -> list[RunId]:
    """In order, up to the play that is under way.

    A run that was undone gives way to those that were not. If all of a play's were, the play was
    entered again by hand, and keeps the runs that it had last.
    """
    steps_at = _steps_at_each_entry(game.history.log)
    standing = steps_at[_ms(game.history.log[-1].t)]

    def among(steps: int, of_play: list[RunId]) -> list[RunId]:
        # The steps that a run followed must all be among those. A restore may have lost its entry.
        return [run for run in of_play if steps_at.get(run.logged_ms, -1) & ~steps == 0]

    counting = []
    for play, group in groupby(sorted(runs), lambda run: run.play):
        if play <= game.state.plays_ended + 1:
            of_play = list(group)
            last = steps_at.get(of_play[-1].logged_ms, -1)
            counting += among(standing, of_play) or among(last, of_play)
    return counting


def _steps_at_each_entry(log: Sequence[LogEntry]) -> dict[int, int]:
    """By each entry's time, the steps that stood just after it: one bit for each."""
    steps, undone, found = 0, [], {}
    for place, (t, command, _) in enumerate(log):
        if isinstance(command, Undo):
            undone.append(1 << steps.bit_length() - 1)
            steps ^= undone[-1]
        elif isinstance(command, Redo):
            steps |= undone.pop()
        elif not isinstance(command, Pause | Resume | Amendment):
            steps |= 1 << place
        found[_ms(t)] = steps
    return found


def _ms(seconds: float) -> int:
    return round(seconds * 1000)
