"""Table Top Football's typed slides, downs and flips."""

from typing import Any

from companion.base.errors import Refusal
from companion.game.model.commands import KICKS, Play
from companion.game.model.players import Role
from companion.game.model.state import State
from companion.game.tabletop.commands import Coins, Flip, Lands, Offense, RunPlay, Slide
from companion.game.tabletop.plays import PASSES
from companion.game.tabletop.state import Awaiting, action_of

from .line import Line

OFFENSES = {
    "ir": Offense.INSIDE_RUN,
    "or": Offense.OUTSIDE_RUN,
    "md": Offense.MISDIRECTION,
    "sp": Offense.SHORT_PASS,
    "lp": Offense.LONG_PASS,
}
COINS: dict[str, Coins] = {"hh": "HH", "ht": "HT", "th": "HT", "tt": "TT", "box": "box"}
_OFFENSE = rf"(?:{'|'.join(OFFENSES)})(?![a-z])"


def read_tabletop(line: Line, state: State) -> Slide | RunPlay | Flip | None:
    """None leaves the line to be read as a result. Raises Refusal."""
    awaiting = action_of(state).awaiting
    if coins := _coins(line):
        by_the_box = coins == "box" and awaiting is Awaiting.RUN_BACK
        return Flip(coins, _coins(line) or ("box" if by_the_box else None))
    if awaiting and state.spot is None:
        return None  # no flip can then tell that he has scored
    if awaiting:
        raise Refusal("A flip is due: type its coins, such as ht, or box.")
    if state.next in KICKS:
        return _slide(line, state)
    if state.next is Play.SCRIMMAGE and line.comes(rf"[#0-9 ]*{_OFFENSE}"):
        return _down(line)
    return None


def _coins(line: Line) -> Coins | None:
    found = line.take("|".join(COINS))
    return COINS[found[0]] if found else None


def _slide(line: Line, state: State) -> Slide:
    if line.word("tb"):
        return Slide(Lands.END_ZONE)
    if line.word("off"):
        return Slide(Lands.OFF_MAT)
    lands = Lands.OUT if line.word("o") else Lands.FIELD
    place = None if line.comes("td|sf") else line.place(state.possession, state.spot)
    return Slide(lands, place.spot if place else None)


def _down(line: Line) -> RunPlay:
    players = line.players(before=_OFFENSE)
    if (word := line.word(*OFFENSES)) is None:
        raise line.unreadable("on a down")
    offense = OFFENSES[word]
    roles = (Role.PASSER, Role.RECEIVER) if offense in PASSES else (Role.RUNNER,)
    if len(players) > len(roles):
        raise Refusal(f"That is too many numbers: this takes only the {' and '.join(roles)}.")
    names: dict[str, Any] = dict(zip(roles, players, strict=False))
    if called := line.take(rf"([345])-?([345]) ?({'|'.join(COINS)})"):
        return RunPlay(offense, defense=f"{called[1]}-{called[2]}", coins=COINS[called[3]], **names)
    if not line.rest:
        raise Refusal("Give its formula, such as 12 brk; or with a chart, 53 ht.")
    return RunPlay(offense, line.take_rest().upper(), **names)
