"""While the board runs: who has the ball, and so who has the switch."""

from companion.base.copying import replace
from companion.base.errors import Reason, Refusal
from companion.base.sides import Side
from companion.game.football import crediting, game_clock
from companion.game.model import old_rules
from companion.game.model.clocks import ClockName
from companion.game.model.commands import KICKS, KICKS_AT_GOAL, Timer
from companion.game.model.players import PlayKind
from companion.game.model.state import UNDER_WAY, Phase, State, SwitchHolder

from .settings import ElectricSettings

CLOCKS = {Timer.PASS: ClockName.PASS, Timer.ADJUST: ClockName.ADJUST}


def switch(settings: ElectricSettings, state: State) -> SwitchHolder | None:
    action = state.action
    if state.next in KICKS_AT_GOAL or action.whistled:
        return None
    if settings.solitaire or state.next in KICKS or action.loose:
        return "referee"
    return action.carrier.other if action.carrier else state.possession


def snap(settings: ElectricSettings, state: State) -> State:
    if state.phase is Phase.LIVE:
        raise Refusal("The ball has already been snapped.", Reason.ALREADY_SO)
    if state.paused:
        raise Refusal("The game is paused.", Reason.PAUSED)
    if state.in_timeout:
        raise Refusal("The time-out is not over.", Reason.IN_TIMEOUT)
    if state.next in KICKS_AT_GOAL:
        raise Refusal("The board stays off for a kick at goal.", Reason.KICK_DUE)
    # With no set-up to time, a clock that waits is started in one step.
    needs_no_set_up = not settings.setup_clocks and game_clock.starts_at_snap(state)
    if state.phase is not Phase.SET and not needs_no_set_up:
        raise Refusal("The coaches are not both set.", Reason.NOT_SET)
    return replace(game_clock.start_at_snap(state), phase=Phase.LIVE)


def carrier(settings: ElectricSettings, state: State, side: Side) -> State:
    action = state.action
    if state.phase not in UNDER_WAY:
        raise Refusal("Nobody carries the ball until both coaches are set.", Reason.NOT_SET)
    if action.carrier is side and not action.loose:
        raise Refusal(f"The ball is already in hand for {state.names[side]}.", Reason.ALREADY_SO)
    is_first_call = action.carrier is None or (_may_be_a_slip(state) and action.kind is None)
    if is_first_call and not action.fumbled and not settings.solitaire:
        state = crediting.guessing(state, _kind_of_first_call(state, side))
    is_sure = state.phase is Phase.LIVE
    is_sure |= old_rules.CLAIM_BEFORE_SNAP_IS_TURNOVER.holds_in(state.format)
    claimed = replace(
        state.action,
        carrier=side,
        loose=False,
        changed_hands=action.changed_hands or (side is state.defense and is_sure),
        before_claim=replace(action, before_claim=None),
    )
    return replace(without_timers(state), action=claimed)


def take_back(state: State, side: Side) -> State:
    action = state.action
    if action.before_claim is None or action.claimed_by is not side:
        raise Refusal(f"{state.names[side]} have no claim to the ball to take back.")
    return replace(state, action=replace(action.before_claim, covered=action.covered))


def _may_be_a_slip(state: State) -> bool:
    """The defense claimed the ball before the snap. That is a turnover only if it keeps it."""
    return state.action.carrier is state.defense and not state.action.changed_hands


def _kind_of_first_call(state: State, side: Side) -> PlayKind | None:
    if state.phase is Phase.LIVE:
        return PlayKind.PASS if side is state.possession else PlayKind.INTERCEPTION
    return PlayKind.RUN if side is state.possession else None


def loose_ball(state: State) -> State:
    _require_live_ball(state)
    if state.action.loose:
        raise Refusal("The ball is already loose.", Reason.ALREADY_SO)
    changed_hands = state.action.changed_hands or state.action.carrier is state.defense
    action = replace(state.action, loose=True, fumbled=True, changed_hands=changed_hands)
    return replace(without_timers(state), action=action)


def whistle(state: State) -> State:
    _require_live_ball(state)
    return replace(without_timers(state), action=replace(state.action, whistled=True))


def covered(state: State) -> State:
    if state.phase is not Phase.LIVE or state.next not in KICKS or state.action.covered:
        raise Refusal("No kick is being covered.")
    return replace(state, action=replace(state.action, covered=True))


def _require_live_ball(state: State) -> None:
    if state.phase is not Phase.LIVE:
        raise Refusal("The ball has not been snapped.", Reason.NOT_SNAPPED)
    if state.action.whistled:
        raise Refusal("The whistle has blown: enter the result.", Reason.BALL_DEAD)


def timer_at_stop(settings: ElectricSettings, state: State, *, let_go: bool) -> Timer | None:
    action = state.action
    if state.phase is not Phase.LIVE or state.paused or action.whistled:
        return None
    may_pass = state.next not in KICKS and action.carrier is None and not action.loose
    timer = Timer.PASS if let_go and may_pass else Timer.ADJUST
    return timer if _seconds(settings, timer) else None


def start_timer(settings: ElectricSettings, state: State, timer: Timer) -> State:
    _require_live_ball(state)
    seconds = _seconds(settings, timer)
    if seconds is None:
        raise Refusal(f"These rules have no {timer} clock.")
    if state.left(CLOCKS[timer]):
        raise Refusal(f"The {timer} clock is already running.", Reason.ALREADY_SO)
    return without_timers(state).starting_clock(CLOCKS[timer], seconds)


def stop_timer(state: State, timer: Timer | None) -> State:
    if not any(CLOCKS[each] in state.clocks for each in ([timer] if timer else Timer)):
        raise Refusal(f"No {timer or 'pass or adjust'} clock has been started.", Reason.ALREADY_SO)
    return without_timers(state)


def without_timers(state: State) -> State:
    return state.without_clock(*CLOCKS.values())


def _seconds(settings: ElectricSettings, timer: Timer) -> float | None:
    return settings.pass_seconds if timer is Timer.PASS else settings.adjust_seconds
