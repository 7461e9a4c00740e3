"""The champions, and each coach's record."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.base.names import name_key
from companion.base.sides import Side
from companion.league.competitions.model import Competition
from companion.league.teams.directory import Team, TeamDirectory
from companion.league.teams.standings import GameResult

from .api import Champion, CoachRecord


class DatedResult(NamedTuple):
    game_id: int
    played_on: str
    result: GameResult


def champions(
    won: Sequence[tuple[Competition, Team]], games: Sequence[DatedResult]
) -> list[Champion]:
    """A title is the coach's who had the team at the competition's last game."""
    days = {each.game_id: each.played_on for each in games}
    found = []
    for competition, team in won:
        ids = (each.game_id for each in competition.meetings.values())
        last = max(((days[each], each) for each in ids if each and each in days), default=None)
        coach = team.coach_on(*last) if last else team.coach
        found.append(Champion(competition.id, competition.name, team.id, team.name, coach or None))
    return found


def coach_records(
    games: Sequence[DatedResult], titles: Sequence[Champion], teams: TeamDirectory
) -> list[CoachRecord]:
    """Over all of his teams. A game between two of them is no win, and no loss."""
    records: dict[str, CoachRecord] = {}

    def record_of(coach: str, team: str) -> CoachRecord:
        record = records.setdefault(name_key(coach), CoachRecord(coach, []))
        record.teams += [] if team in record.teams else [team]
        return record

    for game in games:
        for side, team, coach in _coached_sides(game, teams):
            record, winner = record_of(coach, team.name), game.result.winner
            record.won += winner == side
            record.lost += winner == side.other
            record.tied += winner == "tie"
    for title in titles:
        if title.coach:
            record_of(title.coach, title.team).titles += 1
    return sorted(records.values(), key=lambda e: (-e.won, e.lost, -e.titles, e.coach))


def _coached_sides(game: DatedResult, teams: TeamDirectory) -> Iterator[tuple[Side, Team, str]]:
    home, away = teams.get(game.result.teams.home), teams.get(game.result.teams.away)
    if home and away:
        coaches = [each.coach_on(game.played_on, game.game_id) for each in (home, away)]
        if name_key(coaches[0]) != name_key(coaches[1]):
            yield from (e for e in zip(Side, (home, away), coaches, strict=True) if e[2])
