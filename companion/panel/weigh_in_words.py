"""What the station says: eight characters for the display, and a line for a page."""

from decimal import Decimal

from companion.base.sides import Side
from companion.panel.words import REFUSAL_WORDS, WIDTH, cells
from companion.weighin.record import Entry, FigureCall, TeamWeighIn
from companion.weighin.station import StationSnapshot
from companion.weighin.status import Status
from companion.weighin.weight import Limit, Verdict, shown

_WORDS = {Verdict.PASS: "PASS", Verdict.FAIL: "FAIL", Verdict.EXEMPT: "QB"}


def message(station: StationSnapshot) -> tuple[str, str]:
    status, record, limit = station.status, station.record, station.limit
    if station.judged:
        side, entry = station.judged
        return _verdict(record[side], entry, limit)
    if status is Status.WEIGHED and station.no_room:
        return REFUSAL_WORDS[station.no_room.reason], str(station.no_room)
    if status is Status.WEIGHED:
        return status.word, "This figure is not recorded. Lift it off, and set it down again."
    if status is Status.READY and station.side and station.call:
        return _ready(station.side, record[station.side], station.call, limit)
    if status is Status.READY:
        return status.word, "The scale is ready. Choose a team to weigh."
    if status is Status.SETTLING and station.grams is not None:
        return fit(station.grams, ""), status.words
    return status.word, status.words


def _verdict(team: TeamWeighIn, entry: Entry, limit: Limit) -> tuple[str, str]:
    word = fit(entry.grams, _WORDS[team.verdict(entry, limit)])
    if over := team.over(entry, limit):
        word = _first_to_fit(f"{shown(entry.grams, 2)} +{shown(over, 2)}", word)
    return word, f"{_who(team, entry)}{_outcome(team, entry, limit)} Lift the figure off."


def withdrawal(station: StationSnapshot) -> tuple[str, str] | None:
    """It names the team, since the referee may have turned to something else."""
    if station.withdrawn is None:
        return None
    side, entry = station.withdrawn
    team, limit = station.record[side], station.limit
    letter, opening = side.upper()[0], f"A pass for the {side} team is withdrawn."
    if entry.weighings[-1].withdrawn:
        cause = "The figure grew heavier on the pan, to a weight too near the limit to tell."
        return f"{letter} VOID", f"{opening} {_who(team, entry)}{cause} Weigh it again."
    return f"{letter} FAILS", f"{opening} {_who(team, entry)}{_outcome(team, entry, limit)}"


def _who(team: TeamWeighIn, entry: Entry) -> str:
    known = entry.number is not None or entry.figure is not None
    return f"{team.figure_of(entry).label}: " if known else ""


def _outcome(team: TeamWeighIn, entry: Entry, limit: Limit) -> str:
    outcome = "is exempt" if team.verdict(entry, limit) is Verdict.EXEMPT else "passes"
    if over := team.over(entry, limit):
        outcome = f"fails, {shown(over)} g over"
    return f"{shown(entry.grams)} g {outcome}."


def _ready(side: Side, team: TeamWeighIn, call: FigureCall, limit: Limit) -> tuple[str, str]:
    """For an empty pan."""
    letter = side.upper()[0]
    if figure := team.called(call):
        again = "" if call.entry is None else " again"
        base = ", on his stationary base" if figure.exempt else ""
        nameless = f"{letter} AGAIN" if again else f"{letter} NEXT"
        word = nameless if figure.number is None else f"{letter} NO {figure.number}"
        return word, f"Set {figure.label} on the pan{again}{base}."
    weighed, failing = len(team.counted), len(team.failing(limit))
    words = f"The {side} team is {standing(team, limit)}."
    if team.missing:
        count = _first_to_fit(f"{letter} {weighed}/{weighed + team.missing}", f"{letter} {weighed}")
        return count, f"Set {side} figure {weighed + 1} of {weighed + team.missing} on the pan."
    if failing:
        return _first_to_fit(f"{letter} {failing} OVER", f"{letter} OVER"), words
    return f"{side.upper()} OK", words


def standing(team: TeamWeighIn, limit: Limit) -> str:
    """Whether the team is cleared, and if not, why."""
    counts = ((len(team.failing(limit)), "over the limit"), (team.missing, "still to weigh"))
    reasons = ", ".join(f"{count} {reason}" for count, reason in counts if count)
    return f"not cleared: {reasons}" if reasons else "cleared"


def fit(grams: Decimal, word: str) -> str:
    """A weight with as many decimals as leave room for the word."""
    return _first_to_fit(*(f"{shown(grams, n)} {word}".strip() for n in (3, 2, 1, 0)), word)


def _first_to_fit(*texts: str) -> str:
    return next(text for text in texts if len(cells(text)) <= WIDTH)
