"""Between plays: the call, the set-up clocks and time-outs."""

from companion.base.copying import replace
from companion.base.errors import Reason, Refusal
from companion.base.sides import Side
from companion.game.football import downs, game_clock, periods, results
from companion.game.model import old_rules
from companion.game.model.clocks import SETUP_CLOCK, Clock, ClockName, Stoppage
from companion.game.model.commands import TRIES, Call, Play
from companion.game.model.events import TimeoutCalled
from companion.game.model.field import MIDFIELD, yards_to_goal, yards_to_posts
from companion.game.model.state import BEFORE_THE_SNAP, Phase, State

from .settings import ElectricSettings


def line_up(settings: ElectricSettings, state: State) -> State:
    if state.next is Play.EXTRA_POINT:
        return state.starting_clock(ClockName.EXTRA_POINT, settings.extra_point_seconds)
    return replace(state, next=Play.PUNT) if must_punt(settings, state) else state


def must_punt(settings: ElectricSettings, state: State) -> bool:
    if not settings.forced_punt or state.in_rounds:
        return False
    if state.spot is None or state.down != downs.LAST_DOWN:
        return False
    return yards_to_goal(state.possession, state.spot) >= MIDFIELD


def field_goal_yards(settings: ElectricSettings, state: State) -> int | None:
    if state.spot is None:
        return None
    return yards_to_posts(state.possession, state.spot, settings.kicker_depth_yards)


def call(settings: ElectricSettings, state: State, called: Call) -> State:
    may_restart = not old_rules.EXTRA_POINT_CLOCK_RUNS_ONCE.holds_in(state.format)
    if called.play is state.next is Play.EXTRA_POINT and may_restart:
        return line_up(settings, state)
    after = results.call(state, called.play)
    if called.play in TRIES:
        return line_up(settings, after)
    distance, longest = field_goal_yards(settings, state), settings.longest_field_goal_yards
    if called.play is Play.FIELD_GOAL and distance is not None and distance > longest:
        raise Refusal(
            f"That is a {distance}-yard kick, and the longest is {longest}.", Reason.OUT_OF_RANGE
        )
    if called.play is not Play.PUNT and must_punt(settings, state) and not called.override:
        raise Refusal(
            "Fourth down, and not across midfield: they must punt, unless the referee overrides.",
            Reason.MUST_PUNT,
        )
    return after


def start_clocks(settings: ElectricSettings, state: State) -> State:
    if state.next is Play.EXTRA_POINT:
        raise Refusal(
            "Nobody sets up for an extra point: kick it, or call for two.", Reason.KICK_DUE
        )
    if state.phase is not Phase.BETWEEN:
        raise Refusal("The clocks have already been started for this play.", Reason.ALREADY_SO)
    state = game_clock.start(state)
    if not settings.setup_clocks:
        return replace(state, phase=Phase.SET)
    state = state.starting_clock(SETUP_CLOCK[state.possession], settings.offense_setup_seconds)
    state = state.starting_clock(SETUP_CLOCK[state.defense], settings.defense_setup_seconds)
    return replace(state, phase=Phase.SETUP)


def ready(state: State, side: Side) -> State:
    if state.phase is Phase.BETWEEN:
        raise Refusal("The set-up clocks have not been started.", Reason.CLOCKS_NOT_STARTED)
    clock = state.clocks.get(SETUP_CLOCK[side])
    if clock is None or clock.is_stopped(state.now):
        raise Refusal(
            f"The set-up clock for {state.names[side]} has already stopped.", Reason.ALREADY_SO
        )
    return state.with_clock(SETUP_CLOCK[side], clock.stopped(state.now))


def timeout(settings: ElectricSettings, state: State, side: Side) -> State:
    if state.phase not in BEFORE_THE_SNAP:
        raise Refusal("The ball is in play: a time-out comes before the snap.", Reason.TOO_LATE)
    if state.timeouts[side] == 0:
        raise Refusal(f"No time-outs are left for {state.names[side]}.", Reason.NO_TIMEOUTS_LEFT)
    state = replace(state, timeouts=state.timeouts.having(side, state.timeouts[side] - 1))
    stays_late = old_rules.LATE_DESPITE_TIMEOUT.holds_in(state.format)
    if state.left(SETUP_CLOCK[side]) == 0 and not stays_late:  # so he is no longer late
        state = state.with_clock(
            SETUP_CLOCK[side], state.clocks[SETUP_CLOCK[side]].stopped(state.now)
        )
    state = game_clock.stop_until_snap(state, Stoppage.TIMEOUT)
    state = _adding_a_play(settings, state).holding_clocks(settings.timeout_seconds)
    state = state.with_clock(ClockName.TIMEOUT, Clock.of(settings.timeout_seconds, state.now))
    return state.with_event(TimeoutCalled(side))


def _adding_a_play(settings: ElectricSettings, state: State) -> State:
    usual_plays = state.period_format.plays
    if state.plays_in_period is None or usual_plays is None or not settings.timeout_adds_play:
        return state
    if state.next in TRIES and periods.is_spent(state):
        if periods.closes_half(state):
            return state
        return replace(state, plays_carried=state.plays_carried + 1)
    if state.plays_run >= usual_plays and not settings.timeout_extends_added_plays:
        return state
    return replace(state, plays_in_period=state.plays_in_period + 1)
