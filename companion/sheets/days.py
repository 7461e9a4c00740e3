"""Dates, as people write them in a column."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime

from companion.base.errors import BadInput
from companion.base.validation import quoted

_IN_DIGITS = re.compile(r"'?([0-9]{1,2})([/.-])([0-9]{1,2})\2([0-9]{4}|[0-9]{2})")
# What "Sept. 5th, 1987" has, and "Sep 5 1987" has not.
_DECORATION = re.compile(r",|(?<=[a-z])\.|(?<=\d)(?:st|nd|rd|th)\b|(?<=sep)t\b", re.IGNORECASE)
_OTHER_FORMS = ("%Y/%m/%d", "%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y")


def day_reader(column: Iterable[str]) -> Callable[[str], str]:
    """For days past. It gives a cell's as 1987-03-14, or raises BadInput. In 3/4/1987 the month
    comes first, unless the column has dots, or a date such as 14/3/1987."""
    day_first = has_the_day_first(column)

    def read(cell: str) -> str:
        if day := day_in(cell, day_first=day_first):
            return f"19{day[2:]}" if "2050" < day < "2069" else day  # as %y reads 65
        raise BadInput(f"{quoted(cell)} is not a date, such as 1987-03-14")

    return read


def has_the_day_first(column: Iterable[str]) -> bool:
    written = filter(None, map(_IN_DIGITS.fullmatch, column))
    return any(int(each[1]) > 12 or each[2] == "." for each in written)


def could_have_the_day_first(column: Iterable[str]) -> bool:
    """Whether some date would then be another, and none settles the matter."""
    written = [*filter(None, map(_IN_DIGITS.fullmatch, column))]
    is_open = all(max(int(e[1]), int(e[3])) <= 12 and e[2] != "." for e in written)
    return is_open and any(int(each[1]) != int(each[3]) for each in written)


def day_in(cell: str, *, day_first: bool = False) -> str | None:
    forms: Iterable[str] = _OTHER_FORMS
    text = " ".join(_DECORATION.sub(" ", cell).split())
    if found := _IN_DIGITS.fullmatch(cell):
        order, year = "%d %m" if day_first else "%m %d", "%Y" if found[4][2:] else "%y"
        forms, text = (f"{order} {year}",), " ".join(found.group(1, 3, 4))
    with suppress(ValueError):
        return datetime.fromisoformat(cell.removeprefix("'")).date().isoformat()
    for form in forms:
        with suppress(ValueError):
            return datetime.strptime(text, form).date().isoformat()
    return None
