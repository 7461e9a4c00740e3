"""The parts that every make's frames share: a number, a unit, and words for trouble."""

import re
from decimal import Decimal

from companion.weighin.reading import Kind, Reading

_UNITS = {
    "g G": Decimal(1),
    "mg": Decimal("1E-3"),
    "kg Kg KG": Decimal("1E3"),
    "ct CT": Decimal("0.2"),
    "GN gn GR gr grn": Decimal("0.06479891"),
    "oz OZ": Decimal("28.349523125"),
    "ozt OZT OT": Decimal("31.1034768"),
    "dwt DWT DW": Decimal("1.55517384"),
    "lb lbs Lb LB": Decimal("453.59237"),
}
_GRAMS_IN = {name: grams for names, grams in _UNITS.items() for name in names.split()}
_NOT_WEIGHTS = {"pc", "pcs", "%", "n"}
# No unit, or taels, mommes and their like: weights, but none that a verdict may rest on.
_OTHER_WEIGHTS = re.compile(r"|lb:oz|mom?|tl.?|[hst]tl|tol?a?|t|tical|tcl|msg|baht|bat|ms|mes")

# A verified balance sets off its last digit, as 2.95[1] or 2.95/1.
_DIGITS = r"\d{1,10}(?::\d{1,2})?(?:[.,]\d{0,8})?(?:\[[.,]?\d{1,2}\]|/\d)?"
NUMBER = rf"(?P<number> *[-+]? *{_DIGITS})"  # with its padding, so that its width can be checked
UNIT = r"(?P<unit>lb:oz|[A-Za-z%]{1,5})"

_TROUBLE = {
    Kind.OVERLOAD: r"over ?(load|range)?|o-?ld?|h|hi|high|\+? *~{3,} *[a-z]*",
    Kind.UNDERLOAD: r"under ?(load|range)?|u-?ld?|l|lo|low|[-+]? *_{3,} *[a-z]*|- *~{3,} *[a-z]*",
    Kind.ERROR: r"([a-z]{3}\.)?err(or)?([ .:-]*\d[\w.]*)?",
}


def weight(number: str, unit: str, stable: bool | None) -> Reading | None:
    """The reading for a NUMBER and a UNIT; None if the unit is none that scales use."""
    if unit.lower() in _NOT_WEIGHTS:
        return Reading(Kind.NOT_WEIGHT, stable=stable)
    if _OTHER_WEIGHTS.fullmatch(unit.lower()):
        return Reading(Kind.WEIGHT, stable=stable)
    if unit not in _GRAMS_IN or ":" in number:
        return None
    shown = Decimal(re.sub(r"[][/ ]", "", number).replace(",", "."))
    last_digit = Decimal(1).scaleb(int(shown.as_tuple().exponent))
    grams = _GRAMS_IN[unit]
    return Reading(Kind.WEIGHT, _plain(shown * grams), stable, _plain(last_digit * grams))


def trouble(text: str) -> Reading | None:
    """The reading for a word such as "Overload" or "Err 54" that stands in place of a weight."""
    for kind, words in _TROUBLE.items():
        if re.fullmatch(words, text.strip(" =*"), re.IGNORECASE):
            return Reading(kind)
    return None


def _plain(value: Decimal) -> Decimal:
    """With no exponent and no minus on a zero, so that it prints as people write it."""
    return Decimal(f"{value:zf}")
