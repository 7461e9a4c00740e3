"""How a schedule's dates and times are written."""

import re
from collections.abc import Iterable, Mapping

from companion.base.errors import BadInput
from companion.base.validation import quoted
from companion.sheets import days

from .schedule_cells import is_not_known_yet

_LONGEST_CELL = 60
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?|(?!0\.)\d\d?\.\d\d|\d\d?(?= ?[ap])"
_TIME = re.compile(rf"(?<![\d.:/-])({_CLOCK})(?: ?([ap])\.?m\.?)?$", re.IGNORECASE)
_ISO_HOUR = re.compile(r"-\d\d[ T]\d\d")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ", re.IGNORECASE)


def when_in(cells: Mapping[str, str]) -> str | None:
    """From a row's cells, by their meanings. Raises BadInput if they cannot be read."""
    written, clock = cells.get("date") or cells.get("day_first_date", ""), cells.get("time", "")
    if is_not_known_yet(written):
        return None
    if (day := day_in(written, day_first=not cells.get("date"))) is None:
        raise BadInput(f"{quoted(written)} is not a date, such as 2026-03-14")
    is_apart = not is_not_known_yet(clock)
    if not (is_apart or _TIME.search(written)):
        return day
    if (time := time_in(cell := clock if is_apart else written)) is None:
        raise BadInput(f"{quoted(cell)} is not a time, such as 19:00")
    return f"{day}T{time}" if is_apart or time != "00:00" else day


def day_in(cell: str, *, day_first: bool = False) -> str | None:
    """As 2026-03-14, from the year 2000 on. A weekday may come before it, and a time after."""
    day = days.day_in(_without_its_time(cell), day_first=day_first)
    return day if day and day.startswith("2") else None


def time_in(cell: str) -> str | None:
    """As 19:00. Only a date may come before it, or the end of 7:00 - 9:00 would be taken."""
    found, before = _TIME.search(cell[:_LONGEST_CELL]), _without_its_time(cell)
    is_a_day = days.day_in(before) or days.day_in(before, day_first=True)
    if not found or (before and not is_a_day) or _ISO_HOUR.search(before):
        return None
    hour, minute, *_ = map(int, re.split("[:.]", f"{found[1]}:0"))
    if found[2] and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (found[2].lower() == "p")
    return f"{hour:02}:{minute:02}" if hour < 24 and minute < 60 else None


def is_date(cell: str) -> bool:
    return bool(day_in(cell) or day_in(cell, day_first=True))


def has_the_day_first(cells: Iterable[str]) -> bool:
    return days.has_the_day_first(map(_without_its_time, cells))


def could_have_the_day_first(cells: Iterable[str]) -> bool:
    return days.could_have_the_day_first(map(_without_its_time, cells))


def _without_its_time(cell: str) -> str:
    return _WEEKDAY.sub("", _TIME.sub("", cell[:_LONGEST_CELL])).rstrip(" ,T@").removesuffix(" at")
