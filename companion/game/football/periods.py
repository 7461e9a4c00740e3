"""The toss, the play count and the game clock: how periods begin and end."""

from companion.base.copying import replace
from companion.base.errors import Reason, Refusal
from companion.base.sides import PerSide, Side
from companion.game.model.clocks import Clock, ClockName
from companion.game.model.commands import COUNTED, TRIES, Choice, Choose, FinalScore, Goal, Play
from companion.game.model.events import GameEnded, PeriodEnded, PlayEnded
from companion.game.model.state import IN_PLAY, Phase, PickedEnds, State

from . import downs, overtime, possessions

BALL_CHOICES = (Choice.RECEIVE, Choice.KICK)


def open_game(state: State) -> State:
    return _with_full_timeouts(_fresh_period(state, 1))


def toss(state: State, winner: Side) -> State:
    if state.phase is not Phase.TOSS:
        raise Refusal("There is no toss now: the game is under way.", Reason.NO_TOSS_DUE)
    if state.choosing is not None:
        raise Refusal(
            f"The toss is settled: {state.names[state.choosing]} to choose.", Reason.CHOICE_DUE
        )
    if state.period > 1:
        return replace(state, choosing=winner, choices=BALL_CHOICES)
    opening = replace(state.opening, second_half_choice=winner.other)
    return replace(state, choosing=winner, choices=state.terms.opening_choices, opening=opening)


def choose(state: State, chosen: Choose) -> State:
    side, choice = state.choosing, chosen.choice
    if side is None:
        raise Refusal("Nobody has a choice to make: that comes after a toss.", Reason.NO_TOSS_DUE)
    if choice not in state.choices:
        left = " or ".join(state.choices)
        raise Refusal(f"{state.names[side]} cannot choose {choice} now, only {left}.")
    if chosen.goal:
        if choice is not Choice.GOAL:
            raise Refusal("Only a side that picks a goal says which one.")
        state = pick_goal(state, side, chosen.goal)
    if choice is Choice.GOAL:
        return replace(state, choosing=side.other, choices=BALL_CHOICES)
    if choice is Choice.DEFER:
        others = tuple(other for other in state.choices if other is not Choice.DEFER)
        opening = replace(state.opening, second_half_choice=side)
        return replace(state, choosing=side.other, choices=others, opening=opening)
    receiver = side if choice is Choice.RECEIVE else side.other
    if state.in_rounds:
        return possessions.begin_round(state.between_plays(), receiver)
    if state.period == 1:
        state = replace(state, opening=replace(state.opening, receiver=receiver))
    return downs.kickoff(state.between_plays(), receiver.other)


def replay_down(state: State) -> State:
    """Moves on from a penalty that completes no play."""
    return state.ending_timeout().between_plays()


def complete_play(state: State, *, counted: bool) -> State:
    """Moves on from a play whose ball is dead: to the next one, the next period or the end."""
    state = state.ending_timeout().between_plays()
    state = replace(state, plays_run=state.plays_run + counted)
    ended = next(event for event in state.events if isinstance(event, PlayEnded))
    if state.in_rounds:
        return possessions.after_play(state, ended) or next_period(state)
    if overtime.is_sudden_death(state) and ended.points:
        return final(state)
    if is_spent(state) and state.next not in TRIES:
        return next_period(state)
    return state


def end_period(state: State) -> State:
    if state.in_rounds:
        raise Refusal("A round ends when each side has had the ball.")
    if state.period_format.seconds is None:
        raise Refusal("This game counts plays: a period ends with its last play.")
    return next_period(state.ending_timeout().between_plays())


def is_spent(state: State) -> bool:
    """Whether the period has used up its plays, or its time."""
    if state.plays_in_period is None:
        return state.left(ClockName.GAME) == 0
    return state.plays_run >= state.plays_in_period


