"""The weigh-in station: joins the pan, the referee's commands and the teams' weigh-ins."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.base.numbers import as_number

from . import commands, editing
from .open_weigh_ins import NamedWeighIn, OpenWeighIns
from .pan.reading import PanStatus, Reading
from .pan.settling import Settled, SettlingDetector, Withdrawn
from .roster import Figure
from .team_weigh_in import Entry, FigureCall, TeamWeighIn, Weighing
from .valid_readings import Owner
from .weight_limit import Limit, Verdict, parse_grams


class StationSnapshot(NamedTuple):
    limit: Limit  # of the team that is being weighed, or else of the game
    weighing: NamedWeighIn | None
    call: FigureCall | None  # whose turn it is, in that team; None once a challenge is settled
    status: PanStatus
    grams: Decimal | None  # the live weight
    judged: tuple[NamedWeighIn, Entry] | None  # the figure that lies on the pan
    no_room: Refusal | None  # why that figure could not be recorded
    withdrawn: tuple[NamedWeighIn, Entry] | None  # the pan's last figure, if it has lost its pass
    was_restarted: bool  # a restart is what withdrew that pass
    # Its entry's id. Readings are needed even if nobody is weighing, since one may withdraw it.
    pass_on_pan: int | None


class _OnPan(NamedTuple):
    """The last figure that the pan gave a weight for."""

    entry: int
    weighing: Weighing
    withdrawn: bool = False
    was_restarted: bool = False


class WeighInStation:
    """Give it every reading, also while nobody is weighing, so that it knows the pan's zero."""

    def __init__(
        self, weigh_ins: OpenWeighIns, find: Callable[[int], tuple[Owner, Entry] | None]
    ) -> None:
        """`find` gives the entry with an id, and whose it is."""
        self.weigh_ins, self._find = weigh_ins, find
        self.pan = SettlingDetector()
        self.weighing: Owner | None = None
        self._chosen: FigureCall | None = None  # out of turn, for the team being weighed
        self._called_from: tuple[Figure, ...] = ()  # the roster, when that call was made
        self._challenge_is_settled = False
        self._on_pan: _OnPan | None = None
        self._no_room: Refusal | None = None

    def do(
        self, command: commands.WeighInCommand, owner: Owner, plays_ended: int = 0
    ) -> Entry | None:
        """Returns the entry if a weight was typed. A Refusal changes nothing.

        `owner` is whose weigh-in the command is about: for one with an entry, whose that is.
        """
        team = self.weigh_ins[owner]
        match command:
            case commands.TypeWeight():
                return self._type(command, owner)
            case commands.SkipFigure(figure):
                self._skip(owner, figure)
            case commands.ClearByWord(cleared):
                stamp = self.weigh_ins.new_stamp()
                self._set(owner, editing.with_word(team, owner.limit, stamp, is_given=cleared))
            case commands.DropReading():
                self._drop()
            case (
                commands.NumberEntry()
                | commands.ExemptEntry()
                | commands.RemoveEntry()
                | commands.RestoreEntry()
            ):
                _, entry = self.require(command.entry)
                self._set(owner, team.put(editing.edited(team, entry, command)))
            case commands.LoadRoster() | commands.ClearRoster() | commands.RestoreRoster():
                self.weigh_ins.put_roster(owner, editing.roster_after(team, command))
                self._check_call(owner)
            case commands.Challenge():
                call = editing.call_for_challenge(team, command)
                self.turn_to(owner, replace(call, challenged_after=plays_ended))
            case _:
                self._choose(command, owner)
        return None

    def turn_to(self, owner: Owner | None, call: FigureCall | None = None) -> None:
        self.weighing, self._chosen, self._challenge_is_settled = owner, call, False
        self._called_from = self.weigh_ins[owner].roster if owner else ()

    def continue_with(self, owner: Owner) -> None:
        """The team that is being weighed, as it is now. Its weights may have changed elsewhere."""
        self.weighing = owner
        self._check_call(owner)

    def require(self, entry_id: int) -> tuple[Owner, Entry]:
        if found := self._find(entry_id):
            return found
        raise Refusal("The weigh-in has no such entry.", Reason.NO_SUCH_ENTRY)

    def hear(self, reading: Reading, at: float) -> Entry | None:
        """Returns an entry that has just been given its verdict, or lost it; so does `tick`."""
        return self._take(self.pan.hear(reading, at, self._limit_on_pan()))

    def tick(self, now: float) -> Entry | None:
        return self._take(self.pan.tick(now, self._limit_on_pan()))

    def restarted(self, entry_id: int) -> None:
        """That figure had just passed, and nobody saw what the pan read before it was lifted."""
        found = self._find(entry_id)
        if found and not found[1].latest.typed and self.verdict(found[1]) is Verdict.PASS:
            self._on_pan = _OnPan(entry_id, found[1].latest, was_restarted=True)
            self._withdraw(None)

    def verdict(self, entry: Entry) -> Verdict:
        owner, _ = self.require(entry.id)
        return self.weigh_ins[owner].verdict(entry, owner.limit)

    def snapshot(self, usual: Limit) -> StationSnapshot:
        judged = withdrawn = None
        named, weighing = self.weigh_ins.named, self.weighing
        if (on_pan := self._on_pan) and (found := self._entry_on_pan()):
            owner, entry = found
            last = entry.weighings[-1]
            counts = not entry.removed and entry.latest.serial == on_pan.weighing.serial
            if counts and self.pan.status is PanStatus.WEIGHED:
                judged = named(owner), entry
            is_still_so = last.withdrawn or (counts and self.verdict(entry) is Verdict.FAIL)
            if on_pan.withdrawn and last.serial == on_pan.weighing.serial and is_still_so:
                withdrawn = named(owner), entry
        return StationSnapshot(
            limit=weighing.limit if weighing else usual,
            weighing=named(weighing) if weighing else None,
            call=self._call(weighing) if weighing else None,
            status=self.pan.status,
            grams=self.pan.grams,
            judged=judged,
            no_room=self._no_room,
            withdrawn=withdrawn,
            was_restarted=bool(on_pan and on_pan.was_restarted),
            pass_on_pan=on_pan.entry if on_pan and self.pan.holds_a_pass else None,
        )

    def _set(self, owner: Owner, team: TeamWeighIn) -> None:
        self.weigh_ins.put(owner, team)
        self._check_call(owner)

    def _check_call(self, owner: Owner) -> None:
        """Ends a call that a change has answered or made pointless."""
        if owner != self.weighing or (chosen := self._chosen) is None:
            return
        team = self.weigh_ins[owner]
        if chosen.entry is not None:
            stands = any(entry.id == chosen.entry for entry in team.counted)
        else:
            is_waiting = chosen.figure in team.unweighed and team.roster == self._called_from
            stands = chosen.figure is None or is_waiting
        if not stands:
            self._end_call()

    def _limit_on_pan(self) -> Limit:
        """A pass is watched by its own team's limit, whoever is being weighed by now."""
        watched = self._entry_on_pan() if self.pan.holds_a_pass else None
        owner = watched[0] if watched else self.weighing
        return owner.limit if owner else Limit()

    def _entry_on_pan(self) -> tuple[Owner, Entry] | None:
        """None if its game has left the table, even if another's entry now has its id."""
        found = self._on_pan and self._find(self._on_pan.entry)
        if not (found and self._on_pan):
            return None
        given = self._on_pan.weighing
        is_same = any(
            (w.serial, w.grams) == (given.serial, given.grams) for w in found[1].weighings
        )
        return found if is_same else None

    def _call(self, owner: Owner) -> FigureCall | None:
        if owner == self.weighing and (self._chosen or self._challenge_is_settled):
            return self._chosen
        # In mid-game, a figure is matched to the roster only when it is named.
        team = self.weigh_ins[owner]
        return FigureCall() if owner.is_in_mid_game else team.next_call(owner.limit)

    def _end_call(self) -> None:
        was_a_challenge = self._chosen is not None and self._chosen.challenged_after is not None
        self._chosen, self._challenge_is_settled = None, was_a_challenge

    def _take(self, news: Settled | Withdrawn | None) -> Entry | None:
        if isinstance(news, Withdrawn):
            return self._withdraw(news.grams)
        if news is None:
            return None
        self._on_pan = self._no_room = None
        if self.weighing is None or (call := self._call(self.weighing)) is None:
            return None
        try:
            entry = self._enter(self.weighing, call, news.grams)
        except Refusal as refusal:
            self._no_room = refusal
            return None
        self._on_pan = _OnPan(entry.id, entry.latest)
        return entry

    def _withdraw(self, grams: Decimal | None) -> Entry | None:
        """Withdraws the last figure's pass. Returns None if that had already ceased to count."""
        if not (self._on_pan and (found := self._entry_on_pan())):
            return None
        (owner, before), passed, instead = found, self._on_pan.weighing, None
        if grams is not None:
            instead = replace(passed, serial=self.weigh_ins.new_stamp(), grams=grams)
        entry = before.with_pass_withdrawn(passed.serial, instead)
        self._set(owner, self.weigh_ins[owner].put(entry))
        if before.removed or before.latest.serial != passed.serial:
            return None
        self._on_pan = self._on_pan._replace(weighing=entry.weighings[-1], withdrawn=True)
        if instead is None and owner == self.weighing and not self._chosen:
            self._call_again(entry, passed)
        return entry

    def _enter(self, owner: Owner, call: FigureCall, grams: Decimal, typed: bool = False) -> Entry:
        team, serial = self.weigh_ins[owner], self.weigh_ins.new_stamp()
        weighing = Weighing(serial, grams, typed)
        if call.challenged_after is not None:
            weighing = replace(
                weighing, challenged_after=call.challenged_after, challenged_in=owner.game_uid
            )
        if call.entry is not None:
            _, entry = self.require(call.entry)
            editing.check_counts(entry)
            entry = entry.reweighed(weighing)
        elif call.figure is not None:
            entry = Entry(
                self.weigh_ins.new_id(), (weighing,), team.roster[call.figure].worn, call.figure
            )
        else:
            entry = team.numbered(Entry(self.weigh_ins.new_id(), (weighing,)), call.number)
        team = team.put(entry)
        if owner == self.weighing and call is self._chosen:
            self._end_call()
        self._set(owner, team)
        return entry

    def _type(self, command: commands.TypeWeight, owner: Owner) -> Entry:
        call = self._call(owner)
        if command.number is not None:
            number, called = as_number(command.number), call and self.weigh_ins[owner].called(call)
            # Under the called figure's own number, it is that figure's weight.
            if not (called and called.worn == number):
                call = FigureCall(number=number)
        elif command.entry is not None and command.entry != (call and call.entry):
            if self.require(command.entry)[0] != owner:
                raise Refusal("That entry is another team's.")
            call = FigureCall(command.entry)
        if call is None:
            raise Refusal("The challenge is settled. Say which figure this weight is for.")
        return self._enter(owner, call, parse_grams(str(command.grams)), typed=True)

    def _choose(
        self,
        command: commands.StartWeighIn
        | commands.EndWeighIn
        | commands.Reweigh
        | commands.CallFigure,
        owner: Owner,
    ) -> None:
        match command:
            case commands.StartWeighIn():
                if owner == self.weighing and not (self._chosen or self._challenge_is_settled):
                    raise Refusal("That team is being weighed already.", Reason.ALREADY_SO)
                self.turn_to(owner)
            case commands.EndWeighIn():
                self._being_weighed()
                self.turn_to(None)
            case commands.Reweigh(entry_id):
                editing.check_counts(self.require(entry_id)[1])
                self.turn_to(owner, FigureCall(entry_id))
            case commands.CallFigure(place):
                call = editing.call_for(team := self.weigh_ins[owner], place)
                skipped = tuple(each for each in team.skipped if each != place)
                self._set(owner, replace(team, skipped=skipped))
                self.turn_to(owner, FigureCall(call.entry) if call.entry else call)

    def _skip(self, owner: Owner, place: int | None) -> None:
        team, call = self.weigh_ins[owner], self._call(owner) or FigureCall()
        if place is None:
            place = self.require(call.entry)[1].figure if call.entry else call.figure
        failing = {entry.figure for entry in team.failing(owner.limit)} - set(team.skipped)
        if place is None or not (place in team.waiting or place in failing):
            raise Refusal("Only a roster figure that has yet to pass can be skipped.")
        if call is self._chosen and team.called(call) is team.roster[place]:
            self._end_call()
        self._set(owner, replace(team, skipped=(*team.skipped, place)))

    def _drop(self) -> None:
        owner = self._being_weighed()
        if not (counted := self.weigh_ins[owner].counted):
            raise Refusal("This team has no reading to drop.", Reason.NOTHING_TO_DROP)
        before = max(counted, key=lambda each: each.latest.serial)
        self._set(owner, self.weigh_ins[owner].put(entry := before.without_latest()))
        self._call_again(entry, before.latest)

    def _call_again(self, entry: Entry, instead_of: Weighing) -> None:
        """Makes this figure the next to be weighed, even if it came out of turn."""
        if not entry.removed:
            call = FigureCall(entry.id)
        elif entry.figure is not None:
            call = FigureCall(figure=entry.figure)
        else:
            call = FigureCall(number=None if instead_of.challenged_after is None else entry.number)
        call = replace(call, challenged_after=instead_of.challenged_after)
        self.turn_to(self.weighing, None if call == FigureCall() else call)

    def _being_weighed(self) -> Owner:
        if self.weighing is None:
            raise Refusal("No team is being weighed.")
        return self.weighing
