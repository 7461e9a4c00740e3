"""A post before it takes a form. All of it is plain text, which each form escapes its own way."""

from msgspec import Struct

from companion.drawing.cards import Card

from .edits import Photo
from .mvp import MvpBallot


class Heading(Struct, frozen=True):
    text: str


class Paragraph(Struct, frozen=True):
    text: str  # it may hold line breaks


class Lines(Struct, frozen=True):
    title: str  # it may be empty
    lines: list[str]


class Table(Struct, frozen=True):
    """Names in its first column, and figures in the others."""

    header: list[str]
    rows: list[list[str]]
    as_lines: Lines  # many forums have no tables, and their fonts line up no columns


class PlacedPhoto(Struct, frozen=True):
    file: str
    number: int  # from 1, in the order in which they were added
    caption: str

    @property
    def mark(self) -> str:
        """What stands in its place, in a form that cannot carry it."""
        return f"(Photo {self.number}{': ' if self.caption else ''}{self.caption})"


Block = Heading | Paragraph | Lines | Table | PlacedPhoto


class Post(Struct, frozen=True, kw_only=True):
    headline: str
    dateline: str  # it may be empty
    blocks: list[Block]
    words: str  # the coach's own, which are among the blocks too; so are his photos
    photos: tuple[Photo, ...]
    mvp: MvpBallot
    card: Card


def paragraphs(texts: list[str]) -> list[Block]:
    return [Paragraph(text) for text in texts if text]
