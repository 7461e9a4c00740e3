"""The organizer adds and removes matchups, and changes their rounds, dates and hosts."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from companion.base.errors import BadInput, Reason, Refusal

from . import dates, schedules, words
from .api import MatchupChange, ScheduleChanges, TypedMatchup
from .draw import Draw, EntrantNames
from .matchups import Matchup
from .model import Competition, key_of
from .schedules import ScheduleRow

_Changes = Sequence[tuple[Matchup, MatchupChange]]


def with_schedule_changes(draw: Draw, names: EntrantNames, asked: ScheduleChanges) -> Competition:
    """The caller checks that every game which has begun stands."""
    key_in = draw.competition.key_in
    removed = [draw.find(key_in(each)) for each in asked.remove]
    changes = [(draw.find(key_in(each.matchup)), each) for each in asked.change]
    draw = Draw(_with_hosts_and_dates(draw, names, changes))
    for stage in sorted({each.stage for each, change in changes if change.round is not None}):
        draw = Draw(_with_rounds(draw, names, stage, changes))
    for stage in sorted({each.stage for each in removed}):
        draw = Draw(schedules.without(draw, stage, {e.key for e in removed if e.stage == stage}))
    return _with_added(draw, names, asked.add) if asked.add else draw.competition


def _with_hosts_and_dates(draw: Draw, names: EntrantNames, changes: _Changes) -> Competition:
    turned = {each.key: each for each, change in changes if _is_turned(each, change.home, names)}
    whens = {each.key: change.when for each, change in changes if change.when is not UNSET}
    hosts = {key: each.pair[1] for key, each in turned.items() if each.part and each.pair}
    competition = dates.with_dates(
        replace(draw.competition, hosts=draw.competition.hosts | hosts), whens
    )
    for stage in {each.stage for each in turned.values() if not each.part}:
        pairings = (
            replace(each, teams=each.teams[::-1]) if key_of(stage, each.number) in turned else each
            for each in draw.pairings(stage)
        )
        competition = schedules.with_pairings(competition, stage, pairings)
    return competition


def _is_turned(matchup: Matchup, home: str | None, names: EntrantNames) -> bool:
    """Whether that team, which is to be at home, is now away."""
    if home is None or (team := names.require(home)) == matchup.teams[0]:
        return False
    if matchup.pair is None:
        raise Refusal("That matchup does not have both its teams.")
    if team not in matchup.pair:
        raise BadInput(f"home: {names[team]} is not in {words.teams_words(matchup, names)}")
    if matchup.meeting:
        raise Refusal("That matchup has begun, so its teams keep their sides.", Reason.TOO_LATE)
    return True


def _with_rounds(draw: Draw, names: EntrantNames, stage: int, changes: _Changes) -> Competition:
    if draw.competition.has_bracket_at(stage):
        raise Refusal("A bracket's rounds follow from each other. Give the matchup a date instead.")
    moves = {
        each.key: ScheduleRow("the matchup", change.round, names[each.pair[0]], names[each.pair[1]])
        for each, change in changes
        if each.stage == stage and each.pair and change.round is not None
    }
    return schedules.with_moves(draw, names, stage, moves)


def _with_added(draw: Draw, names: EntrantNames, added: Sequence[TypedMatchup]) -> Competition:
    stage = draw.stage
    rows = [ScheduleRow(f"matchup {n}", e.round, e.home, e.away) for n, e in enumerate(added, 1)]
    playing = {draw.competition.holder(team) for team in draw.teams_of(stage)}
    for row in rows:
        for team in set(schedules.pair_in(row, names)) - playing:
            raise BadInput(f"{row.place}: {names[team]} has no place in this stage")
    numbered = enumerate(added, schedules.next_number(draw, stage))
    whens = {key_of(stage, number): each.when for number, each in numbered}
    return dates.with_dates(schedules.with_rows_added(draw, names, stage, rows), whens)
