"""Turning what people have saved into text."""

import re
from typing import Annotated

from msgspec import Meta

from .errors import BadInput
from .wording import list_entry

# Latin-1 takes the five bytes that Windows-1252 lacks, so the library never has to guess.
_ENCODINGS = ("utf-8", "windows-1252", "latin-1")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# Unicode sets these aside as no characters, and a workbook that holds U+FFFF cannot be opened.
NONCHARACTER = re.compile(
    "[\ufdd0-\ufdef" + "".join(chr(p << 16 | n) for p in range(17) for n in (0xFFFE, 0xFFFF)) + "]"
)

Remark = Annotated[str, Meta(max_length=500)]  # in a person's own words, such as a reason


def decoded(content: bytes) -> str:
    """By its byte order mark, or else as UTF-8, or else as Windows-1252. Raises BadInput."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup if content else ""
    if text is None or "\0" in text.rstrip("\0"):
        raise BadInput("is not a text file; save it as UTF-8")
    return text


def printable(text: str) -> str:
    """Without the stand-ins that Python puts in a file's name for bytes that are not UTF-8."""
    return text.encode(errors="replace").decode()


def check_characters(value: object, place: str = "") -> None:
    """Raises BadInput if any text in a request's fields holds a noncharacter.

    It is for what comes in. A name that is stored already may hold one, and must still be read.
    """
    if isinstance(value, dict):
        for key, each in value.items():
            check_characters(key, place or "a key")
            check_characters(each, f"{place}, {key}" if place else key)
    elif isinstance(value, list):
        for index, each in enumerate(value):
            check_characters(each, list_entry(place, index))
    elif isinstance(value, str) and (found := NONCHARACTER.search(value)):
        raise BadInput(f"{place}: holds U+{ord(found[0]):04X}, which is not a character; retype it")


def has_controls(text: str) -> bool:
    """Whether it holds a line break, another control character, or half of a surrogate pair."""
    return _CONTROL.search(text) is not None
