"""Enters, changes and clears results. A change applies at once, unless it alters a begun game.

Then it is held, and nothing moves until the organizer decides, or that game is taken back. Each
function returns the competition as it has become, or raises Refusal.
"""

import zlib
from collections.abc import Iterable, Mapping
from enum import StrEnum

import msgspec
from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.base.sides import PerSide, per_side
from companion.game.football.corrections import was_declared
from companion.game.football.crediting import as_credited
from companion.game.football.scores import as_counted
from companion.game.history.sequence import GameRecord
from companion.game.reports.statistics import team_totals
from companion.league.teams.directory import TeamDirectory

from .draw import Draw, draw_of
from .matchups import Matchup
from .model import (
    CANCELLED,
    Competition,
    GameOutcome,
    HeldChange,
    HoldCause,
    MatchupResult,
    Meeting,
    RecordedOutcome,
    game_ids_of,
    split_matchup_id,
)
from .stages import Pair
from .typed_results import has_typed_result, result_to_record, with_games_to_void


class Settlement(StrEnum):
    REPLAY = "replay"  # the change stands, and the games that it undoes are played again
    KEEP_BRACKET = "keep_bracket"  # the change stands on record, and the same teams go on
    DISCARD = "discard"


def version_of(competition: Competition, matchup: Matchup) -> str:
    """It changes with the matchup's result, its game, and any change to it that is held."""
    seen = (matchup.result, matchup.game_id, competition.held.get(matchup.key))
    return f"{zlib.crc32(msgspec.json.encode(seen)):x}"


def entered(draw: Draw, key: str, result: MatchupResult | None) -> Competition:
    """The organizer's word. None clears the result."""
    return proposed(draw.competition, key, meeting_with(draw.find(key), result))


def meeting_with(matchup: Matchup, result: MatchupResult | None) -> Meeting | None:
    """The matchup as a result that is entered by hand would leave it."""
    if (pair := matchup.pair) is None:
        raise Refusal("That matchup does not have both its teams.")
    if result is None:
        return None
    if result.named_winner and result.score is None:
        result = replace(result, score=matchup.result.score if matchup.result else None)
    is_level = result.score is not None and result.score[0] == result.score[1]
    if result.named_winner and not (matchup.part and is_level):
        raise Refusal("A winner is named only for an elimination game that ended level.")
    if matchup.part and is_level and not result.named_winner:
        raise Refusal("An elimination game cannot end in a tie. Name its winner.")
    before = matchup.meeting or Meeting(pair)
    if before.result == result:
        return replace(before, from_sheet=False)
    is_the_games_own = before.result and not before.by_hand and before.result.score == result.score
    by_hand = not (is_the_games_own and result.named_winner)
    yards = before.yards if result.score else (0, 0)
    return replace(before, result=result, by_hand=by_hand, yards=yards, from_sheet=False)


def settled(draw: Draw, key: str, settlement: Settlement) -> Competition:
    competition = draw.competition
    if (held := competition.held.get(key)) is None:
        raise Refusal("Nothing about that matchup waits for a decision.", Reason.ALREADY_SO)
    competition = with_held_change(competition, key, None)
    if settlement is Settlement.REPLAY:
        undone = undone_by(competition, key, held.meeting)
        competition = with_meetings(competition, {key: held.meeting} | dict.fromkeys(undone))
        others = {each: change for each, change in competition.held.items() if each not in undone}
        competition = replace(competition, held=others)
    elif settlement is Settlement.KEEP_BRACKET:
        competition = _with_bracket_kept(draw, competition, key, held.meeting)
    elif held.cause is HoldCause.SHEET_DIFFERS:
        pass  # what stands is still the game's own result, if it was
    elif (meeting := competition.meetings.get(key)) and meeting.result:
        competition = with_meetings(competition, {key: replace(meeting, by_hand=True)})
    if held.cause is HoldCause.SECOND_RESULT:  # the matchup counts once in the all-time standings
        rivals = game_ids_of([draw.competition.meetings.get(key), held.meeting])
        competition = with_games_to_void(competition, rivals - competition.games_in_use())
    return with_unblocked_changes(competition)


