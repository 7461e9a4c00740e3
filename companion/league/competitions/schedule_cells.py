"""How a schedule's cells are written: rounds, teams and scores."""

import re
from collections.abc import Callable, Sequence

from companion.base.errors import BadInput
from companion.base.sides import Side
from companion.base.validation import quoted
from companion.game.model.commands import LONGEST_NAME
from companion.sheets.reading import plain

from .model import BOTH_FORFEIT, CANCELLED, LAST_ROUND, MatchupResult

IsTeam = Callable[[str], bool]  # whether a name is one of the competition's

ROUND = re.compile(
    r"(?:week|wk|w|round|rd|rnd|r|match ?day|day)?[\s.#:]*(\d{1,9})(?:[.,]0+)?", re.IGNORECASE
)
_BETWEEN_TEAMS = re.compile(r" (at|@|vs?\.?|versus|[-\u2013\u2014]) ", re.IGNORECASE)
MATCHUP = re.compile(rf".+{_BETWEEN_TEAMS.pattern}.+", re.IGNORECASE)

_LONGEST_MATCHUP = 200
_NO_ROUND = re.compile(r"[\d.,]+e[-+]?\d+|n/?a|nan|inf(?:inity)?|null", re.IGNORECASE)
_REMARK = r"(?: ?(?:\([^()]{0,20}\)|\d?OT|SO|a\.?e\.?t\.?|\*))"  # of overtime or a shoot-out
_POINTS = re.compile(rf"'?(\d{{1,4}})(?:[.,]0+)?{_REMARK}?", re.IGNORECASE)
_SHOOT_OUT = re.compile(r"^\(\d{1,2}\) ")  # as in "(4) 1-1 (3)"
_TWO_SCORES = re.compile(r"(.{1,20}?) ?(?:[-\u2010-\u2015\u2212:]|to) ?(.{1,40})")
_AS_A_TIME = re.compile(r"(\d{1,3}):(\d\d):00")  # what a spreadsheet makes of 21:14
_AS_A_DATE = re.compile(r"\d{4}|\d/\d|\d-[a-z]{3}|[a-z]{3}-\d|\d:\d\d.*[ap]m", re.IGNORECASE)
_RANKED = re.compile(r"^\(\d{1,3}\) | \(\d{1,3}\)$")  # as in "(1) Owls"
_UNDECIDED = re.compile(r"|tb[acd]|to be .*|(?:winner|loser|runner up)s?\b.*|.*\bseed\b.*")
_NOT_PLAYED = ("", "tbd", "tba", "ppd", "p", "postponed", "n a", "na", "null", "v", "vs")
_NOT_OVER = re.compile(
    r".*\b(?:scheduled|postponed|ppd|pending|open|upcoming|not started|in progress|live|tb[ad])"
)
_CANCELLED = ("cancelled", "canceled", "canc")
_FORFEITED = ("f", "ff", "forfeit", "forfeited", "forf")
_BYES = ("bye", "byes", "open", "idle", "bye week")
_FIRST_IS_AWAY = ("@", "at", "a", "away")
_FIRST_IS_NOT_AWAY = ("n", "neutral", "h", "home", "v", "v.", "vs", "vs.")


def round_in(words: str) -> tuple[int | None, str]:
    """Its number, or else its name. Raises BadInput."""
    if found := ROUND.fullmatch(words):
        if (number := int(found[1])) > LAST_ROUND:
            raise BadInput(f"a round's number is at most {LAST_ROUND:,}")
        return number, ""
    if _NO_ROUND.fullmatch(words):
        raise BadInput(f"the round, {quoted(words)}, is neither a whole number nor a name")
    if len(words) > LONGEST_NAME:
        raise BadInput(f"a round's name has at most {LONGEST_NAME} characters")
    return None, words.removesuffix(" 00:00:00") if plain(words) else ""


def without_rank(team: str) -> str:
    return _RANKED.sub("", team)


