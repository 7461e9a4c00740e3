"""Reads a Play Chart formula as people copy it: `H / H = 30 + I-COP BRK`."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from companion.base.validation import quoted

LONGEST_FORMULA = 200

# Unicode's dash punctuation covers the rest.
_OTHER_MINUS_SIGNS = "\u00ad\u02d7\u2043\u2052\u2212\u2796"
_PREFIX = re.compile(r" *[HT] */? *[HT] *=")
_YARDS = re.compile(
    r" *(?:(?P<sign>[-+]?) *(?P<plain>[0-9]{1,3})|\( *-? *(?P<loss>[0-9]{1,3}) *\))"
)
_CONDITION = re.compile(
    r" *\+? *(?:(?P<BRK>BRK)|(?P<F>F *-? *COP)"
    r"|(?P<I>I *-? *COP)(?: *@ *SL(?: *(?P<sign>[-+]?) *(?P<depth>[0-9]{1,3}))?)?)"
)


class ConditionKind(StrEnum):
    BREAKAWAY = "BRK"
    FUMBLE = "F-COP"
    INTERCEPTION = "I-COP"


@dataclass(frozen=True, slots=True)
class Condition:
    kind: ConditionKind
    depth: int | None = None  # of an interception, from the line of scrimmage

    def __str__(self) -> str:
        return self.kind if self.depth is None else f"{self.kind} @ SL {self.depth:+}"


@dataclass(frozen=True, slots=True)
class Formula:
    yards: int | None
    conditions: tuple[Condition, ...] = ()

    def __str__(self) -> str:
        yards = (
            [] if self.yards is None else [self.yards if self.yards >= 0 else f"({-self.yards})"]
        )
        return " ".join(map(str, (*yards, *self.conditions))) or "0"


def parse_formula(written: str) -> Formula:
    """Raises ValueError, with the place marked."""
    if len(written) > LONGEST_FORMULA:
        raise ValueError(f"a formula has at most {LONGEST_FORMULA} characters")
    text = "".join(map(_plain, written))
    at = prefix.end() if (prefix := _PREFIX.match(text)) else 0
    yards = None
    if found := _YARDS.match(text, at):
        yards = -int(found["loss"]) if found["loss"] else int(found["sign"] + found["plain"])
        at = found.end()
    conditions = []
    while found := _CONDITION.match(text, at):
        kind = (
            ConditionKind.BREAKAWAY
            if found["BRK"]
            else ConditionKind.FUMBLE
            if found["F"]
            else ConditionKind.INTERCEPTION
        )
        depth = int(found["sign"] + found["depth"]) if found["depth"] else None
        conditions.append(Condition(kind, depth))
        at = found.end()
    if rest := text[at:].lstrip():
        at = len(text) - len(rest)
        marked = quoted(f"{written[max(0, at - 30) : at]}>>>{written[at:]}")
        expected = "yards, " if yards is None and not conditions else ""
        raise ValueError(
            f"the formula cannot be read at character {at + 1}, {marked}: "
            f"expected {expected}BRK, F-COP or I-COP"
        )
    return Formula(yards, tuple(conditions))


def _plain(character: str) -> str:
    """Always one character, so that places in the text stay as they were written."""
    if character in _OTHER_MINUS_SIGNS or unicodedata.category(character) == "Pd":
        return "-"
    if character.isspace() or unicodedata.category(character) == "Cf":
        return " "
    # Only full-width forms: a superscript or a fraction must not pass for yards.
    narrow = unicodedata.decomposition(character).startswith("<wide>")
    plain = (unicodedata.normalize("NFKC", character) if narrow else character).upper()
    return plain if len(plain) == 1 else "?"
