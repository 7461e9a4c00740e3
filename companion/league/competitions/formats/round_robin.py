"""Everybody plays everybody, by the circle method; or only its first few rounds, for seeding."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from companion.base.wording import counted
from companion.league.competitions.stages import (
    GROUP_WORDS,
    MOST_ENTRANTS,
    Grouping,
    Groups,
    Pair,
    Pairing,
    TableStage,
)


class RoundRobin(TableStage, frozen=True, tag="round_robin"):
    times: Annotated[int, Meta(ge=1, le=100)] = 1
    within: Grouping = "all"
    rounds: Annotated[int, Meta(ge=1, le=MOST_ENTRANTS)] | None = None  # it stops after these

    @property
    def grouping(self) -> Grouping:
        return self.within

    def usual_name(self, number: int) -> str:
        return "Seeding rounds" if self.rounds else super().usual_name(number)

    def schedule_words(self) -> str:
        often = {1: "once", 2: "twice"}.get(self.times, f"{self.times} times")
        where = "" if self.within == "all" else f" of a {GROUP_WORDS[self.within]}"
        whole = f"Each pair{where} meets {often}"
        return f"{whole} at most, in {counted(self.rounds, 'round')}" if self.rounds else whole

    def complaint(self, groups: Groups) -> str | None:
        return f"no {GROUP_WORDS[self.within]} has two teams" if max(map(len, groups)) < 2 else None

    def pairings(self, groups: Groups) -> list[Pairing]:
        """Each time through, home and away change places."""
        games = [
            (number, pair[::-1] if time % 2 else pair)
            for group in groups
            for number, (time, pairs) in enumerate(self._rounds_of(group), 1)
            for pair in pairs
        ]
        games.sort(key=lambda game: game[0])
        return [Pairing(number, *game) for number, game in enumerate(games, 1)]

    def count(self, groups: Groups) -> int:
        """Without making them, since there may be far too many."""
        return sum(len(pairs) for group in groups for _, pairs in self._rounds_of(group))

    def still_to_play(
        self, groups: Groups, begun: Sequence[Pair], planned: Sequence[Pair]
    ) -> list[Pair]:
        group_of = {team: number for number, group in enumerate(groups) for team in group}
        met, games = Counter(begun), Counter(chain(*begun))
        whole = replace(self, rounds=self.rounds and self.rounds + len(group_of))
        lacking = (
            pair for group in groups for _, pairs in whole._rounds_of(group) for pair in pairs
        )
        wanted = []
        for number, pair in enumerate(chain(planned, lacking)):
            home, away = pair
            has_room = self.rounds is None or max(games[home], games[away]) < self.rounds
            is_due = met[home, away] + met[away, home] < self.times
            if has_room and is_due and group_of.get(home) == group_of.get(away):
                is_a_return = number >= len(planned) and met[home, away] > met[away, home]
                wanted.append((away, home) if is_a_return else pair)
                met[wanted[-1]] += 1
                games.update(pair)
        return wanted

    def opponents_among(self, others: Sequence[int]) -> list[int]:
        return ([*others] * self.times)[: self.rounds]

    def _rounds_of(self, teams: Sequence[int]) -> Iterator[tuple[int, list[Pair]]]:
        rounds = list(_rounds(teams))
        return islice(
            ((time, pairs) for time in range(self.times) for pairs in rounds), self.rounds
        )


def _rounds(teams: Sequence[int]) -> Iterator[list[Pair]]:
    """An odd number stand in a circle. Each in turn rests, or meets the team that is left over,
    while the others pair off on either side of it."""
    size = len(teams) - 1 + len(teams) % 2
    for resting in range(size):
        pairs = [(teams[resting], teams[-1])] if size < len(teams) else []
        if pairs and resting % 2:
            pairs = [pairs[0][::-1]]
        for distance in range(1, size // 2 + 1):
            pair = teams[(resting + distance) % size], teams[(resting - distance) % size]
            pairs.append(pair if distance % 2 else pair[::-1])
        yield pairs
