"""The whole box, without I/O: reports and commands go in, and effects come out.

Times are on the table's clock, and never run backward.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from companion.errors import Refusal
from companion.game import commands as game
from companion.game import engine
from companion.game.commands import Covered, NewGame, Pause, Redo, Resume, Snap, Undo, Whistle
from companion.game.rulebook import Offer
from companion.game.scorebook import Page, Scorebook
from companion.game.state import UNDER_WAY, Phase
from companion.panel import display, notices, sounds
from companion.panel.actions import Chore, EndWarmUp, Scene, TableCommand, WarmUp, check_warm_up
from companion.panel.calls import CALLERS
from companion.panel.coins import Flipper, flipped, with_box_flip
from companion.panel.desk import Desk
from companion.panel.dial import ListDial, SpotDial
from companion.panel.effects import Buzz, Effect, ReadRuleSets, Save, ShutDown, ZeroScale
from companion.panel.lettering import whole_seconds
from companion.panel.menu import menu_for, rule_sets_for
from companion.panel.panel import Action, Panel
from companion.panel.permits import NOBODY, Permits, permit_for
from companion.panel.sounds import Sound
from companion.panel.voice import Trouble, Voice
from companion.scale.reading import Reading
from companion.signals import (
    NO_ALARM,
    SWITCHES,
    BoardStarted,
    BoardStopped,
    Button,
    ButtonChanged,
    KnobTurned,
    Permit,
    Report,
    Stop,
)
from companion.weighin import commands as weighing
from companion.weighin.keeping import carry
from companion.weighin.record import Entry

SOONEST_WAKE_SECONDS = 1e-5


class Table:
    def __init__(
        self,
        book: Scorebook,
        now: float,
        version: int,
        address: Callable[[], str],
        flip: Flipper,
    ) -> None:
        """`address` gives the box's address and passcode, as the display should show them."""
        self.book, self.now, self.version = book, now, version
        self.panel, self.voice, self.permits = Panel(), Voice(), Permits()
        self.desk = Desk(book.page, book.state(now))
        self.run: BoardStarted | None = None
        self._address, self._flip = address, flip
        self._said_at = now
        self._alarm = NO_ALARM
        self._warming_up = False
        self._first_permit_of_play = 0
        self._effects: list[Effect] = []
        self._offers: tuple[object, list[Offer]] = (None, [])
        self._follow()
        self._settle()

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects

    def tick(self, now: float, *, fire_holds: bool = True) -> None:
        with self._at(now):
            self._weighed(self.desk.station.tick(self.now, self.desk.limit))
            if fire_holds:
                self._fire_holds(now)

    def submit(self, command: TableCommand, now: float) -> None:
        """A command from a page or a program. Raises Refusal or BadInput."""
        with self._at(now):
            self._command(command)

    def hear(self, report: Report, now: float) -> None:
        with self._at(now):
            # By the report's own time, so that a late report neither turns a tap into a hold,
            # nor costs a coach any of his clock.
            self._said_at = min(report.at, self.now)
            self._fire_holds(report.at)
            match report:
                case ButtonChanged(at, button, True) if button not in SWITCHES:
                    self._press(button, at)
                case ButtonChanged(at, button, False):
                    self._perform(self.panel.release(button, at, self.scene))
                case KnobTurned(_, steps):
                    self.voice.screen.post(None, self.now)
                    self.panel.turn(steps, self.scene)
                case BoardStarted():
                    self.run = report
                    self._log_the_board(Snap(), report.permit_id)
                case BoardStopped():
                    self._board_stopped(report)

    def weigh(self, reading: Reading, at: float, now: float) -> None:
        with self._at(now):
            self._weighed(self.desk.station.hear(reading, at, self.desk.limit))

    def restarted(self, now: float, *, announce: bool = False) -> None:
        """The daemon or the guard has started again: whatever was under way waits for a tap."""
        with self._at(now):
            self.panel, self.run, self._warming_up = Panel(), None, False
            with suppress(Refusal):
                self._command(Pause())
            self._follow()
            if announce:
                self.voice.warn(notices.RESTARTED, self.now)

    def report_trouble(self, part: str, trouble: Trouble | None, now: float) -> None:
        with self._at(now):
            self.voice.report(part, trouble, self.now)

    def refuse(self, refusal: Refusal, now: float) -> None:
        """The world could not do what was asked of it."""
        with self._at(now):
            self.voice.refuse(refusal, self.now)

    def wake_at(self) -> float | None:
        """When `tick` is next due."""
        state = self.scene.state
        counting = [state.left(name) for name in state.running] + [self.coverage_left]
        times = [self.now + left - whole_seconds(left) + 1 for left in counting if left]
        others = (
            self.panel.presses.next_hold_at(),
            self.voice.screen.changes_at(self.now),
            self.desk.station.wake_at(),
        )
        times += [at for at in others if at is not None]
        return max(min(times), self.now + SOONEST_WAKE_SECONDS) if times else None

    @property
    def coverage_left(self) -> float | None:
        if self.run is None or self.run.timed_seconds is None:
            return None
        return max(0.0, self.run.at + self.run.timed_seconds - self.now)

    @contextmanager
    def _at(self, now: float) -> Iterator[None]:
        """Catches up with the time first, and afterwards brings every output up to date."""
        self.now, before = max(self.now, now), self.scene.state
        self._said_at = self.now
        self._follow()
        self.voice.due += sounds.as_time_passes(before, self.scene.state)
        try:
            yield
        finally:
            self._settle()

    def _press(self, button: Button, at: float) -> None:
        notice = self.voice.screen.notice
        if button not in CALLERS:
            self.voice.screen.post(None, self.now)
        if self.run and button is self.permits.current.cut_by:
            self.panel.presses.spend(button, at)
            self._perform(Whistle())
        elif notice and notice.mirrored and button not in CALLERS and not self.run:
            self.panel.presses.spend(button, at)  # it only puts the passcode away
        else:
            self.panel.contact(button, at, self.scene)

    def _fire_holds(self, at: float) -> None:
        for button in self.panel.presses.holds(at):
            self.voice.due.append(Sound.HOLD)
            action = self.panel.hold(button, self.scene)
            if self._perform(action) and isinstance(action, Undo):
                state = self.scene.state
                self.panel.holding_board = state.phase in UNDER_WAY and state.terms.has_board
                self.panel.holding_board &= not state.paused  # the tap that resumes will do

    def _board_stopped(self, stop: BoardStopped) -> None:
        was_timed, self.run = self.coverage_left is not None, None
        # Coverage that is set longer than the longest run could otherwise never end.
        if stop.why is Stop.TIME_UP or (was_timed and stop.why is Stop.TOO_LONG):
            self._log_the_board(Covered(), stop.permit_id)
        if stop.why is Stop.TIME_UP:
            self.voice.note(Sound.COVERAGE)  # the guard has sounded it already
        elif stop.why is Stop.TOO_LONG:
            self.voice.warn(notices.TOO_LONG, self.now)
        if stop.why is not Stop.RELEASED:
            self._grant(permit_for(self.scene, self.panel), afresh=True)

    def _log_the_board(self, command: Snap | Covered, permit_id: int) -> None:
        """Unless what it did was for an earlier play, or in warm-up."""
        if permit_id >= self._first_permit_of_play and not self._warming_up:
            with suppress(Refusal):
                self._command(command)

    def _perform(self, action: Action | None) -> bool:
        """Does what a control asked for, and says whether that was accepted."""
        try:
            match action:
                case None:
                    return False
                case Refusal():
                    raise action
                case ListDial() | SpotDial():
                    self.panel.menu = action
                case Chore():
                    self._chore(action)
                case _:
                    self.panel.entering(action, self.scene)
                    self._command(action)
        except Refusal as refusal:
            self.voice.refuse(refusal, self.now)
            return False
        return True

    def _chore(self, chore: Chore) -> None:
        panel, screen = self.panel, self.voice.screen
        panel.menu = None
        match chore:
            case Chore.OPEN_MENU:
                panel.menu = menu_for(self.scene, self.desk)
                self._effects.append(ReadRuleSets())  # in time for the choice of a new game
            case Chore.CHOOSE_RULE_SET:
                panel.menu = rule_sets_for(self.scene)
            case Chore.SHOW_ANSWER:
                panel.turn(0, self.scene)
            case Chore.RELEASE_BOARD:
                panel.holding_board = False
            case Chore.ZERO_SCALE:
                self._effects.append(ZeroScale())
            case Chore.SHUT_DOWN:
                screen.post(notices.GOODBYE, self.now)
                self._effects.append(ShutDown())
            case Chore.SHOW_ADDRESS:
                screen.post(notices.address(self._address()), self.now)

    def _command(self, command: TableCommand) -> None:
        before = self.scene
        if isinstance(command, WarmUp | EndWarmUp):
            check_warm_up(command, before)
            self._warming_up = isinstance(command, WarmUp)
            self._accepted([])
        elif isinstance(command, weighing.Command):
            self._weigh_in_command(command)
        else:
            self._game_command(command)
        if isinstance(command, Undo | Redo) or before.warming_up or self.scene.play != before.play:
            # No press outlives this, even if the switch stays where it is.
            self._grant(NOBODY)
            self._first_permit_of_play = self.permits.current.id + 1

    def _game_command(self, command: game.Command) -> None:
        before, undone = self.scene, self.book.step_to_undo()
        if isinstance(command, Resume) and before.weighing and before.state.paused:
            raise Refusal("End the weigh-in first.", "WEIGH-IN")
        pages = self.book.do(flipped(command, self._flip), self._said_at)
        if len(pages) > 1:
            carry(*pages)
        self._warming_up = False
        self._accepted(pages)
        step = undone if isinstance(command, Undo) else self.book.step_to_undo()
        if isinstance(command, Undo | Redo) and step:
            self.voice.screen.post(notices.travelled(command, step), self.now)
        elif not isinstance(command, NewGame):
            self.voice.due += sounds.on_a_command(before.state, self.scene.state)
            if news := notices.news(before.state, self.scene.state):
                self.voice.screen.post(news, self.now)

    def _weigh_in_command(self, command: weighing.Command) -> None:
        state = self.scene.state
        if entry := self.desk.do(command):
            self.voice.due.append(self.desk.sound_for(entry))
        if isinstance(command, weighing.DropReading):
            self.voice.due.append(Sound.HOLD)
            self.voice.screen.post(notices.DROPPED, self.now)
        self.desk.keep_changes()
        in_mid_game = not (state.before_the_game or state.phase is Phase.FINAL)
        if self.desk.station.side and in_mid_game and not state.paused:
            self.book.do(Pause(), self.now)
        self._warming_up = False
        self._accepted([self.book.page])

    def _weighed(self, entry: Entry | None) -> None:
        if entry:
            self.desk.announce(entry, self.voice, self.now)
        if self.desk.keep_changes():
            self._accepted([self.book.page])

    def _accepted(self, pages: list[Page]) -> None:
        self.version += 1
        self._effects.append(Save(pages))
        self._follow()

    def _follow(self) -> None:
        book, state = self.book, self.book.state(self.now)
        self.desk.follow(book.page, state)
        # Offers are tried one by one, so they are worked out only when they can have changed.
        moment = (self.version, state.phase, state.running)
        if self._offers[0] != moment:
            self._offers = (moment, with_box_flip(engine.legal_offers(state)))
        self.scene = Scene(
            game_id=book.page.id,
            state=state,
            offers=self._offers[1],
            can_redo=book.can_redo,
            rule_sets=tuple(book.rule_sets),
            warming_up=self._warming_up,
            weighing=self.desk.station.side,
        )
        self.panel.follow(self.scene, self.now)

    def _settle(self) -> None:
        self._grant(permit_for(self.scene, self.panel))
        frames = display.frames(self.scene, self.panel, self.desk, self.coverage_left)
        self.voice.screen.show(frames, self.now)
        if rhythm := self.voice.take_rhythm():
            self._effects.append(Buzz(rhythm))
        if (alarm := sounds.next_horn(self.scene.state, self.now)) != self._alarm:
            self._alarm = alarm
            self._effects.append(alarm)

    def _grant(self, wanted: Permit, *, afresh: bool = False) -> None:
        if permit := self.permits.issue(wanted, afresh=afresh):
            self._effects.append(permit)
