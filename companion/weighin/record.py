"""The weigh-in for one game, as it is stored. It holds no verdicts: those follow from a limit."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.base.sides import Side
from companion.weighin.roster import Figure, repeated_numbers, wrong_number
from companion.weighin.weight import Limit, Verdict, check_grams

FULL_TEAM = 11
MAX_ENTRIES = 500  # a team, removed ones too
MAX_WEIGHINGS = 50  # an entry


class Weighing(Struct, frozen=True, omit_defaults=True):
    serial: int  # counts up through the whole record
    grams: Decimal
    typed: bool = False
    dropped: bool = False
    withdrawn: bool = False  # a pass that the figure belied while it lay on the pan

    @property
    def stands(self) -> bool:
        return not (self.dropped or self.withdrawn)

    def __post_init__(self) -> None:
        check_grams(self.grams)


class Entry(Struct, frozen=True, omit_defaults=True):
    """One figure that was weighed."""

    id: int
    weighings: tuple[Weighing, ...]  # oldest first; one stands, unless the entry is removed
    number: int | None = None
    figure: int | None = None  # its place on the roster, since numbers may repeat
    exempt: bool | None = None  # the referee's word; None leaves it to the roster
    removed: bool = False

    def __post_init__(self) -> None:
        if not self.weighings:
            raise ValueError("an entry has no weight")

    @property
    def latest(self) -> Weighing:
        """The weighing that counts, or with none that stands, the last."""
        return next((each for each in reversed(self.weighings) if each.stands), self.weighings[-1])

    @property
    def grams(self) -> Decimal:
        return self.latest.grams

    @property
    def others(self) -> list[Weighing]:
        """The weighings that no longer count."""
        latest = self.latest
        return [weighing for weighing in self.weighings if weighing is not latest]

    def reweighed(self, weighing: Weighing) -> "Entry":
        if len(self.weighings) >= MAX_WEIGHINGS:
            raise Refusal(
                f"This figure has {MAX_WEIGHINGS} readings. Remove it first.", Reason.FULL
            )
        return replace(self, weighings=(*self.weighings, weighing))

    def without_latest(self) -> "Entry":
        """Back to the weighing before, or removed if there is none."""
        if not any(weighing.stands for weighing in self.others):
            return replace(self, removed=True)
        latest = self.latest
        marked = (
            replace(each, dropped=True) if each is latest else each for each in self.weighings
        )
        return replace(self, weighings=tuple(marked))

    def with_pass_withdrawn(self, serial: int, instead: Weighing | None) -> "Entry":
        """That weighing never counts again. No entry is too full for the one in its place."""
        marked = [
            replace(each, withdrawn=True) if each.serial == serial else each
            for each in self.weighings
        ]
        if instead and self.latest.serial == serial:
            marked.append(instead)
        removed = self.removed or not any(each.stands for each in marked)
        return replace(self, weighings=tuple(marked), removed=removed)


class FigureCall(Struct, frozen=True):
    """Whose turn it is: an entry's again, a roster figure's, or with neither, any figure's."""

    entry: int | None = None
    figure: int | None = None


