"""Reads a roster from a CSV or xlsx file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from companion.base.errors import BadInput, errors_prefixed
from companion.base.numbers import MAX_NUMBER, Number, as_number
from companion.base.positions import positions_in
from companion.base.sheet_changes import ChangeKind, Imported, SheetChange
from companion.base.validation import quoted
from companion.sheets.columns import Column, Guess, Vocabulary
from companion.sheets.importing import Importer, SheetUpload
from companion.sheets.reading import Row, Sheet, SheetKind, plain

from .exports import as_listed_in, is_exported, rows_of_team
from .roster import Figure, Roster, roster_warnings
from .weight_limit import Limit, parse_grams

_STAND_STILL = r"(?:stationary|stand[ -]?still)"
_WORDS = Vocabulary(
    filler="is in total full",
    player="player figure",
    number="number no num nr #",
    jersey="jersey uniform shirt",
    position="position positions pos posn",
    name="name",
    first="first given",
    last="last family surname",
    weight="weight wt wgt mass",
    g="g gm",
    grams="gram grams",
    other_unit="oz ounce ounces mg gr gn grain grains ct",
    body_unit="lb lbs pound pounds kg kilo kilos",
    stationary="stationary standstill still",
    aside="stand qb quarterback y n yes with type",
    base="base",
)
# For each meaning: its words, the senses of which its title has one, and others that it may have.
_COLUMNS = {
    "number": ("Number", "number jersey", "player"),
    "position": ("Position", "position", "player"),
    "name": ("Name", "name player", ""),
    "first_name": ("First name", "first", "name player"),
    "last_name": ("Last name", "last", "name player"),
    "grams": ("Weight in grams", "weight grams", "g aside base"),
    "stationary": ("Stationary, yes or no", "stationary", "aside base number"),
    "base": ("Kind of base", "base", "aside"),
    "body_weight": ("A person's weight, not used", "body_unit", "weight"),
    "other_unit": ("Weight in another unit", "other_unit", "weight"),
}
_NUMBER = re.compile(r"'?(?:#|no\.?)? ?([0-9]{1,9})(?:[.,]0*)?", re.IGNORECASE)
_BLANK = {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "?", "n/a", "na", "none", "null", "tbd"}
_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "☑"}
_NO = {"no", "n", "false", "f", "0", "0.0", "☐"} | _BLANK
_SUM = re.compile(r"(?:\w+ )?(?:totals?|averages?)(?: \w+)?|sum|avg|team|opponents?")
_AMOUNT = re.compile(r"(?i)'?([0-9]{1,9}(?:[.,][0-9]*)?(?:e[+-][0-9]{1,2})?) ?((?:lb|pound|kg).*)?")
_HEAVIER_THAN_ANY_FIGURE = 40  # grams, and lighter than any player in pounds or kilograms
_LEAGUE_LIMIT = Limit()


def read_roster(content: bytes, name: str, limit: Limit = _LEAGUE_LIMIT) -> Roster:
    """The figures in a file, or BadInput. Every row that is left out has a warning."""
    figures, _, warnings = roster_importer((), limit).accepted(SheetUpload(content, name))
    return Roster(figures, warnings)


def roster_importer(
    present: Sequence[Figure], limit: Limit, team: str = ""
) -> Importer[tuple[Figure, ...]]:
    """For a file that is to take the place of the `present` roster of that `team`."""

    def work_out(sheet: Sheet) -> Imported[tuple[Figure, ...]]:
        if is_exported(sheet):
            figures, left_out = _figures(replace(sheet, rows=rows_of_team(sheet, team)))
            figures = as_listed_in(present, figures)
        else:
            figures, left_out = _figures(sheet)
        warnings = (*left_out, *roster_warnings(figures, limit))
        return Imported(figures, tuple(_changes(present, figures)), warnings)

    meanings = {meaning: words for meaning, (words, *_) in _COLUMNS.items()}
    return Importer(SheetKind(meanings, _header_score, _guess), work_out, team)


def _meaning_of(title: str) -> str | None:
    senses = _WORDS.senses(title)
    for meaning, (_, wanted, allowed) in _COLUMNS.items():
        if senses & {*wanted.split()} and senses <= {*wanted.split(), *allowed.split()}:
            return meaning
    return None


def _header_score(row: Sequence[str]) -> int:
    titles = {meaning: cell for cell in row if cell and (meaning := _meaning_of(cell))}
    # A lone "no" is likelier a figure's answer under "stationary" than a title.
    return 0 if [cell.lower() for cell in titles.values()] == ["no"] else len(titles)


def _guess(columns: Sequence[Column]) -> Guess:
    guess = Guess()
    for meaning in _COLUMNS:
        titled = [each for each in columns if _meaning_of(each.title) == meaning]
        guess.take(meaning, titled[: 1 if meaning in ("body_weight", "other_unit") else None])
    if "position" not in guess.columns:
        by_cells = (
            e for e in guess.free(columns) if len({*e.cells}) > 2 and e.mostly(_is_position)
        )
        guess.take("position", list(by_cells)[:1])
    return guess


def _is_position(cell: str) -> bool:
    """As evidence. A single letter may as well be a grade or a size."""
    return len(cell) > 1 and bool(positions_in(cell))


def _figures(sheet: Sheet) -> tuple[tuple[Figure, ...], list[str]]:
    """With a warning for whatever is passed over."""
    _check_columns(sheet)
    figures = []
    warnings = [
        f"{row.place}: left out, since it is above the header"
        for row in sheet.above
        if _looks_like_a_figure(row.cells)
    ]
    if of_people := _weights_of_people(sheet):
        warnings.append(f"the column {of_people.label} is a person's weight, and is passed over")
    for row in sheet.rows:
        cells = _cells(row) | ({"grams": ""} if of_people else {})
        with errors_prefixed(row.place):
            if row.overflows:
                if _has_split_decimal(row) and cells["grams"]:
                    row.check_width()
                extra = quoted(next(filter(None, reversed(row.written))))
                warnings.append(f"{row.place}: {extra} has no heading, and is passed over")
            if _is_figure(cells):
                row.check_cells(passing_over=("body_weight", "other_unit", "base"))
                figures.append(_figure(cells))
            else:
                text = " ".join(filter(None, row.cells.values()))
                what = quoted(text) if text else "it"
                warnings.append(f"{row.place}: left out, since {what} is not a figure")
    if not figures:
        raise BadInput("has no figures below its header")
    return tuple(figures), warnings


def _check_columns(sheet: Sheet) -> None:
    found = sheet.found
    if not found.keys() & {"number", "name", "last_name"}:
        raise BadInput("needs a header row with a column called number or name")
    if "other_unit" in found and "grams" not in found:
        label = found["other_unit"].label
        raise BadInput(f"the column {label} is not in grams; convert it or remove it")


def _changes(before: Sequence[Figure], after: Sequence[Figure]) -> Iterator[SheetChange]:
    """A figure that keeps its number is changed. Any other is added or removed."""
    was, now = (Counter((each.worn, _told(each)) for each in roster) for roster in (before, after))
    gone: dict[Number | None, list[str]] = {}
    for number, words in (was - now).elements():
        gone.setdefault(number, []).append(words)
    for number, words in (now - was).elements():
        if number is not None and gone.get(number):
            yield SheetChange(ChangeKind.CHANGED, f"{words}, which was {gone[number].pop(0)}")
        else:
            yield SheetChange(ChangeKind.ADDED, words)
    yield from (SheetChange(ChangeKind.REMOVED, words) for each in gone.values() for words in each)
    if was == now and [*map(_told, before)] != [*map(_told, after)]:
        yield SheetChange(ChangeKind.MOVED, "The same figures, in another order")


def _told(figure: Figure) -> str:
    grams = f"{figure.grams.normalize():f} g" if figure.grams else ""
    details = ", ".join(filter(None, (figure.position, grams, "stationary" * figure.stationary)))
    return f"{figure.label} ({details})" if details else figure.label


def _weights_of_people(sheet: Sheet) -> Column | None:
    """The column of weights, if they were copied from a real team's roster."""
    from statistics import median

    if "grams" not in sheet.found:
        return sheet.found.get("body_weight")
    amounts = [found for row in sheet.rows if (found := _AMOUNT.fullmatch(row.cells["grams"]))]
    known = [value for amount in amounts if (value := float(amount[1].replace(",", ".")))]
    is_too_heavy = known and median(known) > _HEAVIER_THAN_ANY_FIGURE
    is_in_their_unit = amounts and all(amount[2] for amount in amounts)
    return sheet.found["grams"] if is_too_heavy or is_in_their_unit else None


