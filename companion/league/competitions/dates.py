"""When a matchup is to be played: a day, and perhaps a time, by the clock where it is played."""

import calendar
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from .model import Competition

When = Annotated[
    str,
    Meta(
        pattern=r"^2[0-9]{3}-(0[1-9]|1[0-2])-[0-3][0-9](T([01][0-9]|2[0-3]):[0-5][0-9])?$(?!\n)",
        description="a date such as 2026-03-14, or with a time, 2026-03-14T19:00",
    ),
]


def with_dates(competition: Competition, whens: Mapping[str, str | None]) -> Competition:
    """By the matchups' keys. None takes a date away."""
    dates = {key: when for key, when in {**competition.dates, **whens}.items() if when}
    return competition if dates == competition.dates else replace(competition, dates=dates)


def day_and_time(when: str) -> tuple[str, str]:
    """The time may be empty."""
    day, _, time = when.partition("T")
    return day, time


def check_day(when: str) -> None:
    """Raises ValueError if its month has no such day."""
    year, month, day = map(int, day_and_time(when)[0].split("-"))
    if not 1 <= day <= calendar.monthrange(year, month)[1]:
        raise ValueError(f"when: {calendar.month_name[month]} {year} has no day {day}")


def in_words(when: str) -> str:
    """Such as "Sat 14 Mar 2026, 19:00"."""
    date, time = day_and_time(when)
    year, month, day = map(int, date.split("-"))
    weekday = calendar.day_abbr[calendar.weekday(year, month, day)]
    return f"{weekday} {day} {calendar.month_abbr[month]} {year}{', ' * bool(time)}{time}"