def closes_half(state: State) -> bool:
    """Whether the end of this period takes the ball away, as a quarter's does not."""
    if state.in_rounds:
        return False
    if state.in_overtime:
        return not overtime.has_another_period(state)
    return state.period in (state.terms.periods // 2, state.terms.periods)


def opens_second_half(state: State) -> bool:
    return not (state.in_rounds or state.in_overtime) and (
        state.period == state.terms.periods // 2 + 1
    )


def is_half_time(state: State) -> bool:
    """Until the choice is made; or in a game that has none, until the clock starts."""
    if not opens_second_half(state):
        return False
    if state.phase is Phase.TOSS or state.terms.half_time_choices:
        return state.phase is Phase.TOSS
    clock = state.clocks.get(ClockName.GAME)
    is_kick_due = state.phase is Phase.BETWEEN and state.next is Play.KICKOFF
    return is_kick_due and clock is not None and clock.runs_from is None


def is_last_play(state: State) -> bool:
    if state.phase not in IN_PLAY:
        return False
    if state.plays_in_period is None:
        return is_spent(state)
    if is_spent(state) and state.next in TRIES:
        return False
    return closes_half(state) and state.plays_run >= state.plays_in_period - 1


def play_ends_half(state: State) -> bool:
    """Whether to announce the play in hand as the last. One that is not counted may come first."""
    if not (is_last_play(state) and closes_half(state)):
        return False
    return is_spent(state) or state.next in COUNTED


def next_period(state: State) -> State:
    if overtime.ends_the_game(state):
        return final(state)
    after = _fresh_period(state, state.period + 1).with_event(PeriodEnded(closes_half(state)))
    if state.in_rounds and after.in_rounds:
        return possessions.next_round(after)
    if after.in_overtime and not state.in_overtime:
        return replace(after, phase=Phase.TOSS, round=None)
    return _half_time(_with_full_timeouts(after)) if closes_half(state) else after


def _half_time(state: State) -> State:
    opening, choices = state.opening, state.terms.half_time_choices
    if choices and opening.second_half_choice:
        return replace(
            state, phase=Phase.TOSS, choosing=opening.second_half_choice, choices=choices
        )
    if opening.receiver:
        return downs.kickoff(state, opening.receiver)
    return replace(state, phase=Phase.TOSS)  # a correction skipped the opening toss


def _fresh_period(state: State, period: int) -> State:
    state = replace(state, period=period)
    plays, seconds = state.period_format.plays, state.period_format.seconds
    return replace(
        state,
        plays_run=0,
        plays_in_period=None if plays is None else plays + state.plays_carried,
        plays_carried=0,
        clocks={} if seconds is None else {ClockName.GAME: Clock.of(seconds)},
    )


def _with_full_timeouts(state: State) -> State:
    each = state.terms.timeouts_per_half
    return replace(state, timeouts=PerSide(each, each))


def declare(state: State, result: FinalScore) -> State:
    if state.plays_ended or not (state.before_the_game or state.phase is Phase.FINAL):
        raise Refusal("This game has been played here. Correct its score instead.")
    score = PerSide(result.score.home, result.score.away)
    return replace(final(state.between_plays()), score=score, forfeit=result.forfeit)


def final(state: State) -> State:
    # The game clock is kept, stopped, in case a correction reopens the game.
    clocks = {name: clock.stopped(state.now) for name, clock in state.clocks.items()}
    return replace(state, phase=Phase.FINAL, clocks=clocks, forfeit=None).with_event(GameEnded())


def pick_goal(state: State, side: Side, goal: Goal) -> State:
    return replace(state, ends=PickedEnds(side if goal is Goal.LEFT else side.other, state.period))


def left_end(state: State) -> Side | None:
    """The side that defends the left goal; None until a goal has been picked."""
    if (ends := state.ends) is None:
        return None
    period = state.terms.periods if state.in_rounds else state.period  # no round changes them
    have_changed = state.terms.change_ends and (period - ends.period) % 2
    return ends.left.other if have_changed else ends.left