def _has_split_decimal(row: Row) -> bool:
    """Whether "2,9" may have become two cells, which would shift every cell after it."""
    return any(a.isdecimal() and b[:1].isdecimal() for a, b in pairwise(row.written))


def _cells(row: Row) -> dict[str, str]:
    """Every column. Names stay as they are written; the rest lose odd forms of their letters."""
    return dict.fromkeys(_COLUMNS, "") | {
        column: text if column.endswith("name") else unicodedata.normalize("NFKC", text)
        for column, text in row.cells.items()
    }


def _looks_like_a_figure(cells: dict[str, str]) -> bool:
    return bool(_NUMBER.fullmatch(cells.get("number", ""))) and sum(map(bool, cells.values())) > 1


def _is_figure(cells: dict[str, str]) -> bool:
    """False for a sum, a note, or a heading such as "Offense"."""
    if _NUMBER.fullmatch(cells["number"]):
        return True
    texts = [text for text in cells.values() if text]
    if any(_SUM.fullmatch(plain(text)) for text in texts) and not positions_in(cells["position"]):
        return False
    if cells["number"].lower() in _BLANK:
        return bool(_name(cells) or (cells["position"] and cells["grams"]))
    return len(texts) > 1


def _figure(cells: dict[str, str]) -> Figure:
    position, marked = re.subn(rf"(?i)\(?{_STAND_STILL}\)?", "", cells["position"])
    position = position.strip(" -,.")
    on_his_base = re.fullmatch(rf"{_STAND_STILL}(?: qb)?(?: base)?", plain(cells["base"]))
    is_short = re.fullmatch(r"\w{1,3}(/\w{1,3})*", position)
    try:
        return Figure(
            number=_number(cells["number"]),
            position=position.upper() if is_short else position,
            name=_name(cells),
            grams=_grams(cells["grams"]),
            stationary=_stationary(cells["stationary"], otherwise=bool(marked or on_his_base)),
        )
    except ValueError as error:
        raise BadInput(str(error)) from None


