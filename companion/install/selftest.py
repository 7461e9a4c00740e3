"""Tries each part in turn, and names the likely mistake. The guard works the pins, as in a game."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from decimal import Decimal
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.guard.pins.header import KNOB, LAMPS
from companion.guard.process.supervisor import GuardSupervisor, SimulatedGuardSupervisor
from companion.guard.protocol import (
    SWITCHES,
    BoardStopped,
    Button,
    ButtonChanged,
    KnobTurned,
    Permit,
    Stop,
)
from companion.guard.settings import HardwareSettings, pin_name
from companion.guard.state_machine import NO_PERMIT
from companion.guard.usb.buttons import Control
from companion.guard.usb.buttons_file import load_buttons
from companion.table.panel import led_display
from companion.weighin.pan.reading import Reading
from companion.weighin.scale.api import ScaleStatus
from companion.weighin.scale.choice import ScaleChoice, load_choice
from companion.weighin.scale.link import events
from companion.weighin.scale.simulated import SimulatedPan

from .doctor import check_display
from .findings import BAD, GOOD, NOTE, Finding
from .guard_client import BlockingGuardClient, GuardClient
from .testers import Person, SimulatedTester, Skipped, Tester

PATIENCE_SECONDS = 20.0
SCALE_SECONDS = 5.0
_PULSE_SECONDS = 2.0  # long enough for a meter to settle
_CLICKS = 3
_BEEPS = (0.2, 0.2) * 3
_SAMPLE = "1234WXYZ"
_LEARN_AGAIN = "never closed. Check its plug, or learn the buttons again"
# The guard gives one timed run for each id. A game's count upward, so these can never be the same.
_PERMIT_IDS = count(NO_PERMIT.id - 1, -1)
_BUTTONS = {
    Button.REFEREE_SWITCH: "the referee's switch",
    Button.NEXT: "the knob",
    Button.BACK: "the back button",
    Button.HOME_SWITCH: "the home coach's switch",
    Button.HOME_CALL: "the home coach's call button",
    Button.AWAY_SWITCH: "the away coach's switch",
    Button.AWAY_CALL: "the away coach's call button",
}


def on_the_box(settings: HardwareSettings, folder: Path) -> Generator[Finding, None, None]:
    scale = load_choice(folder)
    client, builder = BlockingGuardClient(GuardSupervisor, settings), Person()
    client.guard.use_usb(load_buttons(folder))
    with client.running():
        print("The board stays off until the last step. Ctrl-C ends the test.")
        test = SelfTest(client, builder)
        yield from test.controls()
        yield try_display(builder)
        yield try_scale(scale, SCALE_SECONDS)
        yield test.relay()


def simulated(settings: HardwareSettings) -> Generator[Finding, None, None]:
    with ExitStack() as stack:
        trace = Path(stack.enter_context(TemporaryDirectory()), "pins.csv")
        client = BlockingGuardClient(SimulatedGuardSupervisor, settings, trace)
        stack.enter_context(client.running())
        pan = SimulatedPan()
        pan.start()
        stack.callback(pan.stop)
        test = SelfTest(client, SimulatedTester(client, trace, PATIENCE_SECONDS))
        yield from test.controls()
        yield Finding(NOTE, "display", "not tried, as the simulated table has no I2C")
        yield try_scale(pan.choice, PATIENCE_SECONDS)
        yield test.relay()


class SelfTest:
    """Tries the buttons, the knob, the lamps, the buzzer and the relay."""

    def __init__(self, client: GuardClient, builder: Tester) -> None:
        self._client, self._builder = client, builder
        self._pins = client.settings.pins.fitted()
        self._usb = {str(c): each for c, each in client.guard.usb_buttons.controls.items()}
        self._working_switches: list[Button] = []

    @property
    def can_try_the_relay(self) -> bool:
        return bool(self._working_switches) and not self._client.guard.disarmed

    def controls(self) -> Iterator[Finding]:
        for problem in self._client.guard.usb_problems:
            yield Finding(BAD, "usb", problem)
        for button in _BUTTONS:
            attempt = partial(self._button, button)
            finding = self._left_out(button) or _unless_skipped(button, attempt)
            if button in SWITCHES and finding.severity is GOOD:
                self._working_switches.append(button)
            yield finding
        if Control.CLOCKWISE in self._usb or Control.COUNTERCLOCKWISE in self._usb:
            for control, steps in ((Control.CLOCKWISE, 1), (Control.COUNTERCLOCKWISE, -1)):
                yield _unless_skipped(control, partial(self._knob_button, control, steps))
        else:
            left_out = self._left_out(KNOB[0]) or self._left_out(KNOB[1])
            yield left_out or _unless_skipped("knob", self._knob)
        for switch, lamp in LAMPS.items():
            if lamp in self._pins:
                yield self._lamp(switch, lamp)
        if "buzzer" in self._pins:
            yield self._buzzer()

    def relay(self) -> Finding:
        """Only a switch that has passed its own test may start the pulse."""
        if self._client.guard.disarmed:
            return self._bad("relay", f"was not tried. {self._client.guard.disarmed}")
        if not self._working_switches:
            return Finding(NOTE, "relay", "not tried, as no switch works yet")
        return _unless_skipped("relay", self._relay)

    def _relay(self) -> Finding:
        seconds = min(_PULSE_SECONDS, self._client.settings.longest_run_seconds)
        if self._pulse(self._working_switches[0], seconds) is not Stop.TIME_UP:
            return Finding(NOTE, "relay", "not tried, as no whole pulse was given")
        return self._ask(
            "relay",
            f"Did the board, or a lamp or meter in its place, come on for just {seconds:g} s?",
            "If it never came on, check the cut-off, a plug-in relay's own switch, and the relay's "
            "wires; in a soldered box, also which way round Q1 and D1 are, and any heartbeat "
            "circuit. If it stayed on, turn the cut-off off: check the outlet or the relay's NO "
            "terminal, R2, and Q1 if there is one",
        )

    def _button(self, button: Button) -> Finding:
        if button in self._client.guard.found_closed:
            return self._bad(button, "is closed at rest. Use the NO lug, not NC; look for a short")
        reports = self._client.listen(PATIENCE_SECONDS)
        words = Control(button).words if button in self._usb else _BUTTONS[button]
        self._builder.tap(button, f"Press {words}, and let go.")
        pressed: set[Button] = set()
        for report in reports:
            if isinstance(report, ButtonChanged) and report.pressed:
                pressed.add(report.button)
            elif isinstance(report, ButtonChanged) and report.button in pressed:
                return self._judge_press(button, pressed)
        if button in pressed:
            return self._bad(button, "stayed closed. Use a button that springs back")
        if button in self._usb:
            return self._bad(button, _LEARN_AGAIN)
        return self._bad(
            button,
            "never closed. Check its wire, its ground and its plug. If it is not fitted, pass over "
            f"this; {button} = false in the settings file leaves it out",
        )

    def _judge_press(self, button: Button, pressed: set[Button]) -> Finding:
        others = " and ".join(f"{b} on {self._where(b)}" for b in sorted(pressed - {button}))
        if not others:
            return self._good(button)
        if button in self._usb:
            return self._bad(button, f"was asked for, and {others} closed. Learn them again")
        if button in pressed:
            return self._bad(button, f"closed together with {others}. Look for a solder bridge")
        return self._bad(button, f"stayed open, and {others} closed. Their wires may be swapped")

    def _knob(self) -> Finding:
        reports = self._client.listen(PATIENCE_SECONDS)
        self._builder.turn(_CLICKS, f"Turn the knob {_CLICKS} clicks clockwise.")
        clicks = 0
        for report in reports:
            clicks += report.steps if isinstance(report, KnobTurned) else 0
            if abs(clicks) >= _CLICKS:
                break
        legs = " and ".join(map(self._where, KNOB))
        if clicks >= _CLICKS:
            return Finding(GOOD, "knob", f"{legs} work")
        if clicks < 0:
            setting = str(not self._client.settings.knob_reversed).lower()
            words = (
                f"count backward. Swap them, or put knob_reversed = {setting} in the settings file"
            )
        elif clicks:
            words = f"gave {clicks} of {_CLICKS} clicks. Fit a knob with one pulse for each detent"
        else:
            words = "gave no click. Check both wires, and that the middle leg is on ground"
        return Finding(BAD, "knob", f"{legs} {words}")

    def _knob_button(self, control: Control, steps: int) -> Finding:
        if control not in self._usb:
            return Finding(BAD, control, "has no USB button. Learn them again")
        reports = self._client.listen(PATIENCE_SECONDS)
        self._builder.turn(steps, f"Press {control.words}, and let go.")
        works = any(isinstance(each, KnobTurned) and each.steps == steps for each in reports)
        return self._good(control) if works else self._bad(control, _LEARN_AGAIN)

    def _lamp(self, switch: Button, lamp: str) -> Finding:
        self._client.call(lambda guard: guard.light(frozenset({switch})))
        finding = self._ask(
            lamp,
            f"Is the lamp of {_BUTTONS[switch]} lit, and no other?",
            "If none was lit, the LED is backward, or made for 5 or 12 V. If another was, their "
            "wires are swapped",
        )
        self._client.call(lambda guard: guard.light(frozenset()))
        return finding

    def _buzzer(self) -> Finding:
        self._client.call(lambda guard: guard.sound(_BEEPS))
        return self._ask(
            "buzzer",
            "Did the buzzer beep three times?",
            "If it only clicked, it is a passive one: fit an active one. If it was silent, check "
            "which way round it is, and in a soldered box Q2 and D2",
        )

    def _pulse(self, switch: Button, seconds: float) -> Stop | None:
        reports = self._client.listen(PATIENCE_SECONDS + seconds)
        permit = Permit(next(_PERMIT_IDS), frozenset({switch}), timed_seconds=seconds)
        self._client.call(lambda guard: guard.grant(permit))
        try:
            self._builder.tap(
                switch,
                f"THE RELAY IS NEXT: it will close for {seconds:g} s, and run any board that is "
                f"connected.\nPress {_BUTTONS[switch]} to start it, or back to skip it.",
            )
            for report in reports:
                match report:
                    case BoardStopped(why=why):
                        return why
                    case ButtonChanged(button=Button.BACK, pressed=True):
                        break
            return None
        finally:
            self._client.call(lambda guard: guard.grant(NO_PERMIT))

    def _ask(self, part: str, question: str, cure: str) -> Finding:
        seen = self._builder.saw(part, question)
        if seen is None:
            return Finding(NOTE, part, "skipped")
        return self._good(part) if seen else self._bad(part, f"did not work. {cure}")

    def _left_out(self, part: str) -> Finding | None:
        is_fitted = part in self._pins or part in self._usb
        return None if is_fitted else Finding(NOTE, part, "has no pin, and no USB button")

    def _good(self, part: str) -> Finding:
        return Finding(GOOD, part, f"{self._where(part)} works")

    def _bad(self, part: str, words: str) -> Finding:
        return Finding(BAD, part, f"{self._where(part)} {words}")

    def _where(self, part: str) -> str:
        return self._usb[part].words if part in self._usb else pin_name(self._pins[part])


def _unless_skipped(part: str, attempt: Callable[[], Finding]) -> Finding:
    try:
        return attempt()
    except Skipped:
        return Finding(NOTE, part, "skipped")


def try_display(builder: Tester, draw: Callable[[str], None] = led_display.draw) -> Finding:
    found = check_display()
    if found.severity is not GOOD:
        unfitted = found.severity is NOTE and not builder.saw("display", "Is a display fitted?")
        return found if unfitted else found._replace(severity=BAD)
    try:
        draw(_SAMPLE)
        seen = builder.saw("display", f"Does the display read {_SAMPLE}?")
    finally:
        draw("")
    if seen is None:
        return Finding(NOTE, "display", "skipped")
    cure = (
        "did not read right. If its halves are swapped, swap the modules. If a character is "
        "garbled, check its joints, and that its point is at the bottom"
    )
    return found if seen else Finding(BAD, "display", cure)


def try_scale(choice: ScaleChoice | None, seconds: float) -> Finding:
    status = ScaleStatus(False, choice.port if choice else None, None, "No scale was found.")
    with closing(events(choice, seconds)) as news:
        for heard in news:
            if isinstance(heard, ScaleStatus):
                status = heard
            elif isinstance(heard, Reading) and heard.grams is not None:
                return judge_scale(status, heard.grams)
    return judge_scale(status, None)


def judge_scale(status: ScaleStatus, grams: Decimal | None) -> Finding:
    if grams is not None:
        return Finding(GOOD, "scale", f"reads {grams:f} g on {status.port}")
    if status.port is None:
        return Finding(NOTE, "scale", status.words)
    return Finding(BAD, "scale", f"no weight came from {status.port}. {status.words}")