def is_bye(team: str) -> bool:
    return plain(team) in _BYES


def is_not_known_yet(cell: str) -> bool:
    """It is empty, or says so, as "TBD" does."""
    return plain(cell) in _NOT_PLAYED


def is_undecided(team: str) -> bool:
    """As "TBD" or "Winner of game 3" is."""
    return bool(team and _UNDECIDED.fullmatch(plain(team)))


def names_two_teams(cell: str, is_team: IsTeam) -> bool:
    found = teams_in(cell, is_team)
    return found is not None and is_team(found[0]) and is_team(found[2])


def teams_in(cell: str, is_team: IsTeam) -> tuple[str, str, str] | None:
    """The first team, the word between, and the second. A name may itself hold such a word."""
    found = _BETWEEN_TEAMS.finditer(cell) if len(cell) <= _LONGEST_MATCHUP else ()
    ways = ((cell[: each.start()], each[1], cell[each.end() :]) for each in found)
    return max(ways, key=lambda way: is_team(way[0]) + is_team(way[2]), default=None)


def puts_away_first(matchup: str) -> bool:
    return any(is_at(word) for word in _BETWEEN_TEAMS.findall(matchup))


def is_at(cell: str) -> bool:
    return cell.lower() in _FIRST_IS_AWAY


def says_who_is_away(cells: Sequence[str]) -> bool:
    """A lone "A" may be a pool, so it counts only beside an "H"."""
    written = {cell.lower() for cell in cells}
    is_sure = bool(written & {"@", "at", "away"}) or {"a", "h"} <= written
    return is_sure and written <= {*_FIRST_IS_AWAY, *_FIRST_IS_NOT_AWAY}


def is_points(cell: str) -> bool:
    return _POINTS.fullmatch(cell) is not None


def is_two_scores(cell: str) -> bool:
    found = _two_scores(cell)
    return found is not None and all(map(is_points, found))


def is_plainly_two_scores(cell: str) -> bool:
    """With no title to go by, 20:00 is a time, and 2026-27 a season."""
    return is_two_scores(cell) and not re.search(r":\d\d|\d{4}", cell)


def two_scores(cell: str) -> tuple[str, str]:
    """As they are written. Raises BadInput."""
    if plain(cell) in _NOT_PLAYED + _CANCELLED:
        return cell, cell
    if _AS_A_DATE.search(cell):
        cure = "a spreadsheet makes a date of 7-3, so give each score a column"
        raise BadInput(f"{quoted(cell)} is not a score, such as 21-14; {cure}")
    if (found := _two_scores(cell)) is None:
        raise BadInput(f"{quoted(cell)} is not a score, such as 21-14")
    return found


def result_of(home: str, away: str, status: str) -> MatchupResult | None:
    """Raises BadInput."""
    said = plain(home), plain(away)
    if any(each in _CANCELLED for each in (*said, *plain(status).split())):
        return CANCELLED
    if all(each in _FORFEITED for each in said):
        return BOTH_FORFEIT
    for side, each in zip(Side, said, strict=True):
        if each in _FORFEITED:
            return MatchupResult(forfeit=side)
    if all(each in _NOT_PLAYED for each in said) or _NOT_OVER.fullmatch(plain(status)):
        return None
    return MatchupResult((_points(home, Side.HOME), _points(away, Side.AWAY)))


def _two_scores(cell: str) -> tuple[str, str] | None:
    found = _AS_A_TIME.fullmatch(cell) or _TWO_SCORES.fullmatch(_SHOOT_OUT.sub("", cell))
    return (found[1], found[2]) if found else None


def _points(cell: str, side: Side) -> int:
    if found := _POINTS.fullmatch(cell):
        return int(found[1])
    if not cell:
        raise BadInput(f"has no {side} score, though it has the other")
    raise BadInput(f"the {side} score, {quoted(cell)}, is not a number of points")
