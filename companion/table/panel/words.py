"""The display's words, fitted to eight 14-segment characters."""

import math
import re
from functools import lru_cache

from companion.base.display_text import WIDTH, cells, in_capitals
from companion.base.errors import Reason
from companion.base.sides import PerSide
from companion.game.football.results import likely_holder
from companion.game.model import commands as do
from companion.game.model.commands import Choice, Foul, Outcome, Play
from companion.game.model.field import yard_line
from companion.game.model.players import PlayKind
from companion.game.model.rulebook import Offer
from companion.game.model.state import State
from companion.game.tabletop.commands import Flip, Lands, Slide

SCROLL_SECONDS = 0.4
_SCROLL_LEAD_IN = 3  # steps for which the start of a long text stands still

REFUSAL_WORDS = {
    Reason.ALREADY_SO: "ALREADY",
    Reason.BALL_DEAD: "DEAD",
    Reason.CHOICE_DUE: "CHOOSE",
    Reason.CLOCKS_NOT_STARTED: "NO CLOCK",
    Reason.ENTRY_REMOVED: "REMOVED",
    Reason.FLIP_DUE: "FLIP",
    Reason.FULL: "FULL",
    Reason.GAME_OVER: "FINAL",
    Reason.IN_TIMEOUT: "TIME-OUT",
    Reason.IN_WEIGH_IN: "WEIGH-IN",
    Reason.KICK_DUE: "KICK IT",
    Reason.MUST_PUNT: "PUNT",
    Reason.NOTHING_TO_DROP: "NOTHING",
    Reason.NOTHING_TO_REDO: "NO REDO",
    Reason.NOTHING_TO_UNDO: "NO UNDO",
    Reason.NOT_NOW: "NOT NOW",
    Reason.NOT_SAVED: "NOT SAVD",
    Reason.NOT_SET: "NOT SET",
    Reason.NOT_SNAPPED: "NO SNAP",
    Reason.NO_FLIP_DUE: "NO FLIP",
    Reason.NO_SUCH_ENTRY: "NO ENTRY",
    Reason.NO_TIMEOUTS_LEFT: "NO T/O",
    Reason.NO_TOSS_DUE: "NO TOSS",
    Reason.OFFENSE_ONLY: "OFFENSE",
    Reason.OUT_OF_RANGE: "TOO FAR",
    Reason.PASS_WITHDRAWN: "VOID",
    Reason.PAUSED: "PAUSED",
    Reason.SAME_FIGURE: "SAME?",
    Reason.SPOT_NEEDED: "SPOT?",
    Reason.STILL_ON: "STILL ON",
    Reason.STALE_VERSION: "TOO LATE",
    Reason.ID_USED: "ALREADY",
    Reason.TOO_LATE: "TOO LATE",
    Reason.TOO_SOON: "TOO SOON",
    Reason.TOSS_DUE: "TOSS",
    Reason.UNREADABLE: "NO DISK",
    Reason.VERDICT_NEEDED: "GOOD?",
}
PLAY_WORDS = {
    Play.KICKOFF: "KICKOFF",
    Play.FREE_KICK: "FREEKICK",
    Play.PUNT: "PUNT",
    Play.FIELD_GOAL: "FLD GOAL",
    Play.EXTRA_POINT: "1 POINT",
    Play.TWO_POINT: "2 POINTS",
}
_ROUND_CHOICE_WORDS = {Choice.RECEIVE: "GO FIRST", Choice.KICK: "GO 2ND"}
_FOUL_WORDS: dict[str, str] = {
    Foul.DELAY_OF_GAME: "DELAY",
    Foul.OFFSIDE: "OFFSIDE",
    Foul.TOO_MANY_MEN: "TOO MANY",
    Foul.NEUTRAL_ZONE: "NEUTRAL",
    Foul.ILLEGAL_FORMATION: "FORMATN",
    Foul.ILLEGAL_SUBSTITUTION: "SUBSTITN",
    Foul.ILLEGAL_PROCEDURE: "QB MOVED",
    Foul.BYSTANDER: "BYSTANDR",
    "false_start": "FALSE ST",
    "personal_foul": "PERSONAL",
}
_SLIDE_WORDS = {
    Lands.FIELD: "IN FIELD",
    Lands.END_ZONE: "END ZONE",
    Lands.OUT: "OUT",
    Lands.OFF_MAT: "OFF MAT",
}


