"""Writes names in any common script, with the fonts that come with the companion.

Pillow takes one font at a time. It joins Arabic letters, and sets them from right to left, only
with a library that Windows and a Pi lack. So that is done here, the same on every machine.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby
from pathlib import Path

from PIL import ImageDraw, ImageFont

_PAGES_FONTS = Path(__file__).parents[1] / "web/static/common/fonts"
_FONTS = Path(__file__).parent / "fonts"
_LIGHT_FONT = _FONTS / "wqy-microhei.ttc"  # Chinese, Japanese and Korean; it has no bold
_IN_ORDER = (
    _PAGES_FONTS / "barlow-latin-700.woff2",
    _PAGES_FONTS / "barlow-latin-ext-700.woff2",
    _FONTS / "DejaVuSans-Bold.ttf",
    _LIGHT_FONT,
)
_NO_CHARACTER = "\U0010ffff"
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT_RUN = re.compile(rf"[{_RIGHT_TO_LEFT}](?:[\W\d]*[{_RIGHT_TO_LEFT}\d])*\)?")
_MIRRORED = str.maketrans("()[]", ")(][")

Color = str | tuple[int, int, int]


def legible(text: str, stand_in: str = "") -> str:
    """Without the symbols that no font has. If that would cost it letters, the stand-in."""
    text = unicodedata.normalize("NFC", text)
    if stand_in and any(each.isalpha() and not _font_with(each) for each in text):
        return stand_in
    shown = (each for each in text if unicodedata.category(each) != "Cf" and _font_with(each))
    return " ".join("".join(shown).split()) or stand_in


def width_of(text: str, size: int) -> float:
    return sum(_font(path, size).getlength(run) for path, run in _runs(text))


def fitted(text: str, width: float, largest: int, smallest: int) -> tuple[str, int]:
    """The largest size at which it fits. If none does, it is cut short."""
    size = max(min(int(largest * width / (width_of(text, largest) or 1)), largest), smallest)
    while size > smallest and width_of(text, size) > width:
        size -= 1
    while width_of(text, size) > width and len(text) > 1:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text, size


def write(
    pen: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    color: Color,
    align: float = 0,
) -> None:
    """`at` is level with the middle of a capital. `align` is 0 for the left, and 1 the right."""
    x, baseline = at[0] - align * width_of(text, size), at[1] + size * 0.35
    for path, run in _runs(text):
        font, stroke = _font(path, size), size / 60 if path == _LIGHT_FONT else 0
        pen.text((x, baseline), run, color, font, anchor="ls", stroke_width=stroke)
        x += font.getlength(run)


def _runs(text: str) -> list[tuple[Path, str]]:
    """From left to right."""
    ordered = _RIGHT_TO_LEFT_RUN.sub(lambda run: _reversed(_joined(run[0])), text)
    return [(path, "".join(run)) for path, run in groupby(ordered, _font_with) if path]


def _reversed(run: str) -> str:
    return "".join(reversed(re.findall(r"\d+|.", run))).translate(_MIRRORED)


def _joined(run: str) -> str:
    """Each Arabic letter in the shape that its neighbors call for. Vowel marks are left out."""
    shapes = _arabic_shapes()
    letters = re.findall("\u0644[\u0622\u0623\u0625\u0627]|.", run)  # lam and alef make one shape
    letters = [each for each in letters if not unicodedata.combining(each[0])]

    def join(before: str, after: str) -> bool:
        return (before, "<initial>") in shapes and (after, "<final>") in shapes

    shaped = ""
    for before, each, after in zip(["", *letters], letters, [*letters[1:], ""], strict=False):
        forms = ("<final>", "<medial>") if join(before, each) else ("<isolated>", "<initial>")
        shaped += shapes.get((each, forms[join(each, after)]), each)
    return shaped


@cache
def _arabic_shapes() -> dict[tuple[str, str], str]:
    """By the letters and the form that Unicode says each stands for."""
    shapes = {}
    for shape in map(chr, (*range(0xFB50, 0xFBE8), *range(0xFBFC, 0xFC00), *range(0xFE80, 0xFEFD))):
        form, *codes = unicodedata.decomposition(shape).split() or [""]
        shapes["".join(chr(int(code, 16)) for code in codes), form] = shape
    return shapes


@cache
def _font_with(character: str) -> Path | None:
    """A font draws the same box for every character that it lacks."""

    def has_it(path: Path) -> bool:
        own, box = (bytes(_font(path, 16).getmask(each)) for each in (character, _NO_CHARACTER))
        return own != box or character == " "

    return next(filter(has_it, _IN_ORDER), None)


@cache
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
