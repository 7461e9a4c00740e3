"""Commands as JSON, and the game log: one command a line."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from companion.base.errors import BadInput
from companion.base.validation import convert, unknown
from companion.game.model.commands import Order

C = TypeVar("C", bound=Struct)

DEEPEST_NESTING = 8
MOST_LINES = 100_000
LONGEST_LINE_MIB = 2  # a weigh-in is one line, with its rosters


class Wait(Order, tag="wait", frozen=True):
    """In a log only: lets time pass."""


class _Stamp(Struct):
    t: Annotated[float, Meta(ge=0, le=1e9)] | None = None


def name_of(kind: type[Struct]) -> str:
    return str(kind.__struct_config__.tag)


def parse_object(text: str | bytes) -> dict[str, Any]:
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(
            f"not valid JSON: {str(error).removeprefix('JSON is malformed: ')}"
        ) from None
    except RecursionError:
        value = None
    if not isinstance(value, dict):
        raise BadInput('expected a JSON object, such as {"do": "pause"}')
    if _nests_deeper(value, DEEPEST_NESTING):
        raise BadInput(f"a command nests at most {DEEPEST_NESTING} deep")
    return value


def parse_command(fields: dict[str, Any], kinds: Sequence[type[C]]) -> C:
    name = fields.get("do")
    if not isinstance(name, str):
        raise BadInput("'do' must name the command")
    for kind in kinds:
        if name_of(kind) == name:
            return convert(fields, kind)
    raise BadInput(f"do: {unknown('command', name, map(name_of, kinds))}")


def read_log(lines: Iterable[str], kinds: Sequence[type[C]]) -> Iterator[tuple[int, float, C]]:
    """The line number, time and command of each line that is not blank."""
    t = 0.0
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            if number > MOST_LINES:
                raise BadInput(f"a log has at most {MOST_LINES:,} lines")
            if len(line) > LONGEST_LINE_MIB * 2**20:
                raise BadInput(f"a line is at most {LONGEST_LINE_MIB} MiB")
            fields = parse_object(line)
            stamp = convert({"t": fields.pop("t", None)}, _Stamp).t
            if stamp is not None and stamp < t:
                raise BadInput(f"t: time runs backward, from {t:g} to {stamp:g}")
            t = t if stamp is None else stamp
            command = parse_command(fields, kinds)
        except BadInput as error:
            raise BadInput(f"line {number}: {error}") from None
        yield number, t, command


def log_line(t: float, command: Struct) -> str:
    return json.dumps({"t": t, **msgspec.to_builtins(command)}, ensure_ascii=False) + "\n"


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(child, levels - 1) for child in children)