def with_proposals(competition: Competition, meetings: Mapping[str, Meeting]) -> Competition:
    """As `proposed` for each. Most often none is held, and then they are made all at once."""
    changed = with_meetings(competition, meetings)
    if meetings.keys().isdisjoint(competition.held) and not new_clashes(competition, changed):
        return with_unblocked_changes(changed)
    for key, meeting in meetings.items():
        competition = proposed(competition, key, meeting)
    return competition


def undone_by(competition: Competition, key: str, meeting: Meeting | None) -> list[str]:
    """The matchups that have begun, and would no longer have their teams."""
    changed, undone = with_meetings(competition, {key: meeting}), []
    while clashes := new_clashes(competition, changed):
        undone += clashes
        changed = with_meetings(changed, dict.fromkeys(clashes))
    return undone


def can_keep_bracket(draw: Draw, key: str, meeting: Meeting | None) -> bool:
    """Not if the result that sent a team on is the only one that there would be."""
    matchup = draw.find(key)
    has_another = meeting and meeting.result and meeting.result != CANCELLED
    return matchup.part is None or bool(has_another and matchup.result and matchup.result.winner)


def new_clashes(before: Competition, after: Competition) -> list[str]:
    """A merge of two entrants may have left some already, which hold nothing up."""
    last = len(after.stages) - 1
    if not (after.has_bracket_at(last) and has_begun(after, last)):
        return []
    if not (clashes := _clashes(after)):
        return []
    known = _clashes(before)
    return [key for key in clashes if key not in known]


def has_begun(competition: Competition, stage: int) -> bool:
    prefix = f"{stage}-"
    return any(key.startswith(prefix) for key in competition.meetings)


def with_meetings(competition: Competition, changes: Mapping[str, Meeting | None]) -> Competition:
    meetings = {**competition.meetings, **changes}
    return replace(competition, meetings={key: each for key, each in meetings.items() if each})


def with_unblocked_changes(competition: Competition) -> Competition:
    """With each held change that nothing stands in the way of any more."""
    for key, held in competition.held.items():
        standing = competition.meetings.get(key)
        if held.cause is HoldCause.SHEET_DIFFERS and _same_ending(standing, held.meeting):
            return with_unblocked_changes(with_held_change(competition, key, None))
        if _releases_unasked(held.cause, standing):
            changed = with_meetings(competition, {key: held.meeting})
            if not new_clashes(competition, changed):
                return with_unblocked_changes(with_held_change(changed, key, None))
    return competition


def with_held_change(competition: Competition, key: str, change: HeldChange | None) -> Competition:
    """A matchup has one held change at most. None drops it."""
    if change is None and key not in competition.held:
        return competition
    others = {each: held for each, held in competition.held.items() if each != key}
    return replace(competition, held=others | ({key: change} if change else {}))


def _releases_unasked(cause: HoldCause, standing: Meeting | None) -> bool:
    """Whether the change may go through unasked, once it would undo no later game."""
    match cause:
        case HoldCause.LATER_GAME:
            return True
        case HoldCause.SECOND_RESULT | HoldCause.SHEET_DIFFERS:
            return standing is None
        case HoldCause.DISPUTED:
            return False


def disputes_upheld(competition: Competition) -> list[int]:
    """The disputed games whose results the organizer has let stand, by id."""
    standing = {each.game_id for each in competition.meetings.values()}
    return [key for key, e in competition.games.items() if e.news.is_disputed and key in standing]


def with_team_merges(competition: Competition, teams: TeamDirectory) -> Competition:
    """After teams have been merged, or parted again."""
    places = _places(competition, teams)
    wholes = (places[_whole_id(each.team_id, teams)] for each in competition.entrants)
    merged = {team: whole for team, whole in enumerate(wholes) if whole != team}
    if merged != competition.merged:
        competition = replace(competition, merged=merged)
    for heard in competition.games.values():
        competition = _heard(competition, _with_entrants(heard.news, places, teams))
    return competition


