"""What a coach may say from his phone. It never starts or stops a real board."""

from dataclasses import dataclass
from enum import StrEnum

from companion.base.errors import Refusal
from companion.base.sides import Side
from companion.game.model.commands import KICKS, KICKS_AT_GOAL, Carrier, Ready, TakeBack, Timeout
from companion.game.model.state import Phase
from companion.table.panel.context import PanelContext
from companion.table.panel.controls import Meaning, call


class CoachCall(StrEnum):
    READY = "ready"
    CARRIER = "carrier"
    TIMEOUT = "timeout"
    TAKE_BACK = "take_back"


_Command = Ready | Carrier | Timeout | TakeBack
_COMMANDS: dict[CoachCall, type[_Command]] = {
    CoachCall.READY: Ready,
    CoachCall.CARRIER: Carrier,
    CoachCall.TIMEOUT: Timeout,
    CoachCall.TAKE_BACK: TakeBack,
}


@dataclass(frozen=True, slots=True)
class FromCoach:
    side: Side
    call: CoachCall

    @property
    def command(self) -> _Command:
        return _COMMANDS[self.call](self.side)

    def refusal(self, context: PanelContext, *, board_is_running: bool) -> Refusal | None:
        """Beyond what the game's rules would say."""
        state = context.state
        if board_is_running or context.warming_up:
            return Refusal("A phone cannot stop the board. Tap again once it has stopped.")
        said = None
        if self.call is CoachCall.TIMEOUT:
            said = call(Meaning.TIMEOUT, self.side, state)
        elif self.call is CoachCall.CARRIER and self._is_before_the_snap(context):
            said = call(Meaning.DECLARE_CARRIER, self.side, state)
        return said if isinstance(said, Refusal) else None

    def _is_before_the_snap(self, context: PanelContext) -> bool:
        """With no box the snap is not seen, so only a kicking side counts as before it."""
        state = context.state
        is_kicking = state.next in KICKS and self.side is state.possession
        is_set = state.phase is Phase.SET
        return state.next in KICKS_AT_GOAL or (is_set and (context.has_box or is_kicking))


def open_calls(context: PanelContext, side: Side, *, board_is_running: bool) -> list[CoachCall]:
    """Those that would be accepted now."""
    return [
        name
        for name, command in _COMMANDS.items()
        if context.offers.accepts(command(side))
        and not FromCoach(side, name).refusal(context, board_is_running=board_is_running)
    ]
