"""How long each side had the ball: on the game clock, or in a game with none, at the table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.base.copying import replace
from companion.game.football import drives
from companion.game.model.clocks import ClockName
from companion.game.model.commands import DOWNS
from companion.game.model.events import PlayEnded
from companion.game.model.state import Drive, State, Step


class Stretch(NamedTuple):
    """The time that led up to a step, while a drive was on."""

    period: int
    drive: Drive
    seconds: float


def is_timed(state: State) -> bool:
    return state.terms.regulation.seconds is not None


def stretches(steps: Sequence[Step]) -> Iterator[Stretch]:
    """Kickoffs and tries are nobody's time. Nor is that of a drive that never ran a play."""
    drive, pending = None, list[Stretch]()
    for previous, step in pairwise(steps):
        before = replace(step.before, drive=drive)
        if (in_hand := drives.drive_in_hand(before)) is None:
            pending.clear()
        else:
            pending.append(Stretch(before.period, in_hand, _seconds(previous.after, before)))
            if in_hand is drive or ((ended := step.event(PlayEnded)) and ended.play in DOWNS):
                own = (each for each in pending if each.drive.side is in_hand.side)
                yield from (each._replace(drive=in_hand) for each in own)
                pending.clear()
        drive = drives.latest_drive(before, step.events)


def with_seconds(found: Sequence[Drive], spent: Sequence[Stretch]) -> list[Drive]:
    seconds: defaultdict[int, float] = defaultdict(float)
    for each in spent:
        seconds[each.drive.number] += each.seconds
    return [replace(drive, seconds=round(seconds[drive.number], 3)) for drive in found]


def _seconds(since: State, until: State) -> float:
    if not is_timed(until):
        return until.now - since.now
    return (since.left(ClockName.GAME) or 0) - (until.left(ClockName.GAME) or 0)
