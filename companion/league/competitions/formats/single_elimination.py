"""One loss, and a team is out."""

from collections.abc import Mapping, Sequence
from typing import Literal

from companion.league.competitions.bracket import (
    Bracket,
    BracketLine,
    BracketPart,
    LoserOf,
    Reseeded,
    Seed,
    Source,
    down_the_page,
    rounds_for,
)
from companion.league.competitions.stages import BracketStage, Grouping

_LAST_ROUNDS = {2: "Final", 4: "Semifinals", 8: "Quarterfinals"}
_CONFERENCE_ROUNDS = {2: "Conference finals", 4: "Conference semifinals"}
_CONSOLED = {"early_losers": "those who lose early", "non_qualifiers": "those who do not qualify"}
_CONSOLATION_ROUNDS = {2: "Consolation final", 4: "Consolation semifinals"}


class SingleElimination(BracketStage, frozen=True, tag="single_elimination"):
    per_conference: bool = False
    reseed: bool = False
    third_place: bool = False
    consolation: Literal["early_losers", "non_qualifiers"] | None = None  # who plays in it

    @property
    def grouping(self) -> Grouping:
        return "conference" if self.per_conference else "all"

    def usual_name(self, number: int) -> str:
        return "Playoffs" if number else "Knock-out"

    def summary(self) -> str:
        parts = (
            f"One loss and out, for {self.field_words()}",
            "by conference" * (self.per_conference and self.per_division),
            "reseeded" * self.reseed,
            "a game for third place" * self.third_place,
            self.consolation and f"a consolation bracket for {_CONSOLED[self.consolation]}",
        )
        return "; ".join(filter(None, parts))

    def build(self, bracket: Bracket, groups: Mapping[str, Sequence[BracketLine]]) -> BracketLine:
        if len(groups) == 1:
            (top,) = groups.values()
            first = 1
        else:
            first = max(map(rounds_for, groups.values())) + 1
            winners = [
                self._knock_out(bracket, lines, first - rounds_for(lines), group)
                for group, lines in groups.items()
            ]
            top = _reseeded(winners)
        champion, nodes = self._knock_out(bracket, top, first), bracket.nodes
        semifinals = [n for n, node in enumerate(nodes) if node.round == nodes[-1].round - 1]
        if self.third_place and len(semifinals) == 2:
            losers = [LoserOf(node) for node in semifinals]
            bracket.add_round(losers, nodes[-1].round, "Third place", BracketPart.THIRD_PLACE)
        if self.consolation == "non_qualifiers":
            _add_consolation(bracket, bracket.non_qualifiers, 1)
        elif self.consolation:
            after_the_groups = max(map(rounds_for, groups.values())) + 1
            last = after_the_groups - min(map(_full_rounds, groups.values()))
            early = _losers_up_to(last, bracket)
            after = max((nodes[each.node].round for each in early), default=0)
            _add_consolation(bracket, early, after + 1)
        return champion

    def _knock_out(
        self, bracket: Bracket, lines: Sequence[BracketLine], first: int, group: str = ""
    ) -> BracketLine:
        names = _CONFERENCE_ROUNDS if group else _LAST_ROUNDS
        for number in range(first, first + rounds_for(lines)):
            part = BracketPart.MAIN if group or len(lines) > 2 else BracketPart.FINAL
            name = names.get(len(lines), f"Round {number}")
            winners, _ = bracket.add_round(lines, number, name, part, group)
            lines = _reseeded(winners) if self.reseed else winners
        return lines[0]


def _reseeded(lines: list[BracketLine]) -> list[BracketLine]:
    """So that the best meets the worst. Two can only meet each other."""
    if len(among := tuple(filter(None, lines))) <= 2:
        return [*among]
    return down_the_page([Reseeded(among, place) for place in range(len(among))])


def _full_rounds(lines: Sequence[BracketLine]) -> int:
    """Those without a bye, as it was drawn. After the first of them, every team has played."""
    return rounds_for([line for line in lines if isinstance(line, Seed) and not line.arrival])


def _losers_up_to(last_round: int, bracket: Bracket) -> list[LoserOf]:
    """Those who got furthest come first. A finalist is not one, nor a team that plays for third."""
    nodes = bracket.nodes
    playing_on = {source for node in nodes for source in node.sources}
    early = (n for n, e in enumerate(nodes) if e.part is BracketPart.MAIN and e.round <= last_round)
    in_order = sorted(early, key=lambda n: (nodes[n].arrival, -nodes[n].round))
    return [LoserOf(node) for node in in_order if LoserOf(node) not in playing_on]


def _add_consolation(bracket: Bracket, best_first: Sequence[Source], first: int) -> None:
    lines = down_the_page(best_first)
    for number in range(rounds_for(lines)):
        name = _CONSOLATION_ROUNDS.get(len(lines), f"Consolation round {number + 1}")
        lines, _ = bracket.add_round(lines, first + number, name, BracketPart.CONSOLATION)
