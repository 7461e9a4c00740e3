"""Follows the drives, one command at a time."""

from companion.base.copying import replace
from companion.game.football.periods import closes_half
from companion.game.football.words import turnover_name
from companion.game.model.commands import DOWNS, Play
from companion.game.model.state import IN_PLAY, Drive, Ending, Phase, Recap, State


def latest_drive(before: State, after: State) -> Drive | None:
    """The drive that is going on, or else the last one, once `before` has become `after`."""
    drive = before.drive
    if after.recap and after.plays_ended > before.plays_ended and before.next in DOWNS:
        drive = _with_play(_in_hand(before), before, after.recap)
    if drive and drive.result is None:
        drive = replace(drive, result=_cut_short(before, after))
    return drive


def drive_in_hand(state: State) -> Drive | None:
    return _in_hand(state) if state.phase in IN_PLAY and state.next in DOWNS else None


def _in_hand(state: State) -> Drive:
    if state.drive and state.drive.result is None:
        return state.drive
    number = state.drive.number + 1 if state.drive else 1
    return Drive(number, state.possession, state.period, state.spot, state.spot)


def _with_play(drive: Drive, before: State, recap: Recap) -> Drive:
    from_scrimmage = before.next is Play.SCRIMMAGE and recap.ending is not Ending.PENALTY
    if recap.yards is not None:
        drive = replace(drive, yards=drive.yards + recap.yards, end=recap.spot)
    return replace(drive, plays=drive.plays + from_scrimmage, result=_result(before, recap))


def _result(before: State, recap: Recap) -> str | None:
    if recap.on_downs:
        return "Downs"
    if recap.ending is Ending.PENALTY:
        return None
    if before.next is Play.PUNT:
        return "Punt"
    if before.next is Play.FIELD_GOAL:
        return "Field goal" if recap.points else "Missed field goal"
    if recap.holder is before.defense:
        return turnover_name(recap)
    return {Ending.TOUCHDOWN: "Touchdown", Ending.SAFETY: "Safety"}.get(recap.ending)


def _cut_short(before: State, after: State) -> str | None:
    if after.phase is Phase.FINAL:
        return "End of game"
    if after.period > before.period and closes_half(before):
        return "End of half"
    return "Correction" if after.possession is not before.possession else None
