"""Puts a competition into words and names."""

from msgspec.structs import replace

from companion.base.sides import PerSide, Side
from companion.game.model.commands import Score
from companion.league.teams.directory import TeamDirectory

from . import history, results, words
from .api import (
    BracketSlot,
    CompetitionDetail,
    Decision,
    EntrantDetail,
    Forfeit,
    GroupStandings,
    MatchupDetail,
    StageDetail,
    StandingRow,
)
from .bracket import Source, WinnerOf
from .draw import Draw, EntrantNames
from .matchups import Matchup, is_overruled
from .model import HeldChange, MatchupResult, key_of, number_in
from .ranking import Placed, Ranking
from .results import Settlement
from .stages import Grouping
from .typed_results import has_typed_result


def competition_detail(draw: Draw, teams: TeamDirectory) -> CompetitionDetail:
    competition, names = draw.competition, EntrantNames(draw.competition, teams)
    everyone = range(len(competition.entrants))
    return CompetitionDetail(
        id=competition.id,
        name=competition.name,
        rules=competition.rules,
        weigh_once=competition.weigh_once,
        put_away=competition.put_away,
        stage=draw.stage,
        finished=draw.is_finished,
        champion=None if draw.champion is None else names[draw.champion],
        teams=[_entrant(draw, names, team) for team in everyone if team not in competition.merged],
        stages=[_stage(draw, names, stage) for stage in range(len(competition.stages))],
        standings=_standings(draw, names),
        matchups=[_matchup(draw, names, each) for each in draw.matchups],
        decisions=[_decision(draw, names, *held) for held in competition.held.items()],
        appeals={
            competition.matchup_id(k): e for k, e in history.open_appeals(competition).items()
        },
    )


def _entrant(draw: Draw, names: EntrantNames, place: int) -> EntrantDetail:
    team, entrant = names.teams[place], draw.competition.entrants[place]
    is_out = place in draw.competition.withdrawn
    stand_in = draw.competition.replaced.get(place)
    return EntrantDetail(
        *(team.name, team.id, team.color, entrant.conference, entrant.division, is_out),
        replaced_by=None if stand_in is None else names[stand_in],
    )


def _stage(draw: Draw, names: EntrantNames, number: int) -> StageDetail:
    competition, tables = draw.competition, []
    stage = competition.stages[number]
    if number <= draw.last_opened and not competition.has_bracket_at(number):
        ranking = draw.ranking(number)
        groups = competition.grouped(draw.standing_in(number), _grouping_of(draw, number))
        tables = [
            GroupStandings(name, [_row(ranking, names, each) for each in ranking.rank(members)])
            for name, members in groups.items()
        ]
    return StageDetail(
        words.stage_name(competition, number),
        stage.format,
        competition.rules_of(number),
        number < len(competition.closings),
        words.stage_note(competition, number),
        tables,
        stage,
        words.stage_words(competition, number),
    )


def _grouping_of(draw: Draw, number: int) -> Grouping:
    """Pools that have been played out mean nothing to a later stage of everybody."""
    stages, entrants = draw.competition.stages, draw.competition.entrants
    if stages[number].grouping != "all" or number > 0:
        return stages[number].grouping
    return "division" if any(each.division for each in entrants) else "conference"


def _standings(draw: Draw, names: EntrantNames) -> list[StandingRow]:
    stage = draw.stage
    if draw.competition.has_bracket_at(stage) and stage > 0:
        stage -= 1
    ranking = draw.ranking(stage)
    if draw.competition.has_bracket_at(stage) and draw.bracket:
        order = dict.fromkeys([*draw.bracket.by_progress(), *draw.standing_in(stage)])
        why = words.why_in_bracket(draw.bracket.matchups)
        return [replace(_row(ranking, names, Placed(t)), why=why.get(t)) for t in order]
    return [_row(ranking, names, each) for each in ranking.rank(draw.standing_in(stage))]


def _row(ranking: Ranking, names: EntrantNames, placed: Placed) -> StandingRow:
    record = ranking.records[placed.team]
    return StandingRow(
        names[placed.team],
        record.wins,
        record.losses,
        record.ties,
        round(record.share, 3),
        ranking.table_points(record),
        record.points_for,
        record.points_against,
        placed.decided_by,
        words.why_placed(placed, names),
    )


def _matchup(draw: Draw, names: EntrantNames, matchup: Matchup) -> MatchupDetail:
    result, slots = matchup.result, None
    home, away = (None if team is None else names[team] for team in matchup.teams)
    if matchup.sources:
        pairs = zip(matchup.sources, matchup.teams, strict=True)
        slots = PerSide(*(_slot(draw, matchup.stage, *pair) for pair in pairs))
    return MatchupDetail(
        id=draw.competition.matchup_id(matchup.key),
        stage=matchup.stage,
        round=matchup.round,
        round_name=matchup.round_name,
        group=matchup.group,
        when=draw.competition.dates.get(matchup.key),
        home=home,
        away=away,
        status=matchup.status,
        score=Score(*result.score) if result and result.score else None,
        forfeit=_forfeit(result) if result else None,
        winner=result.winner if result else None,
        needs_winner=matchup.needs_winner,
        note=words.result_note(draw.competition, matchup, names),
        game_id=matchup.game_id,
        typed=has_typed_result(draw.competition, matchup.meeting),
        overruled=is_overruled(draw.competition, matchup),
        version=results.version_of(draw.competition, matchup),
        number=number_in(matchup.key) if slots else None,
        part=matchup.part,
        slots=slots,
    )


def _forfeit(result: MatchupResult) -> Forfeit | None:
    if result.forfeit:
        return "home" if result.forfeit is Side.HOME else "away"
    return "both" if result.both_forfeit else None


def _slot(draw: Draw, stage: int, source: Source, team: int | None) -> BracketSlot:
    bracket = draw.bracket
    assert bracket
    seed = None if team is None else bracket.seeds.get(draw.competition.holder(team))
    key = key_of(stage, bracket.number_of(source)) if isinstance(source, WinnerOf) else None
    return BracketSlot(
        words.source_name(source, bracket),
        None if seed is None else seed + 1,
        key and draw.competition.matchup_id(key),
    )


def _decision(draw: Draw, names: EntrantNames, key: str, held: HeldChange) -> Decision:
    competition = draw.competition
    undone = results.undone_by(competition, key, held.meeting)
    may_keep = bool(undone) and results.can_keep_bracket(draw, key, held.meeting)
    return Decision(
        competition.matchup_id(key),
        held.cause,
        words.decision_words(competition.meetings.get(key), held, names),
        [words.meeting_words(competition.meetings[each], names) for each in undone],
        [each for each in Settlement if may_keep or each is not Settlement.KEEP_BRACKET],
    )
