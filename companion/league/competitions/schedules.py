"""Adds matchups to a stage that has a table, and moves them, as a sheet or a form gives them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from companion.base.errors import BadInput, Reason, Refusal

from . import dates, organizing
from .draw import Draw, EntrantNames
from .model import LAST_ROUND, MOST_MATCHUPS, Competition, MatchupResult, key_of
from .stages import Pair, Pairing

_TOO_MANY_ROUNDS = f"a stage has at most {LAST_ROUND:,} rounds"
_PLAYOFFS = re.compile(
    r"(?!.*week).*(?:final|semi|quarter|playoff|postseason|wildcard|champ|superbowl|knockout"
    r"|roundof\d|thirdplace|3rdplace|winners|losers|consolation).*"
    r"|division(?:al)?(?:round)?|conference|wc|div|con|sb|qf|sf|post"
)


class ScheduleRow(NamedTuple):
    place: str  # for messages, such as "row 7"
    round: int | None
    home: str
    away: str
    result: MatchupResult | None = None
    round_name: str = ""
    stage: int | None = None  # if the sheet names it
    in_playoffs: bool = False  # if the sheet says so apart from the round
    when: str | None = None


def with_pairings(competition: Competition, stage: int, pairings: Iterable[Pairing]) -> Competition:
    """With these as the stage's whole schedule. Raises BadInput if there are too many."""
    in_order = sorted(pairings, key=lambda each: each.round)
    changed = replace(
        competition,
        listed={**competition.listed, stage: tuple(in_order)},
        last_listed=max([competition.last_listed, *(each.number for each in in_order)]),
    )
    if organizing.matchup_count(changed) > MOST_MATCHUPS:
        raise BadInput(organizing.TOO_MANY_MATCHUPS)
    if in_order and in_order[-1].round > LAST_ROUND:
        raise BadInput(_TOO_MANY_ROUNDS)
    return changed


def next_number(draw: Draw, stage: int) -> int:
    """For a new matchup. No number is used twice, since a game or a table may still hold it."""
    return 1 + max([draw.competition.last_listed, *(each.number for each in draw.pairings(stage))])


def with_matchup(draw: Draw, names: EntrantNames, teams: Pair) -> tuple[Competition, str]:
    """With one more, in its teams' next round of the latest stage; and its key."""
    stage = draw.last_opened
    row = ScheduleRow("the matchup", None, names[teams[0]], names[teams[1]])
    return with_rows_added(draw, names, stage, [row]), key_of(stage, next_number(draw, stage))


def with_rows_added(
    draw: Draw, names: EntrantNames, stage: int, rows: Sequence[ScheduleRow]
) -> Competition:
    """Each row is a new matchup. They are numbered in turn, from `next_number`."""
    _check_can_change(draw, stage)
    placed = enumerate(_in_rounds(draw, names, stage, rows), next_number(draw, stage))
    new = [Pairing(number, *each) for number, each in placed]
    return with_pairings(draw.competition, stage, [*draw.pairings(stage), *new])


def without(draw: Draw, stage: int, keys: Set[str]) -> Competition:
    """Raises Refusal."""
    _check_can_change(draw, stage)
    competition = replace(draw.competition, last_listed=next_number(draw, stage) - 1)
    kept = (each for each in draw.pairings(stage) if key_of(stage, each.number) not in keys)
    return with_pairings(dates.with_dates(competition, dict.fromkeys(keys)), stage, kept)


def _check_can_change(draw: Draw, stage: int) -> None:
    """Raises Refusal unless matchups can be added to the stage, or taken from it."""
    if draw.competition.has_bracket_at(stage):
        raise Refusal(
            "A bracket makes its own matchups. One that will not be played can be cancelled."
        )
    if draw.is_closed(stage):
        raise Refusal("That stage is closed. Reopen it first.", Reason.TOO_LATE)


def with_moves(
    draw: Draw, names: EntrantNames, stage: int, moves: Mapping[str, ScheduleRow]
) -> Competition:
    """Each matchup, by its key, goes to its row's round. It keeps its id and its result."""
    rounds = dict(zip(moves, _in_rounds(draw, names, stage, [*moves.values()]), strict=True))

    def moved(pairing: Pairing) -> Pairing:
        to = rounds.get(key_of(stage, pairing.number))
        return replace(pairing, round=to[0], round_name=to[2]) if to else pairing

    return with_pairings(draw.competition, stage, map(moved, draw.pairings(stage)))


def pair_in(row: ScheduleRow, names: EntrantNames) -> Pair:
    """Raises BadInput, which names the row."""
    with naming(row):
        home, away = names.require(row.home), names.require(row.away)
        if home == away:
            raise BadInput(f"{names[home]} cannot play itself")
        if names.holder(home) == names.holder(away):
            raise BadInput(f"{names[home]} and {names[away]} cannot meet: one replaced the other")
    return home, away


@contextmanager
def naming(row: ScheduleRow) -> Iterator[None]:
    try:
        yield
    except (BadInput, Refusal) as error:
        raise BadInput(f"{row.place}: {error}") from None


def _in_rounds(
    draw: Draw, names: EntrantNames, stage: int, rows: Sequence[ScheduleRow]
) -> list[tuple[int, Pair, str]]:
    """Each row's round, teams, and name for the round. One with no round goes in its teams' next,
    and a round that has only a name comes after those with numbers."""
    matchups = draw.matchups_of(stage)
    by_name = {round_key(each.round_name): each.round for each in matchups}
    names_of = {each.round: each.round_name for each in matchups}
    holders = draw.competition.holders
    last_of = {team: e.round for e in matchups if e.pair for team in holders(e.pair)}
    highest = max([0, *names_of, *(row.round or 0 for row in rows)])
    placed = []
    for row in rows:
        places = holders(pair := pair_in(row, names))
        number = by_name.get(round_key(row.round_name)) if row.round is None else row.round
        if number is None:
            number = 1 + (highest if row.round_name else max(last_of.get(t, 0) for t in places))
        if number > LAST_ROUND:
            raise BadInput(f"{row.place}: {_TOO_MANY_ROUNDS}")
        name = names_of.setdefault(number, row.round_name or f"Round {number}")
        by_name[round_key(name)], highest = number, max(highest, number)
        last_of |= {team: max(number, last_of.get(team, 0)) for team in places}
        placed.append((number, pair, "" if name == f"Round {number}" else name))
    return placed


def round_key(name: str) -> str:
    """The same for "Semi-final" and "Semifinals", and for a date with or without its midnight."""
    words = re.findall(r"[^\W\d_]+|\W?\d+", name.casefold().removesuffix(" 00:00:00"))
    return "".join(words).removesuffix("s") or name


def is_of_playoffs(name: str) -> bool:
    return _PLAYOFFS.fullmatch("".join(filter(str.isalnum, name.casefold()))) is not None
