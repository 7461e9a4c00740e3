"""From the line: calls, the play clock and its delays, slides, and scrimmage downs."""

from companion.base.copying import replace
from companion.base.errors import Reason, Refusal
from companion.base.validation import quoted
from companion.game.football import crediting, downs, game_clock, periods, results
from companion.game.football.spots import spots_said
from companion.game.football.words import PLAY_NAMES, the_spot
from companion.game.model import old_rules
from companion.game.model.clocks import ClockName
from companion.game.model.commands import (
    COUNTED,
    DOWNS,
    KICKS,
    Foul,
    Outcome,
    Penalty,
    Play,
    Result,
)
from companion.game.model.field import own, yards_to_goal
from companion.game.model.players import PlayKind
from companion.game.model.state import Phase, State

from . import coins, flips
from .chart import defense_named, defense_words
from .commands import Lands, Offense, RunPlay, Slide
from .formula import ConditionKind, Formula, parse_formula
from .settings import (
    DELAY_YARDS,
    FIELD_GOAL_RANGE_YARDS,
    LONG_PASS_YARDS,
    OFF_MAT_YARDS,
    OUT_OF_BOUNDS_YARD_LINE,
    TableTopSettings,
)
from .state import action_of

PASSES = (Offense.SHORT_PASS, Offense.LONG_PASS)


def put_in_play(state: State) -> State:
    return game_clock.start(state).without_clock(ClockName.PLAY)


def call(state: State, play: Play) -> State:
    after = results.call(state, play)
    to_goal = state.spot and yards_to_goal(state.possession, state.spot)
    if play is Play.FIELD_GOAL and to_goal and to_goal > FIELD_GOAL_RANGE_YARDS:
        reason = (
            f"A field goal needs the {FIELD_GOAL_RANGE_YARDS}, and this is {to_goal} yards out."
        )
        raise Refusal(reason, Reason.OUT_OF_RANGE)
    return replace(after, clocks=state.clocks)


def start_play_clock(settings: TableTopSettings, state: State) -> State:
    _require_no_flip_due(state)
    if state.left(ClockName.PLAY):
        raise Refusal("The play clock is already running.", Reason.ALREADY_SO)
    return game_clock.start(state).starting_clock(ClockName.PLAY, settings.play_clock_seconds)


def penalty(settings: TableTopSettings, state: State, flag: Penalty) -> State:
    if flag != Penalty(Foul.DELAY_OF_GAME, flag.side):
        raise Refusal("The only foul in Table Top Football is delay of game, at its usual cost.")
    by_offense = flag.side is state.possession
    turns_over = by_offense and state.down == downs.LAST_DOWN
    spot = state.spot if turns_over else downs.marked_off(state, flag.side, DELAY_YARDS)
    ended = downs.penalty(state, flag.side, flag.foul, spot)
    if state.next in DOWNS:
        after = periods.replay_down(downs.advance_ball(state, ended, uses_down=by_offense))
    else:
        after = periods.replay_down(downs.replay_from(state, ended))
    if by_offense and not turns_over:
        return after.starting_clock(ClockName.PLAY, settings.play_clock_seconds)
    return after


def result(state: State, entered: Result) -> State:
    if entered.outcome is Outcome.SACK:
        raise Refusal("Table Top Football has no set loss for a sack: give the spot.")
    if action_of(state).awaiting:
        dead_at = action_of(state).spot
    elif state.next in KICKS and state.spot is not None:
        dead_at = _punted_to(state, entered) if state.next is Play.PUNT else own(state.defense, 0)
    else:
        dead_at = state.spot
    after = results.rule(put_in_play(state), entered, dead_at=dead_at, kicker_yards_back=0)
    return periods.complete_play(after, counted=state.next in COUNTED)


def _punted_to(state: State, entered: Result) -> int:
    """With no slide to say where it came down, that is taken to be where it ended."""
    if (entered.spot, entered.outcome) == (None, None) and not spots_said(entered):
        raise Refusal("Say where the punt ended.", Reason.SPOT_NEEDED)
    line, spot = state.spot or 0, entered.spot
    has_gone_forward = spot is not None and state.possession.direction * (spot - line) > 0
    return spot if spot is not None and has_gone_forward else own(state.defense, 0)


