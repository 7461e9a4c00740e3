"""Gathers what a post is written from."""

from datetime import datetime

from companion.base.errors import Damaged, Reason, Refusal
from companion.base.sides import PerSide, Side, per_side
from companion.drawing.cards import CardTeam
from companion.game.football.periods import is_half_time
from companion.league.competitions.api import CompetitionDetail, MatchupDetail
from companion.league.competitions.detail import competition_detail
from companion.league.games import exports
from companion.league.games.archive import Archive, StoredGame
from companion.league.teams.directory import Team

from .document import Post
from .edits import game_key, round_key
from .game_post import Occasion, game_post
from .recap import standings
from .recap.standings import WinsAndLosses
from .recap.story import Story
from .round_post import NO_COLOR, round_post
from .service import PostService


class PostReader:
    """Of the league at one instant. It waits for the disk, so it is not for the table's thread."""

    def __init__(self, posts: PostService) -> None:
        self._posts, self._league = posts, posts.league.latest
        self._library = posts.league.library
        self._archive = Archive(posts.folder, self._league.teams)
        self._details: dict[str, CompetitionDetail] = {}

    def game(self, game_id: int) -> Post:
        """Raises Refusal or Damaged."""
        stored = self._stored(game_id)
        story = self._story(stored)
        return game_post(story, self._occasion(stored, story), self._posts.edits(game_key(game_id)))

    def round(self, competition_id: str, stage: int, number: int) -> Post:
        """Raises Refusal."""
        detail, matchups = self.matchups(competition_id, stage, number)
        ids = (e.game_id for e in matchups if e.game_id and e.score and not e.overruled)
        games = [each for each in map(self._stored, ids) if each.report and each.report.winner]
        # A team that has no color of its own keeps the one that it played in.
        labels = (e.report.teams[side] for e in games if e.report for side in Side)
        played_in, looks = {each.name: each.color for each in labels}, {}
        for entrant in detail.teams:
            team = self._league.teams.get(entrant.id)
            color = entrant.color or played_in.get(entrant.name, NO_COLOR)
            logo, stand_in = self._league.teams.logo_of(team), _stand_in(team, "Team")
            looks[entrant.name] = CardTeam(entrant.name, stand_in, color, logo, "", False)
        edits = self._posts.edits(round_key(competition_id, stage, number))
        stories = [self._story(e) for e in games if e.report and _has_more_than_a_score(e)]
        return round_post(detail, matchups, stories, looks, edits)

    def matchups(
        self, competition_id: str, stage: int, number: int
    ) -> tuple[CompetitionDetail, list[MatchupDetail]]:
        """Those of a round. Raises Refusal."""
        if competition_id not in self._league.competitions:
            raise Refusal("There is no such competition.", Reason.NO_SUCH_GAME)
        detail = self._detail(competition_id)
        if matchups := [e for e in detail.matchups if (e.stage, e.round) == (stage, number)]:
            return detail, matchups
        raise Refusal("The competition has no such round.", Reason.NO_SUCH_GAME)

    def logos(self, game_id: int) -> PerSide[str | None]:
        """Raises Refusal."""
        ids, teams = self._library.find(game_id).teams, self._league.teams
        return per_side(lambda side: teams.logo_of(teams.get(ids[side])))

    def _stored(self, game_id: int) -> StoredGame:
        if game := self._library.unsaved(game_id):
            return exports.unsaved(game)
        if stored := self._archive.game(game_id):
            return stored
        raise Refusal(f"There is no game {game_id}.", Reason.NO_SUCH_GAME)

    def _story(self, stored: StoredGame) -> Story:
        game_id, game = stored.heading.id, stored.report
        if game is None:
            raise Damaged(f"Game {game_id} is damaged on the disk. A backup may have it.")
        is_break = game.winner is None and is_half_time(self._library.find(game_id).state)
        return Story(game, game_id, is_break)

    def _detail(self, competition_id: str) -> CompetitionDetail:
        if competition_id not in self._details:
            draw = self._league.competitions[competition_id].draw()
            self._details[competition_id] = competition_detail(draw, self._league.teams)
        return self._details[competition_id]

    def _occasion(self, stored: StoredGame, story: Story) -> Occasion:
        heading, directory = stored.heading, self._league.teams
        facts, meaning, prize = ["Void"] * heading.void, "", ""
        teams = per_side(lambda side: directory.get(heading.teams[side]))
        if found := self._matchup_of(stored):
            facts += [found[0].name, found[1].round_name]
            meaning, prize = standings.in_competition(*found), standings.prize_of(*found)
        elif story.is_over and not heading.void:
            meaning = self._records_after(stored, story, teams)
        if heading.played_on:
            day = datetime.fromisoformat(heading.played_on)
            day = day.astimezone() if day.tzinfo else day
            facts.append(f"{day:%B} {day.day}, {day.year}")
        logos = per_side(lambda side: directory.logo_of(teams[side]))
        stand_ins = per_side(lambda side: _stand_in(teams[side], side.title()))
        return Occasion(facts, meaning if story.is_over else "", prize, logos, stand_ins)

    def _matchup_of(self, stored: StoredGame) -> tuple[CompetitionDetail, MatchupDetail] | None:
        game_id = stored.heading.id
        for competition_id, kept in self._league.competitions.items():
            if game_id in kept.competition.games:
                detail = self._detail(competition_id)
                if matchup := next((e for e in detail.matchups if e.game_id == game_id), None):
                    return detail, matchup
        return None

    def _records_after(self, stored: StoredGame, story: Story, teams: PerSide[Team | None]) -> str:
        """Over all their games up to this one, as the standings of the games' page count."""
        directory, own = self._league.teams, stored.heading
        if not (teams.home and teams.away) or teams.home is teams.away:
            return ""
        ids = [*directory.ids_of(teams.home), *directory.ids_of(teams.away)]
        earlier = self._archive.games(before=own.id, of_teams=ids)
        outcomes: dict[Team | None, list[bool | None]] = {}
        for heading, game in [*earlier, (own, story.game)]:
            home, away = directory.get(heading.teams.home), directory.get(heading.teams.away)
            if game and game.winner and not heading.void and home and away and home is not away:
                for side, team in zip(Side, (home, away), strict=True):
                    has_won = None if game.winner == "tie" else game.winner == side
                    outcomes.setdefault(team, []).append(has_won)
        records = per_side(lambda side: WinsAndLosses.of(outcomes[teams[side]]))
        if sum(records.home) == sum(records.away) == 1:
            return ""
        winner = None if story.game.winner == "tie" else story.ahead
        return standings.records_sentence(story.teams, records, winner)


def _has_more_than_a_score(stored: StoredGame) -> bool:
    game = stored.report
    return bool(game and (game.line_score or game.players.home or game.players.away))


def _stand_in(team: Team | None, otherwise: str) -> str:
    return (team and team.short_name) or otherwise
