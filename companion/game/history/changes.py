"""A person's change to a game on record, whether or not that is on a table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec import UNSET, UnsetType

from companion.base.commands import Command
from companion.base.sides import PerSide, Side
from companion.game.football.corrections import corrected_counts, was_declared, with_rules_version
from companion.game.model.commands import Correct, Counts, FinalScore, Score
from companion.game.model.players import Rosters

from .sequence import GameRecord, TeamIds


@dataclass(frozen=True, slots=True, kw_only=True)
class GameChange:
    """What is left out stays as it is."""

    teams: TeamIds | None = None
    names: PerSide[str] | None = None  # with no `teams`, the same teams go by these now
    weigh_in: tuple[bytes, Rosters] | None = None
    score: Counts | None = None
    forfeit: Side | UnsetType | None = UNSET
    command: Command | None = None  # in place of those two
    is_the_final_score: bool = False  # so a tie stands, and a game that is on again is left alone
    void: bool | None = None
    played_on: str | None = None
    is_on_a_table: bool | None = None  # of another box, which reports to this one
    counted_for: str | None = None  # a matchup's id
    reason: str = ""  # it is kept with the revision that this replaces

    def apply(self, game: GameRecord, do: Callable[[Command], object] | None = None) -> None:
        """`do` gives a command to a game that is on a table. A Refusal changes nothing."""
        if self.names and not self.teams:
            game.history.rename(self.names)
        with game.keeping_revision(self.reason, on_record=True):
            if command := self.command or self._new_result(game, is_on_a_table=bool(do)):
                (do or partial(_do_off_the_table, game))(with_rules_version(command, game.state))
            if self.teams and self.names:
                game.teams = self.teams
                game.history.rename(self.names)
            game.weigh_in, game.rosters = self.weigh_in or (game.weigh_in, game.rosters)
            game.void = game.void if self.void is None else self.void
            game.dispute = game.dispute if game.void else None
            game.played_on = self.played_on or game.played_on
            game.counted_for = self.counted_for or game.counted_for
            if self.is_on_a_table is not None:
                game.is_on_a_table = self.is_on_a_table

    def _new_result(self, game: GameRecord, *, is_on_a_table: bool) -> Command | None:
        """None if the result would stay as it is."""
        state, score = game.state, corrected_counts(game.state.score, self.score)
        forfeit = state.forfeit if self.forfeit is UNSET else self.forfeit
        is_on_again = self.is_the_final_score and not state.winner
        if is_on_again or (score, forfeit) == (state.score, state.forfeit):
            return None
        if forfeit or was_declared(game.history.steps):
            return FinalScore(Score(score.home, score.away), forfeit)
        return Correct(score=self.score, tie_stands=self.is_the_final_score or not is_on_a_table)


def _do_off_the_table(game: GameRecord, command: Command) -> None:
    steps = len(game.history.steps)
    game.do(command, game.history.log[-1].t)
    if game.following_after == steps:  # so that redo still leads on from it
        game.following_after = len(game.history.steps)
