"""What a control can ask for, beyond a game command, and what the panel sees of the table."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import get_args

from companion.base.errors import Refusal
from companion.game.model.commands import Command, Order
from companion.game.model.field import Side
from companion.game.model.rulebook import Group, Offer
from companion.game.model.state import Phase, State
from companion.weighin import commands as weighing

# Once the coaches have begun to set up, a buzz would ruin their formations.
WARM_UP_PHASES = (Phase.TOSS, Phase.BETWEEN, Phase.FINAL)


class WarmUp(Order, tag="warm_up", frozen=True):
    """Any switch runs the board, until the next command."""


class EndWarmUp(Order, tag="end_warm_up", frozen=True):
    pass


TableCommand = Command | weighing.Command | WarmUp | EndWarmUp
TABLE_COMMANDS: tuple[type[TableCommand], ...] = get_args(TableCommand)


class Chore(Enum):
    """Something for the box itself to do."""

    OPEN_MENU = auto()
    CLOSE_MENU = auto()
    CHOOSE_RULE_SET = auto()
    SHOW_ANSWER = auto()
    SHOW_ADDRESS = auto()
    RELEASE_BOARD = auto()
    ZERO_SCALE = auto()
    SHUT_DOWN = auto()


@dataclass(frozen=True, slots=True)
class PanelContext:
    game_id: int
    state: State
    offers: list[Offer]
    can_redo: bool
    rule_sets: tuple[str, ...]
    warming_up: bool
    weighing: Side | None

    @property
    def play(self) -> object:
        """Changes once a play is over, so that a press meant for it cannot land on the next."""
        state = self.state
        return self.game_id, state.plays_ended, state.choosing, state.action.story

    @property
    def can_warm_up(self) -> bool:
        at_rest = self.state.phase in WARM_UP_PHASES and not (self.weighing or self.warming_up)
        return self.state.terms.has_board and at_rest

    def offered(self, *groups: Group) -> list[Offer]:
        """The offers that the knob can show."""
        return [offer for offer in self.offers if offer.group in groups and offer.word]


def check_warm_up(command: WarmUp | EndWarmUp, scene: PanelContext) -> None:
    wanted = isinstance(command, WarmUp)
    if wanted == scene.warming_up:
        raise Refusal(f"The warm-up is already {'on' if wanted else 'over'}.", "ALREADY")
    if wanted and not scene.can_warm_up:
        raise Refusal("A warm-up needs a board, and comes between plays, outside a weigh-in.")
