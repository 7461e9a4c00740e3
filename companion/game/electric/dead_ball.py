"""How a play ends: results, sacks, and kicks that are not returned."""

from companion.base.copying import replace
from companion.base.errors import Refusal
from companion.game.football import crediting, game_clock, periods, results
from companion.game.football.spots import spots_said
from companion.game.model.commands import (
    COUNTED,
    KICKS,
    Outcome,
    Play,
    Result,
)
from companion.game.model.field import LENGTH, forward, short_of_end_zones
from companion.game.model.players import PlayKind, SpotName
from companion.game.model.state import Phase, State

from .settings import ElectricSettings


def landing_spot(settings: ElectricSettings, state: State) -> int | None:
    """Where a kick comes down; for any other play, the line of scrimmage."""
    if state.spot is None:
        return None
    flights = {
        Play.KICKOFF: LENGTH,
        Play.FREE_KICK: settings.free_kick_yards,
        Play.PUNT: settings.punt_yards,
    }
    return forward(state.possession, state.spot, flights.get(state.next, 0))


def result(settings: ElectricSettings, state: State, entered: Result) -> State:
    state = (
        game_clock.start(state) if state.phase is Phase.LIVE else game_clock.start_at_snap(state)
    )
    if entered.outcome is Outcome.SACK and state.next in KICKS:
        raise Refusal("There is no sack on a kick.")
    if (
        entered.outcome is Outcome.SACK
        and state.next is Play.SCRIMMAGE
        and not settings.sack_at_spot
        and SpotName.LOST_AT not in spots_said(entered)  # a fumble goes on from there
    ):
        loss = settings.sack_yards
        spot = state.spot and short_of_end_zones(forward(state.possession, state.spot, -loss))
        entered = replace(entered, spot=spot)
    if state.phase is Phase.LIVE and state.action.kind is None and not settings.solitaire:
        state = crediting.guessing(state, _kind_with_no_call(state, entered))
    after = results.rule(
        state,
        entered,
        dead_at=landing_spot(settings, state),
        kicker_yards_back=settings.kicker_depth_yards,
    )
    return periods.complete_play(game_clock.after_play(after), counted=state.next in COUNTED)


def _kind_with_no_call(state: State, entered: Result) -> PlayKind | None:
    """The passer dropped back, and nobody called a catch: he threw the ball away, or kept it."""
    if state.action.fumbled or SpotName.LOST_AT in spots_said(entered):
        return PlayKind.RUN
    if state.action.changed_hands or state.defense in (state.action.carrier, entered.possession):
        return None
    if entered.outcome is not None or entered.out_of_bounds:
        return PlayKind.RUN
    if state.spot is None:
        return None
    return PlayKind.INCOMPLETE if entered.spot in (None, state.spot) else PlayKind.RUN
