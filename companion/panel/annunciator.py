"""How the box speaks up: sounds that are due, notices, and troubles that last."""

from dataclasses import dataclass

from companion.base.errors import Refusal
from companion.guard.protocol import Rhythm
from companion.panel.screen import Notice, Screen
from companion.panel.sounds import Sound, in_turn


@dataclass(frozen=True, slots=True)
class Trouble:
    word: str
    sentence: str


class Annunciator:
    def __init__(self) -> None:
        self.screen = Screen()
        self.troubles: dict[str, Trouble] = {}
        self.due: list[Sound] = []
        self.sounded: tuple[Sound, ...] = ()  # the latest, for the pages
        self.serial = 0

    def refuse(self, refusal: Refusal, now: float) -> None:
        self.due.append(Sound.REFUSAL)
        self.screen.post(Notice(refusal.word, str(refusal)), now)

    def warn(self, notice: Notice, now: float) -> None:
        self.due.append(Sound.TROUBLE)
        self.screen.post(notice, now)

    def report(self, part: str, trouble: Trouble | None, now: float) -> None:
        """Something is wrong with a part of the box; or with None, it is mended."""
        if trouble is None:
            self.troubles.pop(part, None)
        else:
            if part not in self.troubles:
                self.warn(Notice(trouble.word, trouble.sentence), now)
            self.troubles[part] = trouble
        self.screen.trouble_word = next((each.word for each in self.troubles.values()), None)

    def note(self, *sounds: Sound) -> None:
        self.sounded, self.serial = sounds, self.serial + 1

    def take_rhythm(self) -> Rhythm:
        due, self.due = self.due, []
        if due:
            self.note(*due)
        return in_turn(due)
