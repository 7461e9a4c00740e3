"""Which of a team's weights count for one game; and how an edit of that weigh-in is kept.

Each figure's latest reading counts. Figures that were weighed at different sittings, such as under
a misspelt name or at another box, are told apart by their numbers and names.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from companion.base.sides import Side

from .matching import places_on
from .roster import Figure
from .team_weigh_in import Entry, TeamWeighIn
from .weight_limit import Limit, Verdict
from .weights import FigureWeights, TeamWeights, Weights, joined_weighings


class Owner(NamedTuple):
    """Whose figures are meant, and for which game."""

    team_ids: tuple[str, ...]  # the team, and then those that are read as one with it
    name: str
    limit: Limit
    competition_id: str | None = None  # if one weigh-in holds for all of its games
    side: Side | None = None  # None if the team is not at the table
    game_uid: str | None = None  # if it is the game on the table, and not the team's next
    is_in_mid_game: bool = False


def weigh_in_for(weights: Weights, owner: Owner) -> TeamWeighIn:
    holder, held = weights.roster_holder(owner.team_ids), valid_weights(weights, owner)
    weighed = _latest_of_each_figure([each for each in held if each.entry])
    entries = [_entry(each, owner) for each in weighed]
    for removed in (False, True):  # so that a removed figure takes no place from a counted one
        which = [n for n, entry in enumerate(entries) if entry.removed is removed]
        places = places_on(holder.roster, [weighed[n].figure for n in which])
        for n, place in zip(which, places, strict=True):
            entries[n] = replace(entries[n], figure=place)
    word = next((each.word for each in reversed(held) if each.word), None)
    team = TeamWeighIn(tuple(entries), holder.roster, (), holder.earlier_roster, word)
    skipped = places_on(holder.roster, [each.figure for each in held if each.is_skipped])
    return replace(
        team,
        entries=tuple(_without_doubtful_passes(team, weighed, owner.limit)),
        skipped=tuple(sorted(place for place in skipped if place is not None)),
    )


def valid_weights(weights: Weights, owner: Owner) -> list[FigureWeights]:
    """What holds for the owner's game, oldest first."""
    found = {
        each.key: each
        for team_id in reversed(owner.team_ids)
        for each in weights[team_id].figures
        if each.is_unused
        or (owner.competition_id and each.used_in_competition == owner.competition_id)
    }
    return [found[key] for key in sorted(found)]


def used_up_by(game_uid: str, weights: Weights, owner: Owner) -> dict[str, TeamWeights]:
    """The owner's teams' weights, once that game has been played on them."""
    keys = {each.key for each in valid_weights(weights, owner)}
    return {e: weights[e].used_up(keys, game_uid, owner.competition_id) for e in owner.team_ids}


def with_edits_stored(
    weights: Weights,
    owner: Owner,
    before: TeamWeighIn,
    after: TeamWeighIn,
    stamp: int,
    *,
    is_used: bool,
) -> Weights:
    """With what was done to a weigh-in. If its game `is_used` up, so is whatever is added to it."""
    held = valid_weights(weights, owner)
    known = {e.key: e for team_id in reversed(owner.team_ids) for e in weights[team_id].figures}
    new = FigureWeights(stamp, Figure(), None, _main_sitting(held) or stamp, stamp)
    if is_used:
        new = replace(new, used_in_game=owner.game_uid, used_in_competition=owner.competition_id)
    changed = [
        *_edited_entries(before, after, known, new),
        *_edited_skips(before, after, held, new),
        *_edited_word(before, after, held, new),
    ]
    teams = {}
    for team_id in owner.team_ids:
        keys, takes_new = {e.key for e in weights[team_id].figures}, team_id == owner.team_ids[0]
        own = (e for e in changed if e.key in keys or (takes_new and e.key not in known))
        teams[team_id] = weights[team_id].having(own)
    return weights.having(teams)


