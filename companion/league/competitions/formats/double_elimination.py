"""A team is out after its second loss."""

from collections.abc import Mapping, Sequence

from companion.league.competitions.bracket import (
    AtHome,
    Bracket,
    BracketLine,
    BracketPart,
    rounds_for,
)
from companion.league.competitions.stages import BracketStage


class DoubleElimination(BracketStage, frozen=True, tag="double_elimination"):
    def usual_name(self, number: int) -> str:
        return "Playoffs" if number else "Double elimination"

    def summary(self) -> str:
        return f"Two losses and out, for {self.field_words()}"

    def build(self, bracket: Bracket, groups: Mapping[str, Sequence[BracketLine]]) -> BracketLine:
        if (rounds := rounds_for(lines := groups[""])) == 0:
            return lines[0]
        lower: Sequence[BracketLine] = []
        for number in range(1, rounds + 1):
            name = "Winners' final" if number == rounds else f"Winners' round {number}"
            lines, dropped = bracket.add_round(lines, number, name, BracketPart.MAIN)
            if lower:
                # They drop in at the far end, or the other half, to put off meeting again.
                half = len(dropped) // 2
                dropped = dropped[half:] + dropped[:half] if number % 2 else dropped[::-1]
                mixed = [line for pair in zip(dropped, lower, strict=True) for line in pair]
                dropped = _losers_round(bracket, mixed, number, is_last=number == rounds)
            lower = _losers_round(bracket, dropped, number) if len(dropped) > 1 else dropped
        # In both finals, the team that came to the first without a loss is at home.
        last = max(node.round for node in bracket.nodes)
        winner, loser = bracket.add_round(
            [*lines, *lower], last + 1, "Final", BracketPart.FINAL, at_home=AtHome.UPPER
        )
        again = last + 2, "Second final", BracketPart.SECOND_FINAL
        return bracket.add_round(winner + loser, *again, at_home=AtHome.LOWER)[0][0]


def _losers_round(
    bracket: Bracket, lines: list[BracketLine], after: int, is_last: bool = False
) -> list[BracketLine]:
    """`after` is the winners' round that it must follow."""
    earlier = {node.round for node in bracket.nodes if node.part is BracketPart.LOSERS}
    name = "Losers' final" if is_last else f"Losers' round {len(earlier) + 1}"
    return bracket.add_round(lines, max([after, *earlier]) + 1, name, BracketPart.LOSERS)[0]
