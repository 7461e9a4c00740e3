"""The whole table, without I/O: an input and the time go in, and effects come out.

Times are on the table's clock, and never run backward.
"""

from collections.abc import Callable
from contextlib import suppress

from companion.base.commands import Command
from companion.base.errors import BadInput, Reason, Refusal, Trouble
from companion.game.football import engine
from companion.game.history.changes import GameChange
from companion.game.model.commands import NewGame, Pause, Redo, Resume, Snap, Undo
from companion.game.model.state import Phase
from companion.guard.protocol import (
    NO_ALARM,
    SWITCHES,
    BoardStarted,
    BoardStopped,
    ButtonChanged,
    Buzz,
    KnobTurned,
    Report,
    Stop,
)
from companion.weighin.commands import WeighInCommand
from companion.weighin.desk import DeskSnapshot

from .board import Board
from .coach.calls import FromCoach
from .games import TableGames
from .hearing import Heard
from .messages import (
    DeskChanged,
    Effect,
    EffectFailed,
    Input,
    PlayId,
    Reject,
    Restarted,
    Save,
    StartOptions,
    Suspended,
    TableEvent,
    TableSnapshot,
    TellDesk,
    Tick,
    TroubleChanged,
)
from .no_box import as_logged
from .offers import Flipper, TableOffers, flipped
from .panel import annunciator, display, sounds
from .panel.annunciator import Annunciator
from .panel.context import EndWarmUp, PanelContext, WarmUp
from .panel.panel import Panel
from .panel.words import whole_seconds
from .panel_handler import PanelHandler
from .permits import NOBODY, permit_for

SOONEST_WAKE_SECONDS = 1e-5


