"""Marking off a foul."""

from companion.base.copying import replace
from companion.base.errors import Refusal
from companion.base.validation import unknown
from companion.game.football import downs, game_clock, periods
from companion.game.model.commands import DOWNS, Foul, Penalty
from companion.game.model.field import forward, short_of_end_zones
from companion.game.model.state import State

from .foul_costs import USUAL_FOULS, FoulCost
from .settings import ElectricSettings


def costs(settings: ElectricSettings) -> dict[str, FoulCost]:
    """Every foul of this game but `other`."""
    return {**USUAL_FOULS, **settings.fouls}


def penalty(settings: ElectricSettings, state: State, flag: Penalty) -> State:
    cost, by_defense = _cost(settings, flag), flag.side is state.defense
    if flag.foul == Foul.ILLEGAL_PROCEDURE and by_defense:
        raise Refusal("Illegal procedure is moving the passer, so only the offense can commit it.")
    if flag.foul == Foul.DELAY_OF_GAME and settings.delay_stops_game_clock:
        state = game_clock.stop(state)
    if flag.yards is None:
        spot = downs.marked_off(state, flag.side, cost.yards)
    else:
        spot = state.spot and short_of_end_zones(forward(flag.side, state.spot, -flag.yards))
    ended = downs.penalty(state, flag.side, flag.foul, spot)
    if state.next not in DOWNS:
        return periods.replay_down(downs.replay_from(state, ended))
    first_down = cost.first_down if flag.first_down is None else flag.first_down
    ended = replace(ended, first_down=first_down and by_defense)
    loses_down = cost.loss_of_down and not by_defense
    after = downs.advance_ball(state, ended, uses_down=loses_down)
    return periods.complete_play(after, counted=True) if loses_down else periods.replay_down(after)


def _cost(settings: ElectricSettings, flag: Penalty) -> FoulCost:
    if flag.foul == Foul.OTHER:
        if flag.yards is None:
            raise Refusal("Say how many yards this foul costs.")
        return FoulCost(flag.yards)
    known = costs(settings)
    if flag.foul not in known:
        names = map(str, (*known, Foul.OTHER))
        raise Refusal(f"That is an {unknown('foul', flag.foul, names)}")
    return known[flag.foul]
