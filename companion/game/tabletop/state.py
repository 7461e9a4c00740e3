"""What Table Top Football adds to the shared state: a play that is settled flip by flip."""

from enum import StrEnum

from companion.base.copying import replace
from companion.base.sides import Side
from companion.game.model.events import Event, PlayEnded
from companion.game.model.state import Action, State

from .commands import Coins
from .formula import Formula


class Awaiting(StrEnum):
    RUN_BACK = "run_back"
    FUMBLE = "fumble"
    INTERCEPTION = "interception"


class Remarked(Event, tag="remarked", frozen=True):
    """A slide, a formula or a flip, with its arithmetic."""

    sentence: str
    coins: tuple[Coins, ...] = ()


class TableTopAction(Action, frozen=True):
    awaiting: Awaiting | None = None
    spot: int | None = None  # of the ball, as it is carried
    yards_deep: int = 0  # behind the carrier's own goal line, where `spot` stops
    marked_off: bool = False  # the formula's yards have been
    formula_left: Formula | None = None  # None once nothing more can follow from it
    intercepted: bool = False
    remarks: tuple[str, ...] = ()
    caught_at: int | None = None  # of an interception
    lost_at: int | None = None  # of a fumble that the other side recovered

    @property
    def ball(self) -> tuple[Side, int | None] | None:
        return (self.carrier, self.spot) if self.awaiting and self.carrier else None

    @property
    def stage(self) -> int:
        return len(self.remarks)

    def noted_in(self, ended: PlayEnded) -> PlayEnded:
        ended = replace(super().noted_in(ended), remarks=self.remarks)
        return replace(
            ended, intercepted=self.intercepted, caught_at=self.caught_at, lost_at=self.lost_at
        )


class TableTopState(State, frozen=True):
    action: TableTopAction = TableTopAction()


def action_of(state: State) -> TableTopAction:
    assert isinstance(state.action, TableTopAction)
    return state.action
