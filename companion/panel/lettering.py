"""Fits words and numbers to eight 14-segment characters."""

import math
import re
import unicodedata

from companion.game.model.field import PerSide, yard_line
from companion.game.model.state import State

WIDTH = 8
SCROLL_SECONDS = 0.4
_SCROLL_LEAD_IN = 3  # steps for which the start of a long text stands still
_CELL = re.compile(r"[^.]\.?|\.")


def cells(text: str) -> list[str]:
    """One for each character of the display. A point rides on the character before it."""
    return _CELL.findall(text)


def window(text: str, seconds_shown: float) -> str:
    """What the display shows of `text`: all of it, or the part that has scrolled into view."""
    row = cells(text)
    if len(row) <= WIDTH:
        return text
    row += [" "] * (WIDTH // 2)
    step = int(seconds_shown / SCROLL_SECONDS) % (len(row) + _SCROLL_LEAD_IN)
    start = max(0, step - _SCROLL_LEAD_IN)
    return "".join((row * 2)[start : start + WIDTH])


def plain(text: str) -> str:
    """Capitals without accents. What the segments cannot draw is left out."""
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().upper()


def spread(left: str, right: str) -> str:
    return left + right.rjust(WIDTH - len(left))


def whole_seconds(seconds: float | None) -> int:
    """Rounded up, so that a clock shows 0 only when it has run out."""
    return math.ceil(seconds or 0)


def spot_word(state: State, spot: int) -> str:
    half, number = yard_line(spot)
    return spread(_short_names(state)[half] if half else "MID", str(number))


def _short_names(state: State) -> PerSide[str]:
    """A team goes by the last word of its name, or else the first, if that tells them apart."""
    words = [re.findall(r"[A-Z][A-Z0-9]*", plain(n)) for n in (state.names.home, state.names.away)]
    for place in (-1, 0) if all(words) else ():
        home, away = (each[place][:5] for each in words)
        if home != away:
            return PerSide(home, away)
    return PerSide("HOME", "AWAY")
