"""Football English for spots, downs and periods."""

from companion.base.wording import counted
from companion.game.model.clocks import Stoppage
from companion.game.model.commands import DOWNS, Foul, Play
from companion.game.model.events import PlayEnded
from companion.game.model.field import yard_line, yards_to_goal
from companion.game.model.state import State

from . import fumbles

PLAY_NAMES = {
    Play.KICKOFF: "kickoff",
    Play.FREE_KICK: "free kick",
    Play.SCRIMMAGE: "scrimmage down",
    Play.PUNT: "punt",
    Play.FIELD_GOAL: "field goal",
    Play.EXTRA_POINT: "extra point",
    Play.TWO_POINT: "two-point try",
}
STOPPAGE_NAMES = {
    Stoppage.WARNING: "the warning",
    Stoppage.TIMEOUT: "the time-out",
    Stoppage.SCORE: "the score",
    Stoppage.INCOMPLETE: "the incomplete pass",
    Stoppage.OUT_OF_BOUNDS: "going out of bounds",
}
ORDINALS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}


def spot_name(state: State, spot: int) -> str:
    """Such as "Bears 38"."""
    half, number = yard_line(spot)
    if half is None:
        return "midfield"
    return f"{state.names[half]} {number or 'end zone'}"


def the_spot(state: State, spot: int) -> str:
    name = spot_name(state, spot)
    return name if name == "midfield" or name.lower().startswith("the ") else f"the {name}"


def is_goal_to_go(state: State) -> bool:
    return state.spot is not None and state.to_go == yards_to_goal(state.possession, state.spot)


def down_and_distance(state: State) -> str:
    """Such as "3rd & 4"; for a play without downs, its name."""
    if state.next not in DOWNS or state.down is None:
        return PLAY_NAMES[state.next].capitalize()
    return f"{ORDINALS[state.down]} & {'goal' if is_goal_to_go(state) else state.to_go}"


def situation(state: State) -> str:
    """Such as "3rd & 4 at the Bears 38"."""
    where = "" if state.spot is None else f" at {the_spot(state, state.spot)}"
    return down_and_distance(state) + where


def period_name(state: State) -> str:
    if state.in_overtime:
        number = state.period - state.terms.periods
        return "Overtime" if number == 1 else f"Overtime {number}"
    if state.in_rounds:
        return f"Round {state.period}"
    return f"{ORDINALS[state.period]} {'quarter' if state.terms.periods == 4 else 'half'}"


def clock_stop(stoppage: Stoppage) -> str:
    start = "kickoff" if stoppage is Stoppage.SCORE else "next snap"
    return f"The clock has stopped for {STOPPAGE_NAMES[stoppage]}, until the {start}."


def score_line(state: State) -> str:
    return f"{state.names.home} {state.score.home}, {state.names.away} {state.score.away}"


def foul_name(foul: str) -> str:
    return "other foul" if foul == Foul.OTHER else foul.replace("_", " ")


def turnover_name(ended: PlayEnded) -> str:
    if ended.intercepted:
        return "Interception"
    return "Fumble" if fumbles.has_fumble(ended) else "Turnover"


def yards(count: int) -> str:
    return counted(abs(count), "yard")
