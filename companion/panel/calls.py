"""What a coach's call button says."""

from companion.base.errors import Refusal
from companion.game.model.commands import (
    KICKS,
    KICKS_AT_GOAL,
    Carrier,
    Command,
    Ready,
    StartClocks,
    Timeout,
    Toss,
    Whistle,
)
from companion.game.model.field import Side
from companion.game.model.state import State
from companion.guard.protocol import Button
from companion.panel.controls import Meaning

CALL_BUTTONS = {Side.HOME: Button.HOME_CALL, Side.AWAY: Button.AWAY_CALL}
CALLERS = {button: side for side, button in CALL_BUTTONS.items()}


def call(meaning: Meaning, side: Side, state: State) -> Command | Refusal:
    match meaning:
        case Meaning.WON_TOSS:
            return Toss(side)
        case Meaning.I_AM_SET:
            return Ready(side)
        case Meaning.TIMEOUT:
            return Timeout(side)
        case Meaning.PLAY_CLOCK:
            return StartClocks()
        case Meaning.DECLARE_CARRIER if state.next in KICKS | KICKS_AT_GOAL:
            return Refusal("Nobody carries the ball until it has been kicked.", "KICK IT")
        case Meaning.DECLARE_CARRIER if side is state.defense:
            return Refusal("Before the snap, only the offense names a carrier.", "OFFENSE")
        case Meaning.BALL_IN_HAND if state.action.carrier is side and not state.action.loose:
            return Whistle()
        case Meaning.DECLARE_CARRIER | Meaning.BALL_IN_HAND:
            return Carrier(side)
    return Refusal("The call button has nothing to say just now.")
