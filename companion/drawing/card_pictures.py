"""Draws the picture of a game's result, or of a round's, in the colors of the pages."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from .cards import Card, CardTeam, GameCard, RoundCard
from .colors import ACCENT, INK, MUTED, NIGHT, RAISED, SURFACE, TURF, TURF_LINE, ink_on
from .lettering import Color, fitted, legible, width_of, write

WIDTH, GAME_HEIGHT = 1200, 630  # the shape that forums and messengers show whole
MARGIN, HEAD, FOOT = 48, 108, 100
MOST_GAMES = 32

Box = tuple[int, int, int, int]  # left, top, right, bottom


def draw(card: Card, logos: Path) -> bytes:
    """As a PNG."""
    picture_of(card, logos).save(written := BytesIO(), "PNG", compress_level=1)
    return written.getvalue()


def picture_of(card: Card, logos: Path) -> Image.Image:
    return (_game(card, logos) if isinstance(card, GameCard) else _round(card, logos)).picture


class _Sheet:
    """With the head and the foot that every card has."""

    def __init__(self, card: Card, height: int, logos: Path) -> None:
        self.picture, self._logos = Image.new("RGB", (WIDTH, height), NIGHT), logos
        self.pen = ImageDraw.Draw(self.picture)
        status, size = fitted(legible(card.status).upper(), 440, 34, 22)
        left = WIDTH - MARGIN - width_of(status, size) - 44
        self.pen.rounded_rectangle((left, 30, WIDTH - MARGIN, 82), 8, ACCENT)
        write(self.pen, (left + 22, 56), status, size, NIGHT)
        self.line((MARGIN, 56), card.occasion, left - MARGIN - 24, 32, MUTED)
        self._turf(height - 20)
        x = float(MARGIN)
        for text, color in zip(card.footer, (ACCENT, INK, MUTED), strict=False):
            room = min(WIDTH - MARGIN - x, 520 if color == INK and card.footer[-1] else WIDTH)
            x += self.line((x, height - 20 - FOOT / 2 + 4), text, room, 32, color) + 20

    def line(
        self, at: tuple[float, float], text: str, width: float, size: int, color: Color
    ) -> float:
        """Returns the width that it took."""
        text, size = fitted(legible(text), width, size, size * 2 // 3)
        write(self.pen, at, text, size, color)
        return width_of(text, size)

    def team(self, team: CardTeam, box: Box, points_width: int, size: int) -> None:
        """A bar in its color, with its logo and name, and its points at the right."""
        left, top, right, bottom = box
        pad, middle, edge = (bottom - top) // 7, (top + bottom) / 2, right - points_width
        self.pen.rectangle(box, RAISED)
        self.pen.rectangle((left, top, edge, bottom), team.color, RAISED, 2)
        left += 2 * pad
        if team.logo:
            left += self._logo(team.logo, left, top + pad, bottom - top - 2 * pad)
        lines, name_size = _wrapped(legible(team.name, team.stand_in), edge - left - pad, size)
        for number, line in enumerate(lines):
            y = middle + (number - (len(lines) - 1) / 2) * name_size * 1.1
            write(self.pen, (left, y), line, name_size, ink_on(team.color))
        points, points_size = fitted(team.points, points_width - 2 * pad, size * 8 // 5, 12)
        at = (edge + points_width / 2, middle)
        write(self.pen, at, points, points_size, MUTED if team.has_lost else INK, align=0.5)

    def _logo(self, file: str, left: int, top: int, side: int) -> int:
        """Returns the width that it took."""
        with suppress(OSError):  # a restore may have come without it
            logo = Image.open(self._logos / file, formats=["PNG"]).convert("RGBA")
            logo = ImageOps.pad(logo, (side, side), Image.Resampling.LANCZOS)
            self.picture.paste(logo, (left, top), logo)
            return side * 5 // 4
        return 0

    def _turf(self, top: int) -> None:
        self.pen.rectangle((0, top, WIDTH, top + 20), TURF)
        for x in range(20, WIDTH, 20):
            self.pen.line((x, top + (0 if x % 100 == 0 else 13), x, top + 20), TURF_LINE, 2)


def _game(card: GameCard, logos: Path) -> _Sheet:
    sheet = _Sheet(card, GAME_HEIGHT, logos)
    top, bottom = HEAD, GAME_HEIGHT - (FOOT + 16 if card.footer else MARGIN + 8)
    top += 34 * bool(card.periods)
    height, column = (bottom - top - 12) // 2, min(58, 380 // (len(card.periods) or 1))
    right = WIDTH - MARGIN - column * len(card.periods)
    rows = [(y, y + height) for y in (top, bottom - height)]
    for team, (upper, lower) in zip(card.teams, rows, strict=True):
        sheet.pen.rectangle((right, upper, WIDTH - MARGIN, lower), SURFACE)
        sheet.team(team, (MARGIN, upper, right, lower), 200 * bool(team.points), 76)
    for number, (period, *points) in enumerate(card.periods):
        x = right + (number + 0.5) * column
        write(sheet.pen, (x, top - 20), period, column * 2 // 5, MUTED, align=0.5)
        for each, row in zip(points, rows, strict=True):
            color = INK if each else MUTED
            write(sheet.pen, (x, sum(row) / 2), str(each), column * 3 // 5, color, align=0.5)
    return sheet


def _round(card: RoundCard, logos: Path) -> _Sheet:
    games = card.games[:MOST_GAMES]
    columns, row_height, size = (1, 150, 68) if len(games) == 1 else (2, 68, 34)
    game_height, width = 2 * row_height + 28, (WIDTH - 2 * MARGIN + 24) // columns
    bottom = HEAD + -(-len(games) // columns) * game_height
    more = len(card.games) - len(games)
    sheet = _Sheet(card, bottom + 40 * bool(more) + (FOOT if card.footer else MARGIN), logos)
    for number, teams in enumerate(games):
        left, top = MARGIN + number % columns * width, HEAD + number // columns * game_height
        for team, upper in zip(teams, (top, top + row_height + 4), strict=True):
            box = (left, upper, left + width - 24, upper + row_height)
            sheet.team(team, box, row_height * 7 // 5, size)
    if more:
        sheet.line((MARGIN, bottom + 12), f"and {more} more", WIDTH, 30, MUTED)
    return sheet


def _wrapped(name: str, width: float, size: int) -> tuple[list[str], int]:
    """On one line if it is then large enough, and else on two that are about as long."""
    small = size * 3 // 4
    if width_of(name, small) <= width:
        return [name], fitted(name, width, size, small)[1]
    breaks = [at for at, each in enumerate(name) if each in " -"] or [len(name) // 2 - 1]
    at = min(breaks, key=lambda each: abs(2 * each - len(name))) + 1
    lines = name[:at].strip(), name[at:].strip()
    size = min(fitted(line, width, small, size // 3)[1] for line in lines)
    return [fitted(line, width, size, size)[0] for line in lines], size
