"""Tells what each column of a schedule means. No site's titles are listed here.

The teams come first, by their titles or because their cells name the competition's teams. A score
then belongs to the team whose title it shares a word with: "FTHG" and "HomeTeam" share home, and
"PtsW" and "Winner" share winner. Scores that do not say whose they are go in the teams' order.
"""

from collections.abc import Callable, Sequence
from functools import partial

from companion.sheets.columns import UNKNOWN, Column, Guess, Vocabulary
from companion.sheets.reading import SheetKind

from . import schedule_cells as cells
from . import schedule_dates as dates
from .schedule_cells import IsTeam

MEANINGS = {
    "round": "Round or week",
    "date": "Date",
    "day_first_date": "Date with the day first, as 14/3/2026",
    "time": "Time of day",
    "home": "Home team",
    "away": "Away team",
    "home_score": "Home score",
    "away_score": "Away score",
    "score": "Both scores, in the teams' order",
    "reversed_score": "Both scores, the other way round",
    "matchup": "Both teams, as Owls v Jets",
    "winner": "Winner",
    "loser": "Loser",
    "winner_score": "Winner's score",
    "loser_score": "Loser's score",
    "at": "@ if the first team is away",
    "status": "Played, postponed or cancelled",
    "stage": "Stage, such as playoffs",
    "season": "Season, which must be one",
}

_WORDS = Vocabulary(
    filler="the of by for tie neutral name names full time csv scored total",
    home="home host hosts h",
    away="away visitor visitors visiting vis road guest guests a v",
    winner="winner winners winning win w",
    loser="loser losers losing lose l",
    one="1 one",
    two="2 two",
    b="b",
    opponent="opponent opponents opp against pa ga",
    team="team teams tm club side player participant",
    score="score scores goals goal g runs ft",
    points="points point pts pf pa gf ga",
    result="result results res final",
    round="round rounds rd rnd week wk gw mw matchday",
    matchup="matchup matchups match fixture fixtures game games",
    stage="stage phase type",
    playoff="playoff playoffs postseason",
    season="season",
    status="status state",
    number="number no num nr # id",
    # A score that is not the game's own.
    partial="ht half halftime quarter qtr q period ot et overtime extra p pen pens penalties x "
    "expected proj projected predicted pred adj bonus record spread line odds",
    # Other numbers that schedules have.
    other="date year day weekday start kickoff table board field court rank rk seed attendance att "
    "attend yards yds elo pool group division div",
)
_WHEN = Vocabulary(filler="game match", when="date day when time kickoff kick off start starts")
_SIDES = frozenset({"home", "away", "winner", "loser", "one", "two", "b", "opponent"})
_SCORES = ("score", "points", "result")  # the likeliest first
_NO_SCORE = frozenset({"partial", "other", "number", "round", "season", "stage", "playoff"})
_CORE = _SIDES | {*_SCORES, "team", "round", "matchup"}
# Two teams' titles, and their meanings. Beside "Team B", "Team A" is not the away team.
_PAIRS = (
    (("home", "away"), ("home", "away")),
    (("away", "b"), ("home", "away")),
    (("one", "two"), ("home", "away")),
    (("winner", "loser"), ("winner", "loser")),
)
_BY_SIDE = {"home": {"home"}, "away": {"away"}}
_BY_OUTCOME = {"winner": {"winner"}, "loser": {"loser"}}
_LATEST_FIRST_ROUND = 60  # a column of years is no column of rounds


def schedule_kind(is_team: IsTeam, is_continuation: Callable[[str], bool]) -> SheetKind:
    return SheetKind(
        MEANINGS,
        partial(_header_score, is_team),
        lambda columns: _Guesser(columns, is_team).guess(),
        partial(_row_above_the_first_matchup, is_team),
        is_continuation,
    )


def _header_score(is_team: IsTeam, row: Sequence[str]) -> int:
    titles = [_WORDS.senses(cell) for cell in row if cell and not cell.isdecimal()]
    count = sum(bool(senses & _CORE) for senses in titles)
    has_teams = any(
        senses & (_SIDES | {"matchup", "round"})
        for senses in titles
        if senses.isdisjoint({*_SCORES, UNKNOWN})
    )
    is_enough = (count > 1 and has_teams) or {"matchup"} in titles
    return count if is_enough and not _is_matchup(is_team, row) else 0


def _row_above_the_first_matchup(is_team: IsTeam, rows: Sequence[Sequence[str]]) -> int | None:
    first = next((at for at, row in enumerate(rows) if _is_matchup(is_team, row)), 0)
    above = [cell for cell in rows[first - 1] if cell] if first else []
    is_header = len(above) > 1 and not any(is_team(e) or cells.is_points(e) for e in above)
    return first - 1 if is_header else None


def _is_matchup(is_team: IsTeam, row: Sequence[str]) -> bool:
    teams = {cell for cell in row if cell and is_team(cell)}
    return len(teams) > 1 or any(cells.names_two_teams(cell, is_team) for cell in row)