def with_game_outcomes(
    competition: Competition, outcomes: Iterable[GameOutcome], teams: TeamDirectory
) -> Competition:
    """It refuses nothing, since the games have happened. The same news again changes nothing."""
    places = _places(competition, teams)
    news = [_with_entrants(each, places, teams) for each in outcomes]
    competition = _with_typed_games(competition, news)
    for heard in news:
        competition = _heard(competition, heard)
    return competition


def _with_typed_games(competition: Competition, news: list[RecordedOutcome]) -> Competition:
    """Gives typed results the games that record them. A sheet may bring thousands at once."""
    games, meetings = {}, {}
    for heard in news:
        game_id, (_, key) = heard.news.game_id, split_matchup_id(heard.news.matchup)
        standing = competition.meetings.get(key)
        if heard.news.is_typed and standing and result_to_record(competition, standing):
            is_its_own = competition.typed_game_of(standing) in (None, game_id)
            if is_its_own and _same_ending(
                standing, _meeting_in(competition, heard, standing.teams)
            ):
                games[game_id] = heard
                meetings[key] = replace(standing, game_id=game_id, by_hand=False)
    if not games:
        return competition
    return with_meetings(replace(competition, games=competition.games | games), meetings)


def _heard(competition: Competition, heard: RecordedOutcome) -> Competition:
    news, earlier = heard.news, competition.games.get(heard.news.game_id)
    if heard == earlier:
        return competition
    _, key = split_matchup_id(news.matchup)
    pair = next((each.pair for each in draw_of(competition).matchups if each.key == key), None)
    competition = replace(competition, games={**competition.games, news.game_id: heard})
    played = _meeting_in(competition, heard, pair)
    held, standing = competition.held.get(key), competition.meetings.get(key)
    if earlier and heard == replace(earlier, news=replace(earlier.news, yards=news.yards)):
        # Only its yards are new, so whatever the organizer has said of its result holds.
        if played and standing and standing.game_id == news.game_id:
            return _with_yards(competition, key, replace(standing, yards=played.yards))
        return competition
    if held and not held.is_rival:
        standing = held.meeting
    elif held and held.meeting and not held.meeting.from_sheet and _is_of(held.meeting, news):
        competition = with_held_change(competition, key, None)
    if news.is_disputed:
        is_another_result = played and played.result and not _same_ending(standing, played)
        change = HeldChange(played, HoldCause.DISPUTED)
        return with_held_change(competition, key, change) if is_another_result else competition
    if standing is None:
        return proposed(competition, key, played) if played else competition
    return _weighed_against(competition, standing, played, news)


def _weighed_against(
    competition: Competition, standing: Meeting, played: Meeting | None, news: GameOutcome
) -> Competition:
    """News of a game, for a matchup that has begun or has a result."""
    key = competition.key_in(news.matchup)
    is_its_game, is_typed = _is_of(standing, news), has_typed_result(competition, standing)
    if (is_its_game or is_typed) and played and _same_ending(standing, played):
        if is_its_game and standing.by_hand and not news.is_typed:
            # The game has been corrected to the organizer's word, which must outlast an undo.
            return proposed(competition, key, replace(standing, yards=played.yards))
        return proposed(competition, key, replace(played, result=standing.result))
    if is_its_game and (not standing.by_hand or (is_typed and news.is_typed)):
        return proposed(competition, key, played)
    # From here on, what stands is another game's result or the organizer's word, and it stays.
    if played and played.result:
        return with_held_change(competition, key, HeldChange(played, HoldCause.SECOND_RESULT))
    if is_its_game and played is None:
        return proposed(competition, key, replace(standing, game_id=None, yards=(0, 0)))
    return competition


def _is_of(meeting: Meeting, news: GameOutcome) -> bool:
    return meeting.game_id == news.game_id


def _with_yards(competition: Competition, key: str, meeting: Meeting) -> Competition:
    """They may break a tie, and so reseed a bracket. They displace no change that is held."""
    if key not in competition.held:
        return proposed(competition, key, meeting)
    changed = with_meetings(competition, {key: meeting})
    return competition if new_clashes(competition, changed) else changed


