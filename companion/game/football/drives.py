"""Follows the drives, one command at a time."""

from collections.abc import Iterable, Sequence

from companion.base.copying import replace
from companion.game.model import old_rules
from companion.game.model.commands import DOWNS, Play
from companion.game.model.events import (
    Corrected,
    DriveResumed,
    Ending,
    Event,
    GameEnded,
    Overturned,
    PeriodEnded,
    PlayEnded,
)
from companion.game.model.state import IN_PLAY, Drive, State, Step

from . import fumbles
from .words import PLAY_NAMES, turnover_name
from .yardage import yardage_in


def latest_drive(before: State, events: Iterable[Event]) -> Drive | None:
    """The drive that is going on, or else the last one, once these events have happened."""
    drive = before.drive
    for event in events:
        if isinstance(event, PlayEnded) and event.play in DOWNS:
            drive = _with_play(_in_hand(before), event, before)
        elif drive and isinstance(event, DriveResumed):
            drive = replace(drive, result=None)
        elif drive and drive.result is None:
            drive = replace(drive, result=_cut_short_by(event))
    return drive


def drives_of(steps: Sequence[Step]) -> list[Drive]:
    """Afresh, since a later credit or correction may have changed how a play counts."""
    drives: dict[int, Drive] = {}
    drive = None
    for step in steps:
        if step.events and (drive := latest_drive(replace(step.before, drive=drive), step.events)):
            drives[drive.number] = drive
    return list(drives.values())


def drive_in_hand(state: State) -> Drive | None:
    return _in_hand(state) if state.phase in IN_PLAY and state.next in DOWNS else None


def _in_hand(state: State) -> Drive:
    if state.drive and state.drive.result is None:
        return state.drive
    number = state.drive.number + 1 if state.drive else 1
    return Drive(number, state.possession, state.period, state.spot, state.spot)


def _with_play(drive: Drive, ended: PlayEnded, before: State) -> Drive:
    from_scrimmage = ended.play is Play.SCRIMMAGE and ended.ending is not Ending.PENALTY
    gain = yardage_in(before, ended).gain
    if gain and gain.yards and before.spot is not None and fumbles.is_lost(ended):
        end = before.spot + drive.side.direction * gain.yards
        drive = replace(drive, yards=drive.yards + gain.yards, end=end)
    elif ended.yards is not None:
        drive = replace(drive, yards=drive.yards + ended.yards, end=ended.spot)
    is_measured = not old_rules.DRIVE_IGNORES_CORRECTED_SPOT.holds_in(before.format)
    if is_measured and drive.start is not None and drive.end is not None:
        drive = replace(drive, yards=drive.side.direction * (drive.end - drive.start))
    return replace(drive, plays=drive.plays + from_scrimmage, result=_result(ended))


def _result(ended: PlayEnded) -> str | None:
    if ended.blocked and (ended.lost_ball or ended.on_downs):
        return f"Blocked {PLAY_NAMES[ended.play]}"
    if ended.on_downs:
        return "Downs"
    if ended.ending is Ending.PENALTY:
        return None
    if ended.play is Play.PUNT and not ended.blocked:
        return "Punt"
    if ended.play is Play.FIELD_GOAL and not ended.blocked:
        return "Field goal" if ended.points else "Missed field goal"
    if ended.lost_ball:
        return turnover_name(ended)
    return {Ending.TOUCHDOWN: "Touchdown", Ending.SAFETY: "Safety"}.get(ended.ending)


def _cut_short_by(event: Event) -> str | None:
    match event:
        case GameEnded():
            return "End of game"
        case PeriodEnded(closes_half=True) | Corrected(closed_half=True):
            return "End of half"
        case Corrected(changed_possession=True) | Overturned():
            return "Correction"
    return None
