"""A post as HTML, BBCode or plain text. In each, whatever people have typed stays text."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING

from .document import Heading, Lines, Paragraph, PlacedPhoto, Post, Table

if TYPE_CHECKING:
    from jinja2 import Template

# BBCode has no escape that every forum knows, so a bracket becomes its full-width twin.
_NO_TAGS = str.maketrans("[]", "\uff3b\uff3d")

Style = Callable[[str], str]


def as_html(post: Post, address_of: Callable[[str], str | None]) -> str:
    """An `<article>`. `address_of` is given a photo's file; with None, a mark takes its place."""
    return _template().render(post=post, address_of=address_of, kind_of=lambda e: type(e).__name__)


def as_bbcode(post: Post) -> str:
    """Of the tags, it uses only bold and italic, which mean the same on every forum."""

    def plain(text: str) -> str:
        return text.translate(_NO_TAGS)

    def tagged(tag: str) -> Style:
        return lambda text: f"[{tag}]{plain(text)}[/{tag}]"

    return _joined(_parts(post, plain, heading=tagged("b"), title=tagged("i")))


def as_text(post: Post) -> str:
    return _joined(_parts(post, str, heading=str, title=str))


def _parts(post: Post, plain: Style, heading: Style, title: Style) -> Iterator[list[str]]:
    yield [heading(post.headline), post.dateline and title(post.dateline)]
    for block in post.blocks:
        match block:
            case Heading(text):
                yield [heading(text)]
            case Paragraph(text) | PlacedPhoto(mark=text):
                yield [plain(text)]
            case Lines(name, lines) | Table(as_lines=Lines(name, lines)):
                yield [name and title(name), *map(plain, lines)]


def _joined(parts: Iterator[list[str]]) -> str:
    return "\n\n".join("\n".join(filter(None, lines)) for lines in parts) + "\n"


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader

    loader = PackageLoader("companion.posts", "")
    templates = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return templates.get_template("post.html.jinja")