def _name(cells: dict[str, str]) -> str:
    parts = f"{cells['first_name']} {cells['last_name']}".strip()
    if cells["name"] and cells["last_name"] not in cells["name"]:  # "Name" beside "Surname"
        return f"{cells['name']} {cells['last_name']}"
    return cells["name"] or parts


def _number(text: str) -> Number | None:
    if text.lower() in _BLANK:
        return None
    written = _NUMBER.fullmatch(text)
    if not written or int(written[1]) > MAX_NUMBER:
        raise ValueError(f"{quoted(text)} is not a uniform number, such as 12")
    return as_number(written[1])


def _grams(text: str) -> Decimal | None:
    if text.lower() in _BLANK or re.fullmatch(r"'?0+([.,]0*)? ?g?", text):
        return None
    # One spelling, since a spreadsheet adds and drops trailing zeros as it pleases.
    grams = parse_grams(text.removeprefix("'")).normalize()
    return grams + Decimal("0.0")


def _stationary(text: str, *, otherwise: bool) -> bool:
    answer = text.lower().rstrip(".")
    if answer in _BLANK:
        return otherwise
    if answer in _YES or re.fullmatch(_STAND_STILL, answer):
        return True
    if answer in _NO:
        return False
    raise ValueError(f"{quoted(text)} under stationary is neither yes nor no")
