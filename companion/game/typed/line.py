"""A typed line, taken from left to right: its words, numbers and places on the field."""

import re
import unicodedata
from typing import NamedTuple

from companion.base.errors import Refusal
from companion.base.numbers import Number, as_number
from companion.base.sides import Side
from companion.base.validation import quoted
from companion.game.model.commands import Outcome
from companion.game.model.field import MIDFIELD, forward, own, yards_from_own_goal, yards_to_goal

LONGEST_LINE = 200
END_ZONE_YARDS = 10

_NUMBER = r"[0-9]{1,3}(?![0-9])"
_YARDS = rf"[-+]?{_NUMBER}"
_SPOT = rf"([ha]) ?({_NUMBER})|m(?![a-z])"
_END_ZONE = r"(?:td|sf|tb)(?![a-z])"
# A newcomer types a play as he would say it, such as "12 to 80 for 15 yards".
_FILLER = re.compile(r"(?<=[0-9]) (?:to|for)(?= )|(?<=[0-9]) ?(?:yards?|yds?)\b")
_SHORT_FORMS = {
    "incomplete": "i",
    "interception": "x",
    "fumble": "f",
    "touchdown": "td",
    "safety": "sf",
    "touchback": "tb",
    "kickoff": "k",
    "timeout": "to",
    "no good": "n",
}
_LONG_FORM = re.compile(rf"\b(?:{'|'.join(_SHORT_FORMS)})\b")


class Place(NamedTuple):
    """Where a man with the ball got to. Its spot is None if the game keeps none."""

    spot: int | None
    outcome: Outcome | None = None


class Line:
    """Each method takes what it names if that comes next, and else takes nothing."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_LINE:
            raise Refusal(f"A line has at most {LONGEST_LINE} characters.")
        plain = unicodedata.normalize("NFKC", text).lower().replace("\N{MINUS SIGN}", "-")
        plain = _FILLER.sub("", " ".join(plain.replace(",", " ").split()))
        self.rest = _LONG_FORM.sub(lambda found: _SHORT_FORMS[found[0]], plain)

    def comes(self, pattern: str) -> bool:
        return re.match(pattern, self.rest) is not None

    def take(self, pattern: str) -> re.Match[str] | None:
        if found := re.match(pattern, self.rest):
            self.rest = self.rest[found.end() :].lstrip()
        return found

    def take_rest(self) -> str:
        rest, self.rest = self.rest, ""
        return rest

    def word(self, *words: str) -> str | None:
        found = self.take(rf"(?:{'|'.join(words)})(?![a-z])")
        return found[0] if found else None

    def side(self) -> Side | None:
        word = self.word("h", "home", "a", "away")
        return None if word is None else Side.HOME if word[0] == "h" else Side.AWAY

    def player(self) -> Number | None:
        found = self.take(f"#?({_NUMBER})")
        return as_number(found[1]) if found else None

    def players(self, *, before: str = "") -> list[Number]:
        """A number that nothing more follows is left, as the yards. `before` may follow too."""
        follows = "|".join(filter(None, (f"#?{_YARDS}", _SPOT, _END_ZONE, before)))
        numbers = []
        while found := self.take(rf"#({_NUMBER})|({_NUMBER})(?= ?(?:{follows}))"):
            numbers.append(as_number(found[1] or found[2]))
        return numbers

    def yards(self) -> int | None:
        found = self.take(_YARDS)
        return int(found[0]) if found else None

    def spot(self) -> int | None:
        if (found := self.take(_SPOT)) is None:
            return None
        if found[1] is None:
            return MIDFIELD
        if int(found[2]) > MIDFIELD:
            raise Refusal(f"There is no {found[2]}-yard line: they go up to {MIDFIELD}.")
        return own(Side.HOME if found[1] == "h" else Side.AWAY, int(found[2]))

    def place(self, side: Side, start: int | None) -> Place | None:
        """A yard line, an end zone, or the yards that `side` gained from `start`."""
        if (yards := self.yards()) is not None:
            return Place(None if start is None else _gaining(side, start, yards))
        if (spot := self.spot()) is not None:
            return Place(None if start is None else spot)
        if (word := self.word("td", "sf", "tb")) is None:
            return None
        spot = None if start is None else own(side.other if word == "td" else side, 0)
        return Place(spot, {"td": Outcome.TOUCHDOWN, "sf": Outcome.SAFETY}.get(word))

    def unreadable(self, moment: str) -> Refusal:
        return Refusal(f"{quoted(self.rest)} cannot be read {moment}.")


def _gaining(side: Side, start: int, yards: int) -> int:
    """More yards than the field has are likelier a player's number, or a slip."""
    room = yards_to_goal(side, start) if yards > 0 else yards_from_own_goal(side, start)
    if abs(yards) > room + END_ZONE_YARDS:
        raise Refusal(f"{abs(yards)} yards is too far: the goal line is {room} away.")
    return forward(side, start, yards)