def slide(state: State, slid: Slide) -> State:
    _require_no_flip_due(state)
    if state.next not in KICKS:
        raise Refusal(f"The {PLAY_NAMES[state.next]} is next, and that is no kickoff or punt.")
    state, receivers, punt = put_in_play(state), state.defense, state.next is Play.PUNT
    if punt and slid.lands is Lands.OFF_MAT:
        return _punt_again(flips.told(state, "The punt slides off the mat."))
    spot: int | None
    if slid.lands is Lands.END_ZONE:
        state, spot = flips.told(state, "The puck stops in the end zone."), own(receivers, 0)
    elif slid.lands is Lands.FIELD:
        spot = _slid_to(state, slid)
        state = flips.told(state, f"The puck stops {_where(state, spot)}.")
        if not (punt and spot == own(receivers, 0)):  # a punt on the goal line is a touchback
            state = replace(state, action=replace(state.action, landed_at=spot))
            return flips.run_back(state, receivers, spot)
    else:
        state = flips.told(state, "The puck goes out of bounds.")
        spot = _slid_to(state, slid) if punt else own(receivers, OUT_OF_BOUNDS_YARD_LINE)
    after = downs.noting(downs.dead_ball(state, receivers, spot), returned=False)
    return periods.complete_play(after, counted=False)


def run_play(settings: TableTopSettings, state: State, down: RunPlay) -> State:
    _require_no_flip_due(state)
    if state.next is not Play.SCRIMMAGE:
        raise Refusal(f"The {PLAY_NAMES[state.next]} is next, not a play from the chart.")
    to_goal = state.spot and yards_to_goal(state.possession, state.spot)
    if down.offense is Offense.LONG_PASS and to_goal and to_goal < LONG_PASS_YARDS:
        raise Refusal(f"A long pass needs {LONG_PASS_YARDS} yards to the goal line, not {to_goal}.")
    calls, written = _looked_up(settings, down)
    faces = (coins.read(down.coins),) if down.coins and down.formula is None else ()
    try:
        formula = parse_formula(written)
    except ValueError as error:
        raise Refusal(f"{str(error)[0].upper()}{str(error)[1:]}.") from None
    state = _noting_the_call(state, down, formula)
    return flips.follow(flips.told(put_in_play(state), f"{calls}: {formula}.", *faces), formula)


def _noting_the_call(state: State, down: RunPlay, formula: Formula) -> State:
    """What the play is and who is in it, unless a flip makes it incomplete or an interception."""
    if spots_said(down):
        raise Refusal("The formula and its flips say where the ball is caught or lost.")
    players = crediting.with_names(state.next, state.action.players, down)
    action = replace(state.action, players=players)
    said, goes_nowhere = crediting.kind_said(down), not (formula.yards or formula.conditions)
    if said in (PlayKind.RUN, PlayKind.PASS) or (said is PlayKind.INCOMPLETE and goes_nowhere):
        return replace(state, action=replace(action, kind=said))
    if down.kind:
        raise Refusal("The formula and its flips say whether a pass is incomplete or intercepted.")
    state = replace(state, action=action)
    if down.offense not in PASSES:
        return crediting.guessing(state, PlayKind.RUN)
    only_fumbles = all(each.kind is ConditionKind.FUMBLE for each in formula.conditions)
    if (
        (formula.yards or 0) < 0
        and only_fumbles
        and not old_rules.PLAYS_HAVE_NO_KIND.holds_in(state.format)
    ):
        return replace(state, action=replace(action, sacked=True))
    return crediting.guessing(state, PlayKind.INCOMPLETE if goes_nowhere else PlayKind.PASS)


def _looked_up(settings: TableTopSettings, down: RunPlay) -> tuple[str, str]:
    """The calls in words, and their formula."""
    play = down.offense.replace("_", " ").capitalize()
    if down.formula is not None:
        return play, down.formula
    if settings.chart is None:
        raise Refusal("This game has no Play Chart: give the formula from yours.")
    if down.defense is None or down.coins is None:
        raise Refusal("Give the defense and the coins, or else the formula.")
    if (defense := defense_named(down.defense)) is None:
        raise Refusal(f"{quoted(down.defense)} is no defense: choose from 5-3, 4-4 and 3-5.")
    faces = coins.read(down.coins)
    calls = f"{play} against the {defense_words(defense)}, {faces}"
    return calls, settings.chart[down.offense][defense][faces]


def _punt_again(state: State) -> State:
    kickers = state.possession
    spot = downs.marked_off(state, kickers, OFF_MAT_YARDS)
    ended = downs.penalty(state, kickers, None, spot)
    after = periods.replay_down(downs.advance_ball(state, ended, uses_down=False))
    return replace(after, next=Play.PUNT)


def _slid_to(state: State, slid: Slide) -> int | None:
    if state.spot is None:
        return None
    if slid.spot is None:
        raise Refusal("Give the spot where the puck stopped, or went out.", Reason.SPOT_NEEDED)
    if slid.spot == own(state.possession, 0):
        raise Refusal("The puck cannot stop in the kickers' own end zone.", Reason.SPOT_NEEDED)
    return slid.spot


def _where(state: State, spot: int | None) -> str:
    if spot == own(state.defense, 0):
        return "on the goal line"
    return "in the field" if spot is None else f"at {the_spot(state, spot)}"


def _require_no_flip_due(state: State) -> None:
    if state.phase is Phase.LIVE:
        raise Refusal("A flip is due first.", Reason.FLIP_DUE)