def _edited_entries(
    before: TeamWeighIn, after: TeamWeighIn, known: dict[int, FigureWeights], new: FigureWeights
) -> Iterator[FigureWeights]:
    earlier = {entry.id: entry for entry in before.entries}
    for entry in after.entries:
        if entry == (was := earlier.get(entry.id)):
            continue
        key, stored = entry.weighings[0].serial, replace(entry, figure=None)
        if (old := known.get(key)) is None or old.entry is None or was is None:
            if was is None:  # else only its game's copy has it now
                yield replace(new, key=key, figure=after.figure_of(entry), entry=stored)
            continue
        is_renumbered = (entry.number, entry.figure) != (was.number, was.figure)
        weighings = joined_weighings(old.entry.weighings, entry.weighings)
        yield replace(
            old,
            figure=after.figure_of(entry) if is_renumbered else old.figure,
            entry=replace(stored, id=old.entry.id, weighings=weighings),
            sitting=new.sitting if was.removed and not entry.removed else old.sitting,
            changed=new.changed,
        )


def _edited_skips(
    before: TeamWeighIn, after: TeamWeighIn, held: list[FigureWeights], new: FigureWeights
) -> Iterator[FigureWeights]:
    """One command skips one figure at most, so its stamp can be the key."""
    for place in set(after.skipped) - set(before.skipped):
        yield replace(new, figure=after.roster[place], is_skipped=True)
    skips = [each for each in held if each.is_skipped]
    for each, found in zip(skips, places_on(after.roster, [e.figure for e in skips]), strict=True):
        if found in before.skipped and found not in after.skipped:
            yield replace(each, is_skipped=False, changed=new.changed)


def _edited_word(
    before: TeamWeighIn, after: TeamWeighIn, held: list[FigureWeights], new: FigureWeights
) -> Iterator[FigureWeights]:
    if after.word != before.word:
        yield from (replace(each, word=None, changed=new.changed) for each in held if each.word)
        if after.word:
            yield replace(new, word=after.word)


def _entry(weighed: FigureWeights, owner: Owner) -> Entry:
    """A challenge belongs to the game in which it was made. For a later one it is just a weight."""
    assert weighed.entry
    weighings = (
        replace(each, challenged_after=None, challenged_in=None)
        if each.is_a_challenge and each.challenged_in != owner.game_uid
        else each
        for each in weighed.entry.weighings
    )
    return replace(weighed.entry, number=weighed.figure.worn, weighings=tuple(weighings))


def _latest_of_each_figure(weighed: list[FigureWeights]) -> list[FigureWeights]:
    """Leaves out each figure that has been weighed again at another sitting."""
    sittings: dict[int, list[FigureWeights]] = {}
    for each in weighed:
        sittings.setdefault(each.sitting, []).append(each)
    replaced = set()
    for sitting, own in sittings.items():
        known = [each for each in own if not _is_anonymous(each.figure)]
        for others in (group for other, group in sittings.items() if other != sitting):
            places = places_on([each.figure for each in others], [each.figure for each in known])
            for each, place in zip(known, places, strict=True):
                if place is not None and _weighed_at(others[place]) > _weighed_at(each):
                    replaced.add(each.key)
    return [each for each in weighed if each.key not in replaced]


def _without_doubtful_passes(
    team: TeamWeighIn, weighed: list[FigureWeights], limit: Limit
) -> Iterator[Entry]:
    """With no numbers to go by, another sitting may have weighed the very same figures. So its
    passes are listed as removed, and a referee who knows better restores them. Its fails count."""
    main = _main_sitting(weighed)
    counted = (each for each in weighed if each.entry and not each.entry.removed)
    has_anonymous = any(_is_anonymous(each.figure) for each in counted if each.sitting == main)
    for entry, each in zip(team.entries, weighed, strict=True):
        is_doubtful = each.sitting != main and (has_anonymous or _is_anonymous(each.figure))
        is_set_aside = is_doubtful and team.verdict(entry, limit) is not Verdict.FAIL
        yield replace(entry, removed=True) if is_set_aside else entry


def _main_sitting(held: list[FigureWeights]) -> int | None:
    """The one with the most figures that count; of two, the later."""
    sittings = {each.sitting for each in held if each.entry}
    sizes = Counter(each.sitting for each in held if each.entry and not each.entry.removed)
    return max(sittings, key=lambda sitting: (sizes[sitting], sitting), default=None)


def _is_anonymous(figure: Figure) -> bool:
    return figure.worn is None and not figure.name


def _weighed_at(weighed: FigureWeights) -> int:
    return weighed.entry.latest.serial if weighed.entry else 0
