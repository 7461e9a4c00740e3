"""Makes the files of a competition's site. Every link in them is relative."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.base.errors import Damaged, Refusal
from companion.league.competitions import exports
from companion.league.competitions.detail import competition_detail
from companion.league.competitions.leaders import leading_players
from companion.league.record_book.reader import RecordBookReader
from companion.league.teams.histories import Histories
from companion.posts.edits import Photo
from companion.posts.forms import as_html
from companion.posts.pictures.files import files_in, path_of
from companion.posts.reader import PostReader
from companion.posts.service import PostService
from companion.system.interpreter import collect_young
from companion.web.pages import STATIC

from . import layout

if TYPE_CHECKING:
    from jinja2 import Environment

_FONTS = STATIC / "common" / "fonts"


class SiteFile(NamedTuple):
    path: str
    content: bytes | Path  # a photo stays on the disk until it is wanted

    def read(self) -> bytes:
        return self.content if isinstance(self.content, bytes) else self.content.read_bytes()


class CompetitionSite:
    """Of the league at one instant. It waits for the disk, so it is not for the table's thread."""

    def __init__(self, posts: PostService, book: RecordBookReader, competition_id: str) -> None:
        self._histories, self._book = Histories.now(posts.league), book
        self._posts, self._folder = PostReader(posts), posts.folder
        teams = self._teams = self._histories.league.teams
        draw = self._histories.league.competitions[competition_id].draw()
        detail = self.detail = competition_detail(draw, teams)
        self._careers = exports.careers_in(draw, self._histories)
        self._pictures = files_in(posts.folder)  # a restore may have come without some
        logos = ((each.name, teams.logo_of(teams.get(each.id))) for each in detail.teams)
        self._logos = {name: logo for name, logo in logos if logo and logo in self._pictures}
        self._games = {e.game_id: e for e in detail.matchups if e.game_id and layout.was_played(e)}
        self._in_every_page = {
            "detail": detail,
            "sections": layout.sections(detail),
            "teams": {each.name: each for each in detail.teams},
            "logos": self._logos,
            "games": self._games,
            "leading": leading_players({team.name: own for team, own in self._careers.items()}),
        }

    def as_one_page(self) -> bytes:
        """Its standings, bracket, leaders and schedule. It needs no other file."""
        return self._page("whole", "", is_alone=True, logos={}, games={}).read()

    def files(self) -> Iterator[SiteFile]:
        """A picture comes before the page that shows it, and `index.html` last."""
        yield from (SiteFile(f"fonts/{e.name}", e.read_bytes()) for e in sorted(_FONTS.iterdir()))
        yield SiteFile("fonts.css", _FONTS.with_suffix(".css").read_bytes())
        yield self._page("styles", "site.css")
        unsent = set(self._pictures)
        yield from self._picture_files(self._logos.values(), unsent)
        photos: dict[int, list[Photo]] = {}
        for game_id, matchup in self._games.items():
            article, photos[game_id] = "", []
            with suppress(Damaged, Refusal):  # its page then has only its result
                post = self._posts.game(game_id)
                article = as_html(post, lambda e: f"../photos/{e}" if e in self._pictures else None)
                photos[game_id] = [each for each in post.photos if each.file in self._pictures]
            yield from self._picture_files((each.file for each in photos[game_id]), unsent)
            yield self._page("game", f"games/{game_id}.html", game=matchup, article=article)
        for team in filter(None, (self._teams.get(each.id) for each in self.detail.teams)):
            career, roster = self._careers.get(team), self._histories.roster_of(team)
            path = f"teams/{team.id}.html"
            yield self._page("team", path, team=team, career=career, roster=roster, photos=photos)
        book = self._book.book(self._histories)
        for name in reversed(layout.sections(self.detail)):
            yield self._page(name, f"{name}.html", book=book)

    def _picture_files(self, files: Iterable[str], unsent: set[str]) -> Iterator[SiteFile]:
        for file in filter(unsent.__contains__, files):
            unsent.remove(file)
            yield SiteFile(f"photos/{file}", path_of(self._folder, file))

    def _page(self, template: str, path: str, **own: object) -> SiteFile:
        values = {"root": "../" * path.count("/"), "page": template, "is_alone": False}
        page = _templates().get_template(f"{template}.jinja")
        content = page.render(values | self._in_every_page | own).encode()
        collect_young()  # Jinja's macros refer to each other, and to all that they were given
        return SiteFile(path, content)


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    templates.globals["layout"] = layout
    return templates
