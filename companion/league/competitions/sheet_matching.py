"""Finds the matchup that each row of a sheet is about."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from .bracket import BracketPart
from .matchups import Matchup
from .model import MatchupResult
from .schedules import ScheduleRow, round_key
from .stages import Pair


@dataclass(frozen=True, eq=False)
class SheetRow:
    """A row whose teams have been found."""

    written: ScheduleRow
    pair: Pair  # those that now have its teams' places
    named: Pair

    @property
    def teams(self) -> frozenset[int | None]:
        return frozenset(self.pair)

    @property
    def round(self) -> int | str:
        """Its number, or the key of its name. It is empty if the sheet has no rounds."""
        row = self.written
        return round_key(row.round_name) if row.round is None else row.round

    def is_in_round_of(self, matchup: Matchup) -> bool:
        return self.round in rounds_of([matchup])

    def result_for(self, matchup: Matchup) -> MatchupResult | None:
        """With home and away as the matchup has them."""
        result = self.written.result
        return result.swapped() if result and self.pair != matchup.teams else result

    def repeats(self, matchup: Matchup) -> bool:
        """Whether it has the result that the matchup has."""
        return (result := self.result_for(matchup)) is not None and result.ends_like(matchup.result)


_Likeness = Callable[[Pair, MatchupResult | None], Hashable]


def rounds_of(matchups: Sequence[Matchup]) -> set[int | str]:
    """Each round by its number and by its name."""
    return {key for each in matchups for key in (each.round, round_key(each.round_name))}


def matched(
    rows: Sequence[SheetRow], matchups: Sequence[Matchup], *, in_any_round: bool, may_add: bool
) -> dict[SheetRow, Matchup]:
    """Those in their own round first. A row with no round fits any; but where matchups
    may be added, one with the other host and another result is the return game."""
    found = _paired(rows, matchups, {}, by_round=True)
    loose = [row for row in rows if in_any_round or row.round == ""]
    found |= _paired(loose, matchups, found, likenesses=_LIKENESSES[:-1])
    return found | _paired(loose, [e for e in matchups if not (may_add and e.result)], found)


def moved(
    rows: Sequence[SheetRow], matchups: Sequence[Matchup], found: dict[SheetRow, Matchup]
) -> dict[SheetRow, Matchup]:
    """Of the rows that were not `found`, those whose matchup has left another round.

    A sheet that lists a round lists all of it. A round that it does not list may have been emptied,
    which shows when the sheet has every other matchup, and no new result for this one.
    """
    listed = {row.round for row in rows}
    in_listed = [each for each in matchups if not listed.isdisjoint(rounds_of([each]))]
    moves = _paired(rows, in_listed, found)
    emptied = _paired(rows, matchups, found | moves, likenesses=[_result])
    unplayed = [each for each in matchups if not each.result]
    emptied |= _paired(rows, unplayed, found | moves | emptied)
    is_whole = len(found) + len(moves) + len(emptied) == len(matchups)
    is_a_copy = sum(row.repeats(each) for row, each in emptied.items()) > 1
    return moves | emptied if is_whole and (found or is_a_copy) else moves


def in_bracket(row: SheetRow, free: Sequence[Matchup], rows_left: int) -> list[Matchup]:
    """The `free` matchups that it may be about. Its teams have `rows_left` rows, with this one."""
    between = [each for each in free if frozenset(each.teams) == row.teams]
    for likeliest in (
        [each for each in between if row.is_in_round_of(each)],
        between[:1] if rows_left >= len(between) else [],
        [each for each in between if row.repeats(each)],
    ):
        if likeliest:
            return likeliest[:1]
    return between


def named_by(row: SheetRow, matchups: Sequence[Matchup]) -> list[Matchup]:
    """Those of a bracket whose round it names. A final may be played twice."""
    key = row.round if isinstance(row.round, str) else round_key(f"Round {row.round}")
    named = [each for each in matchups if round_key(each.round_name) == key]
    is_final = any(each.part is BracketPart.FINAL for each in named)
    return named + [e for e in matchups if is_final and e.part is BracketPart.SECOND_FINAL]


def _paired(
    rows: Sequence[SheetRow],
    matchups: Sequence[Matchup],
    found: dict[SheetRow, Matchup],
    *,
    by_round: bool = False,
    likenesses: Sequence[_Likeness] | None = None,
) -> dict[SheetRow, Matchup]:
    """More pairs than those `found`, each of a row and a matchup that are alike."""
    pairs: dict[SheetRow, Matchup] = {}
    taken = {matchup.key for matchup in found.values()}
    for like in likenesses or _LIKENESSES:
        free: dict[Hashable, list[Matchup]] = {}
        for each in (each for each in reversed(matchups) if each.key not in taken):
            for round_ in rounds_of([each]) if by_round else [None]:
                if each.pair and (likeness := like(each.pair, each.result)):
                    free.setdefault((round_, likeness), []).append(each)
        for row in (row for row in rows if row not in found and row not in pairs):
            alike = free.get((row.round if by_round else None, like(row.pair, row.written.result)))
            while alike and row not in pairs:
                if (matchup := alike.pop()).key not in taken:
                    pairs[row] = matchup
                    taken.add(matchup.key)
    return pairs


def _host_and_result(pair: Pair, result: MatchupResult | None) -> Hashable:
    return result and (pair, replace(result, named_winner=None))


def _result(pair: Pair, result: MatchupResult | None) -> Hashable:
    is_in_order = pair[0] < pair[1]
    return (
        _host_and_result(pair, result)
        if is_in_order
        else _host_and_result(pair[::-1], result and result.swapped())
    )


# What a row and its matchup have in common, the closest first. Each includes their teams.
_LIKENESSES: tuple[_Likeness, ...] = (
    _host_and_result,
    lambda pair, _: pair,
    _result,
    lambda pair, _: frozenset(pair),
)
