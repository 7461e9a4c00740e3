"""The shape of a bracket. Every format is a list of nodes, whose slots each name their source."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from msgspec import Struct


class BracketPart(StrEnum):
    MAIN = "main"  # in double elimination, the winners' side
    LOSERS = "losers"
    THIRD_PLACE = "third_place"
    FINAL = "final"
    SECOND_FINAL = "second_final"  # only if the unbeaten team loses the first
    CONSOLATION = "consolation"


class Seed(Struct, frozen=True):
    group: str
    seed: int  # from 0
    arrival: int = 0  # 0 if it was in the draw, 1 for the first team that came late, and so on


class NonQualifier(Struct, frozen=True):
    place: int  # among those that did not qualify, from 0


class WinnerOf(Struct, frozen=True):
    node: int


class LoserOf(Struct, frozen=True):
    node: int


class Reseeded(Struct, frozen=True):
    """The team at this place, from 0, among those that come from these sources."""

    among: tuple["Source", ...]
    place: int


Source = Seed | NonQualifier | WinnerOf | LoserOf | Reseeded
BracketLine = Source | None  # None is a bye


class AtHome(Enum):
    BETTER_SEED = auto()
    UPPER = auto()
    LOWER = auto()


class Node(NamedTuple):
    sources: tuple[Source, Source]
    round: int
    round_name: str
    part: BracketPart
    group: str
    at_home: AtHome
    arrival: int  # of the late team without which it would be a bye, or 0


class Bracket:
    def __init__(self, non_qualifiers: int) -> None:
        self.non_qualifiers = [NonQualifier(place) for place in range(non_qualifiers)]
        self.nodes: list[Node] = []  # each comes after its sources
        self._winners_arrivals: list[int] = []

    def add_round(
        self,
        lines: Sequence[BracketLine],
        number: int,
        name: str,
        part: BracketPart,
        group: str = "",
        at_home: AtHome = AtHome.BETTER_SEED,
    ) -> tuple[list[BracketLine], list[BracketLine]]:
        """Neighbors meet. Returns the winners and the losers."""
        winners: list[BracketLine] = []
        losers: list[BracketLine] = []
        for upper, lower in zip(lines[::2], lines[1::2], strict=True):
            winners.append(WinnerOf(len(self.nodes)) if upper and lower else upper or lower)
            losers.append(LoserOf(len(self.nodes)) if upper and lower else None)
            if upper and lower:
                first, last = sorted((self._arrival(upper), self._arrival(lower)))
                self.nodes.append(Node((upper, lower), number, name, part, group, at_home, last))
                self._winners_arrivals.append(first)
        return winners, losers

    def numbers(self) -> list[int]:
        """Each node's, from 1. Those that a late team brings come last, so no other's changes."""
        in_order = sorted(range(len(self.nodes)), key=lambda node: self.nodes[node].arrival)
        numbers = {node: number for number, node in enumerate(in_order, 1)}
        return [numbers[node] for node in range(len(self.nodes))]

    def _arrival(self, source: Source) -> int:
        """Of the late team without which nobody would come from there, or 0."""
        match source:
            case Seed(arrival=arrival):
                return arrival
            case WinnerOf(node):
                return self._winners_arrivals[node]
            case LoserOf(node):
                return self.nodes[node].arrival
            case Reseeded(among, place):
                return sorted(map(self._arrival, among))[place]
        return 0


def rounds_for(lines: Sequence[BracketLine]) -> int:
    return len(lines).bit_length() - 1


def seeds_down_the_page(count: int) -> list[int | None]:
    """Of a first round, from 0. None is a bye."""
    seeds = [0]
    while len(seeds) < count:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return [seed if seed < count else None for seed in seeds]


def down_the_page(best_first: Sequence[Source]) -> list[BracketLine]:
    """A first round, in which the best meets the worst or has a bye."""
    return [
        None if seed is None else best_first[seed] for seed in seeds_down_the_page(len(best_first))
    ]


def with_late_seed(lines: Sequence[BracketLine], late: Seed, rival: int) -> list[BracketLine]:
    """It takes its rival's bye. If that has none, they meet in a new round before the first."""
    at = next(n for n, line in enumerate(lines) if isinstance(line, Seed) and line.seed == rival)
    if len(lines) == 1 or lines[at ^ 1]:
        lines, at = [each for line in lines for each in (line, None)], 2 * at
    return [late if n == at ^ 1 else line for n, line in enumerate(lines)]
