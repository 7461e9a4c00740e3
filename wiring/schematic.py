"""A sheet with schemdraw's circuit symbols, placed in the sheet's own coordinates."""

from collections.abc import Sequence
from typing import Literal
from xml.etree import ElementTree

import schemdraw
from schemdraw import elements

from wiring.parts import marked
from wiring.plan import pin_label
from wiring.sheet import (
    BLUE,
    GRAY,
    INK,
    PALE_BLUE,
    PALE_GRAY,
    SUPPLY_COLORS,
    WHITE,
    Anchor,
    Point,
    Sheet,
)

LabelSide = Literal["above", "below", "left", "right"]

_UNIT = 48  # sheet units to one of schemdraw's
_POINTS_PER_INCH = 72
_LABEL_PLACES: dict[LabelSide, tuple[float, float, Anchor]] = {
    "above": (0, -38, "middle"),
    "below": (0, 38, "middle"),
    "left": (-22, 0, "end"),
    "right": (22, 0, "start"),
}


def _to_schemdraw(point: Point) -> Point:
    return point[0] / _UNIT, -point[1] / _UNIT


def _to_sheet(point: Point) -> Point:
    return round(point[0] * _UNIT, 2), round(-point[1] * _UNIT, 2)


class Schematic(Sheet):
    def __init__(self, title: str, bottom: float, notes: Sequence[str]) -> None:
        super().__init__(title, bottom, notes)
        self._symbols = schemdraw.Drawing(
            canvas="svg", show=False, color=INK, inches_per_unit=_UNIT / _POINTS_PER_INCH
        )

    def symbol(self, element: elements.Element2Term, start: Point, end: Point) -> None:
        """A diode points from `start` to `end`."""
        self._symbols.add(element.endpoints(_to_schemdraw(start), _to_schemdraw(end)))

    def part(
        self, element: elements.Element2Term, start: Point, end: Point, ref: str, side: LabelSide
    ) -> None:
        """A symbol, labeled from the parts list."""
        self.symbol(element, start, end)
        dx, dy, anchor = _LABEL_PLACES[side]
        self.text(((start[0] + end[0]) / 2 + dx, (start[1] + end[1]) / 2 + dy), marked(ref), anchor)

    def npn(self, base: Point, ref: str) -> tuple[Point, Point]:
        """Gives the collector and the emitter."""
        transistor = self._symbols.add(elements.BjtNpn(circle=True).right().at(_to_schemdraw(base)))
        collector = _to_sheet(transistor.absanchors["collector"])
        emitter = _to_sheet(transistor.absanchors["emitter"])
        self.text((base[0] + 62, base[1]), marked(ref), "start")
        self.text((base[0] - 8, base[1] - 12), "B", color=GRAY, size=13)
        self.text((collector[0] + 12, collector[1] - 3), "C", color=GRAY, size=13)
        self.text((emitter[0] + 12, emitter[1] + 3), "E", color=GRAY, size=13)
        return collector, emitter

    def ground(self, at: Point) -> None:
        self._symbols.add(elements.Ground().right().at(_to_schemdraw(at)))

    def supply(self, at: Point, volts: str) -> None:
        x, y = at
        color = SUPPLY_COLORS[volts]
        self.line((x, y), (x, y - 16), color=color)
        self.line((x - 13, y - 16), (x + 13, y - 16), color=color, width=3)
        self.text((x, y - 30), volts, color=color, bold=True)

    def joints(self, *points: Point) -> None:
        for point in points:
            self.circle(point, 3.5, INK)

    def terminal(self, at: Point) -> None:
        self.circle(at, 5, WHITE)

    def pin(self, at: Point, name: str) -> None:
        """A pin of the Pi, whose wire leaves to the right from `at`."""
        x, y = at
        self.box((x - 135, y - 24), (135, 48), PALE_BLUE, BLUE)
        self.text((x - 67.5, y - 10), name, color=BLUE, bold=True)
        self.text((x - 67.5, y + 10), pin_label(name))

    def module(self, corner: Point, size: Point, name: str) -> None:
        """A chip or a bought board, with its name in the middle."""
        self.box(corner, size, PALE_GRAY)
        self.text((corner[0] + size[0] / 2, corner[1] + size[1] / 2), name, bold=True)

    def svg(self) -> str:
        layer = self.add("g")
        layer.extend(ElementTree.fromstring(self._symbols.get_imagedata("svg")))
        try:
            return super().svg()
        finally:
            self.root.remove(layer)
