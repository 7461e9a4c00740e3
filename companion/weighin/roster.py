"""A team's figures, and the rule on their numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from companion.base.validation import quoted
from companion.weighin.weight import Limit, check_grams, shown

MAX_FIGURES = 5_000
MAX_NUMBER = 999
LONGEST_TEXT = 80

Number = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]


class _Group(NamedTuple):
    name: str
    numbers: tuple[tuple[int, int], ...]

    def allows(self, number: int) -> bool:
        return any(low <= number <= high for low, high in self.numbers)

    def __str__(self) -> str:
        return f"{self.name} wear " + " or ".join(f"{low}-{high}" for low, high in self.numbers)


_QUARTERBACKS = _Group("quarterbacks", ((1, 19),))
_LINEMEN = _Group("offensive linemen", ((50, 79),))
_BACKS = _Group("backs, ends and receivers", ((10, 49), (80, 89)))
_DEFENDERS = _Group("defenders", ((2, 99),))
_ANYONE = _Group("figures", ((1, 99),))

# Each group's positions, in lower case and without blanks.
_POSITIONS = {
    _QUARTERBACKS: "qb quarterback",
    _LINEMEN: "c g t ol og ot oc lg rg lt rt center centre guard tackle lineman leftguard"
    " rightguard lefttackle righttackle offensiveline offensivelineman offensiveguard"
    " offensivetackle",
    _BACKS: "rb hb fb tb wb wr te se fl e back runningback halfback fullback tailback wingback"
    " slotback receiver widereceiver wideout flanker end tightend splitend",
    _DEFENDERS: "d def dl de dt dg nt ng le re lde rde ldt rdt edge lb ilb olb mlb slb wlb lolb"
    " rolb db cb lcb rcb nb s fs ss defense defence defender defensiveline defensivelineman"
    " defensiveend defensivetackle defensiveback nosetackle noseguard linebacker"
    " insidelinebacker middlelinebacker outsidelinebacker corner cornerback safety freesafety"
    " strongsafety",
    _ANYONE: "k p pk kr pr ls h st kicker placekicker punter returner longsnapper holder",
}
_GROUP_OF = {name: group for group, names in _POSITIONS.items() for name in names.split()}


class Figure(Struct, frozen=True, forbid_unknown_fields=True):
    number: Number | None = None
    position: str = ""
    name: str = ""
    grams: Decimal | None = None  # the coach's own word, which clears nobody
    stationary: bool = False

    def __post_init__(self) -> None:
        for what, text in (("position", self.position), ("name", self.name)):
            if len(text) > LONGEST_TEXT:
                raise ValueError(f"the {what} is longer than {LONGEST_TEXT} characters")
            if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
                raise ValueError(f"the {what} holds a character that cannot be shown")
        if self.grams is not None:
            check_grams(self.grams)

    @property
    def label(self) -> str:
        """How the figure is called: "#12 Sam Ortiz"."""
        number = "" if self.number is None else f"#{self.number}"
        return f"{number} {self.name}".strip() or self.position or "a figure"

    @property
    def quarterback(self) -> bool:
        return _QUARTERBACKS in _groups(self.position)

    @property
    def exempt(self) -> bool:
        return self.stationary and self.quarterback


class Roster(Struct, frozen=True):
    figures: tuple[Figure, ...]
    warnings: tuple[str, ...]


def roster_warnings(figures: Sequence[Figure], limit: Limit) -> list[str]:
    warnings = [
        f"{figure.label}: {fault}" for figure in figures for fault in _faults(figure, limit)
    ]
    repeats = repeated_numbers(figure.number for figure in figures)
    return warnings + [f"#{number}: {fault}" for number, fault in repeats.items()]


def wrong_number(number: int, position: str) -> str | None:
    """Why this number is wrong at this position, if it is."""
    groups = _groups(position)
    # A two-way player is bound by the offense's narrower rule.
    offense = [group for group in groups if group not in (_DEFENDERS, _ANYONE)]
    binding = offense or groups or [_ANYONE]
    if any(group.allows(number) for group in binding):
        return None
    return "wrong number, since " + " and ".join(map(str, binding))


def repeated_numbers(numbers: Iterable[int | None]) -> dict[int, str]:
    return {
        number: f"repeated number, worn by {count} figures; only one may be on the board"
        for number, count in Counter(numbers).items()
        if number is not None and count > 1
    }


def _faults(figure: Figure, limit: Limit) -> Iterable[str]:
    if figure.number is None:
        yield "has no number"
    elif wrong := wrong_number(figure.number, figure.position):
        yield wrong
    elif figure.position and not _groups(figure.position):
        yield f"the position {quoted(figure.position)} is unknown, so the number is not checked"
    if figure.stationary and not figure.exempt:
        yield "is marked stationary, but only a quarterback is exempt"
    if figure.grams and not figure.exempt and not limit.allows(figure.grams):
        yield f"is listed at {shown(figure.grams)} g, over the limit of {shown(limit.grams)} g"


def _groups(position: str) -> list[_Group]:
    """The groups in "QB", "wide receiver", "WR2" or "QB/TE"."""
    names = (re.sub("[^a-z]", "", part) for part in re.split("[/,;&+]", position.lower()))
    return list(dict.fromkeys(_GROUP_OF[name] for name in names if name in _GROUP_OF))
