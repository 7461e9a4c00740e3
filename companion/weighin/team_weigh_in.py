"""A team's weigh-in for one game, and that game's copy. Verdicts follow from a limit."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.base.numbers import Number
from companion.base.sides import Side

from .matching import places_on, renumbered
from .roster import Figure, repeated_numbers, wrong_number
from .weight_limit import Limit, Verdict, check_grams

MAX_ENTRIES = 500  # a team, removed ones too
MAX_WEIGHINGS = 50  # an entry


class Weighing(Struct, frozen=True, omit_defaults=True):
    serial: int  # a stamp, so a later reading has a higher one
    grams: Decimal
    typed: bool = False
    dropped: bool = False
    withdrawn: bool = False  # a pass, after which the figure read too heavy on the pan
    challenged_after: int | None = None  # for a challenge: how many plays had ended
    challenged_in: str | None = None  # and the game's uid

    @property
    def stands(self) -> bool:
        return not (self.dropped or self.withdrawn)

    @property
    def is_a_challenge(self) -> bool:
        return self.challenged_after is not None

    def __post_init__(self) -> None:
        check_grams(self.grams)


class Entry(Struct, frozen=True, omit_defaults=True):
    """One figure that was weighed."""

    id: int
    weighings: tuple[Weighing, ...]  # oldest first; one stands, unless the entry is removed
    number: Number | None = None
    figure: int | None = None  # its place on the roster, since numbers may repeat
    exempt: bool | None = None  # the referee's word; None leaves it to the roster
    removed: bool = False
    removed_after: int = 0  # the serial of the team's latest reading, when it was removed
    is_taken_out: bool = False  # it was removed as a figure, and not as a wrong reading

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
            return replace(self, removed=True, removed_after=self.latest.serial)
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


class RefereesWord(Struct, frozen=True):
    """He has checked every figure on a scale with no port, and written down no weights."""

    serial: int  # a stamp
    heaviest: Decimal  # that the limit of the time allowed, so a stricter game needs another check


class FigureCall(Struct, frozen=True):
    """Whose turn it is: an entry's again, a roster figure's, or with neither, any figure's."""

    entry: int | None = None
    figure: int | None = None
    number: Number | None = None  # of a figure that has no entry, and is on no roster
    challenged_after: int | None = None


