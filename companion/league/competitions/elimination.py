"""Fills a bracket with teams, from its seeds and its results."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from companion.base.sides import Side

from . import seeding
from .bracket import (
    AtHome,
    Bracket,
    BracketLine,
    BracketPart,
    LoserOf,
    Node,
    NonQualifier,
    Reseeded,
    Seed,
    Source,
    WinnerOf,
    seeds_down_the_page,
    with_late_seed,
)
from .matchups import (
    Matchup,
    MatchupStatus,
    forfeiting,
    status_and_result,
)
from .model import Competition, Seeding, key_of
from .stages import BracketStage


class _Empty(Enum):
    NOT_YET = auto()
    NOBODY = auto()  # after a matchup that was cancelled, or that both forfeited


_Slot = int | _Empty


@lru_cache(maxsize=8)
def _shape(
    stage: BracketStage, lines: tuple[tuple[str, tuple[BracketLine, ...]], ...], non_qualifiers: int
) -> tuple[list[Node], list[int], BracketLine]:
    """Its nodes, their numbers, and the champion's line. No result changes them."""
    bracket = Bracket(non_qualifiers)
    last_line = stage.build(bracket, dict(lines)) if lines else None
    return bracket.nodes, bracket.numbers(), last_line


class FilledBracket:
    """A matchup that has begun keeps its teams. If its sources now give others, it `clashes`."""

    def __init__(
        self, competition: Competition, stage: BracketStage, seeded: Seeding, *, is_seeded: bool
    ) -> None:
        """Until it `is_seeded`, the seeding gives only its shape."""
        self._competition, self._stage = competition, len(competition.stages) - 1
        self.seeding, self.is_seeded = seeded, is_seeded
        groups = {name: [*teams] for name, teams in seeded.groups.items()}
        self._lines = lines = {name: self._first_round(stage, name) for name in groups}
        for arrival, late in enumerate(competition.late_seeds, 1):
            seed = Seed(late.group, len(groups[late.group]), arrival)
            lines[late.group] = with_late_seed(lines[late.group], seed, late.rival)
            groups[late.group].append(late.team)
        self.groups = {name: [*map(competition.holder, teams)] for name, teams in groups.items()}
        self.seeds = {t: n for group in self.groups.values() for n, t in enumerate(group)}
        self._group_of = {team: name for name, group in self.groups.items() for team in group}
        self._overall = [*map(competition.holder, seeded.overall)]
        self._non_qualifiers = [team for team in self._overall if team not in self.seeds]
        self._outcomes: list[tuple[_Slot, _Slot]] = []  # each node's winner and loser
        self._reseeded: dict[tuple[Source, ...], list[_Slot]] = {}
        self.matchups: list[Matchup] = []
        self.clashes: list[str] = []
        first_round = tuple((name, tuple(each)) for name, each in lines.items())
        self._nodes, self._numbers, last_line = _shape(
            stage, first_round, len(self._non_qualifiers)
        )
        for node in self._nodes:
            self._fill(node)
        self.matchups.sort(key=lambda each: (each.round, each.part is not BracketPart.THIRD_PLACE))
        champion = self._slot(last_line) if last_line else None
        self.champion = champion if isinstance(champion, int) else None

    def by_progress(self) -> list[int]:
        """Those who have gone furthest come first."""
        reached = dict.fromkeys(self.seeds, (0, True, True))
        for matchup in (e for e in self.matchups if e.part is not BracketPart.CONSOLATION):
            winner = matchup.result and matchup.result.winner
            for side, team in zip(Side, matchup.teams, strict=True):
                if team is not None:
                    is_for_the_title = matchup.part is not BracketPart.THIRD_PLACE
                    how_far = matchup.round, is_for_the_title, winner is not side.other
                    reached[self._competition.heir(team)] = how_far
        in_order = sorted(reached, key=lambda team: self.seeds.get(team, len(reached)))
        return sorted(in_order, key=reached.__getitem__, reverse=True)

    def seeds_with_a_bye(self, group: str) -> set[int]:
        lines = self._lines[group]
        pairs = zip(lines[::2], lines[1::2], strict=False)
        return {e.seed for pair in pairs if None in pair for e in pair if isinstance(e, Seed)}

    def number_of(self, source: WinnerOf | LoserOf) -> int:
        """Of the matchup that it comes from."""
        return self._numbers[source.node]

    def _first_round(self, stage: BracketStage, group: str) -> list[BracketLine]:
        teams = self.seeding.groups[group]
        seeds: Sequence[int | None] = seeds_down_the_page(len(teams))
        if self.is_seeded and stage.per_division:
            pools = tuple(self._competition.group_of(team, "division") for team in teams)
            seeds = seeding.lines_with_pools_apart(pools)
        return [None if seed is None else Seed(group, seed) for seed in seeds]

    def _fill(self, node: Node) -> None:
        key = key_of(self._stage, self._numbers[len(self._outcomes)])
        meeting, sources = self._competition.meetings.get(key), node.sources
        slots = self._slot(sources[0]), self._slot(sources[1])
        is_unneeded = node.part is BracketPart.SECOND_FINAL and not self._needs_second_final()
        if meeting:
            pair = self._competition.holders(meeting.teams)
            if is_unneeded or set(slots) != set(pair):
                self.clashes.append(key)
            if slots[::-1] == pair:
                sources = sources[::-1]
            slots = pair
        elif is_unneeded:
            self._outcomes.append(self._outcomes[-1])
            return
        elif self._lower_slot_is_at_home(key, node, slots):
            slots, sources = slots[::-1], sources[::-1]
        home, away = (slot if isinstance(slot, int) else None for slot in slots)
        status, result = MatchupStatus.WAITING, None
        outcome: tuple[_Slot, _Slot] = _Empty.NOT_YET, _Empty.NOT_YET
        if home is not None and away is not None:
            gone = forfeiting(self._competition.withdrawn, (home, away), self._plays_on)
            status, result = status_and_result((home, away), meeting, gone, eliminates=True)
            if result and result.winner:
                outcome = (home, away) if result.winner is Side.HOME else (away, home)
            elif status in (MatchupStatus.CANCELLED, MatchupStatus.FINAL):
                outcome = home if home == away else _Empty.NOBODY, _Empty.NOBODY
        elif _Empty.NOBODY in slots:
            status = MatchupStatus.CANCELLED
            outcome = self._unopposed(slots[slots[0] is _Empty.NOBODY]), _Empty.NOBODY
        self._outcomes.append(outcome)
        place = (key, self._stage, node.round, node.round_name, node.group)
        played = map(self._competition.resolve_merged, meeting.teams) if meeting else None
        home, away = played or (home, away)  # a team keeps its game when a stand-in takes over
        self.matchups.append(
            Matchup(*place, (home, away), status, result, meeting, node.part, sources)
        )

    def _unopposed(self, slot: _Slot) -> _Slot:
        """A team goes through with no opponent, unless it has withdrawn."""
        has_left = isinstance(slot, int) and slot in self._competition.withdrawn
        return _Empty.NOBODY if has_left and not self._plays_on(slot) else slot

    def _plays_on(self, team: _Slot) -> bool:
        """Whether it has begun a matchup that comes after the one being filled."""
        competition, later = self._competition, self._numbers[len(self._outcomes) + 1 :]
        meetings = (competition.meetings.get(key_of(self._stage, number)) for number in later)
        return any(team in competition.holders(each.teams) for each in meetings if each)

    def _needs_second_final(self) -> bool:
        """Whether the team that came to the first unbeaten, from its upper line, has lost it."""
        final, (_, loser) = self.matchups[-1], self._outcomes[-1]
        upper = self._nodes[len(self._outcomes) - 1].sources[0]
        unbeaten = final.teams[final.sources.index(upper)] if final.sources else None
        return unbeaten is not None and loser == self._competition.holder(unbeaten)

    def _lower_slot_is_at_home(self, key: str, node: Node, slots: tuple[_Slot, _Slot]) -> bool:
        chosen = self._competition.hosts.get(key)
        if chosen is not None and (host := self._competition.holder(chosen)) in slots:
            return host == slots[1]
        if node.at_home is not AtHome.BETTER_SEED:
            return node.at_home is AtHome.LOWER
        teams = [slot for slot in slots if isinstance(slot, int)]
        return len(teams) == 2 and self._best_first(teams) != teams

    def _best_first(self, teams: list[int]) -> list[int]:
        groups = {self._group_of.get(team) for team in teams}
        if len(groups) == 1 and None not in groups:
            return sorted(teams, key=self.seeds.__getitem__)
        overall = self._overall
        return sorted(teams, key=lambda t: overall.index(t) if t in overall else len(overall))

    def _slot(self, source: Source) -> _Slot:
        match source:
            case Seed(group, seed) if self.is_seeded:
                return self.groups[group][seed]
            case NonQualifier(place) if self.is_seeded:
                return self._non_qualifiers[place]
            case WinnerOf(node):
                return self._outcomes[node][0]
            case LoserOf(node):
                return self._outcomes[node][1]
            case Reseeded(among, place):
                if among not in self._reseeded:
                    self._reseeded[among] = self._in_seeding_order(among)
                return self._reseeded[among][place]
        return _Empty.NOT_YET

    def _in_seeding_order(self, among: tuple[Source, ...]) -> list[_Slot]:
        slots = [self._slot(source) for source in among]
        if _Empty.NOT_YET in slots:
            return [_Empty.NOT_YET] * len(slots)
        teams = self._best_first([slot for slot in slots if isinstance(slot, int)])
        return [*teams, *[_Empty.NOBODY] * (len(slots) - len(teams))]
