"""The post of a game or of a round: reading it in each form, and adding to it."""

import zlib
from asyncio import to_thread
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any

import msgspec
from aiohttp import web
from msgspec import UNSET
from msgspec.structs import replace

from companion.base.errors import BadInput, Refusal
from companion.base.text import check_characters
from companion.base.validation import convert, unknown
from companion.league.competitions.routes import COMPETITION
from companion.league.games.routes import GAME, found_or_404
from companion.league.routes import league_routes, store_version
from companion.web.access import ACCESS
from companion.web.reads import READS, Turns
from companion.web.routing import Download, LargeUpload, response_for

from .api import GameLogos, PhotoChanges, PostChanges, PostDraft, PostSaved
from .document import Post
from .edits import Photo, PostEdits, game_key, round_key
from .forms import as_bbcode, as_html, as_text
from .pictures import jobs
from .pictures.files import FILE_NAME, path_of
from .pictures.uploads import receive
from .reader import PostReader
from .service import PostService

POSTS = web.AppKey("posts", PostService)
DRAWING_TURNS = web.AppKey("drawing turns", Turns)  # apart, so that no other read waits for one
ROUND = f"{COMPETITION}/rounds/{{stage:[0-9]}}/{{round:[0-9]{{1,4}}}}"
FORMS = ("html", "bbcode", "text")

Handler = Callable[..., Any]

routes = league_routes()


def _of_game_and_round(add: Callable[..., Any], path: str, **options: Any) -> Handler:
    """Serves a handler under both, each by a name of its own."""

    def register(handler: Handler) -> None:
        for subject, prefix in (("game", GAME), ("round", ROUND)):
            named: Any = wraps(handler)(partial(handler))
            named.__name__ = f"{subject}_{handler.__name__}"
            add(prefix + path, **options)(named)

    return register


@_of_game_and_round(routes.get, "/report", cache_key=store_version)
def report(request: web.Request) -> Download:
    """The post, `?as=html` with its photos inside, `bbcode` or `text`."""
    if (form := request.query.get("as", "html")) not in FORMS:
        raise BadInput(f"as: {unknown('form', form, FORMS)}")
    post = _post(request)
    if form == "html":
        return Download(as_html(post, partial(_inline, request)).encode(), "text/html")
    return Download((as_bbcode if form == "bbcode" else as_text)(post).encode(), "text/plain")


@routes.get(ROUND, cache_key=store_version)
def round_as_text(request: web.Request) -> Download:
    """The same as its `report?as=text`."""
    return Download(as_text(_post(request)).encode(), "text/plain")


@_of_game_and_round(routes.get, "/report.png", reply=Download)
async def picture(request: web.Request) -> web.Response:
    """A picture of the result."""
    app = request.app
    card = await app[READS].made(
        lambda: response_for(_post(request).card),
        *(request.path, store_version(app), app[ACCESS].is_signed_in(request)),
    )
    assert isinstance(card.body, bytes)
    end_turn = await app[DRAWING_TURNS].take()
    try:
        drawn = await to_thread(jobs.drawn, card.body, app[POSTS].folder)
    finally:
        end_turn()
    return web.Response(body=drawn, content_type="image/png")


@_of_game_and_round(routes.get, "/post", cache_key=store_version)
def draft(request: web.Request) -> PostDraft:
    """The post in every form, with what has been added to it and who could be its MVP."""
    post, folder = _post(request), request.app[POSTS].folder
    html = as_html(post, lambda e: f"api/pictures/{e}" if path_of(folder, e).exists() else None)
    version = f"{zlib.crc32(msgspec.json.encode(post.card)):x}"
    forms = html, as_bbcode(post), as_text(post)
    return PostDraft(post.headline, *forms, post.words, post.mvp, post.photos, version)


@_of_game_and_round(routes.post, "/post")
async def change_post(request: web.Request, body: PostChanges) -> PostSaved:
    """Changes the coach's own words, or the MVP."""

    def changed(edits: PostEdits) -> PostEdits:
        if body.words is not UNSET:
            edits = edits.with_words(body.words.replace("\r\n", "\n"), body.words_were)
        return edits if body.mvp is UNSET else replace(edits, mvp=body.mvp)

    return await _saved(request, await to_thread(_key, request), changed)


@_of_game_and_round(routes.post, "/photos")
async def add_photo(request: web.Request, body: LargeUpload) -> PostSaved:
    """Adds a photo, with any `?caption=`, to the post or to a game's `?play=`, by its number."""
    said: dict[str, Any] = {k: request.query[k] for k in ("caption", "play") if k in request.query}
    check_characters(said)
    with suppress(KeyError, ValueError):
        said["play"] = int(said["play"])
    asked, key = convert(said, PhotoChanges), await to_thread(_key, request)
    file = await receive(body, "photo", request.app[POSTS].folder)
    photo = Photo(file, asked.play or None, asked.caption or "")
    try:
        return await _saved(request, key, lambda edits: edits.with_photo(photo))
    except Refusal:
        await to_thread(request.app[POSTS].delete_if_unused, file)
        raise


@_of_game_and_round(routes.post, f"/photos/{{photo:{FILE_NAME}}}")
async def change_photo(request: web.Request, body: PhotoChanges) -> PostSaved:
    """Changes a photo's caption or its play, or removes it for good."""
    file = request.match_info["photo"]

    def changed(edits: PostEdits) -> PostEdits:
        old = edits.photo(file)
        given = {k: v for k in ("caption", "play") if (v := getattr(body, k)) is not UNSET}
        return edits.replacing(old, None if body.remove else replace(old, **given))

    saved = await _saved(request, await to_thread(_key, request), changed)
    if body.remove:
        await to_thread(request.app[POSTS].delete_if_unused, file)
    return saved


@routes.get(f"{GAME}/logos", cache_key=store_version)
def game_logos(request: web.Request) -> GameLogos:
    """The files of its teams' logos."""
    with found_or_404():
        logos = PostReader(request.app[POSTS]).logos(int(request.match_info["id"]))
    return GameLogos(logos.home, logos.away)


def _post(request: web.Request) -> Post:
    reader = PostReader(request.app[POSTS])
    with found_or_404():
        if asked := _round_in(request):
            return reader.round(*asked)
        return reader.game(int(request.match_info["id"]))


def _key(request: web.Request) -> str:
    """Of a game or a round that exists."""
    posts = request.app[POSTS]
    with found_or_404():
        if asked := _round_in(request):
            PostReader(posts).matchups(*asked)
            return round_key(*asked)
        return game_key(posts.league.library.find(int(request.match_info["id"])).id)


def _round_in(request: web.Request) -> tuple[str, int, int] | None:
    asked = request.match_info
    return (asked["id"], int(asked["stage"]), int(asked["round"])) if "round" in asked else None


async def _saved(
    request: web.Request, key: str, changed: Callable[[PostEdits], PostEdits]
) -> PostSaved:
    edits, saved = await request.app[POSTS].change(key, changed)
    return PostSaved(edits.words, edits.photos, saved)


def _inline(request: web.Request, file: str) -> str | None:
    """A forum's readers cannot reach the box, so the photo itself goes along."""
    with suppress(FileNotFoundError):
        content = path_of(request.app[POSTS].folder, file).read_bytes()
        return f"data:image/jpeg;base64,{b64encode(content).decode()}"
    return None