def offer_word(offer: Offer, state: State) -> str:  # noqa: C901 (a flat table)
    """Empty for an offer that the knob and the menu leave out."""
    match offer.command:
        case do.Toss(side):
            return f"{side.upper()} WON"
        case do.Choose(_, goal) if goal:
            return f"{goal[0].upper()} GOAL"
        case do.Choose(choice):
            return _ROUND_CHOICE_WORDS[choice] if state.in_rounds else choice.upper()
        case do.Call(play) if play is state.next:
            return "NEW CLK"
        case do.Call(play):
            return PLAY_WORDS.get(play, "GO FOR")
        case do.StartClocks():
            return "START" if state.terms.has_board else "PLAY CLK"
        case do.Ready(side):
            return f"{side.upper()} SET"
        case do.Timeout(side):
            return f"T/O {side.upper()}"
        case do.StartTimer(timer):
            return "PASS CLK" if timer is do.Timer.PASS else "ADJ CLK"
        case do.StopTimer():
            return "STOP CLK"
        case do.LooseBall():
            return "FUMBLE"
        case do.Carrier(side) if state.action.loose or side is not likely_holder(state):
            return f"{side.upper()} HAS"
        case do.Result(out_of_bounds=True):
            return "OUT BNDS"
        case do.Result(kind=PlayKind.INCOMPLETE):
            return "INCOMPLT"
        case do.Result(_, side, Outcome.TOUCHDOWN) if side:
            return f"TD {side.upper()}"
        case do.Result(_, side, Outcome.BLOCKED) if side:
            return f"BLK {side.upper()}"
        case do.Result(_, _, outcome) if outcome:
            return outcome.replace("_", " ").upper()
        case do.Result(_, side):
            return f"{side.upper()} HAS" if side else "SPOT"
        case do.Penalty(foul):
            return _FOUL_WORDS.get(foul) or _foul_word(foul)
        case do.EndPeriod():
            return "END PER"
        case Slide(lands):
            return _SLIDE_WORDS[lands]
        case Flip("box"):
            return "BOX FLIP"
        case Flip(coins, against):
            return f"{coins} V {against}" if against else f"FLIP {coins}"
    return ""


def _foul_word(name: str) -> str:
    """A long name keeps the start of its first word and of its last: ROUG PAS, ROUG KIC."""
    first, *rest = re.findall(r"[A-Z0-9]+", in_capitals(name)) or ["FOUL"]
    whole = " ".join((first, *rest))
    return f"{first[:4]} {rest[-1]}"[:WIDTH] if rest and len(whole) > WIDTH else whole[:WIDTH]


def window(text: str, seconds_shown: float) -> str:
    """What the display shows of `text`: all of it, or the part that has scrolled into view."""
    row = cells(text)
    if len(row) <= WIDTH:
        return text
    row += [" "] * (WIDTH // 2)
    step = int(seconds_shown / SCROLL_SECONDS) % (len(row) + _SCROLL_LEAD_IN)
    start = max(0, step - _SCROLL_LEAD_IN)
    return "".join((row * 2)[start : start + WIDTH])


def spread(left: str, right: str) -> str:
    return left + right.rjust(WIDTH - len(left))


def whole_seconds(seconds: float | None) -> int:
    """Rounded up, so that a clock shows 0 only when it has run out."""
    return math.ceil(seconds or 0)


def spot_word(state: State, spot: int) -> str:
    half, number = yard_line(spot)
    return spread(_short_names(state.names)[half] if half else "MID", str(number))


@lru_cache
def _short_names(names: PerSide[str]) -> PerSide[str]:
    """A team goes by the last word of its name, or else the first, if that tells them apart."""
    words = [re.findall(r"[A-Z][A-Z0-9]*", in_capitals(n)) for n in (names.home, names.away)]
    for place in (-1, 0) if all(words) else ():
        home, away = (each[place][:5] for each in words)
        if home != away:
            return PerSide(home, away)
    return PerSide("HOME", "AWAY")
