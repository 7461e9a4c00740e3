"""A board as a camera above it would see it, with figures that shuffle about while it runs."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFont

from companion.base.sides import PerSide, Side

SIZE = (960, 540)
YARD = 7.5  # in pixels
HALF_WIDTH_YARDS = 26.5
WANDER_YARDS = 4.0  # in a run
PURSUIT = 0.8  # how much of the ball's way the defense makes

# Each figure's yards behind the ball, and from the middle of the field. The first has the ball.
_LINE = (-8, -4, 0, 4, 8)
_OFFENSE = ((9, 3), (9, -3), (5, 0), (2, 12), (2, -20), (4, 20), *((2, y) for y in _LINE))
_DEFENSE = ((-13, 8), (-13, -8), (-7, 4), (-7, -4), (-5, 20), (-5, -20), *((-2, y) for y in _LINE))
_KICKERS = ((5, 0), *((2, y) for y in range(-22, 24, 5)))
_RECEIVERS = ((-38, 0), *((behind, y) for behind in (-12, -26) for y in range(-20, 21, 10)))


@dataclass
class _Figure:
    side: Side
    at: complex  # its spot, and its yards from the middle


class DrawnBoard:
    def __init__(self, colors: PerSide[str]) -> None:
        self._colors, self._random = colors, random.Random(1)
        self._field, self._figures = self._drawn_field(), list[_Figure]()

    def line_up(self, offense: Side, spot: int, *, is_kick: bool) -> None:
        def team(side: Side, places: tuple[tuple[int, int], ...]) -> list[_Figure]:
            return [_Figure(side, complex(spot - offense.direction * x, y)) for x, y in places]

        if is_kick:
            self._figures = team(offense.other, _RECEIVERS) + team(offense, _KICKERS)
        else:
            self._figures = team(offense, _OFFENSE) + team(offense.other, _DEFENSE)

    def run(self, frames: int, ball_to: int | None) -> Iterator[Image.Image]:
        """From the start to the stop. The ball's carrier gets to that spot, if he has one."""
        carrier = self._figures[0]
        ways = [self._way(figure, ball_to) for figure in self._figures]
        if ball_to is not None:
            ways[0] = complex(
                ball_to + carrier.side.direction - carrier.at.real, self._random.choice((-13, 13))
            )
        yield self._picture()
        for _ in range(frames):
            for figure, way in zip(self._figures, ways, strict=True):
                figure.at += way / frames + self._jolt(0.15)
            yield self._picture()

    def _way(self, figure: _Figure, ball_to: int | None) -> complex:
        carrier = self._figures[0]
        if ball_to is None or figure.side is carrier.side:
            return figure.side.direction * WANDER_YARDS + self._jolt(WANDER_YARDS / 2)
        return (ball_to - figure.at.real) * self._random.uniform(0, PURSUIT) + self._jolt(3)

    def _jolt(self, yards: float) -> complex:
        return complex(self._random.uniform(-yards, yards), self._random.uniform(-yards, yards))

    def _picture(self) -> Image.Image:
        picture = self._field.copy()
        pen = ImageDraw.Draw(picture)
        for figure in reversed(self._figures):
            x, y = _pixel(figure.at.real, figure.at.imag)
            base = "#e8eadf" if figure.side is Side.HOME else "#11161f"
            pen.rounded_rectangle((x - 12, y - 7, x + 12, y + 7), 4, base)
            pen.ellipse((x - 6, y - 10, x + 6, y + 10), self._colors[figure.side], "white")
            pen.circle((x + 3 * figure.side.direction, y), 4, self._colors[figure.side], "white")
        pen.ellipse((x - 7, y + 5, x + 7, y + 13), "#8a4a1c", "white")  # the carrier was last
        return picture

    def _drawn_field(self) -> Image.Image:
        field, font = Image.new("RGB", SIZE, "#1b2437"), ImageFont.load_default(24)
        pen, edge = ImageDraw.Draw(field), HALF_WIDTH_YARDS
        ends = {-10: self._colors.home, 100: self._colors.away}
        for spot in range(-10, 110, 10):
            turf = ends.get(spot) or ("#17683b" if spot % 20 else "#1b7443")
            pen.rectangle((_pixel(spot, -edge), _pixel(spot + 10, edge)), turf, "#cfe5d6")
        for spot in range(10, 100, 10):
            for across in (-edge + 4, edge - 4):
                pen.text(_pixel(spot, across), str(min(spot, 100 - spot)), "white", font, "mm")
        return field


def _pixel(spot: float, across: float) -> tuple[float, float]:
    return SIZE[0] / 2 + (spot - 50) * YARD, SIZE[1] / 2 + across * YARD
