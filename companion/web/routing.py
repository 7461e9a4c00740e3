"""Routes, declared by their types. The same declarations make /api/openapi.json.

A handler's `body` parameter says what it takes, and its return type what it gives. A type with a
`read` method reads the JSON itself. A handler written with plain `def` runs on a worker thread, so
it may read the disk or take its time. One written with `async def` runs on the web's loop, and must
not.
"""

import asyncio
import inspect
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web

from companion.base.commands import parse_object
from companion.base.text import check_characters
from companion.base.uploads import MAX_BYTES, is_upload
from companion.base.validation import convert

from .access import ACCESS
from .errors import HttpError
from .reads import READS
from .state import CommandHandler

H = TypeVar("H", bound=Callable[..., Any])
VersionOf = Callable[[web.Application], Hashable]
BeforeRequest = Callable[[web.Application], Awaitable[None]]

LONGEST_JSON_BYTES = 64 * 1024
BODY_SECONDS = 30.0
COMMANDS = web.AppKey("commands", CommandHandler)
LONGEST_FILE_NAME = 100
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data", "text/plain")
_NOT_WHOLE = 400, "malformed", "The request did not arrive whole."
_UNFIT_FOR_A_FILE_NAME = re.compile(r'^[. ]|[\\/:*?"<>|%;\x00-\x1f\x7f]')


class Download(NamedTuple):
    content: bytes
    content_type: str
    file_name: str | None = None  # it may hold people's text


class LargeUpload(NamedTuple):
    """A file that is too large for memory. Nothing of it has been read yet."""

    name: str  # for messages
    size_bytes: int
    chunks: AsyncIterator[bytes]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Callable[..., Any]
    body_type: Any  # None if it takes no body
    reply_type: Any
    version_of: VersionOf | None
    needs_passcode: bool  # though it is a GET; the gate asks for it before every POST
    wait: BeforeRequest | None
    check: Callable[[web.Request], None] | None = None  # it may refuse a caller who has got in

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if self.needs_passcode:
            await request.app[ACCESS].require(request)
        if self.check:
            self.check(request)
        body = [] if self.body_type is None else [await _body(request, self.body_type)]
        if self.wait:
            await self.wait(request.app)
        call = partial(self.handler, request, *body)
        if inspect.iscoroutinefunction(self.handler):
            result = await call()
            return result if isinstance(result, web.StreamResponse) else response_for(result)
        if self.method == "POST":
            return await asyncio.to_thread(lambda: response_for(call()))
        app = request.app
        version = self.version_of and self.version_of(app)
        signed_in = app[ACCESS].is_signed_in(request)
        return await app[READS].made(
            lambda: response_for(call()), request.path_qs, version, signed_in
        )


class Routes(list[Route]):
    def __init__(self, wait: BeforeRequest | None = None) -> None:
        """Each of these routes first does `wait`, such as for its service to catch up."""
        super().__init__()
        self._wait = wait

    def get(
        self,
        path: str,
        *,
        cache_key: VersionOf | None = None,
        reply: Any = None,
        needs_passcode: bool = False,
    ) -> Callable[[H], H]:
        """`cache_key` names what the reply depends on, so that it is kept until that changes.

        `reply` is the type of a reply that the handler encodes itself.
        """
        return partial(self._add, "GET", path, cache_key, reply, needs_passcode)

    def post(self, path: str, *, reply: Any = None) -> Callable[[H], H]:
        return partial(self._add, "POST", path, None, reply, False)

    def _add(
        self,
        method: str,
        path: str,
        version_of: VersionOf | None,
        reply: Any,
        needs_passcode: bool,
        handler: H,
    ) -> H:
        types = handler.__annotations__
        body, reply = types.get("body"), reply or types["return"]
        route = Route(method, path, handler, body, reply, version_of, needs_passcode, self._wait)
        self.append(route)
        return handler


def qr_code(link: str) -> Download:
    import segno

    drawing = segno.make(link, micro=False).svg_inline(omitsize=True, light="#fff")
    drawing = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return Download(drawing.encode(), "image/svg+xml")


def qr_code_url(link: str) -> str:
    """As a data URL, for a link that only the caller may see."""
    import segno

    return segno.make(link, micro=False).svg_data_uri(omitsize=True, light="#fff")


def response_for(reply: object) -> web.Response:
    if not isinstance(reply, Download):
        return web.Response(body=msgspec.json.encode(reply), content_type="application/json")
    charset = None if reply.content_type.startswith("application/vnd.") else "utf-8"
    response = web.Response(body=reply.content, content_type=reply.content_type, charset=charset)
    if reply.file_name:
        response.headers["Content-Disposition"] = attachment(reply.file_name)
    return response


def attachment(file_name: str) -> str:
    """As RFC 6266 has it: a name in ASCII, and then the real one if that differs."""
    name = _UNFIT_FOR_A_FILE_NAME.sub("_", file_name)
    header = f'attachment; filename="{name.encode("ascii", "replace").decode().replace("?", "_")}"'
    return header if name.isascii() else f"{header}; filename*=UTF-8''{quote(name, safe='')}"


def may_be_left_out(body_type: object) -> bool:
    """Whether it says that no body at all stands for its defaults."""
    return getattr(body_type, "MAY_BE_LEFT_OUT", False)


async def _body(request: web.Request, kind: Any) -> object:
    if is_upload(kind) or kind is LargeUpload:
        if request.content_type in FORM_TYPES:
            raise HttpError(415, "not_a_file", "Send the file itself, as application/octet-stream.")
        name = "".join(filter(str.isprintable, request.query.get("name", "")))[:LONGEST_FILE_NAME]
        if kind is not LargeUpload:
            return kind.of(await _bytes_of(request, MAX_BYTES), name or "the file", request.query)
        if request.content_length is None or "Content-Encoding" in request.headers:
            raise HttpError(411, "length_needed", "Send the file as it is, with a Content-Length.")
        return LargeUpload(name or "the file", request.content_length, _chunks_of(request))
    if may_be_left_out(kind) and not request.body_exists:
        return kind()
    if request.content_type != "application/json":
        raise HttpError(415, "not_json", "Send JSON, with Content-Type: application/json.")
    fields = parse_object(await _bytes_of(request, LONGEST_JSON_BYTES))
    check_characters(fields)
    return kind.read(fields) if hasattr(kind, "read") else convert(fields, kind)


async def _bytes_of(request: web.Request, limit_bytes: int) -> bytes:
    too_large = partial(HttpError, 413, "too_large", f"The limit is {limit_bytes // 1024} KiB.")
    if (request.content_length or 0) > limit_bytes:
        raise too_large()
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > limit_bytes:
                    raise too_large()
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise HttpError(*_NOT_WHOLE) from None
    return bytes(body)


async def _chunks_of(request: web.Request) -> AsyncIterator[bytes]:
    """It may take any time, so long as it keeps coming."""
    try:
        while chunk := await asyncio.wait_for(request.content.readany(), BODY_SECONDS):
            yield chunk
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise HttpError(*_NOT_WHOLE) from None
