"""The weight limit, and weights as people write and read them."""

import re
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal
from enum import StrEnum

from companion.base.validation import quoted

LIGHTEST_GRAMS = Decimal("0.5")  # anything less is no figure: the lightest base alone is 0.8 g
MAX_GRAMS = Decimal(1000)

_TENTH = Decimal("0.1")
_WRITTEN = re.compile(r"\+?((?:\d+[.,]?|\d*[.,]\d+)(?:e[+-]\d\d?)?) ?(?:g|gm|grams?)?\.?")
_LONGEST_WRITTEN = 40


class Verdict(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    EXEMPT = "exempt"


@dataclass(frozen=True)
class Limit:
    """What a figure must weigh to pass, and how many must pass to clear a team."""

    grams: Decimal = Decimal(3)
    round_first: bool = False
    figures: int = 11
    short_roster_clears: bool = False  # as it did in games of format 1

    def excess(self, grams: Decimal) -> Decimal:
        """How far a weight is over the limit; zero if it is not."""
        judged = grams.quantize(_TENTH, ROUND_HALF_UP) if self.round_first else grams
        return max(judged - self.grams, Decimal(0))

    def allows(self, grams: Decimal) -> bool:
        return not self.excess(grams)

    @property
    def heaviest(self) -> Decimal:
        """The most that a figure can weigh and pass, to a thousandth of a gram."""
        if not self.round_first:
            return self.grams
        return self.grams.quantize(_TENTH, ROUND_FLOOR) + Decimal("0.049")


def parse_grams(text: str) -> Decimal:
    """The weight in "2.9", "2,9" or "2.9 g". Raises ValueError."""
    written = len(text) <= _LONGEST_WRITTEN and _WRITTEN.fullmatch(text.strip().lower())
    if not written:
        raise ValueError(f"{quoted(text)} is not a weight in grams, such as 2.9")
    return check_grams(Decimal(written[1].replace(",", ".")))


def check_grams(grams: Decimal) -> Decimal:
    """Raises ValueError unless something on a table-top scale could weigh this."""
    if not (grams.is_finite() and Decimal("0.001") <= grams <= MAX_GRAMS):
        raise ValueError(f"a weight must be above 0 and at most {MAX_GRAMS} g")
    if len(grams.as_tuple().digits) > 24:
        raise ValueError("a weight has too many digits")
    return grams


def shown(grams: Decimal, places: int = 3) -> str:
    """A weight for people. Rounds up, so that a figure that fails never looks legal."""
    rounded = grams.quantize(Decimal(1).scaleb(-places), ROUND_CEILING)
    return min(f"{grams + 0:f}", f"{rounded + 0:f}", key=len)  # adding zero turns -0 into 0
