"""The weigh-in station: joins the pan, the referee's commands and the record."""

from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.base.sides import Side
from companion.weighin import commands as c
from companion.weighin.reading import Reading
from companion.weighin.record import Entry, FigureCall, TeamWeighIn, WeighIn, Weighing
from companion.weighin.roster import Figure
from companion.weighin.settling import Settled, SettlingDetector, Withdrawn
from companion.weighin.status import Status
from companion.weighin.weight import Limit, Verdict, parse_grams


class StationSnapshot(NamedTuple):
    record: WeighIn
    limit: Limit
    side: Side | None  # that is being weighed
    call: FigureCall | None  # whose turn it is, on that side
    status: Status
    grams: Decimal | None  # the live weight
    judged: tuple[Side, Entry] | None  # the figure that lies on the pan
    no_room: Refusal | None  # why that figure could not be recorded
    withdrawn: tuple[Side, Entry] | None  # the pan's last figure, if it has lost its pass
    pass_on_pan: bool  # readings are then needed even if nobody is weighing: one may withdraw it


class _OnPan(NamedTuple):
    """The last figure that the pan gave a weight for."""

    entry: int
    serial: int  # of that weighing
    withdrawn: bool = False


class WeighInStation:
    """Give it every reading, also while nobody is weighing, so that it knows the pan's zero.

    `record` is replaced whenever it changes, so `is` tells when to store it.
    """

    def __init__(self, record: WeighIn, pan: SettlingDetector | None = None) -> None:
        self.record = record
        self.side: Side | None = None
        self._pan = pan or SettlingDetector()
        self._chosen: FigureCall | None = None  # out of turn, for the side being weighed
        self._on_pan: _OnPan | None = None
        self._no_room: Refusal | None = None

    def for_record(self, record: WeighIn) -> "WeighInStation":
        """A station for another weigh-in, at the same pan and so with the same zero."""
        return WeighInStation(record, self._pan)

    def do(self, command: c.WeighInCommand) -> Entry | None:
        """Returns the entry if a weight was typed. A Refusal changes nothing."""
        match command:
            case c.StartWeighIn() | c.EndWeighIn() | c.Reweigh() | c.CallFigure():
                self._turn_to(command)
            case c.NumberEntry() | c.ExemptEntry() | c.RemoveEntry() | c.RestoreEntry():
                self._edit(command)
            case c.TypeWeight():
                return self._type(command)
            case c.SkipFigure(side, figure):
                self._skip(side, figure)
            case c.DropReading():
                self._drop()
            case c.LoadRoster(side, figures):
                self._load(side, figures)
            case c.ClearRoster(side):
                self._load(side, ())
        return None

    def hear(self, reading: Reading, at: float, limit: Limit) -> Entry | None:
        """Returns an entry that has just been given its verdict, or lost it; so does `tick`."""
        return self._take(self._pan.hear(reading, at, limit))

    def tick(self, now: float, limit: Limit) -> Entry | None:
        return self._take(self._pan.tick(now, limit))

    def garbled(self, at: float) -> None:
        self._pan.garbled(at)

    def lose_scale(self) -> None:
        self._pan.lose()

    def wake_at(self) -> float | None:
        return self._pan.wake_at()

    def snapshot(self, limit: Limit) -> StationSnapshot:
        return StationSnapshot(
            record=self.record,
            limit=limit,
            side=self.side,
            call=self._call(self.side) if self.side else None,
            status=self._pan.status,
            grams=self._pan.grams,
            judged=self._judged(),
            no_room=self._no_room,
            withdrawn=self._withdrawn(limit),
            pass_on_pan=self._on_pan is not None and self._pan.holds_a_pass,
        )

    def _withdrawn(self, limit: Limit) -> tuple[Side, Entry] | None:
        if self._on_pan is None or not self._on_pan.withdrawn:
            return None
        side, entry = self.record.find(self._on_pan.entry)
        last = entry.weighings[-1]
        fails = not entry.removed and self.record.verdict(entry, limit) is Verdict.FAIL
        is_still_so = last.withdrawn or (last.stands and fails)
        return (side, entry) if last.serial == self._on_pan.serial and is_still_so else None

    def _judged(self) -> tuple[Side, Entry] | None:
        """The entry of the figure that lies on the pan."""
        if self._on_pan is None or self._pan.status is not Status.WEIGHED:
            return None
        side, entry = self.record.find(self._on_pan.entry)
        return (
            None if entry.removed or entry.latest.serial != self._on_pan.serial else (side, entry)
        )

    def _call(self, side: Side) -> FigureCall:
        team, chosen = self.record[side], self._chosen
        if chosen and side is self.side:
            return chosen
        return FigureCall(figure=next(iter(team.waiting), None))

    def _take(self, news: Settled | Withdrawn | None) -> Entry | None:
        if isinstance(news, Withdrawn):
            return self._withdraw(self._on_pan, news.grams) if self._on_pan else None
        if news is None:
            return None
        self._on_pan = self._no_room = None
        if self.side is None:
            return None
        try:
            entry = self._enter(self.side, self._call(self.side), news.grams)
        except Refusal as refusal:
            self._no_room = refusal
            return None
        self._on_pan = _OnPan(entry.id, entry.latest.serial)
        return entry

    def _withdraw(self, passed: _OnPan, grams: Decimal | None) -> Entry | None:
        """Whoever is being weighed by now. It is no news if the pass had ceased to count."""
        side, before = self.record.find(passed.entry)
        instead = None if grams is None else Weighing(self.record.next_serial, grams)
        entry = before.with_pass_withdrawn(passed.serial, instead)
        self._put(side, entry)
        if before.removed or before.latest.serial != passed.serial:
            return None
        self._on_pan = _OnPan(entry.id, entry.weighings[-1].serial, withdrawn=True)
        if instead is None and side is self.side and not self._chosen:
            self._call_again(entry)
        return entry

    def _enter(self, side: Side, call: FigureCall, grams: Decimal, *, typed: bool = False) -> Entry:
        weighing = Weighing(self.record.next_serial, grams, typed)
        if call.entry is not None:
            entry = self._counted(call.entry)[1].reweighed(weighing)
        elif call.figure is not None:
            number = self.record[side].roster[call.figure].number
            entry = Entry(weighing.serial, (weighing,), number, call.figure)
        else:
            entry = Entry(weighing.serial, (weighing,))
        self._put(side, entry)
        if self._chosen and self._chosen.entry == entry.id:
            self._chosen = None
        return entry

    def _type(self, command: c.TypeWeight) -> Entry:
        side, grams = command.side, parse_grams(str(command.grams))
        if command.number is not None:
            weighing = Weighing(self.record.next_serial, grams, typed=True)
            entry = self.record[side].numbered(Entry(weighing.serial, (weighing,)), command.number)
            self._put(side, entry)
            return entry
        if command.entry is None:
            return self._enter(side, self._call(side), grams, typed=True)
        if self._counted(command.entry)[0] is not side:
            raise Refusal("That entry is the other team's.")
        return self._enter(side, FigureCall(entry=command.entry), grams, typed=True)

    def _turn_to(self, command: c.StartWeighIn | c.EndWeighIn | c.Reweigh | c.CallFigure) -> None:
        match command:
            case c.StartWeighIn(side):
                if side is self.side and not self._chosen:
                    raise Refusal(f"The {side} team is being weighed already.", Reason.ALREADY_SO)
                self.side, self._chosen = side, None
            case c.EndWeighIn():
                self._weighing()
                self.side = self._chosen = None
            case c.Reweigh(entry_id):
                self.side, self._chosen = self._counted(entry_id)[0], FigureCall(entry=entry_id)
            case c.CallFigure(side, place):
                team = self._with_figure(side, place)
                weighed = next((each.id for each in team.counted if each.figure == place), None)
                if place in team.skipped:
                    skipped = tuple(each for each in team.skipped if each != place)
                    self._set(side, replace(team, skipped=skipped))
                self.side = side
                self._chosen = FigureCall(entry=weighed) if weighed else FigureCall(figure=place)

    def _edit(
        self, command: c.NumberEntry | c.ExemptEntry | c.RemoveEntry | c.RestoreEntry
    ) -> None:
        restoring = isinstance(command, c.RestoreEntry)
        side, entry = (self.record.find if restoring else self._counted)(command.entry)
        team = self.record[side]
        match command:
            case c.NumberEntry(number=number):
                entry = team.numbered(entry, number)
            case c.ExemptEntry(exempt=exempt):
                entry = replace(entry, exempt=exempt)
            case c.RemoveEntry():
                entry = replace(entry, removed=True)
            case c.RestoreEntry():
                if not entry.removed:
                    raise Refusal("That entry has not been removed.", Reason.ALREADY_SO)
                if not entry.latest.stands:
                    raise Refusal(
                        "That entry's pass was withdrawn. Weigh it again.", Reason.PASS_WITHDRAWN
                    )
                entry = team.numbered(replace(entry, removed=False), entry.number)
        self._put(side, entry)

    def _skip(self, side: Side, place: int | None) -> None:
        place = self._call(side).figure if place is None else place
        team = self.record[side]
        if place is None or place not in team.waiting:
            raise Refusal("Only a roster figure that is still to be weighed can be skipped.")
        self._set(side, replace(team, skipped=(*team.skipped, place)))

    def _drop(self) -> None:
        side = self._weighing()
        counted = self.record[side].counted
        if not counted:
            raise Refusal(f"The {side} team has no reading to drop.", Reason.NOTHING_TO_DROP)
        entry = max(counted, key=lambda each: each.latest.serial).without_latest()
        self._put(side, entry)
        self._call_again(entry)

    def _call_again(self, entry: Entry) -> None:
        """Even if the figure came out of turn."""
        if not entry.removed:
            self._chosen = FigureCall(entry=entry.id)
        else:
            self._chosen = None if entry.figure is None else FigureCall(figure=entry.figure)

    def _load(self, side: Side, figures: tuple[Figure, ...]) -> None:
        if not figures and not self.record[side].roster:
            raise Refusal(f"The {side} team has no roster.", Reason.ALREADY_SO)
        if side is self.side and self._chosen and self._chosen.entry is None:
            self._chosen = None
        self._set(side, self.record[side].with_roster(figures))

    def _weighing(self) -> Side:
        if self.side is None:
            raise Refusal("No team is being weighed.")
        return self.side

    def _counted(self, entry_id: int) -> tuple[Side, Entry]:
        side, entry = self.record.find(entry_id)
        if entry.removed:
            raise Refusal("That entry has been removed. Restore it first.", Reason.ENTRY_REMOVED)
        return side, entry

    def _with_figure(self, side: Side, place: int) -> TeamWeighIn:
        if place >= len(self.record[side].roster):
            raise Refusal(f"The {side} roster has no such figure.", Reason.NO_SUCH_ENTRY)
        return self.record[side]

    def _put(self, side: Side, entry: Entry) -> None:
        self._set(side, self.record[side].put(entry))

    def _set(self, side: Side, team: TeamWeighIn) -> None:
        """Changes the record, and ends a call that the change has answered or made pointless."""
        self.record = self.record.with_team(side, team)
        if side is self.side and (chosen := self._chosen):
            counted = {entry.id for entry in team.counted}
            if chosen.entry not in counted and chosen.figure not in team.waiting:
                self._chosen = None
