"""A figure with its spread, and the row of the table that gives it."""

import math
from itertools import pairwise
from typing import NamedTuple

BATCHES = 5
SCALES = {" ms": 1000, " s": 1, " MB": 1, " bytes": 1, "x": 1, "%": 100, "": 1}


class Figure(NamedTuple):
    value: float
    least: float
    most: float


class Row(NamedTuple):
    what: str
    figure: Figure
    unit: str = " ms"
    goal: float | None = None  # the most that it may be, unscaled as the figure is
    plain: Figure | None = None

    @property
    def holds(self):
        return None if self.goal is None else self.figure.value <= self.goal

    def __str__(self):
        goal = "" if self.goal is None else f"{self.goal * SCALES[self.unit]:g}{self.unit}"
        verdict = {True: "yes", False: "**no**", None: ""}[self.holds]
        cells = self.what, self._cell(self.figure), self._cell(self.plain), goal, verdict
        return f"| {' | '.join(cells)} |"

    def _cell(self, figure):
        if figure is None:
            return ""
        value, least, most = (_rounded(each * SCALES[self.unit]) for each in figure)
        return f"{value}{self.unit}" + ("" if least == most else f" ({least} to {most})")


def _rounded(number):
    return f"{number:,.{2 if number < 10 else 1 if number < 100 else 0}f}".removesuffix(".00")


def p99(samples):
    return sorted(samples)[math.ceil(0.99 * len(samples)) - 1]


def of(statistic, *series):
    """Of all the samples, with its range over the fifths of the run, or over fewer rounds."""
    count = min(BATCHES, *map(len, series))
    batches = [_in_batches(samples, count) for samples in series]
    spread = list(map(statistic, *batches))
    return Figure(statistic(*series), min(spread), max(spread))


def ratio(statistic, samples, others):
    return of(lambda ours, theirs: statistic(ours) / statistic(theirs), samples, others)


def exactly(number):
    return Figure(number, number, number)


def _in_batches(samples, count):
    edges = (len(samples) * each // count for each in range(count + 1))
    return [samples[start:end] for start, end in pairwise(edges)]