class TeamWeighIn(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()  # removed ones too
    roster: tuple[Figure, ...] = ()
    skipped: tuple[int, ...] = ()  # places on the roster

    def __post_init__(self) -> None:
        places = (entry.figure for entry in self.entries if entry.figure is not None)
        if any(place not in range(len(self.roster)) for place in places):
            raise ValueError("an entry names a figure that is not on the roster")

    @property
    def counted(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.removed]

    @property
    def unweighed(self) -> list[int]:
        """Places on the roster that have no entry."""
        weighed = {entry.figure for entry in self.counted}
        return [place for place in range(len(self.roster)) if place not in weighed]

    @property
    def waiting(self) -> list[int]:
        """Places on the roster that are still to be called."""
        skipped = set(self.skipped)
        return [place for place in self.unweighed if place not in skipped]

    @property
    def missing(self) -> int:
        """How many more figures must be weighed. Skipping never brings a team under eleven."""
        short = max(FULL_TEAM - len(self.counted), 0)
        if not self.roster:
            return short
        return max(len(self.waiting), min(short, len(self.unweighed)))

    def failing(self, limit: Limit) -> list[Entry]:
        return [entry for entry in self.counted if self.verdict(entry, limit) is Verdict.FAIL]

    def cleared(self, limit: Limit) -> bool:
        return not self.missing and not self.failing(limit)

    def figure_of(self, entry: Entry) -> Figure:
        """What is known of the figure; off the roster, only its number."""
        return Figure(entry.number) if entry.figure is None else self.roster[entry.figure]

    def called(self, call: FigureCall) -> Figure | None:
        if call.figure is not None:
            return self.roster[call.figure]
        return next((self.figure_of(each) for each in self.entries if each.id == call.entry), None)

    def verdict(self, entry: Entry, limit: Limit) -> Verdict:
        if self.figure_of(entry).exempt if entry.exempt is None else entry.exempt:
            return Verdict.EXEMPT
        return Verdict.PASS if limit.allows(entry.grams) else Verdict.FAIL

    def over(self, entry: Entry, limit: Limit) -> Decimal | None:
        """By how much an entry fails, if it does."""
        return limit.excess(entry.grams) if self.verdict(entry, limit) is Verdict.FAIL else None

    def warnings(self) -> dict[int, list[str]]:
        """By the id of each counted entry."""
        repeats = repeated_numbers(entry.number for entry in self.counted)
        return {entry.id: list(self._faults(entry, repeats)) for entry in self.counted}

    def put(self, entry: Entry) -> "TeamWeighIn":
        """With this entry added, or in place of the one with its id."""
        entries = {each.id: each for each in (*self.entries, entry)}
        if len(entries) > MAX_ENTRIES:
            raise Refusal(f"A team can have at most {MAX_ENTRIES} entries.", Reason.FULL)
        return replace(self, entries=tuple(entries.values()))

    def numbered(self, entry: Entry, number: int | None) -> Entry:
        """The entry under this number, as the roster's first free figure that wears it."""
        taken = {other.figure for other in self.counted if other.id != entry.id}
        wearers = [
            place
            for place, figure in enumerate(self.roster)
            if figure.number == number and place not in taken
        ]
        if entry.figure in wearers:
            return entry
        place = wearers[0] if wearers and number is not None else None
        return replace(entry, number=number, figure=place)

    def with_roster(self, roster: tuple[Figure, ...]) -> "TeamWeighIn":
        """Entries find their figures again: the very same one if it is there, else by number."""
        team = TeamWeighIn(tuple(replace(entry, figure=None) for entry in self.entries), roster)
        places: dict[tuple[int | None, str], list[int]] = {}
        for place, figure in enumerate(roster):
            places.setdefault((figure.number, figure.name), []).append(place)
        for entry in self.counted:
            same = places.get((entry.number, self.figure_of(entry).name))
            if same and entry.figure is not None:
                team = team.put(replace(entry, figure=same.pop(0)))
        for entry in team.counted:
            if entry.figure is None:
                team = team.put(team.numbered(entry, entry.number))
        return team

    def _faults(self, entry: Entry, repeats: dict[int, str]) -> Iterator[str]:
        figure = self.figure_of(entry)
        if entry.number is not None:
            if wrong := wrong_number(entry.number, figure.position):
                yield wrong
            if entry.number in repeats:
                yield repeats[entry.number]
        if self.roster and entry.figure is None:
            yield "not matched to a figure on the roster"
        if entry.exempt and figure.position and not figure.quarterback:
            yield "exempt, but not a quarterback"


class WeighIn(Struct, frozen=True):
    home: TeamWeighIn = TeamWeighIn()
    away: TeamWeighIn = TeamWeighIn()

    def __getitem__(self, side: Side) -> TeamWeighIn:
        return self.home if side is Side.HOME else self.away

    @property
    def next_serial(self) -> int:
        entries = (*self.home.entries, *self.away.entries)
        return max((entry.weighings[-1].serial for entry in entries), default=0) + 1

    def with_team(self, side: Side, team: TeamWeighIn) -> "WeighIn":
        return replace(self, **{side.value: team})

    def find(self, entry_id: int) -> tuple[Side, Entry]:
        for side in Side:
            for entry in self[side].entries:
                if entry.id == entry_id:
                    return side, entry
        raise Refusal("The weigh-in has no such entry.", Reason.NO_SUCH_ENTRY)

    def verdict(self, entry: Entry, limit: Limit) -> Verdict:
        side, _ = self.find(entry.id)
        return self[side].verdict(entry, limit)

    def not_cleared(self, limit: Limit) -> list[Side]:
        return [side for side in Side if not self[side].cleared(limit)]
