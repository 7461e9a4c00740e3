"""What every request passes through: the checks before it, and the form of any error after."""

import asyncio
import ipaddress
import re
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit
from weakref import WeakSet

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from .access import ACCESS
from .errors import EXPECTED_ERRORS, HttpError, error_response
from .reads import READS

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'self'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
# Connections that have sent an authorized POST. They are never dropped to make room.
COMMAND_CONNECTIONS = web.AppKey("commanders", WeakSet[asyncio.Transport])


def gate(allowed_hosts: Iterable[str]) -> Middleware:
    names = own_names(socket.gethostname(), allowed_hosts)

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        access = request.match_info.apps[-1][ACCESS]  # a phone table has its own
        try:
            _check_host(request, names)
            if request.method == "POST" or "Upgrade" in request.headers:
                _check_origin(request)
            if request.match_info.route.method == "POST":  # and not one that only says "not found"
                await access.require(request)
                if request.transport:
                    request.app[COMMAND_CONNECTIONS].add(request.transport)
            else:
                await request.app[READS].admit(access.is_signed_in(request))
            return await handler(request)
        except EXPECTED_ERRORS as error:
            # The router keeps its "not found", whose traceback would make a cycle of the request.
            return error_response(error.with_traceback(None))

    return check


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


def own_names(hostname: str, allowed_hosts: Iterable[str]) -> re.Pattern[str]:
    """mDNS numbers a name that is taken: a second `pi` is `pi-2`, and a second `pi-2` is `pi-3`."""
    stem = re.sub(r"-\d+$", "", hostname.lower().partition(".")[0])
    numbered = rf"{re.escape(stem)}(-\d+)?(\.local|\.lan|\.home\.arpa)?"
    as_given = (re.escape(name.lower()) for name in ("localhost", hostname, *allowed_hosts))
    return re.compile("|".join((numbered, *as_given)))


def _check_host(request: web.Request, names: re.Pattern[str]) -> None:
    """Refuses an unknown Host header, to stop DNS rebinding."""
    try:
        name = (urlsplit(f"//{request.host}").hostname or "").removesuffix(".")
        if not names.fullmatch(name):
            ipaddress.ip_address(name)
    except ValueError:
        words = "The box does not go by that name. Use its address, or add it to allowed_hosts."
        raise HttpError(403, "wrong_host", words) from None


def _check_origin(request: web.Request) -> None:
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2].lower() != request.host.lower():
        raise HttpError(403, "wrong_origin", "Only the box's own pages may do that.")
