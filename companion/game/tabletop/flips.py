"""A play in the air: it goes from flip to flip until the ball is dead."""

from companion.base.copying import replace
from companion.base.errors import Reason, Refusal
from companion.base.sides import Side
from companion.game.football import crediting, downs, periods
from companion.game.model import old_rules
from companion.game.model.commands import Play
from companion.game.model.field import forward, own, yards_from_own_goal
from companion.game.model.players import PlayKind
from companion.game.model.state import Phase, State

from . import coins
from .commands import Coins, Flip
from .formula import Condition, ConditionKind, Formula
from .state import Awaiting, Remarked, action_of

AWAITED = {
    ConditionKind.BREAKAWAY: Awaiting.RUN_BACK,
    ConditionKind.FUMBLE: Awaiting.FUMBLE,
    ConditionKind.INTERCEPTION: Awaiting.INTERCEPTION,
}


def told(state: State, sentence: str, *flipped: Coins) -> State:
    action = replace(action_of(state), remarks=(*action_of(state).remarks, sentence))
    return replace(state, action=action).with_event(Remarked(sentence, flipped))


def follow(state: State, formula: Formula) -> State:
    """Begins a scrimmage down. A leading interception is settled before the ball moves."""
    action = replace(
        action_of(state), carrier=state.possession, spot=state.spot, formula_left=formula
    )
    state = replace(state, action=action)
    if formula.conditions and formula.conditions[0].kind is ConditionKind.INTERCEPTION:
        return _awaiting(state, Awaiting.INTERCEPTION)
    return _go_on(_carried(state, formula.yards or 0), formula.conditions)


def run_back(state: State, runner: Side, spot: int | None) -> State:
    """`runner` has just gained the ball at `spot`, which ends any formula."""
    action = replace(
        action_of(state),
        carrier=runner,
        spot=spot,
        yards_deep=0,
        formula_left=None,
        changed_hands=True,
    )
    state = replace(state, action=action)
    return _dead(state) if _has_scored(state) else _awaiting(state, Awaiting.RUN_BACK)


def flip(state: State, flipped: Flip) -> State:
    faces = coins.read(flipped.coins)
    match action_of(state).awaiting:
        case Awaiting.RUN_BACK if flipped.against:
            return _run(state, faces, coins.read(flipped.against))
        case Awaiting.RUN_BACK:
            raise Refusal("Both sides flip in a run-back: give the coins against the runner too.")
        case Awaiting.FUMBLE:
            return _fumble(state, faces)
        case Awaiting.INTERCEPTION:
            return _interception(state, faces)
    if state.next is not Play.TWO_POINT:
        raise Refusal("No flip is due.", Reason.NO_FLIP_DUE)
    after = downs.attempt(told(state, f"Two-point flip {faces}.", faces), good=faces == "HH")
    return periods.complete_play(after, counted=False)


def _run(state: State, runner: Coins, against: Coins) -> State:
    state = told(state, f"{coins.run_back_words(runner, against)}.", runner, against)
    if runner == against == "TT":
        state = replace(state, action=replace(action_of(state), formula_left=None))
        return _awaiting(state, Awaiting.FUMBLE)
    if runner == against:
        return _next_condition(state)
    state = _carried(state, coins.run_back_yards(runner, against))
    return _dead(state) if _has_scored(state) else state


def _fumble(state: State, faces: Coins) -> State:
    carrier = _carrier(state)
    holder = carrier.other if faces == "HH" else carrier
    state = told(state, f"Fumble flip {faces}: recovered by {state.names[holder]}.", faces)
    changed_hands = state.action.changed_hands or holder is not carrier
    action = replace(action_of(state), fumbled=True, carrier=holder, changed_hands=changed_hands)
    if holder is not carrier and _keeps_spots(state):
        action = replace(action, lost_at=action.spot)
    state = replace(state, action=action)
    return _next_condition(state) if holder is carrier else _dead(state)


def _interception(state: State, faces: Coins) -> State:
    formula = action_of(state).formula_left
    assert formula
    if faces == "HH":
        spot = _intercepted_at(state, formula)
        state = told(state, "Interception flip HH: intercepted.", faces)
        state = replace(state, action=replace(action_of(state), intercepted=True))
        if _keeps_spots(state):
            state = replace(state, action=replace(action_of(state), caught_at=spot))
        state = crediting.guessing(state, PlayKind.INTERCEPTION)
        return run_back(state, state.defense, spot)
    if formula.yards is None:
        state = crediting.guessing(state, PlayKind.INCOMPLETE)
        return _dead(told(state, f"Interception flip {faces}: incomplete.", faces))
    state = told(state, f"Interception flip {faces}: complete.", faces)
    return _next_condition(_carried(state, formula.yards))


def _intercepted_at(state: State, formula: Formula) -> int | None:
    depth = formula.conditions[0].depth
    ignores_depth = old_rules.LATER_INTERCEPTION_IGNORES_DEPTH.holds_in(state.format)
    comes_later = action_of(state).marked_off and not ignores_depth
    if state.spot is not None and depth is not None and (formula.yards is None or comes_later):
        return forward(state.possession, state.spot, depth)
    return action_of(_carried(state, formula.yards or 0)).spot


def _next_condition(state: State) -> State:
    formula = action_of(state).formula_left
    return _go_on(state, formula.conditions[1:] if formula else ())


def _go_on(state: State, conditions: tuple[Condition, ...]) -> State:
    """The formula's yards have been marked off, and these conditions remain."""
    if _has_scored(state) or not conditions:
        return _dead(state)
    action = replace(action_of(state), formula_left=Formula(0, conditions), marked_off=True)
    return _awaiting(replace(state, action=action), AWAITED[conditions[0].kind])


def _carried(state: State, yards: int) -> State:
    action = action_of(state)
    if action.spot is None:
        return state
    carrier, gain = _carrier(state), yards - action.yards_deep
    deep = max(-(yards_from_own_goal(carrier, action.spot) + gain), 0)
    if old_rules.END_ZONE_HAS_NO_DEPTH.holds_in(state.format):
        deep = 0
    spot = forward(carrier, action.spot, gain)
    return replace(state, action=replace(action, spot=spot, yards_deep=deep))


def _awaiting(state: State, awaiting: Awaiting) -> State:
    return replace(state, phase=Phase.LIVE, action=replace(action_of(state), awaiting=awaiting))


def _keeps_spots(state: State) -> bool:
    return not old_rules.ONLY_A_PLAYS_END_COUNTS.holds_in(state.format)


def _has_scored(state: State) -> bool:
    return action_of(state).spot == own(_carrier(state).other, 0)


def _dead(state: State) -> State:
    after = downs.dead_ball(state, _carrier(state), action_of(state).spot)
    return periods.complete_play(after, counted=state.next is Play.SCRIMMAGE)


def _carrier(state: State) -> Side:
    return state.action.carrier or state.possession
