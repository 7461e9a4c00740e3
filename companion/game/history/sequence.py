"""The run of games at one table, with undo and redo across them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from msgspec import Struct, structs

from companion.base.commands import Command
from companion.base.errors import Reason, Refusal
from companion.base.sides import PerSide
from companion.game.football import overtime
from companion.game.model.clocks import exact
from companion.game.model.commands import NewGame, OpenGame, Pause, Redo, Resume, Undo
from companion.game.model.players import NO_ROSTERS, Rosters
from companion.game.model.state import State, Step, Winner

from .steps import GameHistory

# The teams of a game's two sides, by id. A side with no name has None.
TeamIds = PerSide[str | None]
NO_TEAMS: TeamIds = PerSide(None, None)
NEW_TEAM = ""  # in place of an id, until the league has made a team of that side's name


class Revision(Struct, frozen=True):
    """A finished game's result, as it stood until a person changed it."""

    names: PerSide[str]
    score: PerSide[int]
    winner: Winner
    void: bool
    reason: str = ""  # for changing it
    changed_on_record: bool = False  # and not by a command at its table


class Dispute(Struct, frozen=True):
    words: str
    rival_id: int | None = None  # the game of which this is another history


@dataclass(eq=False)
class GameRecord:
    """A game, and its place in the sequence."""

    id: int
    history: GameHistory
    began_at: float  # on the table's clock
    previous: int | None = None
    # The game that redo leads to, once this one has `following_after` steps again.
    following: int | None = None
    following_after: int = 0
    weigh_in: bytes = b""  # kept with the game, though no rule of play reads them
    uid: str = ""
    teams: TeamIds = NO_TEAMS
    void: bool = False
    played_on: str | None = None  # if a person has said; else the store notes when it began
    left_at: float | None = None  # when it last left the table
    revisions: tuple[Revision | None, ...] = ()  # oldest first; None if damaged on the disk
    rosters: Rosters = NO_ROSTERS  # from that weigh-in, for the players' names
    has_used_weights: bool = False  # so later readings are for its teams' next games
    is_on_a_table: bool = False  # of this box, or one that reports to it
    dispute: Dispute | None = None  # why it came as void, until a person counts it
    stamp: int = 0  # of its last change that was news
    counted_for: str | None = None  # a matchup that it was given afterwards, by its id

    @classmethod
    def begun(cls, game_id: int, game: NewGame, now: float) -> "GameRecord":
        return cls(game_id, GameHistory.begun(game), now)

    @property
    def state(self) -> State:
        """As its last step left it."""
        return self.history.steps[-1].after

    @property
    def result(self) -> Revision | None:
        """None unless it is finished."""
        state = self.state
        return Revision(state.names, state.score, state.winner, self.void) if state.winner else None

    @property
    def matchup(self) -> str | None:
        return self.counted_for or self.history.opening.matchup

    @property
    def counts(self) -> bool:
        """Whether it stands for its matchup: it is not void, nor was left before its toss."""
        return not self.void and (self.is_on_a_table or not self.state.before_the_game)

    def do(self, command: Command, t: float) -> None:
        """Raises Refusal."""
        with self.keeping_revision():
            self.history.do(command, t)

    @contextmanager
    def keeping_revision(self, reason: str = "", *, on_record: bool = False) -> Iterator[None]:
        """If what is done meanwhile changes a result, the old one stays on record."""
        before, revisions = self.result, self.revisions
        yield
        if before and self.result != before:
            kept = structs.replace(before, reason=reason, changed_on_record=on_record)
            self.revisions = (*revisions, kept)

    def t(self, now: float) -> float:
        return exact(now - self.began_at)

    def copy(self) -> "GameRecord":
        """One that later commands leave alone, for another thread to read."""
        return replace(self, history=self.history.copy())


class GameSequence:
    """Times are on the table's clock: seconds that the box has been on, over its whole life."""

    def __init__(
        self, current: GameRecord, new_id: Callable[[], int], load: Callable[[int], GameRecord]
    ) -> None:
        """`load` fetches another game by its id, or raises Refusal."""
        self.current, self._new_id, self._load = current, new_id, load
        self._reopened: tuple[int, Step] | None = None  # until the next step: from which game

    def state(self, now: float) -> State:
        return self.current.history.state(self.current.t(now))

    def do(self, command: Command, now: float) -> list[GameRecord]:
        """Returns the games that changed, or raises Refusal. A new game must be `with_defaults`."""
        game, history = self.current, self.current.history
        now = max(now, game.began_at + history.log[-1].t)  # a log never runs backward
        steps = len(history.steps)
        if isinstance(command, NewGame):
            self._begin(command, now)
        elif isinstance(command, OpenGame):
            self._reopen(command, now)
        elif isinstance(command, Undo) and self._reopened:
            self._put_on_the_table(self._load(self._reopened[0]), now)
        elif isinstance(command, Undo) and (previous := self._undo_crosses_to()):
            self._cross(previous)
        elif isinstance(command, Redo) and (following := self._redo_crosses_to()):
            self._cross(following)
        else:
            game.do(command, game.t(now))
            if len(history.steps) > steps and not isinstance(command, Redo):
                game.following = None
        has_moved_on = game is not self.current or len(history.steps) != steps
        if has_moved_on and not isinstance(command, OpenGame):
            self._reopened = None
        if game is self.current:
            return [game]
        game.left_at = now
        return [game, self.current]

    def step_to_undo(self) -> Step | None:
        if self._reopened:
            return self._reopened[1]
        steps = self.current.history.steps
        return steps[-1] if len(steps) > 1 or self.current.previous else None

    def step_to_redo(self) -> Step | None:
        if following := self._redo_crosses_to():
            with suppress(Refusal):  # that game is damaged, or the disk has failed
                return self._load(following).history.steps[0]
            return None
        return self.current.history.step_to_redo

    def _begin(self, game: NewGame, now: float) -> None:
        left, self.current = self.current, GameRecord.begun(self._new_id(), game, now)
        left.following = self.current.id
        left.following_after = len(left.history.steps)
        self.current.previous = left.id

    def _reopen(self, command: OpenGame, now: float) -> None:
        if command.game_id == self.current.id:
            raise Refusal("That game is on the table already.", Reason.ALREADY_SO)
        left, game = self.current, self._load(command.game_id)
        if game.result and not overtime.is_owed(game.state):
            raise Refusal("That game is finished. Correct it on its page.", Reason.GAME_OVER)
        self._put_on_the_table(game, now)
        self._reopened = left.id, Step(command, game.state, game.state)

    def _put_on_the_table(self, game: GameRecord, now: float) -> None:
        """Paused as of when it left, so that its clocks stand where they did."""
        last = game.history.log[-1].t
        if game.state.is_unfinished and not game.history.paused:
            left = last if game.left_at is None else game.t(min(game.left_at, now))
            game.history.do(Pause(), max(left, last))
        self.current = game

    def _undo_crosses_to(self) -> int | None:
        return self.current.previous if len(self.current.history.steps) == 1 else None

    def _redo_crosses_to(self) -> int | None:
        game = self.current
        return game.following if len(game.history.steps) == game.following_after else None

    def _cross(self, game_id: int) -> None:
        """Undo passes over pauses, so those taken in the meantime go along to the other game."""
        left, entered = self.current, self._load(game_id)
        for t, command, _ in left.history.log:
            t = entered.t(left.began_at + t)
            changes_it = isinstance(command, Resume if entered.history.paused else Pause)
            if changes_it and t >= entered.history.log[-1].t:
                entered.history.do(command, t)
        self.current = entered
