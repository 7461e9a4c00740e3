"""All that follows from a competition: its matchups, standings, bracket and champion.

Each part is worked out when it is first asked for. Only the last stage can be a bracket.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from companion.base.caching import cached
from companion.base.errors import BadInput, Reason, Refusal
from companion.base.validation import unknown
from companion.league.teams.directory import Team, TeamDirectory

from . import seeding
from .elimination import FilledBracket
from .matchups import (
    Matchup,
    MatchupStatus,
    forfeiting,
    status_and_result,
)
from .model import Competition, Meeting, key_of
from .ranking import Ranking
from .stages import BracketStage, Pair, Pairing, TableStage


class Draw:
    def __init__(self, competition: Competition) -> None:
        self.competition = competition
        self.last_opened = min(len(competition.closings), len(competition.stages) - 1)
        self._matchups: dict[int, list[Matchup]] = {}
        self._rankings: dict[int, Ranking] = {}

    @cached
    def stage(self) -> int:
        """The one that is being played. A closed stage is again, if it has lost a result."""
        return next((n for n in range(self.last_opened) if self.is_open(n)), self.last_opened)

    @cached
    def matchups(self) -> list[Matchup]:
        """Of the stages that have been opened, by stage and round."""
        return [each for stage in range(self.last_opened + 1) for each in self.matchups_of(stage)]

    @cached
    def is_finished(self) -> bool:
        """A listed stage may always get more matchups, until it is closed."""
        last = len(self.competition.stages) - 1
        is_complete = not self.is_listed(last) or self.is_closed(last)
        return self.stage == last and is_complete and not self.is_open(last)

    @cached
    def champion(self) -> int | None:
        if self.bracket:
            return self.bracket.champion
        if not self.is_finished:
            return None
        staying = (t for t in self.order(self.stage) if t not in self.competition.withdrawn)
        return next(staying, None)

    @cached
    def bracket(self) -> FilledBracket | None:
        competition, last = self.competition, len(self.competition.stages) - 1
        if not isinstance(stage := competition.stages[last], BracketStage):
            return None
        if last and self.last_opened == last and (kept := competition.closings[-1].kept_seeding):
            return FilledBracket(competition, stage, kept, is_seeded=True)
        is_seeded = self.stage == last
        late = {each.team for each in competition.late_seeds}
        drawn = [team for team in self._entered(last) if team not in late]
        teams = self._holders_in(last - 1, drawn) if last else drawn
        ranked = self._order_before_bracket if last and is_seeded else None
        seeded = seeding.seeded(competition, stage, teams, ranked)
        return FilledBracket(competition, stage, seeded, is_seeded=is_seeded)

    def find(self, key: str) -> Matchup:
        """Raises Refusal."""
        if (found := self._by_key.get(key)) is None:
            raise Refusal("The competition has no such matchup.", Reason.NO_SUCH_ENTRY)
        return found

    def is_open(self, stage: int) -> bool:
        return any(matchup.is_open for matchup in self.matchups_of(stage))

    def is_listed(self, stage: int) -> bool:
        """Whether people give it its matchups. Any other makes its own."""
        chosen = self.competition.stages[stage]
        return isinstance(chosen, TableStage) and chosen.is_listed

    def takes_any_pairing(self, stage: int) -> bool:
        """Whether a game between any two of its teams would count in it now."""
        chosen = self.competition.stages[stage]
        is_open = stage == self.last_opened and not self.is_closed(stage)
        return is_open and isinstance(chosen, TableStage) and chosen.takes_any_pairing

    def is_closed(self, stage: int) -> bool:
        return stage < len(self.competition.closings)

    def teams_of(self, stage: int) -> list[int]:
        """Those that take part, or may qualify, in the order in which they were entered."""
        return self._holders_in(stage, self._entered(stage))

    def standing_in(self, stage: int) -> list[int]:
        """The same, and any that has left its place to a stand-in but kept its results."""
        records = self.ranking(stage).records
        former = (team for team in self.competition.replaced if records[team].played)
        return [*dict.fromkeys([*self.teams_of(stage), *former])]

    def pairings(self, stage: int) -> Sequence[Pairing]:
        """A stage makes its own, until the organizer changes one. From then on all are listed."""
        if (listed := self.competition.listed.get(stage)) is not None:
            return listed
        if not isinstance(chosen := self.competition.stages[stage], TableStage):
            return ()
        return chosen.pairings(self.groups_of(stage))

    def groups_of(self, stage: int) -> list[list[int]]:
        """The teams that meet each other, as they were entered: a stand-in changes no pairing."""
        grouping = self.competition.stages[stage].grouping
        return [*self.competition.grouped(self._entered(stage), grouping).values()]

    def matchups_of(self, stage: int) -> list[Matchup]:
        if not isinstance(chosen := self.competition.stages[stage], TableStage):
            return self.bracket.matchups if self.bracket else []
        if stage not in self._matchups:
            self._matchups[stage] = self._paired(stage, chosen)
        return self._matchups[stage]

    def ranking(self, stage: int) -> Ranking:
        if stage not in self._rankings:
            heir = self.competition.heir
            games = (
                (
                    (heir(pair[0]), heir(pair[1])),
                    each.result,
                    each.meeting.yards if each.meeting else (0, 0),
                )
                for each in self.matchups_of(stage)
                if each.status is MatchupStatus.FINAL and each.result and (pair := each.pair)
            )
            chosen = self.competition.stages[stage]
            terms = chosen if isinstance(chosen, TableStage) else TableStage()
            self._rankings[stage] = Ranking(self.competition, terms, self._seeds(stage), games)
        return self._rankings[stage]

    def order(self, stage: int) -> list[int]:
        return [placed.team for placed in self.ranking(stage).rank(self.teams_of(stage))]

    @cached
    def _by_key(self) -> dict[str, Matchup]:
        return {matchup.key: matchup for matchup in self.matchups}

    def _order_before_bracket(self, teams: Iterable[int]) -> list[int]:
        return [placed.team for placed in self.ranking(self.last_opened - 1).rank(teams)]

    def _seeds(self, stage: int) -> list[int]:
        """Every entrant, by the stage before. A stand-in has the seed of the team it replaced."""
        everyone, replaced = range(len(self.competition.entrants)), self.competition.replaced
        earlier = self.order(stage - 1) if stage else []
        in_order = dict.fromkeys(replaced.get(team, team) for team in [*earlier, *everyone])
        seeds = {team: seed for seed, team in enumerate(in_order)}
        return sorted(everyone, key=lambda team: seeds[replaced.get(team, team)])

    def _entered(self, stage: int) -> list[int]:
        """The stage's places, each named by the first team that had it."""
        left_out = {team for each in self.competition.closings[:stage] for team in each.left_out}
        return [
            team
            for team, each in enumerate(self.competition.entrants)
            if each.first_stage is not None and each.first_stage <= stage and team not in left_out
        ]

    def _holders_in(self, stage: int, entered: Iterable[int]) -> list[int]:
        """Who had those places when the stage was closed, or has inherited the record of that."""
        competition = self.competition
        replaced = (competition.closings[stage] if self.is_closed(stage) else competition).replaced
        holders = (competition.heir(replaced.get(team, team)) for team in entered)
        return [team for team in holders if team not in competition.merged]

    def _as_played(self, teams: Pair, meeting: Meeting | None) -> Pair:
        """A matchup goes to a stand-in only if it has not begun."""
        competition = self.competition
        holders = competition.holders(teams)
        if meeting and competition.replaced and competition.holders(meeting.teams) == holders:
            home, away = map(competition.resolve_merged, meeting.teams)
            return home, away
        return holders

    def _paired(self, stage: int, chosen: TableStage) -> list[Matchup]:
        competition = self.competition
        groups = competition.grouped(range(len(competition.entrants)), chosen.grouping)
        group_of = {team: name for name, members in groups.items() for team in members}
        pairings = self.pairings(stage)
        begun = (each for each in pairings if key_of(stage, each.number) in competition.meetings)
        last_round = {
            team: each.round for each in begun for team in competition.holders(each.teams)
        }

        def played_on(after: int, team: int) -> bool:
            closing = competition.closings[stage : stage + 1]
            return last_round.get(team, 0) > after or any(team not in c.left_out for c in closing)

        matchups = []
        for each in pairings:
            meeting = competition.meetings.get(key := key_of(stage, each.number))
            teams = self._as_played(each.teams, meeting)
            gone = forfeiting(competition.withdrawn, teams, partial(played_on, each.round))
            status, result = status_and_result(teams, meeting, gone, eliminates=False)
            if stage > self.last_opened:
                status, result = MatchupStatus.WAITING, None
            name, group = each.round_name or f"Round {each.round}", group_of[each.teams[0]]
            matchups.append(
                Matchup(key, stage, each.round, name, group, teams, status, result, meeting)
            )
        return matchups