class TeamWeighIn(Struct, frozen=True):
    """One team's figures and their weights."""

    entries: tuple[Entry, ...] = ()  # removed ones too
    roster: tuple[Figure, ...] = ()
    skipped: tuple[int, ...] = ()  # places on the roster
    earlier_roster: tuple[Figure, ...] = ()  # the last one that was removed or replaced
    word: RefereesWord | None = None

    def __post_init__(self) -> None:
        if any(not 0 <= e.figure < len(self.roster) for e in self.entries if e.figure is not None):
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
    def last_serial(self) -> int:
        return max((each.serial for entry in self.entries for each in entry.weighings), default=0)

    @property
    def challenges(self) -> list[tuple[Entry, Weighing]]:
        """They stay on record when the figure is taken out, but not when the reading is dropped."""
        return [
            (entry, weighing)
            for entry in self.entries
            if entry.is_taken_out or not entry.removed or any(e.stands for e in entry.others)
            for weighing in entry.weighings
            if weighing.is_a_challenge and weighing.stands
        ]

    def find(self, entry_id: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.id == entry_id), None)

    def is_vouched_for(self, limit: Limit) -> bool:
        """Whether the referee's word holds. A pass that was withdrawn since puts it in doubt."""
        if self.word is None or not limit.allows(self.word.heaviest):
            return False
        unsettled = (each.latest for each in self.entries if each.latest.withdrawn)
        return all(each.serial < self.word.serial for each in unsettled)

    def missing(self, limit: Limit) -> int:
        """How many more figures must be weighed: a full side, and all on the roster not skipped."""
        if self.is_vouched_for(limit):
            return 0
        short = max(limit.figures - len(self.counted), 0)
        if self.roster and limit.short_roster_clears:
            short = min(short, len(self.unweighed))
        return max(len(self.waiting), short)

    def next_call(self, limit: Limit) -> FigureCall:
        """A roster's figure that fails is called again, until it passes or is skipped."""
        for entry in self.failing(limit):
            if entry.figure is not None and entry.figure not in self.skipped:
                return FigureCall(entry.id, entry.figure)
        return FigureCall(figure=next(iter(self.waiting), None))

    def failing(self, limit: Limit) -> list[Entry]:
        return [entry for entry in self.counted if self.verdict(entry, limit) is Verdict.FAIL]

    def cleared(self, limit: Limit) -> bool:
        return not self.missing(limit) and not self.failing(limit)

    def figure_of(self, entry: Entry) -> Figure:
        """What is known of the figure; off the roster, only its number."""
        return Figure(entry.number) if entry.figure is None else self.roster[entry.figure]

    def called(self, call: FigureCall) -> Figure | None:
        if call.figure is not None:
            return self.roster[call.figure]
        if call.number is not None:
            return Figure(call.number)
        return next((self.figure_of(each) for each in self.entries if each.id == call.entry), None)

    def is_exempt(self, entry: Entry) -> bool:
        return self.figure_of(entry).exempt if entry.exempt is None else entry.exempt

    def verdict(self, entry: Entry, limit: Limit, weighing: Weighing | None = None) -> Verdict:
        """By default on the weighing that counts."""
        if self.is_exempt(entry):
            return Verdict.EXEMPT
        return Verdict.PASS if limit.allows((weighing or entry.latest).grams) else Verdict.FAIL

    def over(self, entry: Entry, limit: Limit) -> Decimal | None:
        """By how much an entry fails, if it does."""
        return limit.excess(entry.grams) if self.verdict(entry, limit) is Verdict.FAIL else None

    def warnings(self) -> dict[int, list[str]]:
        """By the id of each counted entry."""
        repeats = repeated_numbers(entry.number for entry in self.counted)
        exempt = sum(map(self.is_exempt, self.counted))
        return {entry.id: list(self._faults(entry, repeats, exempt)) for entry in self.counted}

    def put(self, entry: Entry) -> "TeamWeighIn":
        """With this entry added, or in place of the one with its id."""
        entries = {each.id: each for each in (*self.entries, entry)}
        if len(entries) > max(MAX_ENTRIES, len(self.entries)):
            raise Refusal(f"A team can have at most {MAX_ENTRIES} entries.", Reason.FULL)
        return replace(self, entries=tuple(entries.values()))

    def numbered(self, entry: Entry, number: Number | None) -> Entry:
        """The entry under this number, as the roster's first free figure that wears it."""
        taken = {other.figure for other in self.counted if other.id != entry.id}
        wearers = [
            place
            for place, figure in enumerate(self.roster)
            if figure.worn == number and place not in taken
        ]
        if entry.figure in wearers:
            return entry
        place = wearers[0] if wearers and number is not None else None
        return replace(entry, number=number, figure=place)

    def with_roster(self, roster: tuple[Figure, ...]) -> "TeamWeighIn":
        """For a game's own copy. Each entry finds its figure again, even under a new number."""
        if roster == self.roster:
            return self
        changes = renumbered(self.roster, roster)
        entries = sorted(self.entries, key=lambda entry: entry.removed)  # the counted choose first
        figures = [
            changes.get(-1 if e.figure is None else e.figure, self.figure_of(e)) for e in entries
        ]
        team = TeamWeighIn((), roster, (), self.roster or self.earlier_roster, self.word)
        found = zip(entries, figures, places_on(roster, figures), strict=True)
        moved = {e.id: replace(e, number=figure.worn, figure=place) for e, figure, place in found}
        return replace(team, entries=tuple(moved[entry.id] for entry in self.entries))

    def _faults(self, entry: Entry, repeats: dict[Number, str], exempt: int) -> Iterator[str]:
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
        elif entry.exempt and entry.number is None:
            yield "exempt, but has no number to show that it is a quarterback"
        elif entry.exempt and entry.number is not None and wrong_number(entry.number, "QB"):
            yield "exempt, but does not wear a quarterback's number"
        if exempt > 1 and self.is_exempt(entry):
            yield f"one of {exempt} exempt figures; only one may be on the board"


NO_WEIGH_IN = TeamWeighIn()


class WeighIn(Struct, frozen=True):
    """The weigh-ins of a game's two teams."""

    home: TeamWeighIn = NO_WEIGH_IN
    away: TeamWeighIn = NO_WEIGH_IN

    def __getitem__(self, side: Side) -> TeamWeighIn:
        return self.home if side is Side.HOME else self.away

    def having(self, side: Side, team: TeamWeighIn) -> "WeighIn":
        return WeighIn(team, self.away) if side is Side.HOME else WeighIn(self.home, team)

    def not_cleared(self, limit: Limit) -> list[Side]:
        return [side for side in Side if not self[side].cleared(limit)]


NO_WEIGH_INS = WeighIn()
