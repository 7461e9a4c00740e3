"""The teams and the competitions at one instant, and what each change makes of them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import structs

from companion.base.caching import cached
from companion.base.errors import Reason, Refusal
from companion.game.history.changes import GameChange
from companion.game.history.sequence import GameRecord
from companion.game.reports.report import summary

from .competitions import history, offers, plan, results, typed_results
from .competitions.draw import Draw, Edit, EntrantNames, draw_of
from .competitions.model import Competition, GameOutcome, GamesDue, split_matchup_id
from .competitions.plan import CompetitionPlan
from .competitions.results import outcome_of
from .competitions.starting import (
    MOST_COMPETITIONS,
    Competitions,
    StoredCompetition,
)
from .teams.directory import Team, TeamDirectory


@dataclass(frozen=True, eq=False)
class League:
    """A change makes a new one, so any thread may read it. Each may take time, or raise Refusal."""

    teams: TeamDirectory = field(default_factory=TeamDirectory)
    competitions: Competitions = field(default_factory=dict)

    @cached
    def competitions_of(self) -> Mapping[str, list[StoredCompetition]]:
        """Those in which each team may have a game left, by its id."""
        found: dict[str, list[StoredCompetition]] = {}
        for kept in self.competitions.values():
            for team in filter(None, map(self.teams.get, kept.still_in)):
                found.setdefault(team.id, []).append(kept)
        return found

    @cached
    def first_with_games_due(self) -> Competition | None:
        competitions = (each.competition for each in self.competitions.values())
        return next((each for each in competitions if each.games_due), None)

    def indexed(self) -> "League":
        """Itself, with every lookup made ready. So the table's thread need not do that."""
        _ = self.teams.indexed(), self.competitions_of, self.first_with_games_due
        return self

    def competition_of(self, matchup: str | None) -> StoredCompetition | None:
        return self.competitions.get(split_matchup_id(matchup)[0]) if matchup else None

    def competition_using(self, game_id: int, matchup: str | None) -> str | None:
        """The id of the matchup's competition, unless the game has been taken from that."""
        kept = self.competition_of(matchup)
        return kept.competition.id if kept and game_id in kept.games_in_use else None

    def weighs_once_in(self, matchup: str | None) -> str | None:
        """The id of the matchup's competition, if one weigh-in holds for all of that."""
        kept = self.competition_of(matchup)
        return kept.competition.id if kept and kept.competition.weigh_once else None

    def with_teams(self, teams: TeamDirectory) -> "League":
        return self if teams is self.teams else replace(self, teams=teams)

    def with_names(self, names: Iterable[str], new_id: Callable[[], str]) -> "League":
        """With a new team for each name that finds none."""
        return self.with_teams(self.teams.with_names(names, new_id))

    def with_team(self, team_id: str, changes: Mapping[str, Any]) -> "League":
        """Makes the team, if there is none with that id. `changes` are by its fields' names."""
        before = self.teams.by_id.get(team_id) or Team(team_id, "")
        if before.merged_into:
            raise Refusal(f"{before.name} has been merged into another team.")
        return self.with_teams(self.teams.having(structs.replace(before, **changes)))

    def merging(self, team_id: str, into_id: str | None) -> "League":
        """With None, it takes a merge back."""
        team, into = self.teams.by_id[team_id], self.teams.get(into_id)
        teams, ids = (
            self.teams.merging(team, into),
            set(self.teams.ids_of(self.teams.get(team_id) or team)),
        )
        concerned = [
            e.competition for e in self.competitions.values() if ids & _teams_in(e.competition)
        ]
        for competition in concerned if into else ():
            entered = {self.teams.get(each.team_id) for each in competition.entrants}
            if {team, into} <= entered:
                raise Refusal(
                    f"Both teams are in {competition.name}, where one team cannot play itself. "
                    "Withdraw one of them, or rename it, instead."
                )
        followed = (results.with_team_merges(each, teams) for each in concerned)
        return self.with_teams(teams)._having(map(Draw, followed))

    def with_competition(
        self, competition_id: str, asked: CompetitionPlan, new_id: Callable[[], str], last_game: int
    ) -> "League":
        """If there is one with that id, this is a retry, and changes nothing."""
        if competition_id in self.competitions:
            return self
        if len(self.competitions) >= MOST_COMPETITIONS:
            raise Refusal(f"A box keeps at most {MOST_COMPETITIONS} competitions.", Reason.FULL)
        teams = self.teams.with_names((each.name for each in asked.teams), new_id)
        made = structs.replace(plan.made(competition_id, asked, teams), last_game_before=last_game)
        return self.with_teams(teams)._having([Draw(made)])

    def edited(self, competition_id: str, edit: Edit) -> "League":
        draw = self.competitions[competition_id].draw()
        changed = edit(draw, EntrantNames(draw.competition, self.teams))
        return self._having([draw_of(changed)])

    def with_game_outcomes(self, games: Iterable[GameRecord]) -> "League":
        """With how each of these stands. It refuses nothing, and old news changes nothing."""
        news: dict[str, list[GameOutcome]] = {}
        for game in games:
            if kept := self.competition_of(game.matchup):
                news.setdefault(kept.competition.id, []).append(outcome_of(game))
        return self._having(
            draw_of(results.with_game_outcomes(self.competitions[key].competition, own, self.teams))
            for key, own in news.items()
        )

    def counting(
        self, competition_id: str, game: GameRecord, matchup: str | None
    ) -> tuple["League", GameChange | None]:
        """With the game counted for a matchup, and that change to it. A retry changes nothing."""
        draw = self.competitions[competition_id].draw()
        competition, names = draw.competition, EntrantNames(draw.competition, self.teams)
        using = self.competition_using(game.id, game.matchup)
        if game.void or using not in (None, competition_id):
            raise Refusal("That game is void." if game.void else "That game counts elsewhere.")
        if using:
            return self, None
        asked = None if matchup is None else competition.key_in(matchup)
        competition, key = offers.making_room(draw, names, game.id, summary(game.state), asked)
        counted = replace(game, counted_for=competition.matchup_id(key))
        former = self.competition_of(game.matchup)
        left = [offers.forgetting(former.competition, game.id)] if former else []
        league = self._having(map(Draw, [*left, competition])).with_game_outcomes([counted])
        return league, GameChange(counted_for=counted.counted_for)

    def following(self, earlier: "League", on: str, reason: str = "") -> "League":
        """With each result that has changed since put in its history, and its game noted as due."""
        noted = {}
        for key, kept in self.competitions.items():
            if (old := earlier.competitions.get(key)) and old is not kept:
                new = history.with_changes_noted(old.competition, kept.competition, on, reason)
                new = typed_results.with_games_due(old.competition, new)
                noted[key] = structs.replace(kept, competition=new)
        return replace(self, competitions={**self.competitions, **noted}) if noted else self

    def with_games_left(self, competition_id: str, due: GamesDue | None) -> "League":
        kept = self.competitions[competition_id]
        kept = structs.replace(kept, competition=structs.replace(kept.competition, games_due=due))
        return replace(self, competitions={**self.competitions, competition_id: kept})

    def _having(self, draws: Iterable[Draw]) -> "League":
        old = {key: each.competition for key, each in self.competitions.items()}
        new = (each for each in draws if each.competition is not old.get(each.competition.id))
        kept = {each.competition.id: StoredCompetition.of(each) for each in new}
        return replace(self, competitions={**self.competitions, **kept}) if kept else self


def _teams_in(competition: Competition) -> set[str | None]:
    played = (structs.astuple(each.news.team_ids) for each in competition.games.values())
    return {each.team_id for each in competition.entrants}.union(*played)
