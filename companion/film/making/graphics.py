"""Draws a film's title and ending, and the banner at the foot of each play."""

from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from companion.drawing.card_pictures import picture_of
from companion.drawing.cards import CardTeam, GameCard
from companion.drawing.colors import ACCENT, INK, NIGHT, RAISED, ink_on
from companion.drawing.lettering import fitted, legible, width_of, write

from .script import Banner

MARGIN, PAD = 24, 14
BAR_HEIGHT, BAR_WIDTH, POINTS_WIDTH, STATUS_WIDTH = 44, 800, 64, 156
CAPTION_SIZE, LINE_HEIGHT, MOST_LINES = 28, 36, 4


def whole_frame(card: GameCard, logos: Path, size: tuple[int, int]) -> Image.Image:
    picture = picture_of(card, logos)
    is_wide = size[0] > size[1]  # then the card's strip of turf lies along the bottom
    return ImageOps.pad(picture, size, color=NIGHT, centering=(0.5, 1 if is_wide else 0.5))


def strip(banner: Banner, teams: tuple[CardTeam, CardTeam], width: int) -> Image.Image:
    """As wide as the film, and clear around what is written. The bar is always in one place."""
    caption = banner.caption
    for team in teams:
        caption = caption.replace(team.name, legible(team.name, team.stand_in))
    lines = _lines(legible(caption), width - 2 * (MARGIN + PAD))
    top = len(lines) * LINE_HEIGHT + PAD
    picture = Image.new("RGBA", (width, top + BAR_HEIGHT + MARGIN))
    pen = ImageDraw.Draw(picture)
    widest = max(width_of(line, CAPTION_SIZE) for line in lines)
    pen.rectangle((MARGIN, 0, MARGIN + widest + 2 * PAD, top), f"{NIGHT}d9")
    for number, line in enumerate(lines):
        write(pen, (MARGIN + PAD, PAD / 2 + (number + 0.5) * LINE_HEIGHT), line, CAPTION_SIZE, INK)

    name_width = (min(BAR_WIDTH, width - 2 * MARGIN) - STATUS_WIDTH) // 2 - POINTS_WIDTH
    cells = []
    for team, points in zip(teams, (banner.score.home, banner.score.away), strict=True):
        cells.append((legible(team.name, team.stand_in), name_width, team.color, 28))
        cells.append((str(points), POINTS_WIDTH, RAISED, 34))
    left = MARGIN
    for text, room, color, size in (*cells, (banner.status.upper(), STATUS_WIDTH, ACCENT, 22)):
        pen.rectangle((left, top, left + room - 1, top + BAR_HEIGHT - 1), color)
        middle = left + room / 2, top + BAR_HEIGHT / 2
        write(pen, middle, *fitted(text, room - PAD, size, 18), ink_on(color), align=0.5)
        left += room
    return picture


def _lines(text: str, width: int) -> list[str]:
    """A word that is wider than a line is cut short, and so is what the last line cannot hold."""
    first, *words = text.split(" ")
    lines = [first]
    for word in words:
        joined = f"{lines[-1]} {word}"
        if len(lines) == MOST_LINES or width_of(joined, CAPTION_SIZE) <= width:
            lines[-1] = joined
        else:
            lines.append(word)
    return [fitted(line, width, CAPTION_SIZE, CAPTION_SIZE)[0] for line in lines]
