"""Which plays are worth seeing again."""

from companion.game.football import fumbles
from companion.game.football.yardage import yardage_in
from companion.game.model.commands import Play
from companion.game.model.events import PlayEnded
from companion.game.model.state import State

LONG_GAIN_YARDS = 20
LONG_RETURN_YARDS = 40


def is_highlight(before: State, ended: PlayEnded) -> bool:
    """A score, a turnover or a long gain."""
    return ended.scorer is not None or _is_turnover(ended) or _is_long(before, ended)


def _is_turnover(ended: PlayEnded) -> bool:
    if ended.play is Play.SCRIMMAGE:
        return ended.lost_ball or ended.changed_hands or ended.on_downs
    return ended.blocked or fumbles.is_lost(ended) or fumbles.is_recovered_onside_kick(ended)


def _is_long(before: State, ended: PlayEnded) -> bool:
    gain, _, run_back, _ = yardage_in(before, ended)
    is_long_return = run_back is not None and run_back.yards >= LONG_RETURN_YARDS
    return is_long_return or (gain is not None and gain.yards >= LONG_GAIN_YARDS)
