"""A weigh-in as a spreadsheet, and how to read one of those as a roster."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from companion.base.errors import BadInput
from companion.base.validation import quoted
from companion.sheets.reading import Row, Sheet
from companion.sheets.writing import Cell, write_csv

from .matching import places_on
from .open_weigh_ins import NamedWeighIn
from .roster import Figure
from .team_weigh_in import TeamWeighIn
from .weight_limit import Limit
from .words import standing

_CSV_HEADER = (
    *("Team", "Number", "Position", "Name", "Grams", "Limit", "Verdict", "Over by"),
    *("Source", "Other readings", "Warnings"),
)
_TEAM, _VERDICT, _SOURCE = map(_CSV_HEADER.index, ("Team", "Verdict", "Source"))


def weigh_in_csv(teams: Iterable[NamedWeighIn]) -> bytes:
    """Every entry, removed ones too, and every roster figure that has none."""
    rows = ([name, *row] for team, name, _, limit in teams for row in _csv_rows(team, limit))
    return write_csv([_CSV_HEADER, *rows])


def _csv_rows(team: TeamWeighIn, limit: Limit) -> Iterator[list[Cell]]:
    warnings = team.warnings()
    if team.is_vouched_for(limit):
        yield [None, "", "", None, limit.grams, standing(team, limit), None, "word", "", ""]
    for entry in team.entries:
        figure = team.figure_of(entry)
        left_out = "withdrawn" if entry.latest.withdrawn else "removed"
        yield [
            *(entry.number, figure.position, figure.name, entry.grams, limit.grams),
            left_out if entry.removed else team.verdict(entry, limit).value,
            team.over(entry, limit),
            ("typed" if entry.latest.typed else "scale")
            + ", on a challenge" * entry.latest.is_a_challenge,
            "; ".join(
                f"{each.grams:f} g"
                + " (typed)" * each.typed
                + " (challenge)" * each.is_a_challenge
                + " (dropped)" * each.dropped
                + " (withdrawn)" * each.withdrawn
                for each in entry.others
            ),
            "; ".join(warnings.get(entry.id, ())),
        ]
    waiting = set(team.waiting)
    for place in team.unweighed:
        figure = team.roster[place]
        verdict = "not weighed" if place in waiting else "skipped"
        yield [figure.number, figure.position, figure.name, None, limit.grams, verdict, *[""] * 4]


def is_exported(sheet: Sheet) -> bool:
    return tuple(column.title for column in sheet.columns[: len(_CSV_HEADER)]) == _CSV_HEADER


def rows_of_team(sheet: Sheet, team: str) -> list[Row]:
    """One for each of its figures. A file that has only one team may go to any."""
    teams = {row.written[_TEAM] for row in sheet.rows}
    if len(teams) > 1 and team not in teams:
        named = " and ".join(map(quoted, sorted(teams)[:2]))
        raise BadInput(f"is the weigh-in of {named}; delete the rows of all teams but one")
    return [
        row
        for row in sheet.rows
        if (len(teams) == 1 or row.written[_TEAM] == team)
        and {"removed", "withdrawn", "word"}.isdisjoint(row.written[_VERDICT : _SOURCE + 1])
    ]


def as_listed_in(roster: Sequence[Figure], exported: Sequence[Figure]) -> tuple[Figure, ...]:
    """An export lacks the roster's order, its own weights and its marks, so those are kept."""

    def bare(figures: Sequence[Figure]) -> list[Figure]:
        return [replace(each, grams=None, stationary=False) for each in figures]

    places = places_on(bare(roster), bare(exported))
    listed = {
        place: replace(figure, grams=roster[place].grams, stationary=roster[place].stationary)
        for figure, place in zip(exported, places, strict=True)
        if place is not None
    }
    new = (figure for figure, place in zip(exported, places, strict=True) if place is None)
    return (*(listed[place] for place in sorted(listed)), *new)
