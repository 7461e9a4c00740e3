"""One game's history: its log, the steps that still stand, and its pauses."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from msgspec import structs

from companion.base.commands import Command
from companion.base.copying import replace
from companion.base.errors import Reason, Refusal
from companion.base.sides import PerSide
from companion.game import catalog
from companion.game.catalog import CalledPlay
from companion.game.football import crediting, engine, game_clock, scores
from companion.game.model.clocks import exact
from companion.game.model.commands import (
    Correct,
    Covered,
    Credit,
    NewGame,
    Pause,
    Redo,
    Resume,
    StartTimer,
    StopTimer,
    Undo,
)
from companion.game.model.events import Credited, Event, PlayEnded
from companion.game.model.state import State, Step

# These amend the steps before them, and are none themselves, so undo passes over them.
Amendment = Covered | StartTimer | StopTimer


class Consequence(NamedTuple):
    """What the rules made of a command."""

    changes: dict[str, Any]  # the fields of the state that have new values
    events: tuple[Event, ...] = ()


class LogEntry(NamedTuple):
    """A pause, its end, an undo and a redo have no consequence. Any other command has one,
    except an Amendment, which has one for each step that it amends, and a CalledPlay, with two."""

    t: float  # seconds since the game began
    command: Command
    consequences: tuple[Consequence, ...] = ()


class GameHistory:
    """The rules are asked once, when a command is given. After that only its entry counts, so a
    game is rebuilt from its log without them.

    Steps are timed on a clock that stands still in a pause. So a pause touches no step, and undo
    and redo only move a step from one pile to the other.
    """

    def __init__(self, log: Iterable[LogEntry]) -> None:
        first, *rest = log
        assert isinstance(first.command, NewGame)
        self.rulebook = catalog.rulebook_for(first.command)
        opening = self.rulebook.state_type(**first.consequences[0].changes)
        self.log = [first]
        self.steps = [Step(first.command, opening, opening)]
        self.undone: list[Step] = []
        # Where in `steps` a play was ended or credited, so that the latest needs no search.
        self._play_places: tuple[int, ...] = ()
        self._paused_at: float | None = None
        self._paused_for = 0.0
        for entry in rest:
            self._enter(entry)

    @classmethod
    def begun(cls, game: NewGame) -> "GameHistory":
        opening = catalog.opening_state(game, catalog.rulebook_for(game))
        return cls([LogEntry(0.0, game, (Consequence(structs.asdict(opening)),))])

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def opening(self) -> NewGame:
        first = self.log[0].command
        assert isinstance(first, NewGame)
        return first

    @property
    def latest_play(self) -> Step | None:
        """The step that ended the last play or penalty, as it is now credited."""
        steps = [self.steps[place] for place in self._play_places]
        return crediting.find_play(steps, self.steps[-1].after.plays_ended)

    @property
    def step_to_redo(self) -> Step | None:
        """Of a call and its play, the play."""
        if len(self.undone) > 1 and self.undone[-2].came_with_call:
            return self.undone[-2]
        return self.undone[-1] if self.undone else None

    def state(self, t: float) -> State:
        playing_time = (t if self._paused_at is None else self._paused_at) - self._paused_for
        state = self.steps[-1].after.at(exact(playing_time))
        return state if state.paused == self.paused else replace(state, paused=self.paused)

    def do(self, command: Command, t: float) -> None:
        """Raises Refusal."""
        self._enter(LogEntry(t, command, self._rule_on(command, t)))

    def rename(self, names: PerSide[str]) -> None:
        """In every step. The log keeps the names that the game was played under."""
        if names == self.steps[-1].after.names:
            return
        for pile in (self.steps, self.undone):
            pile[:] = [
                step._replace(
                    before=replace(step.before, names=names), after=replace(step.after, names=names)
                )
                for step in pile
            ]

    def copy(self) -> "GameHistory":
        """One that later commands leave alone."""
        twin = copy(self)
        twin.log, twin.steps, twin.undone = self.log[:], self.steps[:], self.undone[:]
        return twin

    def _rule_on(self, command: Command, t: float) -> tuple[Consequence, ...]:  # noqa: C901 (a flat table)
        match command:
            case Pause() if self.paused:
                raise Refusal("The game is already paused.", Reason.PAUSED)
            case Undo() if len(self.steps) == 1:
                raise Refusal("There is nothing to undo.", Reason.NOTHING_TO_UNDO)
            case Redo() if not self.undone:
                raise Refusal("There is nothing to redo.", Reason.NOTHING_TO_REDO)
            case Pause() | Undo() | Redo():
                return ()
            case Resume() if self.paused:
                return ()
            case CalledPlay(call, play):
                called = engine.apply(self.rulebook, self.state(t), call)
                played = engine.apply(self.rulebook, called.after, play)
                return _consequence(self.steps[-1], called), _consequence(called, played)
        if isinstance(command, Credit):
            step = game_clock.after_credit(crediting.credit(self.state(t), self.steps, command))
        else:
            step = engine.apply(self.rulebook, self.state(t), command)
        if isinstance(command, Correct):
            step = scores.with_drive_as_counted(self.steps, step)
        if isinstance(command, Covered):
            return self._amendments(command)
        if isinstance(command, StartTimer | StopTimer):
            return (Consequence({"clocks": step.after.clocks}),)
        return (_consequence(self.steps[-1], step),)

    def _amendments(self, command: Command) -> tuple[Consequence, ...]:
        """Makes `command` true of every step since the snap, so that undo passes over it."""
        latest_first = []
        with suppress(Refusal):
            for step in reversed(self.steps):
                amended = engine.apply(self.rulebook, step.after, command).after
                latest_first.append(Consequence(_changes(step.after, amended)))
        return tuple(latest_first)

    def _enter(self, entry: LogEntry) -> None:
        t, command, consequences = entry
        match command:
            case Pause():
                self._paused_at = t
            case Resume() if self._paused_at is not None:
                self._paused_for += t - self._paused_at
                self._paused_at = None
            case Undo():
                for _ in range(1 + self.steps[-1].came_with_call):
                    self.undone.append(self._pop())
            case Redo():
                last = self.step_to_redo
                while self.steps[-1] is not last:
                    self._push(self.undone.pop())
            case _ if isinstance(command, Amendment):
                for back, (changes, _) in enumerate(consequences, start=1):
                    step = self.steps[-back]
                    self.steps[-back] = step._replace(after=structs.replace(step.after, **changes))
                self.undone.clear()
            case CalledPlay(call, play):
                self._add_step(t, call, consequences[0])
                self._add_step(t, play, consequences[1], came_with_call=True)
            case _:
                (consequence,) = consequences
                self._add_step(t, command, consequence)
        self.log.append(entry)

    def _add_step(
        self, t: float, command: Command, led_to: Consequence, *, came_with_call: bool = False
    ) -> None:
        after = structs.replace(self.steps[-1].after, **led_to.changes)
        self._push(Step(command, self.state(t), after, led_to.events, came_with_call))
        self.undone.clear()

    def _push(self, step: Step) -> None:
        if step.event(PlayEnded) or step.event(Credited):
            self._play_places += (len(self.steps),)
        self.steps.append(step)

    def _pop(self) -> Step:
        if self._play_places[-1:] == (len(self.steps) - 1,):
            self._play_places = self._play_places[:-1]
        return self.steps.pop()


def _consequence(last: Step, step: Step) -> Consequence:
    return Consequence(_changes(last.after, step.after), step.events)


def _changes(old: State, new: State) -> dict[str, Any]:
    fields = zip(new.__struct_fields__, structs.astuple(old), structs.astuple(new), strict=True)
    return {name: value for name, was, value in fields if value != was}
