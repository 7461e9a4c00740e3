"""Puts teams in order by their results, and says which step broke each tie."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, TypeVar

from companion.base.caching import cached
from companion.base.sides import Side

from .model import Competition, MatchupResult
from .stages import (
    USUAL_TIE_BREAKERS,
    Grouping,
    Pair,
    TableStage,
    TieBreaker,
)

Merit = TypeVar("Merit", float, tuple[float, int])

FEWEST_COMMON_GAMES = 4  # between teams of different divisions

_STRENGTHS = (TieBreaker.STRENGTH_OF_VICTORY, TieBreaker.STRENGTH_OF_SCHEDULE)
_NFL_IN_A_DIVISION = (
    *(TieBreaker.HEAD_TO_HEAD, TieBreaker.DIVISION_RECORD, TieBreaker.COMMON_GAMES),
    *(TieBreaker.CONFERENCE_RECORD, *_STRENGTHS, *USUAL_TIE_BREAKERS),
)
_NFL_ACROSS_DIVISIONS = (TieBreaker.CONFERENCE_RECORD, TieBreaker.COMMON_GAMES, *_STRENGTHS)


@dataclass(slots=True)
class Tally:
    wins: int = 0
    losses: int = 0
    ties: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.ties

    @property
    def share(self) -> float:
        """Equal fractions give equal floats, since each is one division of whole numbers."""
        return (2 * self.wins + self.ties) / (2 * self.played or 1)


@dataclass
class Record(Tally):
    points_for: int = 0
    points_against: int = 0
    yards: int = 0
    against: dict[int, Tally] = field(default_factory=dict)

    @cached
    def beaten(self) -> set[int]:
        """Those against which it has won more games than it has lost."""
        return {team for team, tally in self.against.items() if tally.wins > tally.losses}

    def versus(self, opponents: Set[int]) -> Tally:
        return _summed(self.against[each] for each in self.against.keys() & opponents)


class Placed(NamedTuple):
    team: int
    decided_by: TieBreaker | None = None  # None if its record alone placed it
    among: Sequence[int] = ()  # those that this step parted, with the team itself


class Ranking:
    """One stage's records. `rank` orders any of its teams."""

    def __init__(
        self,
        competition: Competition,
        stage: TableStage,
        seeding: Sequence[int],
        games: Iterable[tuple[Pair, MatchupResult, tuple[int, int]]],
    ) -> None:
        """Each game comes with its yards."""
        self._competition, self._steps = competition, stage.tie_breakers
        self._points = stage.table_points
        self._seeds = {team: seed for seed, team in enumerate(seeding)}
        # The professional ladder asks the same again for each team that it picks.
        self._measures: dict[TieBreaker, list[float]] = {}
        self._best_of: dict[tuple[int, ...], Placed] = {}
        self._head_to_head: dict[tuple[int, ...], dict[int, Tally]] = {}
        self.records = [Record() for _ in competition.entrants]
        for (home, away), result, yards in games:
            score, winner = result.score or (0, 0), result.winner_on_record
            is_tie = not (winner or result.both_forfeit)
            self._count(home, away, None if is_tie else winner is Side.HOME, score, yards[0])
            self._count(away, home, None if is_tie else winner is Side.AWAY, score[::-1], yards[1])

    def table_points(self, tally: Tally) -> float | None:
        if (points := self._points) is None:
            return None
        earned = tally.wins * points.win + tally.ties * points.tie + tally.losses * points.loss
        return round(earned, 6)

    def rank(self, teams: Iterable[int]) -> list[Placed]:
        def merit(team: int) -> tuple[float, int]:
            record = self.records[team]  # at an equal share, 3-0 is above 1-0, and 0-1 above 0-3
            return self._worth(record), 0 if self._points else record.wins - record.losses

        placed: list[Placed] = []
        for tied in _split(
            {team: merit(team) for team in sorted(teams, key=self._seeds.__getitem__)}
        ):
            if len(tied) == 1 or not any(self.records[team].played for team in tied):
                placed += (Placed(team, TieBreaker.SEEDING if tied[1:] else None) for team in tied)
            elif isinstance(self._steps, tuple):
                placed += self._by_steps(tied, self._steps)
            else:
                placed += self._by_the_nfl_ladder(tied)
        return placed

    def _count(
        self, team: int, opponent: int, won: bool | None, score: tuple[int, int], yards: int
    ) -> None:
        record = self.records[team]
        for tally in (record, record.against.setdefault(opponent, Tally())):
            if won is None:
                tally.ties += 1
            elif won:
                tally.wins += 1
            else:
                tally.losses += 1
        record.points_for += score[0]
        record.points_against += score[1]
        record.yards += yards

    def _worth(self, tally: Tally) -> float:
        points = self.table_points(tally)
        return tally.share if points is None else points

    def _by_steps(self, tied: list[int], steps: Sequence[TieBreaker]) -> Iterator[Placed]:
        """Those that a step leaves level start again at the first step."""
        step, parts = self._first_to_part(tied, steps)
        for part in parts:
            if len(part) == 1:
                yield Placed(part[0], step, tied)
            else:
                yield from self._by_steps(part, steps)

    def _first_to_part(
        self, tied: list[int], steps: Iterable[TieBreaker], fewest_common: int = 1
    ) -> tuple[TieBreaker, list[list[int]]]:
        for step in steps:
            if len(parts := self._parted(tied, step, fewest_common)) > 1:
                return step, parts
        return TieBreaker.SEEDING, [[team] for team in tied]

    def _parted(self, tied: list[int], step: TieBreaker, fewest_common: int) -> list[list[int]]:
        """Best first. A record against others parts nobody unless each team has enough of one."""
        if step is TieBreaker.HEAD_TO_HEAD:
            tallies, fewest, worth = self._among(tied), 1, self._worth
        elif step is TieBreaker.COMMON_GAMES:
            tallies, fewest, worth = self._in_common(tied), fewest_common, lambda tally: tally.share
        else:
            if step not in self._measures:
                self._measures[step] = [self._measure(step, t) for t in range(len(self.records))]
            return _split(dict(zip(tied, map(self._measures[step].__getitem__, tied), strict=True)))
        if not tallies or any(tally.played < fewest for tally in tallies.values()):
            return [tied]
        return _split({team: worth(tally) for team, tally in tallies.items()})

    def _among(self, tied: list[int]) -> dict[int, Tally]:
        """Each team's record against the others."""
        if (tallies := self._head_to_head.get(tuple(tied))) is None:
            opponents = set(tied)
            tallies = {team: self.records[team].versus(opponents) for team in tied}
        return tallies

    def _in_common(self, tied: list[int]) -> dict[int, Tally]:
        """Each team's record against those that all have played. Empty if there are none."""
        opponents = set(self.records[tied[0]].against)
        for team in tied:
            if not (opponents := opponents & self.records[team].against.keys()):
                return {}
        return {team: self.records[team].versus(opponents) for team in tied}

    def _measure(self, step: TieBreaker, team: int) -> float:
        record = self.records[team]
        match step:
            case TieBreaker.POINT_DIFFERENCE:
                return record.points_for - record.points_against
            case TieBreaker.POINTS_SCORED:
                return record.points_for
            case TieBreaker.TOTAL_YARDS:
                return record.yards
            case TieBreaker.DIVISION_RECORD:
                return self._share_within(team, "division")
            case TieBreaker.CONFERENCE_RECORD:
                return self._share_within(team, "conference")
            case TieBreaker.STRENGTH_OF_VICTORY:
                return self._strength(record, lambda tally: tally.wins)
            case TieBreaker.STRENGTH_OF_SCHEDULE:
                return self._strength(record, lambda tally: tally.played)
        return -self._seeds[team]

    def _share_within(self, team: int, grouping: Grouping) -> float:
        group_of, record = self._competition.group_of, self.records[team]
        own = group_of(team, grouping)
        return record.versus({o for o in record.against if group_of(o, grouping) == own}).share

    def _strength(self, record: Record, times: Callable[[Tally], int]) -> float:
        """The opponents' combined record, each counted that many times."""
        opponents = record.against.items()
        return _summed(self.records[o] for o, tally in opponents for _ in range(times(tally))).share

    # The professional ladder picks one best team at a time.

    def _by_the_nfl_ladder(self, tied: list[int]) -> Iterator[Placed]:
        left, tallies = tied, self._among(tied)
        divisions = [*self._competition.grouped(tied, "division").values()]
        while len(left) > 1:
            self._head_to_head = {tuple(left): tallies}
            yield (best := self._best_in(left, divisions))
            left, tallies = _without(left, best.team), self._without_games_of(best.team, tallies)
            divisions = [rest for each in divisions if (rest := _without(each, best.team))]
        yield Placed(left[0], best.decided_by, (best.team, *left))

    def _without_games_of(self, team: int, tallies: dict[int, Tally]) -> dict[int, Tally]:
        rest = dict(tallies)
        del rest[team]
        for other in self.records[team].against.keys() & rest.keys():
            old, own = rest[other], self.records[other].against[team]
            rest[other] = Tally(old.wins - own.wins, old.losses - own.losses, old.ties - own.ties)
        return rest

    def _best(self, tied: list[int]) -> Placed:
        if (key := tuple(tied)) not in self._best_of:
            divisions = [*self._competition.grouped(tied, "division").values()]
            self._best_of[key] = self._best_in(tied, divisions)
        return self._best_of[key]

    def _best_in(self, tied: list[int], divisions: list[list[int]]) -> Placed:
        if len(divisions) == 1:
            step, (ahead, *_) = self._first_to_part(tied, _NFL_IN_A_DIVISION)
        else:
            leaders = (self._best(each).team if each[1:] else each[0] for each in divisions)
            tied = sorted(leaders, key=self._seeds.__getitem__)
            step, ahead = self._ahead_across_divisions(tied)
        return Placed(ahead[0], step, tied) if len(ahead) == 1 else self._best(ahead)

    def _ahead_across_divisions(self, tied: list[int]) -> tuple[TieBreaker, list[int]]:
        others = len(tied) - 1
        beaten = {team: self.records[team].beaten.intersection(tied) for team in tied}
        if swept := [team for team in tied if len(beaten[team]) == others]:
            return TieBreaker.HEAD_TO_HEAD, swept
        losses = Counter(team for own in beaten.values() for team in own)
        if len(rest := [team for team in tied if losses[team] < others]) < len(tied):
            return TieBreaker.HEAD_TO_HEAD, rest
        steps = (*_NFL_ACROSS_DIVISIONS, *USUAL_TIE_BREAKERS)
        step, (ahead, *_) = self._first_to_part(tied, steps, FEWEST_COMMON_GAMES)
        return step, ahead


def _without(teams: list[int], team: int) -> list[int]:
    if team not in teams:
        return teams
    place = teams.index(team)
    return teams[:place] + teams[place + 1 :]


def _split(merits: dict[int, Merit]) -> list[list[int]]:
    """The teams, into those of equal merit, best first. Equals keep their order."""
    if len(set(merits.values())) == 1:
        return [[*merits]]
    ordered = sorted(merits, key=merits.__getitem__, reverse=True)
    return [list(equals) for _, equals in groupby(ordered, merits.__getitem__)]


def _summed(tallies: Iterable[Tally]) -> Tally:
    total = Tally()
    for tally in tallies:
        total.wins += tally.wins
        total.losses += tally.losses
        total.ties += tally.ties
    return total
