"""How a play ends: results, sacks, and kicks that are not returned."""

from companion.base.copying import replace
from companion.base.errors import Refusal
from companion.game.electric.settings import (
    FREE_KICK_YARDS,
    KICKER_YARDS_BACK,
    PUNT_YARDS,
    SACK_YARDS,
)
from companion.game.football import downs, periods, results
from companion.game.model.commands import (
    COUNTED,
    KICKS,
    Outcome,
    Play,
    Result,
)
from companion.game.model.field import LENGTH, forward, short_of_end_zones
from companion.game.model.state import State

FLIGHT_YARDS = {Play.KICKOFF: LENGTH, Play.FREE_KICK: FREE_KICK_YARDS, Play.PUNT: PUNT_YARDS}


def landing_spot(state: State) -> int | None:
    """Where a kick comes down; for any other play, the line of scrimmage."""
    if state.spot is None:
        return None
    return forward(state.possession, state.spot, FLIGHT_YARDS.get(state.next, 0))


def result(state: State, entered: Result) -> State:
    state = periods.start_game_clock(state)
    if entered.outcome is Outcome.SACK and state.next in KICKS:
        raise Refusal("There is no sack on a kick.")
    if entered.outcome is Outcome.SACK and state.next is Play.SCRIMMAGE:
        spot = state.spot and short_of_end_zones(forward(state.possession, state.spot, -SACK_YARDS))
        after = downs.noting(_ruled(state, replace(entered, spot=spot)), sacked=True)
    else:
        after = _ruled(state, entered)
    return periods.complete_play(after, counted=state.next in COUNTED)


def _ruled(state: State, entered: Result) -> State:
    return results.rule(
        state, entered, dead_at=landing_spot(state), kicker_yards_back=KICKER_YARDS_BACK
    )
