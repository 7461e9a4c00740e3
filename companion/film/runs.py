"""Which run a clip shows, and which runs a play has after undos."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.base.errors import BadInput
from companion.game.history.sequence import GameRecord
from companion.game.history.steps import Amendment, LogEntry
from companion.game.model.commands import Pause, Redo, Resume, Snap, Undo
from companion.game.model.events import PlayEnded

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

    A run that was undone, or that a restore took out of the log, gives way to those that stand. If
    none does, the play was entered again by hand. It keeps the runs that it had last, unless an
    earlier play has been run again since, which makes it another play.
    """
    steps_at = _steps_at_each_entry(game.history.log)
    standing = steps_at[_ms(game.history.log[-1].t)]

    def resting_on(steps: int, logged: list[RunId]) -> list[RunId]:
        return [run for run in logged if steps_at[run.logged_ms] & ~steps == 0]

    counting: list[RunId] = []
    latest_ms, is_run_since_restore = 0, False  # of the earlier plays
    for play, group in groupby(sorted(runs), lambda run: run.play):
        if play > game.state.plays_ended + 1:
            break
        of_play = list(group)
        if logged := [run for run in of_play if run.logged_ms in steps_at]:
            last_ms = logged[-1].logged_ms
            last_try = resting_on(steps_at[last_ms], logged) if last_ms >= latest_ms else []
            counting += resting_on(standing, logged) or last_try
            latest_ms = max(latest_ms, last_ms)
            is_run_since_restore |= logged != of_play
        elif not is_run_since_restore:
            counting += of_play
    return counting


def _steps_at_each_entry(log: Sequence[LogEntry]) -> dict[int, int]:
    """By each entry's time, the steps that a run just after it rests on: one bit for each.

    They are those that stood then. With no box the board may run before anyone tells of a snap, and
    such a run also rests on the next snap or result.
    """
    steps = snaps = results = 0
    undone, found = [], dict[int, int]()
    before_a_snap: list[int] = []
    for place, (t, command, consequences) in enumerate(log):
        step = 1 << place
        if isinstance(command, Undo):
            undone.append(1 << steps.bit_length() - 1)
            steps ^= undone[-1]
        elif isinstance(command, Redo):
            steps |= undone.pop()
        elif not isinstance(command, Pause | Resume | Amendment):
            steps |= step
        if isinstance(command, Snap):
            snaps |= step
        if any(isinstance(event, PlayEnded) for each in consequences for event in each.events):
            results |= step
        while before_a_snap and step & (snaps | results):
            found[before_a_snap.pop()] |= step
        found[_ms(t)] = steps
        if steps & snaps <= steps & results:  # no snap stands after the last result
            before_a_snap.append(_ms(t))
    return found


def _ms(seconds: float) -> int:
    return round(seconds * 1000)
