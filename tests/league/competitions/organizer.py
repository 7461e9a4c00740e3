"""A competition, worked as its organizer works it. Teams are T0, T1 and so on, in seeding order."""

from itertools import count

from companion.base.sides import PerSide
from companion.base.validation import convert
from companion.league.competitions import changes, organizing, results, sheet_import
from companion.league.competitions.api import ScheduleChanges, StageChanges, TeamChange
from companion.league.competitions.draw import Draw, EntrantNames
from companion.league.competitions.model import GameOutcome, MatchupResult
from companion.league.competitions.plan import CompetitionPlan, made
from companion.league.competitions.schedules import ScheduleRow
from companion.league.teams.directory import TeamDirectory

ROUND_ROBIN, LISTED = {"format": "round_robin"}, {"format": "listed"}
SINGLE, DOUBLE = {"format": "single_elimination"}, {"format": "double_elimination"}
HOME_WIN, AWAY_WIN, TIE = MatchupResult((7, 0)), MatchupResult((0, 7)), MatchupResult((3, 3))


class Organizer:
    """Any attribute that is not here is the draw's."""

    def __init__(self, teams, *stages, conferences=0, divisions=0):
        """`teams` is a count, or names. They are dealt into conferences and divisions in turn."""
        names = [f"T{team}" for team in range(teams)] if isinstance(teams, int) else teams
        named = [
            {
                "name": name,
                "conference": f"C{team % conferences}" if conferences else None,
                "division": f"D{team % divisions}" if divisions else None,
            }
            for team, name in enumerate(names)
        ]
        plan = convert({"name": "Cup", "teams": named, "stages": stages}, CompetitionPlan)
        ids = (f"id{number}" for number in count())
        self.teams = TeamDirectory().with_names((each.name for each in plan.teams), ids.__next__)
        self.keep(made("cup", plan, self.teams))

    def __getattr__(self, name):
        return getattr(self.draw, name)

    def keep(self, competition):
        self.draw = Draw(competition)
        return self

    @property
    def names(self):
        return EntrantNames(self.competition, self.teams)

    @property
    def ready(self):
        return [each for each in self.matchups if each.status == "ready"]

    def between(self, *teams):
        return [each for each in self.matchups if set(each.teams) == set(teams)][-1]

    def enter(self, matchup, result):
        return self.keep(results.entered(self.draw, matchup.key, result))

    def beat(self, winner, loser, score=(7, 0)):
        matchup = self.between(winner, loser)
        return self.enter(matchup, MatchupResult(score[:: 1 if matchup.teams[0] == winner else -1]))

    def play_out(self, winner_of=min):
        """Until nothing is ready. By default the better seed wins."""
        while ready := self.ready:
            meetings = {
                each.key: results.meeting_with(
                    each, HOME_WIN if winner_of(each.teams) == each.teams[0] else AWAY_WIN
                )
                for each in ready
            }
            self.keep(results.with_meetings(self.competition, meetings))
        return self

    def advance(self):
        return self.keep(organizing.advanced(self.draw))

    def withdraw(self, team, withdrawn=True):
        return self.keep(organizing.with_withdrawal(self.competition, team, withdrawn))

    def change(self, kind, at_tables=(), **body):
        """As its route does it. `told` then has its changes in words, and its warnings."""
        change = convert(body, kind)
        new = [change.team.name] if kind is TeamChange else []
        teams = self.teams.with_names(new, lambda: f"id{len(self.competition.entrants)}")
        names = EntrantNames(self.competition, teams)
        done = changes.worked_out(self.draw, names, change, {each.key for each in at_tables})
        self.teams, self.told = teams, [*(each.words for each in done.changes), *done.warnings]
        return self.keep(done.value)

    def add_team(self, at_tables=(), **groups):
        team = {"name": f"T{len(self.competition.entrants)}", **groups}
        return self.change(TeamChange, at_tables, add=team)

    def replace(self, team, by=None, *, inherit=False, at_tables=()):
        new = {"with": {"name": f"T{len(self.competition.entrants) if by is None else by}"}}
        return self.change(TeamChange, at_tables, replace=f"T{team}", inherit=inherit, **new)

    def reschedule(self, matchup, at_tables=(), **fields):
        change = {"matchup": f"cup-{matchup.key}", **fields}
        return self.change(ScheduleChanges, at_tables, change=[change])

    def restage(self, *stages, at_tables=()):
        return self.change(StageChanges, at_tables, stages=stages)

    def settle(self, settlement):
        key = next(iter(self.competition.held))
        return self.keep(results.settled(self.draw, key, results.Settlement(settlement)))

    def load(self, *games):
        """Each is home, away, and perhaps both scores."""
        return self.load_rows(
            ScheduleRow(f"row {n}", None, f"T{home}", f"T{away}", _scored(score))
            for n, (home, away, *score) in enumerate(games, 1)
        )

    def load_rows(self, rows):
        return self.keep(sheet_import.with_sheet(self.draw, self.names, list(rows)).value)

    def hear(self, game_id, matchup, result=None, *, counts=True, yards=(0, 0), teams=None):
        ids = PerSide(*(f"id{team}" for team in teams or matchup.teams))
        news = GameOutcome(game_id, f"cup-{matchup.key}", ids, counts, result, yards)
        return self.keep(results.with_game_outcomes(self.competition, [news], self.teams))

    def merge(self, team, into):
        whole = None if into is None else self.teams.by_id[f"id{into}"]
        self.teams = self.teams.merging(self.teams.by_id[f"id{team}"], whole)
        return self.keep(results.with_team_merges(self.competition, self.teams))

    def placed(self, teams=None):
        """Of the first stage: each team, and the step that placed it."""
        return [each[:2] for each in self.ranking(0).rank(teams or self.teams_of(0))]


def _scored(score):
    return MatchupResult(tuple(score)) if score else None
