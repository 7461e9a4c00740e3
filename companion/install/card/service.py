"""On the laptop: prepares cards, looks for their boxes, and fetches each one's newest backup."""

import threading
from contextlib import suppress
from math import inf
from pathlib import Path

from companion.base.errors import BadInput, Fault, ReportTrouble, Trouble
from companion.system.disk_errors import in_words
from companion.system.host import monotonic

from . import preparing, visit
from .api import BoxChange, BoxLink, BoxPage, BoxState, CardChoices, NewBoxState, PreparedCard
from .known_boxes import KnownBox, KnownBoxes
from .visit import Lost, Visit, WrongPasscode

LOOK_SECONDS = 60.0
WATCHED_LOOK_SECONDS = 3.0  # while the page is open
_PAGES = {
    "home": "/?key={}",
    "buttons": "/buttons?key={}",
    "self_test": "/settings?key={}#self-test",
}
_NEEDS_PASSCODE = "This laptop does not have its passcode, which may have been changed."
_NOT_FOUND = "The box did not answer. See that it is on, and on the same network as this laptop."


class Boxes:
    """Its methods wait for a disk or the network, and may be called from any thread."""

    def __init__(self, data_folder: Path, backups_folder: Path, report: ReportTrouble) -> None:
        self._known, self._backups_folder = KnownBoxes(data_folder), backups_folder
        self._report = report
        self._found: dict[str, str] = {}  # the address of each that answered the last look
        self._problems: dict[str, str] = {}
        # The passcode that each has refused, and after which job. It is not tried again, or the
        # box would take this laptop for a guesser.
        self._refused: dict[str, tuple[str | None, str]] = {}
        self._one_card = threading.Lock()
        self._wake, self._is_stopped, self._looked_at = threading.Event(), False, -inf

    def start(self) -> None:
        """A look-up cannot be cut short, so nothing ever waits for this thread."""
        threading.Thread(target=self._keep_looking, name="boxes", daemon=True).start()

    def stop(self) -> None:
        self._is_stopped = True
        self._wake.set()

    def state(self) -> NewBoxState:
        if monotonic() > self._looked_at + WATCHED_LOOK_SECONDS:
            self._wake.set()
        boxes = [self._state_of(box) for box in self._known.all()]
        with self._one_card:
            return NewBoxState(preparing.plugged_in_cards(), boxes)

    def prepare(self, choices: CardChoices) -> PreparedCard:
        with self._one_card:
            if choices.folder not in (card.folder for card in preparing.plugged_in_cards()):
                raise BadInput("That card is not in this laptop. Plug it in again.")
            prepared = preparing.prepare(choices, self._known)
        if choices.new_passcode:
            self._problems.pop(prepared.box, None)
        self._found.pop(prepared.box, None)
        return prepared

    def change(self, box_id: str, change: BoxChange) -> None:
        """Keeps an address or a passcode only once the box has borne it out."""
        box = self._box(box_id)
        if change.address is not None:
            if not (found := visit.find_at(change.address.strip(), box)):
                raise BadInput("That box is not at that address, or is not ready yet.")
            self._note(box, found)
        if change.passcode is not None:
            self._page_key(self._box(box_id), change.passcode)
            self._known.change(box_id, passcode=change.passcode)
            self._problems.pop(box_id, None)
            self._refused.pop(box_id, None)
        self._wake.set()

    def forget(self, box_id: str) -> None:
        """Its backups stay."""
        self._known.forget(box_id)
        self._wake.set()

    def link(self, box_id: str, wanted: BoxPage) -> BoxLink:
        box = self._box(box_id)
        address, key = self._page_key(box, box.passcode or "")
        return BoxLink(f"http://{address}{_PAGES[wanted.page].format(key)}")

    def look(self) -> None:
        for box in self._known.all():
            with suppress(Lost):
                self._look_for(box)
        sentences = [
            f"The backups of the box {box.hostname} are not reaching this laptop. "
            f'{self._problems[box.id]} See "Set up a box", under Settings.'
            for box in self._known.all()
            if box.id in self._problems
        ]
        self._report("fetching of backups", Trouble("BACKUPS", sentences[0]) if sentences else None)

    def _keep_looking(self) -> None:
        while not self._is_stopped:
            self._wake.clear()
            self._looked_at = inf
            self.look()
            self._looked_at = monotonic()
            self._wake.wait(LOOK_SECONDS)

    def _look_for(self, box: KnownBox) -> None:
        if not (found := visit.find(box)):
            self._found.pop(box.id, None)
            return
        try:
            self._note(box, found)
            if box.job_has_passcode and found.finished_job != box.job:
                return
            if not box.passcode or self._refused.get(box.id) == (box.passcode, found.finished_job):
                raise WrongPasscode
            found.fetch_backup(box.passcode, self._folder_of(box))
            found.fetch_photos(box.passcode, self._folder_of(box))
            self._problems.pop(box.id, None)
        except WrongPasscode:
            self._refused[box.id] = box.passcode, found.finished_job
            self._problems[box.id] = _NEEDS_PASSCODE
        except (OSError, Fault) as error:
            self._problems[box.id] = in_words(error)

    def _note(self, box: KnownBox, found: Visit) -> None:
        self._found[box.id] = found.address
        self._known.change(box.id, address=found.address, finished_job=found.finished_job)

    def _page_key(self, box: KnownBox, passcode: str) -> tuple[str, str]:
        try:
            if not (found := visit.find(box)):
                raise Lost
            return found.address, found.page_key(passcode)
        except Lost:
            raise Fault(_NOT_FOUND) from None
        except WrongPasscode:
            self._wake.set()
            raise BadInput("That is not the box's passcode.") from None

    def _box(self, box_id: str) -> KnownBox:
        if not (box := self._known.get(box_id)):
            raise BadInput("This laptop knows no such box.")
        return box

    def _folder_of(self, box: KnownBox) -> Path:
        """A new card has a new id, so its backups never thin out those of the card that died."""
        return self._backups_folder / f"{box.hostname}-{box.id[:6]}"

    def _state_of(self, box: KnownBox) -> BoxState:
        folder, fetched_on = self._folder_of(box), None
        with suppress(OSError, IndexError):
            fetched_on = visit.fetched_backups(folder)[0].made_on.astimezone()
        return BoxState(
            id=box.id,
            hostname=box.hostname,
            is_hub=box.is_hub,
            has_usb_buttons=box.has_usb_buttons,
            is_set_up=box.finished_job == box.job,
            address=self._found.get(box.id),
            passcode=None if self._problems.get(box.id) == _NEEDS_PASSCODE else box.passcode,
            backups_folder=str(folder),
            fetched_on=fetched_on,
            problem=self._problems.get(box.id),
        )
