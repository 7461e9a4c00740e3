"""The record as JSON for pages and programs, and as CSV. Weights are decimals in strings."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from companion.game.field import Side
from companion.sheets.writing import Cell, write_csv
from companion.weighin import messages
from companion.weighin.record import Call, Entry, Team, WeighIn, Weighing
from companion.weighin.roster import Figure, roster_warnings
from companion.weighin.weight import Limit

_CSV_HEADER = (
    *("Team", "Number", "Position", "Name", "Grams", "Limit", "Verdict", "Over by"),
    *("Source", "Other readings", "Warnings"),
)


def record_view(record: WeighIn, limit: Limit) -> dict[str, Any]:
    return {
        **{side.value: _counted_view(record[side], limit) for side in Side},
        "limit": {"grams": _text(limit.grams), "round_first": limit.round_first},
        "teams": {side.value: _team_view(record[side], limit) for side in Side},
    }


def record_csv(record: WeighIn, limit: Limit, names: Mapping[Side, str]) -> bytes:
    """Every entry, removed ones too, and every roster figure that has none."""
    rows = ([names[side], *row] for side in Side for row in _csv_rows(record[side], limit))
    return write_csv([_CSV_HEADER, *rows])


def last_view(record: WeighIn, limit: Limit) -> dict[str, Any] | None:
    """The entry with the latest weight that counts."""
    entries = [(side, entry) for side in Side for entry in record[side].counted]
    if not entries:
        return None
    side, entry = max(entries, key=lambda pair: pair[1].latest.serial)
    return {"side": side, **_entry_view(record[side], entry, limit)}


def call_view(team: Team, call: Call) -> dict[str, Any] | None:
    figure = team.called(call)
    if figure is None:
        return None
    return {"entry": call.entry, "figure": call.figure, **_figure_view(figure)}


def _figure_view(figure: Figure) -> dict[str, Any]:
    return {
        "number": figure.number,
        "position": figure.position,
        "name": figure.name,
        "stationary": figure.stationary,
    }


def _entry_view(team: Team, entry: Entry, limit: Limit) -> dict[str, Any]:
    return {
        "id": entry.id,
        "grams": _text(entry.grams),
        "verdict": team.verdict(entry, limit).value,
        "over": _text(team.over(entry, limit)),
        "typed": entry.latest.typed,
        "withdrawn": entry.latest.withdrawn,
        "figure": entry.figure,
        **_figure_view(team.figure_of(entry)),
        "earlier": [{"grams": _text(each.grams), **_marks(each)} for each in entry.others],
    }


def _marks(weighing: Weighing) -> dict[str, bool]:
    return {"typed": weighing.typed, "dropped": weighing.dropped, "withdrawn": weighing.withdrawn}


def _counted_view(team: Team, limit: Limit) -> list[dict[str, Any]]:
    warnings = team.warnings()
    return [
        {**_entry_view(team, entry, limit), "warnings": warnings[entry.id]}
        for entry in team.counted
    ]


def _team_view(team: Team, limit: Limit) -> dict[str, Any]:
    entry_at = {entry.figure: entry.id for entry in team.counted}
    skipped = set(team.skipped)
    return {
        "cleared": team.cleared(limit),
        "words": messages.standing(team, limit),
        "missing": team.missing,
        "failing": len(team.failing(limit)),
        "removed": [_entry_view(team, entry, limit) for entry in team.entries if entry.removed],
        "roster": [
            {
                "figure": place,
                **_figure_view(figure),
                "grams": _text(figure.grams),
                "entry": entry_at.get(place),
                "skipped": place in skipped and place not in entry_at,
            }
            for place, figure in enumerate(team.roster)
        ],
        "roster_warnings": roster_warnings(team.roster, limit),
    }


def _csv_rows(team: Team, limit: Limit) -> Iterator[list[Cell]]:
    warnings = team.warnings()
    for entry in team.entries:
        figure = team.figure_of(entry)
        left_out = "withdrawn" if entry.latest.withdrawn else "removed"
        yield [
            *(entry.number, figure.position, figure.name, entry.grams, limit.grams),
            left_out if entry.removed else team.verdict(entry, limit).value,
            team.over(entry, limit),
            "typed" if entry.latest.typed else "scale",
            "; ".join(
                f"{each.grams:f} g"
                + "".join(f" ({mark})" * on for mark, on in _marks(each).items())
                for each in entry.others
            ),
            "; ".join(warnings.get(entry.id, ())),
        ]
    waiting = set(team.waiting)
    for place in team.unweighed:
        figure = team.roster[place]
        verdict = "not weighed" if place in waiting else "skipped"
        yield [figure.number, figure.position, figure.name, None, limit.grams, verdict, *[""] * 4]


def _text(grams: Decimal | None) -> str | None:
    return None if grams is None else f"{grams:f}"
