"""The referee's `correct` command: it sets what it names, and a new score may decide the game."""

from collections.abc import Sequence

from companion.base.commands import Command
from companion.base.copying import replace
from companion.base.errors import Refusal
from companion.base.sides import PerSide, per_side
from companion.base.wording import counted
from companion.game.model import old_rules
from companion.game.model.clocks import Clock, ClockName
from companion.game.model.commands import Correct, Counts, FinalScore
from companion.game.model.events import Corrected
from companion.game.model.field import own, short_of_end_zones
from companion.game.model.rulebook import Rulebook
from companion.game.model.state import Phase, State, Step

from . import corrected_result, downs, game_clock, overtime, periods, possessions

MOST_OVERTIME_PERIODS = 99


def with_rules_version(command: Command, state: State) -> Command:
    """A person's command as it goes into the log, where a correction names today's version."""
    is_old = state.format < old_rules.RULES_VERSION
    if is_old and isinstance(command, Correct) and command.format is None:
        return replace(command, format=old_rules.RULES_VERSION)
    return command


def has_consequences(fix: Correct, state: State) -> bool:
    """Whether it may decide the game, and overturn a scoring play."""
    return not old_rules.CORRECTED_SCORE_IS_ONLY_A_NUMBER.holds_in(fix.format or state.format)


def correct(rulebook: Rulebook, state: State, fix: Correct) -> State:
    if fix == Correct(tie_stands=fix.tie_stands, format=fix.format):
        raise Refusal("Say what to correct.")
    after = _with_counts(_in_period(state, fix.period or state.period), fix)
    if fix.game_clock is not None:
        after = _with_game_clock(after, fix.game_clock)
    moves_chains = (fix.spot, fix.down, fix.to_go) != (None, None, None)
    if moves_chains and not state.terms.track_ball:
        raise Refusal("This game does not track the ball: it has no spot, down or distance.")
    if fix.names_the_ball:
        after = rulebook.line_up(_respot(after, fix))
    after = possessions.after_correction(after)
    after = after.with_event(
        Corrected(
            points=per_side(lambda side: after.score[side] - state.score[side]),
            changed_possession=after.possession is not state.possession,
            closed_half=after.period > state.period and periods.closes_half(state),
        )
    )
    return corrected_result.decided(state, after, fix) if has_consequences(fix, state) else after


def _in_period(state: State, period: int) -> State:
    if period == state.period:
        return state
    last = overtime.last_period(state) or state.terms.periods + MOST_OVERTIME_PERIODS
    if period > last:
        raise Refusal(f"This game has no period after number {last}.")
    after = replace(state, period=period)
    length = after.period_format
    if length != state.period_format:
        after = replace(after, plays_in_period=length.plays).without_clock(ClockName.GAME)
    keeps_clock = old_rules.CORRECTED_PERIOD_KEEPS_CLOCK.holds_in(state.format)
    if length.seconds and not (keeps_clock and ClockName.GAME in after.clocks):
        return after.with_clock(ClockName.GAME, Clock.of(length.seconds))
    return after


def _with_game_clock(state: State, seconds: float) -> State:
    length = state.period_format.seconds
    if length is None:
        raise Refusal("This period is not timed, so it has no game clock.")
    if seconds > length:
        raise Refusal(f"This period has only {counted(length, 'second')}.")
    return game_clock.set_to(state, seconds)


def _with_counts(state: State, fix: Correct) -> State:
    length = state.plays_in_period
    if fix.plays_run is not None and length is not None and fix.plays_run > length:
        raise Refusal(f"This period has only {counted(length, 'play')}.")
    return replace(
        state,
        score=corrected_counts(state.score, fix.score),
        timeouts=corrected_counts(state.timeouts, fix.timeouts),
        plays_run=state.plays_run if fix.plays_run is None else fix.plays_run,
    )


def _respot(state: State, fix: Correct) -> State:
    if fix.spot is not None and fix.spot != short_of_end_zones(fix.spot):
        raise Refusal("A down cannot start in an end zone: spot the ball between the goal lines.")
    holder, spot = state.ball
    offense = fix.possession or holder
    if spot is None:
        spot = own(offense, state.terms.touchback_yard_line)
    return downs.scrimmage(
        state.between_plays(),
        offense,
        fix.spot or short_of_end_zones(spot),
        fix.down or state.down or 1,
        fix.to_go or state.to_go or downs.YARDS_TO_GAIN,
    )


def corrected_counts(counts: PerSide[int], fix: Counts | None) -> PerSide[int]:
    if fix is None:
        return counts
    return PerSide(
        counts.home if fix.home is None else fix.home,
        counts.away if fix.away is None else fix.away,
    )


def was_declared(steps: Sequence[Step]) -> bool:
    """Whether its result was entered, with no game played here."""
    last = steps[-1].after
    is_bare = last.phase is Phase.FINAL and not last.plays_ended
    return is_bare and any(isinstance(step.command, FinalScore) for step in steps)
