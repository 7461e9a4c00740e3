"""What the station says: eight characters for the display, and a line for a page."""

from decimal import Decimal

from companion.base.display_text import WIDTH, cells

from .open_weigh_ins import NamedWeighIn
from .pan.reading import PanStatus
from .station import StationSnapshot
from .team_weigh_in import Entry, FigureCall, TeamWeighIn, Weighing
from .weight_limit import Limit, Verdict, shown

_WORDS = {Verdict.PASS: "PASS", Verdict.FAIL: "FAIL", Verdict.EXEMPT: "QB"}
_SETTLED = (
    "The challenge is settled, and no more weights are taken. To weigh a trimmed figure, press "
    "Reweigh beside it, or choose RE in the box's menu. Otherwise end the weigh-in."
)


def message(station: StationSnapshot) -> tuple[str, str]:
    status, limit = station.status, station.limit
    if station.judged:
        weighed, entry = station.judged
        return _verdict(weighed.team, entry, weighed.limit)
    if status is PanStatus.WEIGHED and station.no_room:
        return "FULL", str(station.no_room)
    if status is PanStatus.WEIGHED:
        return _not_recorded(station)
    if status is PanStatus.READY and station.weighing and station.call:
        return _ready(station.weighing, station.call, limit)
    if status is PanStatus.READY and station.weighing:
        return "SETTLED", _SETTLED
    if status is PanStatus.READY:
        return status.word, "The scale is ready. Choose a team to weigh."
    if status is PanStatus.SETTLING and station.grams is not None:
        return fit(station.grams, ""), status.words
    return status.word, status.words


def _not_recorded(station: StationSnapshot) -> tuple[str, str]:
    if station.weighing is None:
        return station.status.word, "This figure is not recorded. Lift it off, and choose its team."
    if station.call is None:
        return "SETTLED", _SETTLED
    return station.status.word, "This figure is not recorded. Lift it off, and set it down again."


def _verdict(team: TeamWeighIn, entry: Entry, limit: Limit) -> tuple[str, str]:
    word = fit(entry.grams, _WORDS[team.verdict(entry, limit)])
    if over := team.over(entry, limit):
        word = _first_to_fit(f"{shown(entry.grams, 2)} +{shown(over, 2)}", word)
    return word, f"{_who(team, entry)}{_outcome(team, entry, limit)} Lift the figure off."


def withdrawal(station: StationSnapshot) -> tuple[str, str] | None:
    """It names the team, since the referee may have turned to something else."""
    if station.withdrawn is None:
        return None
    weighed, entry = station.withdrawn
    team, limit = weighed.team, weighed.limit
    letter, opening = _letter(weighed), f"A pass for {_whose(weighed)} is withdrawn."
    if entry.weighings[-1].withdrawn:
        cause = "It grew heavier, or the empty pan then read below zero, so it may be over."
        if station.was_restarted:
            cause = "The box was restarted before it had seen the figure lifted off."
        return f"{letter} VOID", f"{opening} {_who(team, entry)}{cause} Weigh it again."
    return f"{letter} FAILS", f"{opening} {_who(team, entry)}{_outcome(team, entry, limit)}"


def _who(team: TeamWeighIn, entry: Entry) -> str:
    known = entry.number is not None or entry.figure is not None
    return f"{team.figure_of(entry).label}: " if known else ""


def _outcome(
    team: TeamWeighIn, entry: Entry, limit: Limit, weighing: Weighing | None = None
) -> str:
    grams, verdict = (weighing or entry.latest).grams, team.verdict(entry, limit, weighing)
    outcome = "is exempt" if verdict is Verdict.EXEMPT else "passes"
    if verdict is Verdict.FAIL:
        outcome = f"fails, {shown(limit.excess(grams))} g over"
    return f"{shown(grams)} g {outcome}."


def challenge(name: str, team: TeamWeighIn, entry: Entry, weighing: Weighing, limit: Limit) -> str:
    """A line for the play-by-play."""
    outcome = _outcome(team, entry, limit, weighing)
    return f"Challenge of {team.figure_of(entry).label}, {name}: {outcome}"


def _letter(weighed: NamedWeighIn) -> str:
    return (weighed.side or "team").upper()[0]


def _whose(weighed: NamedWeighIn) -> str:
    return f"the {weighed.side} team" if weighed.side else weighed.name


def _ready(weighing: NamedWeighIn, call: FigureCall, limit: Limit) -> tuple[str, str]:
    """For an empty pan."""
    team, letter, side = weighing.team, _letter(weighing), weighing.side
    if figure := team.called(call):
        again = "" if call.entry is None else " again"
        base = ", on his stationary base" if figure.exempt else ""
        nameless = f"{letter} AGAIN" if again else f"{letter} NEXT"
        word = nameless if figure.number is None else f"{letter} NO {figure.number}"
        return word, f"Set {figure.label} on the pan{again}{base}."
    if call.challenged_after is not None:
        return f"{letter} NEXT", "Set the challenged figure on the pan."
    weighed, failing, missing = len(team.counted), len(team.failing(limit)), team.missing(limit)
    words = f"{f'The {side} team' if side else weighing.name} is {standing(team, limit)}."
    if missing:
        count = _first_to_fit(f"{letter} {weighed}/{weighed + missing}", f"{letter} {weighed}")
        which = f"{side or weighing.name} figure {weighed + 1} of {weighed + missing}"
        return count, f"Set {which} on the pan."
    if failing:
        return _first_to_fit(f"{letter} {failing} OVER", f"{letter} OVER"), words
    return f"{(side or 'team').upper()} OK", words


def standing(team: TeamWeighIn, limit: Limit) -> str:
    """Whether the team is cleared, and if not, why."""
    counts = ((len(team.failing(limit)), "over the limit"), (team.missing(limit), "still to weigh"))
    reasons = ", ".join(f"{count} {reason}" for count, reason in counts if count)
    if reasons:
        return f"not cleared: {reasons}"
    if not team.is_vouched_for(limit):
        return "cleared"
    return f"cleared by the referee's word, with no {'other ' * bool(team.counted)}weights"


def fit(grams: Decimal, word: str) -> str:
    """A weight with as many decimals as leave room for the word."""
    return _first_to_fit(*(f"{shown(grams, n)} {word}".strip() for n in (3, 2, 1, 0)), word)


def _first_to_fit(*texts: str) -> str:
    return next(text for text in texts if len(cells(text)) <= WIDTH)
