"""The weigh-in station's place at the table."""

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.base.sides import Side
from companion.game.history.sequence import GameRecord
from companion.game.model.state import IN_PLAY, Phase, State
from companion.panel import weigh_in_words
from companion.panel.annunciator import Annunciator, Notice
from companion.panel.sounds import Sound
from companion.table.kept_weigh_ins import EMPTY, keep, limit_of, weigh_ins_of
from companion.weighin import commands
from companion.weighin.reading import Reading
from companion.weighin.record import Entry
from companion.weighin.station import StationSnapshot, WeighInStation
from companion.weighin.weight import Verdict

WITHDRAWAL_SECONDS = 5.0


class WeighInCoordinator:
    """Keeps the station on the right game's record, and writes its changes into that game."""

    def __init__(self, game: GameRecord, state: State) -> None:
        self.station = WeighInStation(EMPTY)
        self._decoded: bytes | None = None
        self._first_serial = 0  # of the weigh-in that is going on
        self.follow(game, state)

    def follow(self, game: GameRecord, state: State) -> None:
        """Puts the record that belongs to this moment on the station."""
        if game.weigh_ins is not self._decoded:
            self._kept, self._decoded = weigh_ins_of(game), game.weigh_ins
        self._game, self._state, self.limit = game, state, limit_of(state)
        self._is_for_next = state.phase is Phase.FINAL and self._kept.next is not None
        record = (self._is_for_next and self._kept.next) or self._kept.own
        if record is not self.station.record and record != self.station.record:
            self.station = self.station.for_record(record)
        self.station.record = self._record = record
        if self.station.side and not self._may_weigh():
            self.station.do(commands.EndWeighIn())

    @property
    def names(self) -> dict[Side, str]:
        """Whose weights these are. After a final, the next game's teams are not yet known."""
        names = self._state.names
        return {s: f"Next {s} team" if self._is_for_next else names[s] for s in Side}

    def do(self, command: commands.WeighInCommand) -> Entry | None:
        if self._state.terms.weigh_in is None:
            raise Refusal("This game has no weigh-in.")
        if isinstance(command, commands.DropReading):
            self._check_drop()
        if self._begins_next_record(command):
            station = self.station.for_record(EMPTY)
            entry = station.do(command)
            self.station, self._is_for_next = station, True
            self._keep()
            return entry
        if self.station.side is None:
            self._first_serial = self.station.record.next_serial
        return self.station.do(command)

    def hear(self, reading: Reading | None, at: float) -> Entry | None:
        """Returns an entry that has just been given its verdict; so does `tick`."""
        if reading is None:
            self.station.garbled(at)
            return None
        return self.station.hear(reading, at, self.limit)

    def tick(self, now: float) -> Entry | None:
        return self.station.tick(now, self.limit)

    def snapshot(self) -> StationSnapshot:
        return self.station.snapshot(self.limit)

    def keep_changes(self) -> bool:
        """Writes the record into the game, and says whether it had changed."""
        changed = self.station.record is not self._record
        if changed:
            self._keep()
        return changed

    def announce(self, entry: Entry, annunciator: Annunciator, now: float) -> None:
        """What the pan has just made of an entry."""
        withdrawal = weigh_in_words.withdrawal(self.snapshot())
        annunciator.sound(Sound.FAIL if withdrawal else self.sound_for(entry))
        # While its own team is being weighed, the display shows a fail as it does any other.
        is_in_view = self.station.side is self.station.record.find(entry.id)[0]
        if withdrawal and (entry.weighings[-1].withdrawn or not is_in_view):
            annunciator.post(Notice(*withdrawal, seconds=WITHDRAWAL_SECONDS), now)
        else:
            annunciator.post(None, now)  # no older notice may hide a verdict

    def sound_for(self, entry: Entry) -> Sound:
        fails = self.station.record.verdict(entry, self.limit) is Verdict.FAIL
        return Sound.FAIL if fails else Sound.PASS

    def _begins_next_record(self, command: commands.WeighInCommand) -> bool:
        """After a final, only a command that names an entry is about the finished game."""
        names_an_entry = getattr(command, "entry", None) is not None
        is_fresh = not (self._is_for_next or self.station.side or names_an_entry)
        return self._state.phase is Phase.FINAL and is_fresh

    def _check_drop(self) -> None:
        """Back also leaves menus, so in a challenge it must not eat the pre-game weights."""
        side = self.station.side
        if side and self._state.phase in IN_PLAY:
            serials = (entry.latest.serial for entry in self.station.record[side].counted)
            if max(serials, default=0) < self._first_serial:
                raise Refusal(
                    "Nothing has been weighed since the game was stopped.", Reason.NOTHING_TO_DROP
                )

    def _may_weigh(self) -> bool:
        state = self._state
        at_rest = state.paused or state.before_the_game or state.phase is Phase.FINAL
        return at_rest and state.terms.weigh_in is not None

    def _keep(self) -> None:
        self._record = self.station.record
        self._kept = replace(self._kept, **{"next" if self._is_for_next else "own": self._record})
        keep(self._game, self._kept)
        self._decoded = self._game.weigh_ins
