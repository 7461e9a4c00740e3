"""Games from elsewhere: a result that somebody types in, and another box's log."""

import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime

from companion.base.errors import BadInput, errors_prefixed
from companion.base.sides import PerSide
from companion.base.text import decoded
from companion.base.validation import quoted
from companion.game.catalog import SHIPPED, RuleSet
from companion.game.history.log import as_entries, content_uid, read_log, replay
from companion.game.history.steps import GameHistory
from companion.game.model.commands import FinalScore, NewGame, Score
from companion.league.teams.directory import TeamDirectory
from companion.system.ids import new_id
from companion.weighin.game_copy import WeighInRecord
from companion.weighin.team_weigh_in import WeighIn

from .api import GameElsewhere

_NO_GAME = "holds no game that got past its toss"


@dataclass(frozen=True, slots=True)
class OfferedGame:
    history: GameHistory
    uid: str
    played_on: str | None
    void: bool = False
    weigh_in: WeighIn | None = None
    names: PerSide[str] | None = None  # of its teams here, if not those that it was played under
    is_on_a_table: bool = False


def played_elsewhere(game: GameElsewhere, teams: TeamDirectory) -> OfferedGame:
    history = GameHistory.begun(
        teams.with_defaults(NewGame(home=game.home, away=game.away), SHIPPED)
    )
    history.do(FinalScore(game.score or Score(0, 0), game.forfeit), 0.0)
    if game.box_score:
        history.do(game.box_score.as_command(), 0.0)
    return OfferedGame(history, game.uid or new_id(), as_day(game.played_on))


def imported(content: bytes, name: str, rule_sets: Mapping[str, RuleSet]) -> OfferedGame:
    """Raises BadInput, which names the file and the line."""
    with errors_prefixed(name):
        game = from_log(decoded(content), rule_sets)
        if game.history.steps[-1].after.before_the_game:
            raise BadInput(_NO_GAME)
        return game


def from_log(text: str, rule_sets: Mapping[str, RuleSet]) -> OfferedGame:
    """Raises BadInput, which names the line."""
    lines = read_log(io.StringIO(text, newline=None), rule_sets, [WeighInRecord])
    if len(openings := [line for line in lines if isinstance(line.command, NewGame)]) > 1:
        raise BadInput(f"line {openings[1].number}: begins a second game; import one at a time")
    games = weigh_in = None
    for played in replay(lines):
        if played.refused:
            raise BadInput(f"line {played.line.number}: {played.refused}")
        if isinstance(played.line.command, WeighInRecord):
            weigh_in = played.line.command.record
        games = played.games
    if games is None:
        raise BadInput(_NO_GAME)
    history, opening = games.current.history, games.current.history.opening
    uid = opening.uid or content_uid(as_entries(history))
    return OfferedGame(history, uid, as_day(opening.played_on), opening.void, weigh_in)


def as_day(written: str | None) -> str | None:
    """A date, or a date with a time, in one form."""
    if written is None:
        return None
    with suppress(ValueError):
        return date.fromisoformat(written).isoformat()
    with suppress(ValueError):
        return datetime.fromisoformat(written).isoformat(timespec="seconds")
    raise BadInput(f"played_on: {quoted(written)} is not a date, such as 2026-03-14")
