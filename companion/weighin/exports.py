"""A weigh-in as a spreadsheet."""

from collections.abc import Iterable, Iterator

from companion.sheets.writing import Cell, write_csv

from .open_weigh_ins import NamedWeighIn
from .team_weigh_in import TeamWeighIn
from .weight_limit import Limit
from .words import standing

_CSV_HEADER = (
    *("Team", "Number", "Position", "Name", "Grams", "Limit", "Verdict", "Over by"),
    *("Source", "Other readings", "Warnings"),
)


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