class _Guesser:
    def __init__(self, columns: Sequence[Column], is_team: IsTeam) -> None:
        self._columns, self._is_team, self._found = columns, is_team, Guess()
        self._of_teams = [each for each in columns if each.mostly(is_team)]

    def guess(self) -> Guess:
        teams = self._teams()
        self._round()
        self._scores(teams)
        self._one("season", self._titled({"season"}))
        self._one("status", self._titled({"status"}, {"matchup"}))
        self._one("stage", self._titled({"stage", "playoff"}, {"matchup", "season", "round"}))
        self._when()
        self._doubt_what_looks_like_scores()
        return self._found

    @property
    def _free(self) -> list[Column]:
        return self._found.free(self._columns)

    def _one(self, meaning: str, candidates: Sequence[Column]) -> None:
        self._found.take(meaning, candidates[:1] if meaning not in self._found.columns else [])

    def _titled(self, wanted: set[str], allowed: set[str] | None = None) -> list[Column]:
        """Those with one of the `wanted` senses, and with none but those and the `allowed`."""
        known = wanted | (allowed or set())
        return [each for each in self._free if _senses(each) & wanted and _senses(each) <= known]

    def _teams(self) -> dict[str, Column]:
        """The two columns of teams, by their meanings, from left to right. None for one column."""
        teams = self._teams_by_title() or self._teams_by_cells()
        for meaning, column in teams.items():
            self._one(meaning, [column])
        if teams:
            says_its_side = any("home" in _senses(each) for each in teams.values())
            sides = [each for each in self._free if cells.says_who_is_away(each.cells)]
            self._one("at", [] if says_its_side else sides)
        else:
            names_two = partial(cells.names_two_teams, is_team=self._is_team)
            titled = self._titled({"matchup", "team"})
            self._one("matchup", [each for each in self._free if each.mostly(names_two)])
            self._one("matchup", [each for each in titled if each.mostly(cells.MATCHUP.fullmatch)])
        winners = (e for e in self._found.free(self._of_teams) if _senses(e) & {"winner", "result"})
        self._one("winner", list(winners))
        return dict(sorted(teams.items(), key=lambda each: each[1].index))

    def _teams_by_title(self) -> dict[str, Column]:
        for sides, meanings in _PAIRS:
            if (first := self._team_titled(sides[0])) and (second := self._team_titled(sides[1])):
                return {meanings[0]: first, meanings[1]: second}
        return {}

    def _team_titled(self, side: str) -> Column | None:
        def merit(column: Column) -> tuple[bool, bool]:
            is_plain = _senses(column) <= {side, "team"} and not column.mostly(cells.is_points)
            return column in self._of_teams and not _senses(column) & set(_SCORES), is_plain

        titled = (each for each in self._columns if _senses(each) & _SIDES == {side})
        return max((each for each in titled if any(merit(each))), key=merit, default=None)

    def _teams_by_cells(self) -> dict[str, Column]:
        """Home is first, unless a title says otherwise."""
        found = [each for each in self._of_teams if not _senses(each) & {"winner", "result"}]
        if len(found) < 2:
            return {}
        first, second = found[:2]
        if "away" in _senses(first) or "home" in _senses(second):
            first, second = second, first
        return {"home": first, "away": second}

    def _round(self) -> None:
        """Of two, as "Round" beside "Wk", the one with numbers; the other is the stage."""
        titled = self._titled({"round"}, {"number", "matchup"})
        titled.sort(key=lambda each: not each.mostly(cells.ROUND.fullmatch))
        self._one("round", titled)
        self._one("stage", [each for each in titled[1:] if not each.mostly(cells.ROUND.fullmatch)])
        self._one("round", self._titled({"round"}, {"number", "season", UNKNOWN}))
        first_team = min((each.index for each in self._found.columns.values()), default=0)
        untold = (each for each in self._free if _senses(each) <= {UNKNOWN})
        self._one("round", [e for e in untold if _counts_rounds(e, e.index < first_team)])

    def _when(self) -> None:
        """By the cells too: a column of weekdays, or of dates with no year, is passed over."""
        titled = [each for each in self._free if "when" in _WHEN.senses(each.title)]
        if days := [each for each in titled if each.mostly(dates.is_date)]:
            self._one("day_first_date" if dates.has_the_day_first(days[0].cells) else "date", days)
            self._one("time", [e for e in titled if e not in days and e.mostly(dates.time_in)])

    def _scores(self, teams: dict[str, Column]) -> None:
        titled = sorted(filter(_may_be_one_score, self._free), key=_score_rank)
        as_the_teams = {key: set(_senses(each) & _SIDES) for key, each in teams.items()}
        for owners in filter(None, (as_the_teams, _BY_SIDE, _BY_OUTCOME)):
            own = [next((e for e in titled if _senses(e) & side), None) for side in owners.values()]
            if own[0] and own[1] and own[0] is not own[1]:
                return self._take_scores(list(owners), own)
        if both := self._both_scores():
            return self._take_both_scores(both[0], teams)
        said = [each for each in titled if not _senses(each) & {*_BY_SIDE, *_BY_OUTCOME}]
        said = [each for each in said if _score_rank(each) == _score_rank(said[0])]
        untitled = [each for each in self._free if not each.title and each.mostly(cells.is_points)]
        first_team = min((each.index for each in teams.values()), default=0)
        if [*map(_is_opponent, said)] == [*map(_is_opponent, teams.values())][::-1] != [False] * 2:
            said.reverse()
        for pair in (said, untitled, [each for each in untitled if each.index > first_team]):
            if len(pair) == 2:
                return self._take_scores(list(teams) or self._order_in_matchups(), pair)
        self._one("score", [each for each in said if not each.mostly(cells.is_points)])
        for side in _BY_SIDE:  # so that the error says which is missing
            self._one(f"{side}_score", [each for each in titled if side in _senses(each)])
        return None

    def _take_both_scores(self, column: Column, teams: dict[str, Column]) -> None:
        first = next(iter(teams.values()), None)
        if first is None or first is not teams.get("away"):
            self._one("score", [column])
        elif _senses(first) & {"two", "b"}:
            self._one("reversed_score", [column])
        elif column.index > first.index:
            self._one("score", [column])
        else:
            cause = f"the column {column.label} does not show whose score comes first; say which"
            self._found.doubts[column] = cause

    def _order_in_matchups(self) -> list[str]:
        matchups = self._found.columns.get("matchup")
        is_away_first = matchups and matchups.mostly(cells.puts_away_first)
        return ["away", "home"] if is_away_first else ["home", "away"]

    def _take_scores(self, owners: Sequence[str], columns: Sequence[Column | None]) -> None:
        for owner, column in zip(owners, columns, strict=True):
            self._one(f"{owner}_score", [column] if column else [])

    def _both_scores(self) -> list[Column]:
        """By its title and its cells; or by its cells alone, if no other column is like it."""
        free = [each for each in self._free if not _senses(each) & _NO_SCORE]
        titled = [each for each in free if _senses(each) & set(_SCORES)]
        alike = [each for each in free if each.mostly(cells.is_plainly_two_scores)]
        found = [each for each in titled if each.mostly(cells.is_two_scores)]
        return sorted(found, key=_score_rank) or (alike if len(alike) == 1 else [])

    def _doubt_what_looks_like_scores(self) -> None:
        free = [each for each in self._free if not _senses(each) & (_NO_SCORE | {"matchup"})]
        scores = [each for key, each in self._found.columns.items() if "score" in key]
        doubted = [each for each in free if each.mostly(cells.is_plainly_two_scores)]
        doubted = [each for each in doubted if not _says_the_same(each, scores)]
        numbers = [each for each in free if each.mostly(cells.is_points)]
        is_titled = any(_senses(each) & set(_SCORES) for each in numbers)
        if not any(each.cells for each in scores) and (len(numbers) > 1 or is_titled):
            doubted += [each for each in numbers if not (scores and _senses(each) & _SIDES)]
        for each in doubted:
            cause = (
                f"the column {each.label} looks like scores; say whose they are, or pass it over"
            )
            self._found.doubts[each] = cause


