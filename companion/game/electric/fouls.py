"""What each foul costs."""

from companion.base.errors import Refusal
from companion.game.football import downs, periods
from companion.game.model.commands import DOWNS, Foul, Penalty
from companion.game.model.state import State

FOUL_YARDS = dict.fromkeys(Foul, 5) | {Foul.ILLEGAL_PROCEDURE: 10, Foul.BYSTANDER: 0}


def penalty(state: State, flag: Penalty) -> State:
    loses_down = flag.foul is Foul.ILLEGAL_PROCEDURE
    if loses_down and flag.side is state.defense:
        raise Refusal("Illegal procedure is moving the passer, so only the offense can commit it.")
    spot = downs.marked_off(state, flag.side, FOUL_YARDS[flag.foul])
    ended = downs.penalty(state, flag.side, flag.foul, spot)
    if state.next not in DOWNS:
        return periods.replay_down(downs.replay_from(state, ended))
    after = downs.advance_ball(state, ended, uses_down=loses_down)
    return periods.complete_play(after, counted=True) if loses_down else periods.replay_down(after)
