"""Reads teams' histories from the games on record."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from companion.base.caching import cached
from companion.base.sides import Side
from companion.game.reports.report import GameStatistics, GameSummary
from companion.league.competitions.starting import StoredCompetition
from companion.league.games.archive import Archive, GameHeading
from companion.league.league import League
from companion.league.service import LeagueService
from companion.weighin.former_wearers import FormerWearers, named_wearers
from companion.weighin.roster import Figure
from companion.weighin.weights import Weights

from .careers import Appearance, Season, TeamHistory
from .directory import Team
from .identity import Ruling, Shirt, Squad

_TODAY = "9"  # it sorts after any date


class Histories:
    """For any thread but the table's. A void game is left out, and so is a game against itself."""

    def __init__(self, archive: Archive, league: League, weights: Weights) -> None:
        self.archive, self.league, self._weights = archive, league, weights

    @classmethod
    def now(cls, service: LeagueService) -> "Histories":
        league = service.latest
        return cls(Archive(service.store.folder, league.teams), league, service.weights.latest)

    def of(self, team: Team, without: int | None = None) -> TeamHistory:
        """`without` is the id of a game to leave out."""
        teams = self.league.teams
        ids = teams.ids_of(team)
        games = {
            heading.id: (heading, summary)
            for heading, summary in reversed(self.archive.games(of_teams=ids))
            if summary and summary.winner and not heading.void and heading.id != without
        }
        found = self.archive.statistics(games)
        appearances = [
            self._appearance(heading, summary, found.get(heading.id), side)
            for heading, summary in games.values()
            for side in Side
            if heading.teams[side] in ids and heading.teams[side.other] not in ids
        ]
        return TeamHistory(team, appearances, self.rosters_of(team), self.rulings_of(team))

    def season_of(self, game_id: int, played_on: str | None) -> Season:
        year = (played_on or "")[:4]
        return self._seasons.get(game_id) or Season(year, year)

    def roster_of(self, team: Team) -> tuple[Figure, ...]:
        return self._weights.roster_holder(self.league.teams.ids_of(team)).roster

    def rosters_of(self, team: Team) -> list[Squad]:
        """Those who have left a number, oldest first, and then today's roster."""
        ids = self.league.teams.ids_of(team)
        holder, former = self._weights.roster_holder(ids), list[FormerWearers]()
        for each in (self._weights[team_id] for team_id in ids):
            former += each.former_wearers
            if each is not holder and (own := named_wearers(each.roster)):  # of a merged team
                former.append(FormerWearers(each.roster_changed, own))
        earlier = (_squad(_as_date(each.until), each.wearers) for each in former)
        return [
            *sorted(earlier, key=lambda e: e.when),
            _squad(_TODAY, named_wearers(holder.roster)),
        ]

    def rulings_of(self, team: Team) -> list[Ruling]:
        """Its own come last, and so outrank those of the teams that were merged into it."""
        teams = self.league.teams
        return [each for part in teams.ids_of(team)[::-1] for each in teams.by_id[part].rulings]

    @cached
    def _seasons(self) -> dict[int, Season]:
        """By the ids of the games that stand for a matchup."""
        return dict(each for kept in self.league.competitions.values() for each in _games_in(kept))

    def _appearance(
        self, heading: GameHeading, summary: GameSummary, counted: GameStatistics | None, side: Side
    ) -> Appearance:
        played_on, lines = heading.played_on or "", counted.players[side] if counted else []
        has_totals = counted and (lines or counted.totals.home.plays or counted.totals.away.plays)
        opponent = self.league.teams.get(heading.teams[side.other])
        return Appearance(
            heading.id,
            played_on,
            self.season_of(heading.id, played_on),
            opponent.id if opponent else None,
            summary.score[side],
            summary.score[side.other],
            summary.winner == side,
            counted.totals[side] if counted and has_totals else None,
            lines,
        )


def _games_in(kept: StoredCompetition) -> Iterator[tuple[int, Season]]:
    season = Season(kept.competition.id, kept.competition.name)
    return ((each.game_id, season) for each in kept.competition.meetings.values() if each.game_id)


def _squad(when: str, wearers: Iterable[tuple[str, str]]) -> Squad:
    return Squad(when, [Shirt(*each) for each in wearers])


def _as_date(stamp: int) -> str:
    return datetime.fromtimestamp(stamp / 1e6, UTC).isoformat(timespec="microseconds")
