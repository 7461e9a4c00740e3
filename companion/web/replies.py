"""JSON in and out."""

import asyncio
from typing import Any, TypeVar

import msgspec
from aiohttp import web

from companion.base.validation import convert
from companion.files.sheets.reading import MAX_BYTES
from companion.game.history.log import parse_object

T = TypeVar("T")
LONGEST_COMMAND_BYTES = 64 * 1024
BODY_SECONDS = 30.0
LONGEST_FILE_NAME = 100
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data", "text/plain")


class Problem(Exception):
    def __init__(self, status: int, code: str, words: str) -> None:
        super().__init__(words)
        self.status, self.code = status, code


def reply(value: object, status: int = 200) -> web.Response:
    body = msgspec.json.encode(value)
    return web.Response(body=body, status=status, content_type="application/json")


def download(content: bytes, file_name: str, content_type: str) -> web.Response:
    """`file_name` must hold nobody's text."""
    headers = {"Content-Disposition": f'attachment; filename="{file_name}"'}
    return web.Response(body=content, content_type=content_type, charset="utf-8", headers=headers)


async def body_of(request: web.Request, limit_bytes: int) -> bytes:
    too_large = Problem(413, "too_large", f"The limit is {limit_bytes // 1024} KiB.")
    if (request.content_length or 0) > limit_bytes:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.content.iter_any():
                body += chunk
                if len(body) > limit_bytes:
                    raise too_large
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise Problem(400, "malformed", "The request did not arrive whole.") from None
    return bytes(body)


async def object_of(request: web.Request) -> dict[str, Any]:
    if request.content_type != "application/json":
        raise Problem(415, "not_json", "Send JSON, with Content-Type: application/json.")
    return parse_object(await body_of(request, LONGEST_COMMAND_BYTES))


async def upload_of(request: web.Request) -> tuple[bytes, str]:
    """A spreadsheet sent as the body, and its name for messages."""
    if request.content_type in FORM_TYPES:
        raise Problem(415, "not_a_file", "Send the file itself, as application/octet-stream.")
    name = "".join(filter(str.isprintable, request.query.get("name", "")))[:LONGEST_FILE_NAME]
    return await body_of(request, MAX_BYTES), name or "the file"


async def struct_of(request: web.Request, kind: type[T]) -> T:
    return convert(await object_of(request), kind)