def _senses(column: Column) -> frozenset[str]:
    return _WORDS.senses(column.title)


def _says_the_same(both: Column, scores: Sequence[Column]) -> bool:
    """Whether a column of "21-14" only repeats the two columns of scores."""
    if len(scores) != 2 or {len(each.cells) for each in scores} != {len(both.cells)}:
        return False
    rows = zip(both.cells, *(each.cells for each in scores), strict=True)
    return all(
        cells.is_plainly_two_scores(cell) and {*cells.two_scores(cell)} == {*two}
        for cell, *two in rows
    )


def _is_opponent(column: Column) -> bool:
    return "opponent" in _senses(column)


def _may_be_one_score(column: Column) -> bool:
    """A plain title is enough, so that a bad cell under it is named. Any other needs numbers."""
    senses = _senses(column)
    if senses & _NO_SCORE or len(senses & _SIDES) > 1:
        return False
    if senses & set(_SCORES) and UNKNOWN not in senses:
        return True
    is_hinted = senses & set(_SCORES) or (senses & _SIDES and UNKNOWN not in senses)
    return bool(is_hinted) and column.mostly(cells.is_points)


def _score_rank(column: Column) -> tuple[bool, bool, int]:
    """The likeliest is least: a word for scores, no word that is unknown, and the best word."""
    senses = _senses(column)
    words = [at for at, sense in enumerate(_SCORES) if sense in senses]
    return not words, UNKNOWN in senses, min(words, default=0)


def _counts_rounds(column: Column, is_before_the_teams: bool) -> bool:
    """As "Week 1" does; or as numbers that repeat and never fall."""
    found = [each for cell in column.cells if (each := cells.ROUND.fullmatch(cell))]
    if not column.mostly(cells.ROUND.fullmatch):
        return False
    if not any(cells.is_points(each[0]) for each in found):
        return all(len(each[0]) > len(each[1]) + 1 for each in found)
    numbers = [int(each[1]) for each in found]
    repeats = len(set(numbers)) < len(numbers)
    rises = numbers == sorted(numbers) and 1 <= numbers[0] <= _LATEST_FIRST_ROUND
    return is_before_the_teams and repeats and rises
