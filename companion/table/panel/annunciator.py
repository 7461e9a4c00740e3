"""How the box speaks up: the display over time, its notices, lasting troubles, and sounds."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.base.display_text import WIDTH, cells
from companion.base.errors import Refusal, Trouble
from companion.game.model.commands import Redo, Undo
from companion.game.model.events import BallTaken
from companion.game.model.state import Step
from companion.game.reports.narration import undo_words
from companion.game.tabletop.state import Remarked
from companion.guard.protocol import Rhythm
from companion.weighin.commands import DropReading
from companion.weighin.desk import DeskEvent

from .sounds import Sound, in_turn, sound_of
from .words import REFUSAL_WORDS, SCROLL_SECONDS, window

FRAME_SECONDS = 2.0
NOTICE_SECONDS = 2.0
WITHDRAWAL_SECONDS = 5.0
TROUBLE_EVERY_FRAMES = 3


@dataclass(frozen=True, slots=True)
class Notice:
    """It covers the display for a moment."""

    word: str
    sentence: str  # the same for the pages
    public_word: str | None = None  # what pages show in place of a word that is for the box alone
    seconds: float = NOTICE_SECONDS


TOO_LONG = Notice("TOO LONG", "One press may run the board no longer. Let go of the switch.")
RESTARTED = Notice("RESTART", "The board's guard was restarted, so the game is paused.", seconds=5)
DROPPED = Notice("DROPPED", "The last reading has been dropped.")
LEFT_UNFINISHED = Notice(
    "OLD KEPT", "The last game is unfinished. Undo goes back to it, and its page can reopen it."
)
GOODBYE = Notice("GOODBYE", "The box is shutting down.")


def address_notice(address: str, passcode: str) -> Notice:
    """Anyone may see the pages, so they get only the address."""
    host, _, port = address.removeprefix("http://").removesuffix("/").rpartition(":")
    where = f"{host.upper()} PORT {port}"
    sentence = (
        f"The address is {address}. The passcode is on a real box's own display, "
        "and under Settings on a page that is signed in. Tap Back."
    )
    return Notice(f"{where}  CODE {passcode}", sentence, public_word=where, seconds=60)


def undo_notice(command: Undo | Redo, step: Step) -> Notice:
    word = "Undone" if isinstance(command, Undo) else "Redone"
    return Notice(word.upper(), f"{word}: {undo_words(step)}")


def step_notice(step: Step) -> Notice | None:
    """What a command did that the display would not show: a flip, or a turnover in mid-play."""
    if (remark := step.event(Remarked)) and remark.coins:
        return Notice(" V ".join(remark.coins), remark.sentence)
    if taken := step.event(BallTaken):
        return Notice(f"{taken.side.upper()} HAS", f"{step.after.names[taken.side]} ball.")
    return None


class Annunciator:
    """Decides what the display shows at each moment, and gathers the sounds that are due."""

    def __init__(self) -> None:
        self.notice: Notice | None = None
        self.troubles: dict[str, Trouble] = {}  # by the part of the box that has each
        self.sounded: tuple[Sound, ...] = ()  # the latest, for the pages
        self.sound_serial = 0
        self._due: list[Sound] = []
        self._frames = [""]
        self._since = 0.0

    def sound(self, *sounds: Sound) -> None:
        self._due += sounds

    def note_sounded(self, sounds: Sequence[Sound]) -> None:
        self.sounded, self.sound_serial = tuple(sounds), self.sound_serial + 1

    def take_rhythm(self) -> Rhythm:
        due, self._due = self._due, []
        if due:
            self.note_sounded(due)
        return in_turn(due)

    def post(self, notice: Notice | None, now: float) -> None:
        if notice or self.notice:
            self.notice, self._since = notice, now

    def refuse(self, refusal: Refusal, now: float) -> None:
        self.sound(Sound.REFUSAL)
        self.post(Notice(REFUSAL_WORDS.get(refusal.reason, "NO"), str(refusal)), now)

    def warn(self, notice: Notice, now: float) -> None:
        self.sound(Sound.TROUBLE)
        self.post(notice, now)

    def announce_weight(self, news: DeskEvent, now: float) -> None:
        if isinstance(news.command, DropReading):
            self.sound(Sound.HOLD)
            self.post(DROPPED, now)
        elif news.verdict:
            self.sound(sound_of(news.verdict))
            if news.withdrawal:
                self.post(Notice(*news.withdrawal, seconds=WITHDRAWAL_SECONDS), now)
            elif news.command is None:
                self.post(None, now)  # no older notice may hide the scale's verdict

    def report(self, part: str, trouble: Trouble | None, now: float) -> None:
        """Something is wrong with a part of the box; or with None, it is mended."""
        if trouble is None:
            self.troubles.pop(part, None)
        else:
            if part not in self.troubles and not trouble.is_quiet:
                self.warn(Notice(trouble.word, trouble.sentence), now)
            self.troubles[part] = trouble

    def end_play(self) -> None:
        self.troubles = {part: t for part, t in self.troubles.items() if not t.ends_with_play}

    def show(self, frames: list[str], now: float) -> None:
        """The frames take turns, under any notice."""
        if self.notice and now >= self._since + self.notice.seconds:
            self.post(None, now)
        # A later frame may hold a running clock, and must not send the turns back to the first.
        if (frames[0], len(frames)) != (self._frames[0], len(self._frames)) and not self.notice:
            self._since = now
        self._frames = frames

    def text(self, now: float, *, public: bool = False) -> str:
        if self.notice:
            word = (public and self.notice.public_word) or self.notice.word
        elif self.troubles and int(now / FRAME_SECONDS) % TROUBLE_EVERY_FRAMES == 0:
            word = next(iter(self.troubles.values())).word
        else:
            word = self._frames[int((now - self._since) / FRAME_SECONDS) % len(self._frames)]
        return window(word, now - self._since)

    def changes_at(self, now: float) -> float | None:
        shown = [self.notice.word] if self.notice else self._frames
        times = [self._since + self.notice.seconds] if self.notice else []
        if any(len(cells(text)) > WIDTH for text in shown):
            times.append(_next_beat(now, self._since, SCROLL_SECONDS))
        elif len(shown) > 1:
            times.append(_next_beat(now, self._since, FRAME_SECONDS))
        if self.troubles:
            times.append(_next_beat(now, 0.0, FRAME_SECONDS))
        return min(times, default=None)


def _next_beat(now: float, since: float, period: float) -> float:
    return since + (int((now - since) / period) + 1) * period
