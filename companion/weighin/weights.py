"""Every team's roster, and every reading of its figures.

A reading belongs to its figure's team for good. A game only marks the readings that it has used
up, and a merge only reads two teams' together. Each change has a stamp, which orders it among
those of every box, so a hub and a table that each learn the other's weights end up with the same.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from .former_wearers import FormerWearers, with_those_gone
from .matching import places_on, renumbered
from .roster import Figure
from .team_weigh_in import Entry, RefereesWord, Weighing


class FigureWeights(Struct, frozen=True, omit_defaults=True):
    """One figure's part in one weigh-in."""

    key: int  # the stamp of its first reading, which names it on every box
    figure: Figure  # as its roster had it; off the roster, only its number
    entry: Entry | None  # None if it was skipped, and not weighed
    sitting: int  # a session's id; two entries of one session are never the same figure
    changed: int  # a stamp
    is_skipped: bool = False
    # Null until a game uses it up. Then it holds only for that game, or for its competition.
    used_in_game: str | None = None
    used_in_competition: str | None = None
    word: RefereesWord | None = None  # it is then about the whole team, and has no entry

    @property
    def is_unused(self) -> bool:
        return self.used_in_game is None

    def joined(self, other: "FigureWeights") -> "FigureWeights":
        """With all that another copy of it knows. Of two edits, the later stands."""
        later = other if other.changed > self.changed else self
        used = max(self, other, key=lambda each: each.used_in_game or "")
        entry = later.entry
        if entry and self.entry and other.entry:
            weighings = joined_weighings(self.entry.weighings, other.entry.weighings)
            is_removed = entry.removed or not any(each.stands for each in weighings)
            entry = replace(entry, id=self.entry.id, weighings=weighings, removed=is_removed)
        return replace(
            later,
            entry=entry,
            used_in_game=used.used_in_game,
            used_in_competition=used.used_in_competition,
        )


def joined_weighings(ours: Iterable[Weighing], theirs: Iterable[Weighing]) -> tuple[Weighing, ...]:
    """Oldest first. One that either has taken back stays so."""
    found = {each.serial: each for each in ours}
    for each in theirs:
        known = found.get(each.serial, each)
        found[each.serial] = replace(
            known,
            dropped=known.dropped or each.dropped,
            withdrawn=known.withdrawn or each.withdrawn,
        )
    return tuple(found[serial] for serial in sorted(found))


class TeamWeights(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    roster: tuple[Figure, ...] = ()
    earlier_roster: tuple[Figure, ...] = ()  # the last one that was removed or replaced
    roster_changed: int = 0  # a stamp
    figures: tuple[FigureWeights, ...] = ()
    # The highest key that has been pruned. A merge ignores keys up to it, so none comes back.
    forgotten: int = 0
    former_wearers: tuple[FormerWearers, ...] = ()  # oldest first

    def having(self, changed: Iterable[FigureWeights]) -> "TeamWeights":
        """With these added, or in place of those with their keys."""
        figures = {each.key: each for each in (*self.figures, *changed)}
        return replace(self, figures=tuple(figures[key] for key in sorted(figures)))

    def used_up(self, keys: set[int], game_uid: str, competition_id: str | None) -> "TeamWeights":
        """Marks these figures as used by that game, and prunes those that earlier games used."""
        old = [e.key for e in self.figures if not (e.is_unused or e.used_in_competition)]
        figures = (
            replace(each, used_in_game=game_uid, used_in_competition=competition_id)
            if each.key in keys and each.is_unused
            else each
            for each in self.figures
            if each.key not in old
        )
        return replace(self, figures=tuple(figures), forgotten=max([self.forgotten, *old]))

    def following(
        self, old: tuple[Figure, ...], new: tuple[Figure, ...], stamp: int
    ) -> "TeamWeights":
        """When a roster gives a figure another number, its weights stay with it."""
        changes = renumbered(old, new)
        return self.having(
            replace(each, figure=changes[place], changed=stamp)
            for each in (self.figures if changes else ())
            if (place := places_on(old, [each.figure])[0]) in changes
        )

    def stamps(self) -> Iterable[int]:
        yield self.roster_changed
        for each in self.figures:
            yield each.changed
            yield from (w.serial for w in (each.entry.weighings if each.entry else ()))


NO_WEIGHTS = TeamWeights()


@dataclass(frozen=True, eq=False)
class Weights:
    """A change makes a new one, so any thread may read it."""

    by_team: Mapping[str, TeamWeights] = field(default_factory=dict)
    last_stamp: int = 0
    last_id: int = 0  # of an entry. Ids are this box's own.

    def __getitem__(self, team_id: str) -> TeamWeights:
        return self.by_team.get(team_id, NO_WEIGHTS)

    def having(self, changed: Mapping[str, TeamWeights]) -> "Weights":
        """The very same one, if that changes nothing."""
        new = {team_id: team for team_id, team in changed.items() if team != self[team_id]}
        if not new:
            return self
        ids = (each.entry.id for team in new.values() for each in team.figures if each.entry)
        return Weights(
            {**self.by_team, **new},
            max(self.last_stamp, *(stamp for team in new.values() for stamp in team.stamps())),
            max([self.last_id, *ids]),
        )

    def merged_with(self, copies: Mapping[str, TeamWeights]) -> "Weights":
        """With what another box knows of these teams. To learn it again changes nothing."""
        weights = self
        for team_id, copy in copies.items():
            weights = weights.having({team_id: _learned(self[team_id], copy, weights.last_id + 1)})
        return weights

    def roster_holder(self, team_ids: Iterable[str]) -> TeamWeights:
        """Of teams that are read as one: the first; or if it has no roster, the last changed."""
        first, *others = (self[each] for each in team_ids)
        if first.roster:
            return first
        return max([first, *others], key=lambda each: each.roster_changed)

    def with_roster(
        self, team_ids: tuple[str, ...], roster: tuple[Figure, ...], stamp: int
    ) -> "Weights":
        """The first of the teams gets it."""
        if roster == (old := self.roster_holder(team_ids).roster):
            return self
        teams = {each: self[each].following(old, roster, stamp) for each in team_ids}
        first = teams[team_ids[0]]
        teams[team_ids[0]] = replace(
            first,
            roster=roster,
            earlier_roster=old or first.earlier_roster,
            roster_changed=stamp,
            former_wearers=with_those_gone(first.former_wearers, old, roster, stamp),
        )
        return self.having(teams)

    def team_with_entry(self, entry_id: int) -> str | None:
        figures = ((key, each) for key, team in self.by_team.items() for each in team.figures)
        return next(
            (key for key, each in figures if each.entry and each.entry.id == entry_id), None
        )


def _learned(ours: TeamWeights, theirs: TeamWeights, next_id: int) -> TeamWeights:
    known, changed = {each.key: each for each in ours.figures}, []
    for each in theirs.figures:
        if each.key in known:
            changed.append(known[each.key].joined(each))
        elif each.key > ours.forgotten or each.used_in_competition:
            changed.append(replace(each, entry=each.entry and replace(each.entry, id=next_id)))
            next_id += 1
    forgotten = max(ours.forgotten, theirs.forgotten)
    still_theirs = {each.key for each in theirs.figures}
    figures = (
        each
        for each in ours.having(changed).figures
        if each.key > theirs.forgotten or each.key in still_theirs or each.used_in_competition
    )
    later = theirs if theirs.roster_changed > ours.roster_changed else ours
    return replace(later, figures=tuple(figures), forgotten=forgotten)
