"""A result that is typed, or comes in a sheet, is also a game on record, with no plays.

A score that is typed over a played game corrects that game instead. The competition notes which
games are due, and the league's service writes them. Each then comes back as news, like any other
game. So a correction of either reaches the other.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.base.sides import PerSide
from companion.game.catalog import SHIPPED
from companion.game.history.changes import GameChange
from companion.game.history.sequence import GameRecord, TeamIds
from companion.game.history.steps import GameHistory
from companion.game.model.commands import Counts, FinalScore, NewGame, Score
from companion.league.teams.directory import TeamDirectory

from .dates import day_and_time
from .history import last_reason
from .model import Competition, GameOutcome, GamesDue, MatchupResult, Meeting

_NO_POINTS = (0, 0)
_NONE_DUE = GamesDue()
_FEWEST_IN_A_TURN, _MOST_TURNS = 50, 8


def with_games_due(before: Competition, after: Competition) -> Competition:
    """`after`, with a note of each game that its changed results leave missing or wrong."""
    due = after.games_due or _NONE_DUE
    to_write, to_void = set(due.to_write), set(due.to_void)
    for key in before.meetings.keys() | after.meetings.keys():
        old, new = before.meetings.get(key), after.meetings.get(key)
        if old is new:
            continue
        if new and _needs_its_game_written(after, new):
            to_write.add(key)
        game_id = after.typed_game_of(old)
        is_in_use = new and new.game_id == game_id and _is_a_game(new.result)
        # A game that was itself changed has left the matchup by a person's choice, and stays.
        if game_id and not is_in_use and after.games[game_id] == before.games.get(game_id):
            to_void.add(game_id)
    redated = (key for key, _ in after.dates.items() - before.dates.items())
    to_date = {key for key in redated if after.typed_game_of(after.meetings.get(key))}
    now_due = GamesDue(frozenset(to_write), frozenset(to_void), due.to_date | to_date)
    return after if now_due == due else replace(after, games_due=now_due)


def with_games_to_void(competition: Competition, game_ids: set[int]) -> Competition:
    due = competition.games_due or _NONE_DUE
    return replace(competition, games_due=replace(due, to_void=due.to_void | game_ids))


def result_to_record(competition: Competition, meeting: Meeting | None) -> MatchupResult | None:
    """Its result, if that is typed and no game that was played to its end stands behind it."""
    if not (meeting and meeting.by_hand and _is_a_game(meeting.result)):
        return None
    return None if _played_game(competition, meeting) else meeting.result


def has_typed_result(competition: Competition, meeting: Meeting | None) -> bool:
    """Whether its game is on record yet or not."""
    is_recorded = competition.typed_game_of(meeting) and meeting and _is_a_game(meeting.result)
    return bool(is_recorded or result_to_record(competition, meeting))


def next_due(competition: Competition) -> tuple[GamesDue, GamesDue | None]:
    """Those to write in this turn, and the rest. A turn stores the whole competition."""
    due = competition.games_due or _NONE_DUE
    most = max(_FEWEST_IN_A_TURN, len(competition.meetings) // _MOST_TURNS)
    keys = [key for key in competition.meetings if key in due.to_write]
    left = GamesDue(frozenset(keys[most:])) if keys[most:] else None
    return replace(due, to_write=frozenset(keys[:most])), left


def corrections(
    competition: Competition, due: GamesDue, today: str
) -> Iterator[tuple[int, GameChange]]:
    """Of the games that are on record already, by id."""
    for key in due.to_date:
        if typed_id := competition.typed_game_of(competition.meetings.get(key)):
            yield typed_id, GameChange(played_on=_past_day(competition, key, today) or today)
    for game_id in due.to_void:
        key = competition.key_in(competition.games[game_id].news.matchup)
        yield game_id, GameChange(void=True, reason=last_reason(competition, key))
    for key, meeting, result in _to_write(competition, due):
        played = _played_game(competition, meeting)
        if wrong_id := played.game_id if played else competition.typed_game_of(meeting):
            told = competition.as_in_game(wrong_id, meeting.teams[0], result)
            change = GameChange(
                score=Counts(*told.score or _NO_POINTS),
                forfeit=told.forfeit,
                is_the_final_score=True,
                void=False,
                reason=last_reason(competition, key),
            )
            yield wrong_id, change


def new_games(
    competition: Competition, due: GamesDue, teams: TeamDirectory, now: float, today: str
) -> Iterator[GameRecord]:
    """They have yet to be given an id and a uid. Each has its matchup's day, if that is past."""
    for key, meeting, result in _to_write(competition, due):
        if competition.typed_game_of(meeting) or _played_game(competition, meeting):
            continue
        ids: TeamIds = PerSide(*(competition.entrants[team].team_id for team in meeting.teams))
        names = teams.names_in_game(ids, PerSide("", ""))
        rules = competition.rules_of(int(key.partition("-")[0]))
        opening = NewGame(
            rules if rules in SHIPPED else None,
            names.home,
            names.away,
            matchup=competition.matchup_id(key),
        )
        history = GameHistory.begun(teams.with_defaults(opening, SHIPPED))
        history.do(FinalScore(Score(*result.score or _NO_POINTS), result.forfeit), 0.0)
        played_on = _past_day(competition, key, today)
        yield GameRecord(0, history, now, teams=ids, played_on=played_on, has_used_weights=True)


def _past_day(competition: Competition, key: str, today: str) -> str | None:
    day, _ = day_and_time(competition.dates.get(key, today))
    return day if day < today else None


def _to_write(
    competition: Competition, due: GamesDue
) -> Iterator[tuple[str, Meeting, MatchupResult]]:
    for key, meeting in competition.meetings.items():
        if key in due.to_write and meeting.result and _needs_its_game_written(competition, meeting):
            yield key, meeting, meeting.result


def _played_game(competition: Competition, meeting: Meeting) -> GameOutcome | None:
    """Its game, if that was played to its end and counts."""
    news = heard.news if (heard := competition.games.get(meeting.game_id or 0)) else None
    return news if news and news.counts and news.result and not news.is_typed else None


def _needs_its_game_written(competition: Competition, meeting: Meeting) -> bool:
    """A played game can be given another score, but cannot become a forfeit."""
    if not (meeting.by_hand and meeting.result and (game := _played_game(competition, meeting))):
        return result_to_record(competition, meeting) is not None
    typed = competition.as_in_game(game.game_id, meeting.teams[0], meeting.result)
    return typed.score is not None and not typed.ends_like(game.result)


def _is_a_game(result: MatchupResult | None) -> bool:
    """A matchup that was cancelled, or that both teams forfeited, is none."""
    return bool(result and (result.score or result.forfeit))
