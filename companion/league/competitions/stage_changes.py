"""The stages are changed, added to or cut short, while the competition runs."""

from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal

from . import plan, schedules, words
from .draw import Draw, EntrantNames
from .formats import AnyStage
from .model import Competition, number_in
from .stages import BracketStage, Pairing, TableStage
from .standing_games import AtTables, is_fixed


def with_stages(
    draw: Draw, names: EntrantNames, stages: Sequence[AnyStage], at_tables: AtTables
) -> Competition:
    """In place of those that it has. The caller checks that every game which has begun stands."""
    before = draw.competition
    if len(stages) <= draw.last_opened:
        name = words.stage_name(before, len(stages))
        raise Refusal(f"{name} has opened. Reopen the stage before it first.", Reason.TOO_LATE)
    competition = replace(before, stages=tuple(stages), listed={})
    if _qualifying(before) != _qualifying(competition):
        closings = tuple(replace(each, kept_seeding=None) for each in before.closings)
        competition = replace(competition, closings=closings, late_seeds=(), hosts={})
    plan.check_playable(competition, names)
    for number, (old, new) in enumerate(zip(before.stages, stages, strict=False)):
        is_the_same = _schedule_of(old) == _schedule_of(new)
        if draw.is_closed(number) and not is_the_same:
            name = words.stage_name(before, number)
            raise Refusal(f"{name} is closed. Reopen it first.", Reason.TOO_LATE)
        if is_the_same and number in before.listed:
            competition = schedules.with_pairings(competition, number, before.listed[number])
        elif not is_the_same and isinstance(new, TableStage) and _goes_on(draw, number, at_tables):
            pairings = _fitted(draw, Draw(competition), number, new, at_tables)
            highest = max(competition.last_listed, schedules.next_number(draw, number) - 1)
            competition = schedules.with_pairings(
                replace(competition, last_listed=highest), number, pairings
            )
    return replace(competition, dates=_kept_dates(draw, Draw(competition)))


def _schedule_of(stage: AnyStage) -> str | None:
    return stage.schedule_words() if isinstance(stage, TableStage) else None


def _goes_on(draw: Draw, stage: int, at_tables: AtTables) -> bool:
    """Whether people have put anything into its schedule. If not, it can be drawn afresh."""
    competition, matchups = draw.competition, draw.matchups_of(stage)
    is_in_use = any(is_fixed(draw, e, at_tables) or e.key in competition.dates for e in matchups)
    return not competition.has_bracket_at(stage) and (is_in_use or stage in competition.listed)


def _fitted(
    before: Draw, after: Draw, stage: int, new: TableStage, at_tables: AtTables
) -> list[Pairing]:
    """Its matchups that the new format has a use for, and after them those that it lacks."""
    holder, holders = before.competition.holder, before.competition.holders
    fixed = {number_in(e.key) for e in before.matchups_of(stage) if is_fixed(before, e, at_tables)}
    kept = [each for each in before.pairings(stage) if each.number in fixed]
    planned = [each for each in before.pairings(stage) if each.number not in fixed]
    groups = [[*map(holder, group)] for group in after.groups_of(stage)]
    wanted = new.still_to_play(
        groups, *([holders(e.teams) for e in some] for some in (kept, planned))
    )
    lacking = deque(wanted)
    for each in planned:
        if lacking and lacking[0] == holders(each.teams):
            kept.append(each)
            lacking.popleft()
    kept.sort(key=lambda each: (each.round, each.number))
    last_round = {team: each.round for each in kept for team in holders(each.teams)}
    for number, pair in enumerate(lacking, schedules.next_number(before, stage)):
        kept.append(Pairing(number, 1 + max(last_round.get(team, 0) for team in pair), pair))
        last_round |= dict.fromkeys(pair, kept[-1].round)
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
