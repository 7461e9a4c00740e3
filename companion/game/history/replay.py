"""Plays a game log from its first line."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from companion.base.errors import BadInput, Refusal
from companion.game.catalog import RuleSet, spelled_out
from companion.game.history.log import Wait, read_log
from companion.game.history.sequence import GameRecord, GameSequence
from companion.game.model.commands import COMMANDS, Command, NewGame

Line = tuple[int, float, Command | Wait]


@dataclass(frozen=True)
class Played:
    line: int
    t: float
    command: Command | Wait
    refused: str | None
    scorebook: GameSequence | None  # as it stands just after this line; None before `new_game`


def read_game_log(
    lines: Iterable[str], rule_sets: Mapping[str, RuleSet], notes: Iterable[type[Wait]] = ()
) -> list[Line]:
    """The whole log, checked: a malformed line is found before anything is played.

    `notes` are further kinds of line that, like `wait`, change nothing in the game.
    """
    kinds: list[type[Command | Wait]] = [*COMMANDS, Wait, *notes]
    checked: list[Line] = []
    for number, t, command in read_log(lines, kinds):
        if isinstance(command, NewGame):
            try:
                command = spelled_out(command, rule_sets)
            except BadInput as error:
                raise BadInput(f"line {number}: {error}") from None
        checked.append((number, t, command))
    return checked


def replay(lines: Iterable[Line]) -> Iterator[Played]:
    pages: dict[int, GameRecord] = {}
    scorebook = None
    for number, t, command in lines:
        refused = None
        if isinstance(command, Wait):
            pass
        elif scorebook is not None:
            try:
                pages |= {page.id: page for page in scorebook.do(command, t)}
            except Refusal as refusal:
                refused = str(refusal)
        elif isinstance(command, NewGame):
            scorebook = GameSequence(
                {}, GameSequence.first_page(command, {}, t), 1, pages.__getitem__
            )
        else:
            refused = "There is no game yet: a log begins with new_game."
        yield Played(number, t, command, refused, scorebook)