class TableController:
    """Joins the game, the panel and the board. Its only doors are `handle` and `snapshot`."""

    def __init__(
        self,
        games: TableGames,
        choices: StartOptions,
        desk: DeskSnapshot,
        now: float,
        address: Callable[[], tuple[str, str]],
        flip: Flipper,
        *,
        has_box: bool = True,
    ) -> None:
        """`address` gives the box's address and its passcode."""
        self._games, self._choices, self._desk, self._now = games, choices, desk, now
        self._address, self._flip, self._has_box = address, flip, has_box
        self._effects: list[Effect] = []
        self._suspended: Trouble | None = None
        self._annunciator = Annunciator()
        self._board = Board(self._annunciator, lambda: self._context, self._command, self._emit)
        self._reset_panel()
        self._input_at = now  # when the input in hand happened
        self._alarm = NO_ALARM
        self._accepted([])
        self._update_outputs()

    def handle(self, given: Input, now: float) -> list[Effect]:
        self._now = self._input_at = max(self._now, now)
        before = self._context.state
        self._update_context()
        self._annunciator.sound(
            *sounds.sounds_for(list(engine.clock_events(before, self._context.state)), before)
        )
        self._board.follow_heard(self._board.hearing.give_up_if_due(self._now))
        self._end_coverage_if_due()
        self._take(given)
        self._update_outputs()
        effects, self._effects = self._effects, []
        return effects

    def snapshot(self) -> TableSnapshot:
        shown = self._annunciator
        return TableSnapshot(
            now=self._now,
            wake_at=self._wake_at(),
            game=self._game_copy,
            to_undo=self._to_undo,
            to_redo=self._to_redo,
            context=self._context,
            desk=self._desk,
            panel=self._panel_view,
            display=shown.text(self._now),
            public_display=shown.text(self._now, public=True),
            notice=shown.notice,
            troubles=tuple(filter(None, (self._suspended, *shown.troubles.values()))),
            sounded=shown.sounded,
            sound_serial=shown.sound_serial,
            lit=self._board.permit.switches,
            run=self._board.run,
            is_heard=self._board.hearing.is_running,
            listening=self._board.hearing.listening,
            coverage_left=self._board.coverage_left(self._now),
            last_run=self._board.last_run,
        )

    def _take(self, given: Input) -> None:
        match given:
            case Command() | FromCoach() | GameChange():
                self._answer(given)
            case Heard():
                self._hear_listener(given)
            case Tick():
                self._handler.fire_holds(self._now)
            case StartOptions():
                self._choices = given
                self._update_context()
            case DeskChanged():
                self._hear_desk(given)
            case Restarted(only_guard):
                self._restart(only_guard)
            case TroubleChanged(part, trouble):
                self._annunciator.report(part, trouble, self._now)
            case Suspended(why):
                self._suspend(why)
            case EffectFailed(refusal):
                self._annunciator.refuse(refusal, self._now)
            case _:
                self._hear_guard(given)

    def _answer(self, given: Command | FromCoach | GameChange) -> None:
        try:
            if self._suspended and not isinstance(given, GameChange):
                raise Refusal(self._suspended.sentence)
            if isinstance(given, Command):
                self._command(given)
            elif isinstance(given, FromCoach):
                self._hear_coach(given)
            else:
                self._accepted(self._games.change(given, self._now))
        except (Refusal, BadInput) as error:
            self._emit(Reject(error))

    def _hear_coach(self, said: FromCoach) -> None:
        if refusal := said.refusal(self._context, board_is_running=self._board.run is not None):
            raise refusal
        self._command(said.command)
        # The board may have started an instant ago, with the guard's report still on its way.
        self._board.grant(permit_for(self._context, self._panel), after_run=True)

    def _hear_guard(self, report: Report) -> None:
        # By the report's own time, so that a late report neither turns a tap into a hold,
        # nor costs a coach any of his clock.
        self._input_at = min(report.at, self._now)
        self._handler.fire_holds(report.at)
        if isinstance(report, BoardStarted | BoardStopped):
            play = PlayId(self._game_copy.uid, self._context.state.plays_ended + 1)
            self._emit(TableEvent(report, play, report.at))
        match report:
            case ButtonChanged(at, button, True) if button not in SWITCHES:
                self._handler.press(button, at, self._board.permit if self._board.run else None)
            case ButtonChanged(at, button, False):
                self._handler.release(button, at)
            case KnobTurned():
                self._handler.turn(report)
            case BoardStarted():
                self._board.started(report)
            case BoardStopped():
                self._board.stopped(report)
                if report.why is not Stop.RELEASED:
                    self._board.grant(permit_for(self._context, self._panel), afresh=True)

    def _hear_listener(self, report: Heard) -> None:
        if self._has_box:
            return
        state = self._context.state
        is_setting_up = state.phase is Phase.SETUP and not state.paused
        try:
            runs = self._board.hearing.take(report, self._now, is_setting_up=is_setting_up)
        except Refusal as refusal:
            self._emit(Reject(refusal))
        else:
            self._board.follow_heard(runs)

    def _end_coverage_if_due(self) -> None:
        timer = self._board.coverage_timer
        if timer.left(self._now) != 0:
            return
        if timer.heard_at is not None:  # only now is the sound known to have been the kick
            self._input_at = timer.heard_at
            with suppress(Refusal):
                self._command(Snap())
            self._input_at = self._now
        self._board.end_coverage()

    def _hear_desk(self, changed: DeskChanged) -> None:
        """A weigh-in in mid-game pauses the game."""
        (self._desk, news), state = (changed.desk, changed.news), self._context.state
        effects = self._games.keep_weigh_in(self._desk.game_copy)
        if self._desk.station.weighing and state.is_unfinished and not state.paused:
            effects += self._games.do(Pause(), self._now)
        if news:
            self._annunciator.announce_weight(news, self._now)
            if news.command and self._board.warming_up:
                self._board.warming_up = False
                self._board.end_every_press()
        if effects:
            self._accepted(effects)
        else:
            self._update_context()

    def _restart(self, only_guard: bool) -> None:
        self._reset_panel()
        self._board.run, self._board.warming_up = None, False
        self._board.end_run(self._now)
        if self._context.state.phase is not Phase.FINAL:
            with suppress(Refusal):
                self._command(Pause())
        self._update_context()
        if only_guard:
            self._annunciator.warn(annunciator.RESTARTED, self._now)

    def _suspend(self, why: Trouble | None) -> None:
        self._suspended, state = why, self._context.state
        self._reset_panel()
        if why and state.is_unfinished and not state.paused:
            with suppress(Refusal):
                self._command(Pause())
        self._update_context()

    def _reset_panel(self) -> None:
        self._panel = Panel()
        self._handler = PanelHandler(
            self._panel,
            self._annunciator,
            context=lambda: self._context,
            command=self._command,
            emit=self._emit,
            address=self._address,
        )

    # Commands

    def _command(self, command: Command) -> None:
        before = self._context
        if isinstance(command, WeighInCommand):
            self._emit(TellDesk(command))
            return
        if isinstance(command, WarmUp | EndWarmUp):
            self._board.set_warm_up(isinstance(command, WarmUp))
            self._accepted([Save([])])
        else:
            self._game_command(command)
        is_another_play = self._context.play_key != before.play_key
        if is_another_play:
            self._annunciator.end_play()
        if is_another_play or before.warming_up or isinstance(command, Undo | Redo):
            self._board.end_every_press()

    def _game_command(self, command: Command) -> None:
        before, last_step = self._context, self._to_undo
        if isinstance(command, Resume) and before.weighing and before.state.paused:
            raise Refusal("End the weigh-in first.", Reason.IN_WEIGH_IN)
        if not self._has_box:
            command = as_logged(command, before.state)
        command = flipped(command, self._flip)
        if isinstance(command, NewGame):
            effects = self._games.begin(self._choices.setup_for(command), self._input_at)
        else:
            effects = self._games.do(command, self._input_at)
        self._board.warming_up = False
        self._accepted(effects)
        if isinstance(command, Snap) and not self._has_box:
            self._board.coverage_timer.start(self._context)
        step = last_step if isinstance(command, Undo) else self._to_undo
        if step and isinstance(command, Undo | Redo):
            self._annunciator.post(annunciator.undo_notice(command, step), self._now)
        elif isinstance(command, NewGame) and before.state.is_unfinished:
            self._annunciator.post(annunciator.LEFT_UNFINISHED, self._now)
        elif step and step is not last_step and (step.command is command or step.came_with_call):
            self._annunciator.sound(*sounds.sounds_for(step.events, step.after))
            if notice := annunciator.step_notice(step):
                self._annunciator.post(notice, self._now)

    # Keeping everything in step

    def _emit(self, effect: Effect) -> None:
        self._effects.append(effect)

    def _accepted(self, effects: list[Effect]) -> None:
        self._effects += effects
        games = self._games.sequence
        self._game_copy = games.current.copy()
        self._to_undo, self._to_redo = games.step_to_undo(), games.step_to_redo()
        self._offers_are_for: object = None
        self._update_context()

    def _update_context(self) -> None:
        game, choices = self._game_copy, self._choices
        state, rulebook = self._games.sequence.state(self._now), game.history.rulebook
        if (moment := (state.phase, state.running)) != self._offers_are_for:
            self._offers_are_for = moment
            self._offers = TableOffers(rulebook, state, has_box=self._has_box)
        self._context: PanelContext = PanelContext(
            now=self._now,
            game_id=game.id,
            state=state,
            rulebook=rulebook,
            offers=self._offers,
            can_redo=self._to_redo is not None,
            rule_sets=choices.rule_sets,
            warming_up=self._board.warming_up,
            station=self._desk.station,
            weigh_in=self._desk.game_copy.own,
            teams=choices.teams,
            opening=game.history.opening,
            steps=game.history.steps,
            rosters=game.rosters,
            has_box=self._has_box,
            next_games=choices.next_games,
            up_next=choices.up_next,
        )
        self._board.coverage_timer.follow(self._context)
        self._panel.follow(self._context)

    def _update_outputs(self) -> None:
        context = self._context
        self._board.grant(NOBODY if self._suspended else permit_for(context, self._panel))
        self._panel_view = self._panel.view(context)
        frames = display.frames(context, self._panel_view, self._board.coverage_left(self._now))
        self._annunciator.show([self._suspended.word] if self._suspended else frames, self._now)
        if rhythm := self._annunciator.take_rhythm():
            self._emit(Buzz(rhythm))
        if (alarm := sounds.next_horn(context.state, self._now)) != self._alarm:
            self._alarm = alarm
            self._emit(alarm)

    def _wake_at(self) -> float | None:
        state, now = self._context.state, self._now
        counting = [state.left(name) for name in state.running] + [self._board.coverage_left(now)]
        times = [now + left - whole_seconds(left) + 1 for left in counting if left]
        others = (
            self._panel.wake_at,
            self._annunciator.changes_at(now),
            self._board.hearing.lost_at,
        )
        times += [at for at in others if at is not None]
        return max(min(times), now + SOONEST_WAKE_SECONDS) if times else None
