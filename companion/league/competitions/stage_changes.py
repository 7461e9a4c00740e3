"""The stages are changed, added to or cut short, while the competition runs."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal

from . import plan, words
from .draw import Draw, EntrantNames
from .formats import AnyStage
from .model import Competition
from .stages import BracketStage, Pairing, TableStage


def with_stages(draw: Draw, names: EntrantNames, stages: Sequence[AnyStage]) -> Competition:
    """In place of those that it has. The caller checks that every game which has begun stands."""
    before = draw.competition
    if len(stages) <= draw.last_opened:
        name = words.stage_name(before, len(stages))
        raise Refusal(f"{name} has opened. Reopen the stage before it first.", Reason.TOO_LATE)
    competition = replace(before, stages=tuple(stages), listed=_kept_schedules(draw, stages))
    if _qualifying(before) != _qualifying(competition):
        closings = tuple(replace(each, kept_seeding=None) for each in before.closings)
        competition = replace(competition, closings=closings, late_seeds=(), hosts={})
    plan.check_playable(competition, names)
    after = Draw(competition)
    for number in range(len(before.closings)):
        if [*draw.pairings(number)] != [*after.pairings(number)] or competition.has_bracket_at(
            number
        ):
            name = words.stage_name(before, number)
            raise Refusal(f"{name} is closed. Reopen it first.", Reason.TOO_LATE)
    return replace(competition, dates=_kept_dates(draw, after))


def _kept_schedules(draw: Draw, stages: Sequence[AnyStage]) -> dict[int, tuple[Pairing, ...]]:
    """A stage keeps its matchups, unless it would now make others by itself."""
    kept = {}
    for number, (old, new) in enumerate(zip(draw.competition.stages, stages, strict=False)):
        if not (isinstance(old, TableStage) and isinstance(new, TableStage)):
            continue
        if number not in draw.competition.listed:
            if new.is_listed and number <= draw.last_opened and draw.pairings(number):
                kept[number] = tuple(draw.pairings(number))
        elif new.is_listed or old.schedule_words() == new.schedule_words():
            kept[number] = draw.competition.listed[number]
    return kept


def _qualifying(competition: Competition) -> object:
    """What decides a bracket's seeds."""
    last = competition.stages[-1]
    if not isinstance(last, BracketStage):
        return None
    return len(competition.stages), last.teams, last.groupings_needed


def _kept_dates(before: Draw, after: Draw) -> dict[str, str]:
    """Those of the matchups that are still the same ones."""

    def described(draw: Draw) -> set[tuple[str, object]]:
        matchups = (e for n in range(len(draw.competition.stages)) for e in draw.matchups_of(n))
        return {
            (e.key, (e.round_name, frozenset(e.sources)) if e.sources else e.teams)
            for e in matchups
        }

    same = {key for key, _ in described(before) & described(after)}
    return {key: when for key, when in before.competition.dates.items() if key in same}
