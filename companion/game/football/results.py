"""The `call` and `result` commands, as far as both games read them alike."""

from msgspec import UNSET

from companion.base.copying import replace
from companion.base.errors import Reason, Refusal
from companion.base.sides import Side
from companion.game.model.commands import (
    DOWNS,
    KICKOFFS,
    KICKS,
    KICKS_AT_GOAL,
    TRIES,
    Outcome,
    Play,
    Result,
)
from companion.game.model.events import Ending, PlayEnded
from companion.game.model.field import own, yards_to_posts
from companion.game.model.players import PlayKind, SpotName
from companion.game.model.state import BEFORE_THE_SNAP, State

from . import crediting, downs, spots
from .words import PLAY_NAMES

VERDICTS = (Outcome.GOOD, Outcome.NO_GOOD)
BLOCKABLE = (Play.PUNT, Play.FIELD_GOAL)


def call(state: State, play: Play) -> State:
    if state.phase not in BEFORE_THE_SNAP:
        raise Refusal("The ball is in play: a call comes before the snap.", Reason.TOO_LATE)
    if play is state.next:
        raise Refusal(f"The {PLAY_NAMES[play]} is already next.", Reason.ALREADY_SO)
    if state.next in KICKOFFS:
        raise Refusal(f"The {PLAY_NAMES[state.next]} must be played first.")
    if state.next in TRIES:
        if play not in TRIES:
            raise Refusal("This is the try: call the extra point, or go for two.")
        return downs.conversion(state.between_plays(), state.possession, play)
    if play not in DOWNS:
        raise Refusal(f"There is no {PLAY_NAMES[play]} to call on a down.")
    if play is Play.PUNT and state.in_rounds:
        raise Refusal("There are no punts in a round of possessions.")
    return replace(state, next=play, action=type(state.action)())


def attacking_side(state: State) -> Side:
    """The side that hopes to gain yards: the offense, or on a kick the receivers."""
    return state.defense if state.next in KICKS else state.possession


def likely_holder(state: State) -> Side:
    """Who ends with the ball unless the referee says otherwise."""
    return state.action.carrier or attacking_side(state)


def rule(state: State, result: Result, *, dead_at: int | None, kicker_yards_back: int) -> State:
    """Where `result` leaves the ball. `dead_at` is the spot if it names none."""
    kind, action = crediting.kind_said(result), state.action
    is_a_down = state.next is Play.SCRIMMAGE
    names_a_blocker = result.blocker not in (None, UNSET) and state.next in BLOCKABLE
    if result.outcome is Outcome.BLOCKED or (names_a_blocker and result.outcome is None):
        if state.next not in BLOCKABLE:
            raise Refusal("Only a punt or a field goal is entered as blocked.")
        action = replace(action, blocked=True)
    elif is_a_down and result.outcome is Outcome.SACK:
        action = replace(action, sacked=True)
    elif is_a_down and kind is PlayKind.INTERCEPTION and not action.changed_hands:
        action = replace(action, carrier=state.defense, changed_hands=True)
    elif state.next in KICKS and action.landed_at is None:
        action = replace(action, landed_at=dead_at)
    state, inside = replace(state, action=action), spots.spots_said(result)
    if result.spot is None and not action.ball:  # it is dead where it was last known to be
        result = replace(result, spot=inside.get(SpotName.LOST_AT))
        dead_at = inside.get(SpotName.CAUGHT_AT, dead_at)
    after = (
        _blocked(state, result)
        if action.blocked
        else _placed(state, result, dead_at, kicker_yards_back)
    )
    *earlier, ended = after.events
    assert isinstance(ended, PlayEnded)
    if result.out_of_bounds and ended.ending is Ending.DOWN:
        ended = replace(ended, out_of_bounds=True)
    if state.next is Play.FIELD_GOAL and state.spot is not None:
        length = yards_to_posts(state.possession, state.spot, kicker_yards_back)
        ended = replace(ended, kick_yards=length)
    if result.outcome is Outcome.SACK and is_a_down:
        ended = replace(ended, players=crediting.with_names(ended.play, ended.players, result))
        ended = spots.with_spots(state, ended, result)
    else:
        ended = crediting.amended(state, ended, result)
    return replace(after, events=(*earlier, ended))


def _blocked(state: State, result: Result) -> State:
    holder = result.possession or state.action.carrier or state.possession
    return downs.dead_ball(state, holder, state.spot if result.spot is None else result.spot)


def _placed(state: State, result: Result, dead_at: int | None, kicker_yards_back: int) -> State:
    holder = result.possession or likely_holder(state)
    if state.next in KICKS_AT_GOAL:
        if result.outcome not in VERDICTS:
            raise Refusal(
                f"Say whether the {PLAY_NAMES[state.next]} is good or no good.",
                Reason.VERDICT_NEEDED,
            )
        good = result.outcome is Outcome.GOOD
        return downs.attempt(state, good=good, kicker_yards_back=kicker_yards_back)
    if state.next is Play.TWO_POINT:
        return downs.attempt(state, good=_converts(state, result, holder))
    if result.outcome in VERDICTS:
        raise Refusal("Only a field goal or a try is good or no good.")
    if result.outcome is Outcome.TOUCHDOWN:
        return downs.touchdown(state, holder)
    if result.outcome is Outcome.SAFETY:
        return downs.safety(state, holder)
    if result.spot is not None:
        return downs.dead_ball(state, holder, result.spot)
    if state.next not in KICKS:
        return downs.dead_ball(state, holder, dead_at)
    spot = dead_at if holder is state.defense else unreturned(state, dead_at)
    return downs.noting(downs.dead_ball(state, holder, spot), returned=False)


def unreturned(state: State, landing: int | None) -> int | None:
    """Where play goes on after a kick that lands there and is not run back."""
    in_end_zone = landing == own(state.defense, 0)
    return downs.touchback_spot(state, state.defense) if in_end_zone else landing


def _converts(state: State, result: Result, holder: Side) -> bool:
    if result.outcome is Outcome.GOOD:
        return result.possession is not state.defense
    if holder is state.defense:
        return False
    if result.outcome is not None:
        return result.outcome is Outcome.TOUCHDOWN
    return result.spot == own(state.defense, 0)
