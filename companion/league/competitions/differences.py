"""Tells in words all that a change or a sheet has done to a competition."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from companion.base.sheet_changes import ChangeKind, SheetChange

from . import dates, words
from .bracket import BracketPart
from .draw import Draw, EntrantNames
from .matchups import Matchup
from .model import Competition

_Told = Iterator[tuple[ChangeKind, str]]


def changes_between(before: Draw, after: Draw, names: EntrantNames) -> Iterator[SheetChange]:
    """`names` are those of `after`."""
    old, new = before.competition, after.competition
    for kind, told in (*_of_teams(old, new, names), *_of_stages(old, new)):
        yield SheetChange(kind, told)
    earlier = {matchup.key: matchup for matchup in before.matchups}
    for now in after.matchups:
        was = earlier.pop(now.key, None)
        for kind, told in (
            *_of_place(before, after, was, now, names),
            *_of_result(old, new, was, now, names),
        ):
            yield SheetChange(kind, f"{now.round_name}: {told}")
    for was in earlier.values():
        if was.part is not BracketPart.SECOND_FINAL:
            yield SheetChange(
                ChangeKind.REMOVED, f"{was.round_name}: {words.sides_words(before, was, names)}"
            )
    if before.champion != after.champion:
        champion = "Nobody" if after.champion is None else names[after.champion]
        yield SheetChange(ChangeKind.CHANGED, f"The champion: {champion}")


def new_double_headers(before: Draw, after: Draw, names: EntrantNames) -> Iterator[str]:
    """A warning for each team that has got another game in a round in which it had one."""

    def games(draw: Draw) -> Counter[tuple[int, str, int]]:
        holders = after.competition.holders
        return Counter(
            (each.stage, each.round_name, team)
            for each in draw.matchups
            if each.pair and not each.part
            for team in holders(each.pair)
        )

    had = games(before)
    for place, count in games(after).items():
        if count > max(1, had[place]):
            yield f"{place[1]}: {names[place[2]]} would play {count} games in it"


def _of_teams(old: Competition, new: Competition, names: EntrantNames) -> _Told:
    for team, entrant in enumerate(new.entrants):
        name = names[team]
        if team >= len(old.entrants) and entrant.first_stage is not None:
            group = f"{entrant.conference} {entrant.division}".strip()
            yield ChangeKind.ADDED, f"{name} joins{', in ' * bool(group)}{group}"
        elif team in new.replaced and team not in old.replaced:
            record = (
                "and inherits its record" if team in new.heirs else "whose record stays its own"
            )
            yield ChangeKind.CHANGED, f"{names[new.replaced[team]]} stands in for {name}, {record}"
        elif (team in new.withdrawn) != (team in old.withdrawn):
            yield (
                ChangeKind.CHANGED,
                f"{name} {'withdraws' if team in new.withdrawn else 'is back'}",
            )


def _of_stages(old: Competition, new: Competition) -> _Told:
    def described(competition: Competition) -> list[str]:
        return [
            f"{words.stage_name(competition, number)}. {words.stage_words(competition, number)}"
            for number in range(len(competition.stages))
        ]

    for number, (was, now) in enumerate(zip_longest(described(old), described(new)), 1):
        if was != now:
            kind = (
                ChangeKind.CHANGED
                if was and now
                else ChangeKind.ADDED
                if now
                else ChangeKind.REMOVED
            )
            yield kind, f"Stage {number}: {now or was}"


def _of_place(
    before: Draw, after: Draw, was: Matchup | None, now: Matchup, names: EntrantNames
) -> _Told:
    """Its teams, its round and its date."""
    when, was_on = (each.competition.dates.get(now.key) for each in (after, before))
    if was == now and when == was_on:
        return
    teams = words.sides_words(after, now, names)
    if was is None:
        if now.part is not BracketPart.SECOND_FINAL:
            yield ChangeKind.ADDED, teams
    elif was.pair and was.teams[::-1] == now.teams != was.teams:
        yield ChangeKind.CHANGED, f"{teams}, with home and away swapped"
    elif not {*was.teams} <= {None, *now.teams}:
        yield ChangeKind.CHANGED, f"{teams}, in place of {words.sides_words(before, was, names)}"
    if was and was.round != now.round and not now.part:
        yield ChangeKind.MOVED, f"{teams}, from {was.round_name}"
    if when != was_on:
        yield (
            ChangeKind.CHANGED,
            f"{teams} {f'is on {dates.in_words(when)}' if when else 'has no date'}",
        )


def _of_result(
    old: Competition, new: Competition, was: Matchup | None, now: Matchup, names: EntrantNames
) -> _Told:
    if now.result != (was and was.result):
        stands = (
            words.matchup_words(now, names)
            if now.result
            else f"{words.teams_words(now, names)} is to be played"
        )
        earlier = f", which was {words.matchup_words(was, names)}" if was and was.result else ""
        named = f". {note}" if (note := words.sent_on(now, names)) else ""
        yield ChangeKind.RESULT, f"{stands}{earlier}{named}"
    held, was_held = new.held.get(now.key), old.held.get(now.key)
    if held and held != was_held:
        yield ChangeKind.CONFLICT, words.decision_words(now.meeting, held, names)
    elif was_held and not held:
        yield ChangeKind.CHANGED, f"{words.teams_words(now, names)} no longer waits for a decision"
