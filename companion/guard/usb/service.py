"""Learns the USB buttons from a page, while the guard lets go of them."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from threading import Lock, Thread

from companion.base.errors import BadInput, Fault, Reason, Refusal, Trouble
from companion.guard.process.supervisor import GuardSupervisor
from companion.guard.protocol import SWITCHES
from companion.system.host import monotonic
from companion.system.tasks import from_any_thread

from .api import ButtonsState, LearnedControl, LessonMove, LessonState
from .buttons import NO_USB_BUTTONS, Control, UsbButtons
from .buttons_file import load_buttons, save_buttons
from .lesson import Lesson
from .listener import POLL_SECONDS, ButtonListener

IDLE_SECONDS = 180.0  # a page that was left open must not keep the buttons from the game

_LEARNING = Trouble(
    "LEARNING", "The USB buttons are being learned, and do nothing meanwhile.", is_quiet=True
)
_NO_SWITCH = Trouble(
    "NO USB",
    "No switch can run the board yet. Teach the box its buttons: open Settings, and then USB "
    "buttons.",
    is_quiet=True,
)


class UsbLearning:
    """Belongs to the table's loop. A lesson has a thread, since opening a device takes time."""

    def __init__(self, folder: Path, guard: GuardSupervisor) -> None:
        self.loop = asyncio.get_running_loop()
        self.is_between_plays: Callable[[], bool] = lambda: False
        self._folder, self._guard = folder, guard
        self._lesson: Lesson | None = None
        self._lesson_problems: tuple[str, ...] = ()
        self._lesson_lock, self._one_move = Lock(), asyncio.Lock()
        self._buttons, self._file_problems = NO_USB_BUTTONS, list[str]()
        try:
            self._buttons = load_buttons(folder)
        except (BadInput, Fault) as error:
            self._file_problems = [str(error)]  # the pins may still work
        guard.use_usb(self._buttons)

    @property
    def is_learning(self) -> bool:
        return self._lesson is not None

    @property
    def trouble(self) -> Trouble | None:
        if self._lesson:
            return _LEARNING
        if problems := self._problems():
            return Trouble("NO USB", " ".join(f"{each}." for each in problems))
        known = [*self._guard.settings.pins.fitted(), *self._buttons.controls]
        return None if any(each in SWITCHES for each in known) else _NO_SWITCH

    def state(self) -> ButtonsState:
        """For any thread."""
        with self._lesson_lock:
            lesson = self._lesson
            known = lesson.learned if lesson else self._buttons.controls
            return ButtonsState(
                [
                    LearnedControl(c, c.words, known[c].words if c in known else None)
                    for c in Control
                ],
                LessonState(lesson.asking, lesson.instruction, lesson.complaint)
                if lesson
                else None,
                list(self._lesson_problems) if lesson else self._problems(),
            )

    @from_any_thread
    async def move(self, move: LessonMove) -> None:
        async with self._one_move:
            if move.do == "start":
                await self._start()
            elif move.do == "forget":
                self._require_a_pause()
                await self._keep(NO_USB_BUTTONS)
            elif (lesson := self._lesson) is None:
                raise Refusal("The buttons are not being learned.", Reason.ALREADY_SO)
            elif move.do == "save":
                with self._lesson_lock:
                    buttons = lesson.buttons
                if not buttons.controls:
                    raise Refusal("No button has been learned, so there is nothing to save.")
                await self._keep(buttons)
            elif move.do == "cancel":
                self._end(lesson)
            else:
                with self._lesson_lock:
                    if move.asking in (None, lesson.asking):
                        (lesson.skip if move.do == "skip" else lesson.back)()

    def _problems(self) -> list[str]:
        return [*self._file_problems, *self._guard.usb_problems]

    def _require_a_pause(self) -> None:
        if not self.is_between_plays():
            raise Refusal("A play is under way. Finish it, or pause the game.")

    async def _start(self) -> None:
        listener = await asyncio.to_thread(ButtonListener)
        self._require_a_pause()
        if self._lesson is None:
            self._lesson = Lesson()
            self._guard.use_usb(NO_USB_BUTTONS)
            Thread(target=self._listen, args=(self._lesson, listener), daemon=True).start()

    async def _keep(self, buttons: UsbButtons) -> None:
        await asyncio.to_thread(save_buttons, self._folder, buttons)
        self._buttons, self._file_problems = buttons, []
        self._end(self._lesson)

    def _end(self, lesson: Lesson | None) -> None:
        if lesson is self._lesson:
            self._lesson, self._lesson_problems = None, ()
            self._guard.use_usb(self._buttons)

    def _listen(self, lesson: Lesson, listener: ButtonListener) -> None:
        moves, moved_at = lesson.moves, monotonic()
        try:
            with listener:
                while self._lesson is lesson and monotonic() < moved_at + IDLE_SECONDS:
                    closed, self._lesson_problems = listener.closed(), listener.problems
                    with self._lesson_lock:
                        lesson.sample(monotonic(), closed)
                    if lesson.moves != moves:
                        moves, moved_at = lesson.moves, monotonic()
                    time.sleep(POLL_SECONDS)
        finally:
            self.loop.call_soon_threadsafe(self._end, lesson)
