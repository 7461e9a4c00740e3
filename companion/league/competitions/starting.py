"""Which matchups are next, and the game that each begins."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from companion.base.caching import cached
from companion.base.errors import Reason, Refusal
from companion.base.sides import PerSide, Side, per_side
from companion.game.catalog import RuleSet
from companion.game.electric.settings import ElectricSettings
from companion.game.model.commands import NewGame
from companion.league.teams.directory import TeamDirectory

from . import words
from .api import ListedCompetition
from .draw import Draw, draw_of
from .matchups import Matchup, MatchupStatus
from .model import Competition

MOST_COMPETITIONS = 500
MOST_NEXT_UP = 40
_UNTIL_SOMEONE_WINS = {"overtime": True, "overtime_periods": 0}


class ReadyMatchup(Struct, frozen=True, array_like=True):
    """All that it takes to start a matchup's game."""

    id: str
    competition: str  # its name
    round_name: str
    team_ids: PerSide[str]
    rules: str
    eliminates: bool

    def names(self, teams: TeamDirectory) -> PerSide[str]:
        return per_side(lambda side: team.name if (team := teams.get(self.team_ids[side])) else "")

    def new_game(
        self, teams: TeamDirectory, rule_sets: Mapping[str, RuleSet], request: NewGame | None = None
    ) -> NewGame:
        """With the colors and the settings that `request` asks for."""
        request, names, rules = request or NewGame(), self.names(teams), rule_sets.get(self.rules)
        must_be_won = self.eliminates and rules and isinstance(rules.settings, ElectricSettings)
        return replace(
            request,
            rules=self.rules,
            home=names.home,
            away=names.away,
            set=request.set | (_UNTIL_SOMEONE_WINS if must_be_won else {}),
            matchup=self.id,
        )


def next_up(draw: Draw) -> list[Matchup]:
    """Those that are ready, in order of play; those whose teams are free come first."""
    playing = (each for each in draw.matchups if each.status is MatchupStatus.PLAYING)
    busy = Counter(team for each in playing for team in each.teams)
    waiting = [each for each in draw.matchups if each.status is MatchupStatus.READY]
    return sorted(waiting, key=lambda each: any(busy[team] for team in each.teams))


def still_in(draw: Draw) -> list[int]:
    """The teams that may have a game left."""
    if draw.is_finished:
        return []
    teams, matchups = draw.teams_of(draw.stage), draw.matchups_of(draw.stage)
    if draw.competition.has_bracket_at(draw.stage) and draw.bracket:
        waiting = {team for each in matchups if each.is_open for team in each.teams}
        going_on = dict.fromkeys(draw.bracket.seeds, True)
        for each in matchups:
            winner = each.result and each.result.winner
            pair = draw.competition.holders(each.pair) if each.pair else ()
            going_on |= {t: winner is s for s, t in zip(Side, pair, strict=False)}
        teams = [team for team in teams if team in waiting or going_on.get(team)]
    return [team for team in teams if team not in draw.competition.withdrawn]


def ready(draw: Draw, matchup: Matchup) -> ReadyMatchup:
    """Raises Refusal unless it can be started."""
    competition = draw.competition
    if competition.put_away:
        raise Refusal(f"{competition.name} has been put away. Bring it back first.")
    if matchup.status is MatchupStatus.READY:
        return described(draw, matchup)
    if matchup.status is MatchupStatus.WAITING:
        raise Refusal("That matchup waits for its teams.")
    if matchup.status is MatchupStatus.PLAYING and not matchup.needs_winner:
        sentence = f"That matchup has begun, as game {matchup.game_id}. Play it on, or void it."
        raise Refusal(sentence, Reason.ALREADY_SO)
    raise Refusal("That matchup is over. To play it again, clear its result.", Reason.GAME_OVER)


def described(draw: Draw, matchup: Matchup) -> ReadyMatchup:
    """For one that has both its teams."""
    competition = draw.competition
    assert matchup.pair
    return ReadyMatchup(
        competition.matchup_id(matchup.key),
        competition.name,
        matchup.round_name,
        PerSide(*(competition.entrants[team].team_id for team in matchup.pair)),
        competition.rules_of(matchup.stage),
        eliminates=matchup.part is not None,
    )


class StoredCompetition(Struct, frozen=True, omit_defaults=True, dict=True):
    competition: Competition
    next_up: tuple[ReadyMatchup, ...] = ()
    still_in: tuple[str, ...] = ()  # the teams that may have a game left, by id
    rules: str = ""  # of the stage that is being played

    @classmethod
    def of(cls, draw: Draw) -> "StoredCompetition":
        if (competition := draw.competition).put_away:
            return cls(competition)
        return cls(
            competition,
            tuple(ready(draw, each) for each in next_up(draw)[:MOST_NEXT_UP]),
            tuple(competition.entrants[team].team_id for team in still_in(draw)),
            competition.rules_of(draw.stage),
        )

    @cached
    def games_in_use(self) -> set[int]:
        return self.competition.games_in_use()

    def listed(self, teams: TeamDirectory) -> ListedCompetition:
        champion = self.champion_id and teams.get(self.champion_id)
        return replace(self._listed, champion=champion.name) if champion else self._listed

    @cached
    def champion_id(self) -> str | None:
        champion = self.draw().champion
        return None if champion is None else self.competition.entrants[champion].team_id

    @cached
    def _listed(self) -> ListedCompetition:
        """It is kept, so that a list of competitions works out only those that have changed."""
        draw, competition = self.draw(), self.competition
        matchups = draw.matchups_of(draw.stage)
        return ListedCompetition(
            id=competition.id,
            name=competition.name,
            teams=len(competition.entrants) - len(competition.merged | competition.replaced),
            stage_name=words.stage_name(competition, draw.stage),
            played=sum(not each.is_open for each in matchups),
            matchups=len(matchups),
            champion=None,
            put_away=competition.put_away,
        )

    def draw(self) -> Draw:
        return draw_of(self.competition)

    def ready(self, matchup_id: str) -> ReadyMatchup:
        """It takes time. Raises Refusal unless that matchup can be started."""
        draw = self.draw()
        return ready(draw, draw.find(self.competition.key_in(matchup_id)))


Competitions = Mapping[str, StoredCompetition]  # by id, oldest first


def all_next_up(competitions: Competitions) -> Iterator[ReadyMatchup]:
    """Those of the newest competition come first."""
    return (each for kept in reversed([*competitions.values()]) for each in kept.next_up)