def _same_ending(one: Meeting | None, other: Meeting | None) -> bool:
    return bool(one and other and one.result and one.result.ends_like(other.result))


def _meeting_in(
    competition: Competition, heard: RecordedOutcome, pair: Pair | None
) -> Meeting | None:
    """None unless the game counts, and is between the matchup's teams. A game that a team played
    before a stand-in took its place is one of those, however late it is heard of."""
    news, home, away = heard.news, heard.teams.home, heard.teams.away
    if not news.counts or pair is None or home is None or away is None:
        return None
    holders = competition.holders
    if holders(pair) == holders((home, away)):
        return Meeting((home, away), news.result, news.game_id, yards=news.yards)
    if holders(pair) == holders((away, home)):
        result = news.result and news.result.swapped()
        return Meeting((away, home), result, news.game_id, yards=news.yards[::-1])
    return None


def proposed(competition: Competition, key: str, meeting: Meeting | None) -> Competition:
    """The change is made, or held if it would undo a game that has begun."""
    changed = with_meetings(competition, {key: meeting})
    if new_clashes(competition, changed):
        return with_held_change(competition, key, HeldChange(meeting, HoldCause.LATER_GAME))
    held = competition.held.get(key)
    return with_unblocked_changes(
        changed if held and held.is_rival else with_held_change(changed, key, None)
    )


def _with_bracket_kept(
    draw: Draw, competition: Competition, key: str, meeting: Meeting | None
) -> Competition:
    matchup = draw.find(key)
    if not undone_by(competition, key, meeting):
        return with_meetings(competition, {key: meeting})
    if matchup.part is None:
        assert draw.bracket
        *earlier, last = competition.closings
        closings = (*earlier, replace(last, kept_seeding=draw.bracket.seeding))
        return with_meetings(replace(competition, closings=closings), {key: meeting})
    winner = matchup.result.winner if matchup.result else None
    if not (meeting and meeting.result and can_keep_bracket(draw, key, meeting)):
        return competition
    result = replace(meeting.result, named_winner=winner)
    return with_meetings(competition, {key: replace(meeting, result=result)})


def _clashes(competition: Competition) -> list[str]:
    bracket = draw_of(competition).bracket
    return bracket.clashes if bracket else []


def _whole_id(team_id: str | None, teams: TeamDirectory) -> str | None:
    return team.id if (team := teams.get(team_id)) else team_id


def _places(competition: Competition, teams: TeamDirectory) -> dict[str | None, int]:
    """Each team's place among the entrants. Of two that are now one, the right one's is kept."""
    places: dict[str | None, int] = {}
    for place, entrant in enumerate(competition.entrants):
        if (whole := _whole_id(entrant.team_id, teams)) == entrant.team_id or whole not in places:
            places[whole] = place
    return places


def _with_entrants(
    news: GameOutcome, places: Mapping[str | None, int], teams: TeamDirectory
) -> RecordedOutcome:
    found: PerSide[int | None] = per_side(
        lambda side: places.get(_whole_id(news.team_ids[side], teams))
    )
    return RecordedOutcome(news, found)


def outcome_of(game: GameRecord) -> GameOutcome:
    state, result, yards = game.state, None, (0, 0)
    if state.forfeit:
        result = MatchupResult(forfeit=state.forfeit)
    elif state.winner:
        totals = team_totals(as_counted(as_credited(game.history.steps)))
        result = MatchupResult((state.score.home, state.score.away))
        yards = totals.home.yards, totals.away.yards
    is_disputed = game.dispute is not None
    counts = game.counts or is_disputed
    is_typed = was_declared(game.history.steps) and game.counted_for is None
    reason = revision.reason if game.revisions and (revision := game.revisions[-1]) else ""
    matchup = game.matchup or ""
    return GameOutcome(
        game.id, matchup, game.teams, counts, result, yards, is_disputed, is_typed, reason
    )
