"""Turns presses and turns into commands. It keeps the knob's position, and the menu's."""

from dataclasses import dataclass
from math import inf

from companion.base.errors import Refusal
from companion.game.model.commands import Pause, Resume, StartClocks, Undo
from companion.game.model.rulebook import Group
from companion.game.model.state import UNDER_WAY, Phase
from companion.guard.protocol import Button
from companion.panel.actions import Chore, EndWarmUp, PanelContext, TableCommand
from companion.panel.calls import CALLERS, call
from companion.panel.controls import CONTROLS, Meaning, Moment, Row, moment_of
from companion.panel.dial import Dial, Option, SpotDial, dial_for
from companion.panel.presses import Presses
from companion.weighin.commands import DropReading, EndWeighIn, StartWeighIn

Action = TableCommand | Chore | Dial | Refusal

CALL_REPEAT_SECONDS = RESUME_REPEAT_SECONDS = 1.0
PUSH_REPEAT_SECONDS = 0.25
# Otherwise a late "I am set" would name a carrier.
CALLS_DEAF_SECONDS = 1.0
BUMPED_SECONDS = 10.0
OVERTAKEN_SECONDS = 2.0
KNOB_IS_IDLE = (Moment.WARM_UP, Moment.WEIGH_IN)


@dataclass(frozen=True, slots=True)
class _Tap:
    action: Action
    play: object


class Panel:
    def __init__(self) -> None:
        self.presses: Presses[_Tap] = Presses()
        self.menu: Dial | None = None
        self.holding_board = False  # after an undo into a play, until `back` is tapped
        self._dial: Dial | None = None
        self._opening: Dial | None = None
        self._dial_is_for: object = None
        self._menu_is_for: object = None
        self._now = 0.0
        self._turned_at: float | None = None
        self._overtaken_at = -inf
        self._switch_alive_at: float | None = None

    def follow(self, scene: PanelContext, now: float) -> None:
        """Keeps up with the game, whoever moved it on."""
        state, self._now = scene.state, now
        offers = scene.offered(Group.STEP if state.phase is Phase.TOSS else Group.RESULT)
        if (play := (scene.play, state.next)) != self._menu_is_for:
            self._menu_is_for, self.menu = play, None
            # Somebody was dialing this play when a page entered it, and is about to push.
            self._overtaken_at = now if self._turned_at is not None else -inf
        if (question := (scene.play, state.phase, state.next, offers)) != self._dial_is_for:
            self._dial_is_for, self._turned_at = question, None
            self._dial = self._opening = dial_for(offers)
        hides_a_clock = state.phase is Phase.SETUP or state.in_timeout
        if hides_a_clock and now > (self._turned_at or inf) + BUMPED_SECONDS:
            self._dial, self._turned_at = self._opening, None
        if state.switch is None:
            self._switch_alive_at = None
        elif self._switch_alive_at is None:
            self._switch_alive_at = now
        if state.phase not in UNDER_WAY:
            self.holding_board = False

    def moment(self, scene: PanelContext) -> Moment:
        """What the controls, the display and the hint are all about just now."""
        if self.menu:
            return Moment.MENU
        if scene.weighing:
            return Moment.WEIGH_IN
        if scene.warming_up:
            return Moment.WARM_UP
        return Moment.DIALING if self._is_dialing(scene) else moment_of(scene.state)

    def option(self, scene: PanelContext) -> Option | None:
        dial = self.menu or self._dial
        return dial.option(scene.state) if dial else None

    def dialed_spot(self, scene: PanelContext) -> int | None:
        dial = self.menu or (self._dial if self._is_dialing(scene) else None)
        return dial.spot if isinstance(dial, SpotDial) else None

    def entering(self, action: Action, scene: PanelContext) -> None:
        """A coach's call leaves the knob as it is; the knob's own choice, or an undo, resets it."""
        option = self.option(scene)
        if isinstance(action, Undo) or (option and option.action == action):
            self.menu, self._dial, self._turned_at = None, self._opening, None

    def turn(self, steps: int, scene: PanelContext) -> None:
        if self.presses.is_down(Button.NEXT) or self.moment(scene) in KNOB_IS_IDLE:
            return
        if self.menu:
            self.menu = self.menu.turned(steps, scene.state)
        elif self._dial:
            self._dial, self._turned_at = self._dial.turned(steps, scene.state), self._now

    def contact(self, button: Button, at: float, scene: PanelContext) -> None:
        action: Action | None
        if side := CALLERS.get(button):
            alive_at = self._switch_alive_at
            deaf = alive_at is not None and at < alive_at + CALLS_DEAF_SECONDS
            action = None if deaf else call(self._calls(scene).call_tap, side, scene.state)
            repeat_seconds = CALL_REPEAT_SECONDS
        elif button is Button.NEXT:
            action, repeat_seconds = self._push(scene), PUSH_REPEAT_SECONDS
        else:
            action = self._back(scene)
            repeat_seconds = RESUME_REPEAT_SECONDS if isinstance(action, Resume) else 0.0
        tap = None if action is None else _Tap(action, scene.play)
        self.presses.contact(button, at, tap, repeat_seconds)

    def release(self, button: Button, at: float, scene: PanelContext) -> Action | None:
        tap = self.presses.release(button, at)
        if tap is None or (tap.play != scene.play and button is not Button.BACK):
            return None
        return tap.action

    def hold(self, button: Button, scene: PanelContext) -> Action:
        if side := CALLERS.get(button):
            return call(self._calls(scene).call_hold, side, scene.state)
        if button is Button.NEXT:
            return Chore.CLOSE_MENU if self.menu else Chore.OPEN_MENU
        return EndWeighIn() if scene.weighing else Undo()

    def _is_dialing(self, scene: PanelContext) -> bool:
        """Until the coaches are set, turning the knob back takes the turn back."""
        if moment_of(scene.state) in (Moment.BETWEEN, Moment.SETUP):
            return self._dial != self._opening
        return self._turned_at is not None

    def _calls(self, scene: PanelContext) -> Row:
        row = CONTROLS[self.moment(scene)]
        return CONTROLS[moment_of(scene.state)] if row.call_tap is Meaning.AS_USUAL else row

    def _push(self, scene: PanelContext) -> Action | None:
        match CONTROLS[self.moment(scene)].push:
            case Meaning.OPEN_MENU:
                return Chore.OPEN_MENU
            case Meaning.END_WARM_UP:
                return EndWarmUp()
            case Meaning.OTHER_TEAM if scene.weighing:
                return StartWeighIn(scene.weighing.other)
            case Meaning.START_CLOCKS:
                return StartClocks()
            case Meaning.NOTHING:
                return Refusal("The coaches are still setting up.", "NOT SET")
        if self.moment(scene) not in (Moment.MENU, Moment.DIALING):
            if self._now < self._overtaken_at + OVERTAKEN_SECONDS:
                return Refusal("That play has just been entered.", "ALREADY")
            if scene.state.paused or scene.state.in_timeout:
                return Chore.SHOW_ANSWER  # the display has not been showing it
        option = self.option(scene)
        return option.action if option else None

    def _back(self, scene: PanelContext) -> Action:
        match CONTROLS[self.moment(scene)].back_tap:
            case Meaning.CLOSE_MENU:
                return Chore.CLOSE_MENU
            case Meaning.END_WARM_UP:
                return EndWarmUp()
            case Meaning.DROP_READING:
                return DropReading()
        if self.holding_board:
            return Chore.RELEASE_BOARD
        return Resume() if scene.state.paused or scene.state.in_timeout else Pause()