_latest_draws: deque[Draw] = deque(maxlen=3)


def draw_of(competition: Competition) -> Draw:
    """The latest are kept, since a result, the hall and each page then ask for the same one."""
    for draw in tuple(_latest_draws):
        if draw.competition is competition:
            return draw
    _latest_draws.append(draw := Draw(competition))
    return draw


class EntrantNames:
    """The entrants' present names, which renames and merges change."""

    def __init__(self, competition: Competition, directory: TeamDirectory) -> None:
        self.directory, self.holder = directory, competition.holder
        self.teams = [
            directory.get(entrant.team_id) or Team(entrant.team_id, f"Team {place}")
            for place, entrant in enumerate(competition.entrants, 1)
        ]
        self._places = {team.id: competition.resolve_merged(n) for n, team in enumerate(self.teams)}

    def __getitem__(self, team: int) -> str:
        return self.teams[team].name

    def find(self, name: str) -> int | None:
        return self._places.get(team.id) if (team := self.directory.find(name)) else None

    def require(self, name: str) -> int:
        """Raises BadInput."""
        if (place := self.find(name)) is not None:
            return place
        raise BadInput(unknown("team", name, (each.name for each in self.teams)))


Edit = Callable[[Draw, EntrantNames], Competition]  # something that an organizer does
