"""A typed play as a `result`: who had the ball, how far he got, and what became of it then."""

from typing import Any

from companion.base.errors import Refusal
from companion.base.numbers import Number
from companion.base.sides import Side
from companion.game.electric.dead_ball import landing_spot
from companion.game.electric.settings import ElectricSettings
from companion.game.football.results import likely_holder
from companion.game.model.commands import KICKS, KICKS_AT_GOAL, Outcome, Play, Result
from companion.game.model.field import forward, short_of_end_zones, yards_to_goal
from companion.game.model.players import PlayKind, Role
from companion.game.model.rulebook import GameSettings
from companion.game.model.state import State

from .line import Line, Place

VERDICTS = {"g": Outcome.GOOD, "good": Outcome.GOOD, "n": Outcome.NO_GOOD, "no": Outcome.NO_GOOD}
# The numbers before one of these are all players.
VERBS = r"(?:r|run|p|pass|i|inc|s|sack|x|int|g|good|n|no)(?![a-z])"


def read_result(line: Line, state: State, settings: GameSettings, kicker: Number | None) -> Result:
    """`state` is lined up for the play. Raises Refusal."""
    play = _TypedResult(line, state, settings if isinstance(settings, ElectricSettings) else None)
    play.name(Role.KICKER, kicker)
    if state.next in KICKS_AT_GOAL:
        play.kick_at_goal()
    elif state.next in KICKS:
        play.kick()
    else:
        play.down()
    play.afterwards()
    return play.result()


