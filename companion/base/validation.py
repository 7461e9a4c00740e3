"""Turns decoded JSON or TOML into typed values, with errors that name the key."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

import msgspec
from msgspec import inspect

from companion.base.errors import BadInput

T = TypeVar("T")

_COMPLAINT = re.compile(r"(?P<cause>.*?)(?: - at `\$\.?(?P<place>.*)`)?", re.DOTALL)
_UNKNOWN_KEY = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_MISSING_KEY = re.compile(r"Object missing required field `(.*)`")
_NOT_A_CHOICE = re.compile(r"Invalid enum value '?(.*?)'?", re.DOTALL)
_TYPE_WORDS = {
    "array": "a list",
    "bool": "true or false",
    "decimal": "a decimal",
    "float": "a number",
    "int": "a whole number",
    "object": "a table of keys",
    "str": "text",
}
_LONGEST_QUOTE = 60


def convert(value: object, kind: type[T]) -> T:
    """`value` as a `kind`, or BadInput."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        complaint = _COMPLAINT.fullmatch(str(error))
        assert complaint
        cause = _in_plain_words(complaint["cause"], _type_at(kind, complaint["place"] or ""))
        raise BadInput(f"{complaint['place']}: {cause}" if complaint["place"] else cause) from None
    except UnicodeError:
        raise BadInput("holds a character that is not valid Unicode") from None


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Words for a name that is not among the `known`, with the likeliest right one."""
    names = list(known)
    if close := get_close_matches(name[:_LONGEST_QUOTE].lower(), names, n=1):
        return f"unknown {what} {quoted(name)}; did you mean {quoted(close[0])}?"
    return f"unknown {what} {quoted(name)}" + (f"; choose from {', '.join(names)}" if names else "")


def quoted(text: str) -> str:
    """Somebody's text, made safe for a one-line message."""
    return repr(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


def _in_plain_words(cause: str, expected: inspect.Type | None) -> str:
    if key := _UNKNOWN_KEY.fullmatch(cause):
        return unknown("key", key[1], _fields(expected))
    if key := _MISSING_KEY.fullmatch(cause):
        return f"{quoted(key[1])} is missing"
    if choice := _NOT_A_CHOICE.fullmatch(cause):
        return unknown("value", choice[1], _choices(expected))
    cause = cause.replace("got `float`", "got a number with a decimal point")
    cause = re.sub(r"`(\w+)(?: \| null)?`", lambda name: _TYPE_WORDS.get(name[1], name[1]), cause)
    return cause[:1].lower() + cause[1:]


def _type_at(kind: type, place: str) -> inspect.Type | None:
    found: inspect.Type | None = inspect.type_info(kind)
    for key in filter(None, place.split(".")):
        found = _fields(found).get(key)
        while isinstance(found, inspect.Metadata | inspect.UnionType):
            found = found.type if isinstance(found, inspect.Metadata) else found.types[0]
    return found


def _fields(kind: inspect.Type | None) -> dict[str, inspect.Type]:
    fields = kind.fields if isinstance(kind, inspect.StructType) else ()
    return {field.encode_name: field.type for field in fields}


def _choices(kind: inspect.Type | None) -> list[str]:
    if isinstance(kind, inspect.EnumType):
        return [str(member.value) for member in kind.cls]
    return [str(value) for value in kind.values] if isinstance(kind, inspect.LiteralType) else []
