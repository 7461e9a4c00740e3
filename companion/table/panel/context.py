"""What the panel sees of the table, and what a control can ask for beyond a game command."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, Protocol, get_args

from companion.base.commands import Command
from companion.base.sides import PerSide, Side
from companion.game.catalog import GameCommand
from companion.game.model.commands import NewGame, OpenGame
from companion.game.model.players import Rosters
from companion.game.model.rulebook import Offer, OfferGroup, Rulebook
from companion.game.model.state import Phase, State, Step, SwitchHolder
from companion.weighin.commands import WeighInCommand
from companion.weighin.game_copy import limit_of
from companion.weighin.open_weigh_ins import NamedWeighIn
from companion.weighin.station import StationSnapshot
from companion.weighin.team_weigh_in import WeighIn

from .words import offer_word

# Once the coaches have begun to set up, a buzz would ruin their formations.
WARM_UP_PHASES = (Phase.TOSS, Phase.BETWEEN, Phase.FINAL)


class WarmUp(Command, tag="warm_up", frozen=True):
    """Any switch runs the board, until the next command."""


class EndWarmUp(Command, tag="end_warm_up", frozen=True):
    pass


TableCommand = GameCommand | WeighInCommand | WarmUp | EndWarmUp | OpenGame
TABLE_COMMANDS: tuple[type[TableCommand], ...] = get_args(TableCommand)


class BoxAction(Enum):
    """Something for the box itself to do."""

    OPEN_MENU = auto()
    CLOSE_MENU = auto()
    CHOOSE_RULE_SET = auto()
    SHOW_ANSWER = auto()
    CANCEL_TURN = auto()
    SET_BOTH = auto()
    SHOW_ADDRESS = auto()
    RELEASE_BOARD = auto()
    ZERO_SCALE = auto()
    SHUT_DOWN = auto()


class Offers(Protocol):
    answers: list[Offer]  # to the game's present question

    def where(self, wanted: Callable[[Offer], object]) -> list[Offer]: ...
    def accepts(self, command: Command) -> bool: ...


class SavedTeam(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def display_name(self) -> str: ...


class NextGame(NamedTuple):
    """A matchup that may be chosen."""

    occasion: str
    command: NewGame


class UpNext(NamedTuple):
    """The game that this table has been given to play next."""

    command: NewGame
    occasion: str
    names: PerSide[str]
    short_names: PerSide[str]
    not_cleared: tuple[Side, ...] = ()


@dataclass(frozen=True, slots=True)
class PanelContext:
    now: float  # on the table's clock
    game_id: int
    state: State
    rulebook: Rulebook
    offers: Offers
    can_redo: bool
    rule_sets: tuple[str, ...]
    warming_up: bool
    station: StationSnapshot
    weigh_in: WeighIn  # the game's own
    teams: Sequence[SavedTeam]  # by name
    opening: NewGame
    steps: Sequence[Step]
    rosters: Rosters
    has_box: bool  # if not, the board is on its own switch
    next_games: Callable[[], Iterator[NextGame]]
    up_next: UpNext | None

    @property
    def switch(self) -> SwitchHolder | None:
        return self.rulebook.switch(self.state)

    @property
    def weighing(self) -> NamedWeighIn | None:
        return self.station.weighing

    @property
    def not_cleared(self) -> list[Side]:
        """Those to be named at the toss."""
        terms = self.state.terms.weigh_in
        announced = terms and terms.announce and self.state.before_the_game
        return self.weigh_in.not_cleared(limit_of(self.state)) if announced else []

    @property
    def play_key(self) -> object:
        """Changes once a play or a flip is over, so that a press for it cannot land on the next."""
        state = self.state
        return self.game_id, state.plays_ended, state.choosing, state.action.stage

    @property
    def can_warm_up(self) -> bool:
        at_rest = self.state.phase in WARM_UP_PHASES and not (self.weighing or self.warming_up)
        return self.has_box and self.state.terms.has_board and at_rest

    def offered(self, *groups: OfferGroup) -> list[Offer]:
        """The offers that the knob can show."""
        return self.offers.where(lambda each: each.group in groups and offer_word(each, self.state))