class _TypedResult:
    """Follows the ball along the line, and gathers the command's fields."""

    def __init__(self, line: Line, state: State, electric: ElectricSettings | None) -> None:
        self._line, self._state, self._electric = line, state, electric
        self._fields: dict[str, Any] = {}
        self._holder, self._spot = state.possession, state.spot

    def result(self) -> Result:
        was_loose = "lost_at" in self._fields or self._fields.get("outcome") is Outcome.BLOCKED
        is_usual = self._holder is likely_holder(self._state) and not was_loose
        return Result(**self._fields, possession=None if is_usual else self._holder)

    def name(self, role: Role, number: Number | None) -> None:
        if number is not None:
            self._fields[role] = number

    def down(self) -> None:
        line = self._line
        players = line.players(before=VERBS)
        if self._state.next is Play.TWO_POINT and self._verdict():
            self._run_or_pass(players)
        elif line.word("i", "inc"):
            self._passing(players, PlayKind.INCOMPLETE)
        elif line.word("x", "int"):
            self._passing(players, PlayKind.INTERCEPTION)
            self._interception()
        elif line.word("s", "sack"):
            self._name_all((Role.PASSER,), players)
            self._sack()
        elif line.word("p", "pass"):
            self._passing(players, PlayKind.PASS)
            self._name_all((Role.RECEIVER,), line.players())
            self._gain()
        elif line.word("r", "run"):
            self._name_all((Role.RUNNER,), players + line.players())
            self._fields["kind"] = PlayKind.RUN
            self._gain()
        elif line.word("over"):
            self._holder = self._state.defense
            self._carry()
        elif players or not line.comes("[fo](?![a-z])"):
            self._check_for_yards_before_touchdown(players)
            self._run_or_pass(players)
            self._holder = self._holder if players else likely_holder(self._state)
            self._gain()

    def kick(self) -> None:
        if self._block():
            return
        if self._line.word("own"):
            self._name_all((Role.RECOVERER,), self._line.players())
            self._dead_at("Say where the kickers have it, such as own a45.")
            return
        self._holder = self._state.defense
        self._spot = landing_spot(self._electric, self._state) if self._electric else None
        self._name_all((Role.RETURNER,), self._line.players())
        if self._line.comes("[-+0-9]") and self._spot is not None:
            self._fields["caught_at"] = self._spot  # the yards of a return count from there
        self._run_back()

    def kick_at_goal(self) -> None:
        if self._verdict():
            self._holder = likely_holder(self._state)
        elif self._state.next is Play.EXTRA_POINT and self._line.word("b"):
            self._fields["outcome"] = Outcome.NO_GOOD  # a try cannot be run back
            self.name(Role.BLOCKER, self._line.player())
        elif not self._block():
            raise Refusal("Type g if the kick is good, or n if it is not.")

    def afterwards(self) -> None:
        """A fumble, the tackler and going out of bounds, in any order."""
        line = self._line
        while True:
            if "lost_at" not in self._fields and line.word("f"):
                self._fumble()
            elif line.word("t"):
                if (tackler := line.player()) is None:
                    raise Refusal("Give the tackler's number, such as t55.")
                self.name(Role.TACKLER, tackler)
            elif line.word("o"):
                self._fields["out_of_bounds"] = True
            else:
                return

    def _name_all(self, roles: tuple[Role, ...], numbers: list[Number]) -> None:
        if len(numbers) > len(roles):
            raise Refusal(f"That is too many numbers: this takes only the {' and '.join(roles)}.")
        self._fields.update(zip(roles, numbers, strict=False))

    def _passing(self, players: list[Number], kind: PlayKind) -> None:
        self._name_all((Role.PASSER, Role.RECEIVER), players)
        self._fields["kind"] = kind

    def _run_or_pass(self, players: list[Number]) -> None:
        self._name_all(
            (Role.RUNNER,) if len(players) < 2 else (Role.PASSER, Role.RECEIVER), players
        )

    def _check_for_yards_before_touchdown(self, players: list[Number]) -> None:
        to_goal = self._spot and yards_to_goal(self._holder, self._spot)
        if len(players) > 1 and players[-1] == to_goal and self._line.comes("td"):
            first = " ".join(map(str, players[:-1]))
            as_pass = f" If #{to_goal} caught it, type {first} p {to_goal} td."
            advice = f"A touchdown needs no yards: type {first} td."
            raise Refusal(advice + as_pass if len(players) == 2 else advice)

    def _verdict(self) -> bool:
        if word := self._line.word(*VERDICTS):
            self._fields["outcome"] = VERDICTS[word]
        return word is not None

    def _carry(self) -> bool:
        """Moves the ball to the place that comes next, if one does."""
        place = self._line.place(self._holder, self._spot)
        if place:
            self._move_to(place)
        return place is not None

    def _move_to(self, place: Place) -> None:
        self._spot = self._fields["spot"] = place.spot
        # A sack or a block stays one, and its spot says that it ended in an end zone.
        if place.outcome and (place.spot is None or "outcome" not in self._fields):
            self._fields["outcome"] = place.outcome

    def _gain(self) -> None:
        if self._carry() or (self._spot is None and self._fields):
            return
        if self._line.rest:
            raise self._line.unreadable("on a down")
        raise Refusal("Say how far he got: the yards, a yard line such as a35, or td.")

    def _dead_at(self, question: str) -> None:
        """Yards would not say from where they count."""
        is_said = not self._line.comes("[-+0-9]") and self._carry()
        if self._spot is not None and not is_said:
            raise Refusal(question)

    def _sack(self) -> None:
        rules, line = self._electric, self._line
        self._fields["outcome"] = Outcome.SACK
        if rules is None or self._spot is None:
            self._carry()
        elif rules.sack_at_spot:
            if (yards := line.yards()) is not None:
                self._move_to(Place(forward(self._holder, self._spot, -abs(yards))))
            else:
                self._dead_at("Give the sack's loss, such as s 7.")
        elif line.word("sf"):
            self._fields["outcome"] = Outcome.SAFETY
        elif line.place(self._holder, self._spot):
            raise Refusal(f"These rules take {rules.sack_yards} yards for any sack: type s alone.")
        else:
            self._spot = short_of_end_zones(forward(self._holder, self._spot, -rules.sack_yards))

    def _interception(self) -> None:
        self._holder = self._state.defense
        self.name(Role.INTERCEPTOR, self._line.player())
        if self._line.comes("[ham] ?[0-9]*") and self._spot is not None:
            self._run_back()
        else:
            self._dead_at(
                "Say where it was intercepted, and where he got to, such as x 24 a30 a45."
            )

    def _run_back(self) -> None:
        """Of two places, the first is the catch."""
        if (first := self._line.spot()) is not None and self._spot is not None:
            self._move_to(Place(first))
            if self._carry():
                self._fields["caught_at"] = first
                self._fields["spot"] = None if self._spot == first else self._spot
        else:
            self._carry()

    def _block(self) -> bool:
        if not self._line.word("b"):
            return False
        self._fields["outcome"] = Outcome.BLOCKED
        self.name(Role.BLOCKER, self._line.player())
        self._recovery(self._state.possession)
        return True

    def _fumble(self) -> None:
        if self._fields.get("outcome") not in (None, Outcome.SACK):
            raise Refusal("That play was over before any fumble.")
        self._fields["lost_at"] = self._spot
        self._recovery(self._holder)

    def _recovery(self, loser: Side) -> None:
        self._holder = loser if self._line.word("own") else loser.other
        self.name(Role.RECOVERER, self._line.player())
        self._carry()
