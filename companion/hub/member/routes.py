"""A table joins a hub, or leaves it."""

import hmac
from asyncio import to_thread
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import msgspec
from aiohttp import web
from msgspec.structs import replace

from companion.base.errors import BadInput, Refusal
from companion.system import data_folder
from companion.web.api import ErrorReply
from companion.web.routing import COMMANDS, Routes
from companion.web.state import StateReply

from .api import HUB_PORT, JoinHub, JoinTable, TableLogin
from .service import Membership

PATIENCE_SECONDS = 4.0  # less than a page's own
LONGEST_REPLY_BYTES = 4096

MEMBERSHIP = web.AppKey("membership", Membership)

routes = Routes()


@routes.post("/api/hub")
async def join_hub(request: web.Request, body: JoinHub) -> StateReply:
    """Joins the hub at that address, and stays joined. A null address leaves."""
    commands, membership = request.app[COMMANDS], request.app[MEMBERSHIP]
    if body.address is None:
        await membership.leave()
        return commands.state()
    address, host = _address_and_host(body.address)
    kind = "code" if body.code or body.passcode is None else "passcode"
    given = "".join(body.code.split()) if body.code else (body.passcode or "").strip()
    if not (given and given.isascii() and given.isprintable()):
        raise BadInput(f"{kind}: give the hub's {kind}")
    asked = await to_thread(_request_to_join, membership.league.store.folder, body.name)
    login = await _login_from(address, kind, given, asked)
    await membership.join(address, replace(login, broker_host=login.broker_host or host))
    return commands.state()


def _request_to_join(folder: Path, name: str | None) -> JoinTable:
    secret = hmac.digest(data_folder.cookie_key(folder).encode(), b"for a hub", "sha256")
    return JoinTable(data_folder.table_id(folder), name, secret.hex())


def _address_and_host(typed: str) -> tuple[str, str]:
    """People leave out the scheme or the port, or paste a link to any of the hub's pages."""
    has_scheme = "://" in (typed := typed.strip())
    try:
        parts = urlsplit(typed if has_scheme else f"http://{typed}")
        host, port = parts.hostname or "", parts.port or (80 if has_scheme else HUB_PORT)
        if (
            parts.scheme == "http"
            and host.encode("idna")
            and host.isprintable()
            and " " not in host
        ):
            return f"http://{f'[{host}]' if ':' in host else host}:{port}/", host
    except ValueError:
        pass
    raise BadInput(f"address: give the hub's, such as http://192.168.1.20:{HUB_PORT}")


async def _login_from(address: str, kind: str, given: str, asked: JoinTable) -> TableLogin:
    """Raises Refusal, and never 401, which a page would take to be about this box."""
    headers = {"Authorization": f"Bearer {given}", "Content-Type": "application/json"}
    try:
        async with aiohttp.request(
            "POST",
            f"{address}api/tables",
            data=msgspec.json.encode(asked),
            headers=headers,
            allow_redirects=False,
            timeout=aiohttp.ClientTimeout(total=PATIENCE_SECONDS),
        ) as response:
            is_short = 0 < (response.content_length or 0) <= LONGEST_REPLY_BYTES
            reply = await response.read() if is_short else b""
        if response.status == 200:
            return msgspec.json.decode(reply, type=TableLogin)
        refused = msgspec.json.decode(reply, type=ErrorReply)
    except (aiohttp.ClientError, TimeoutError):
        raise Refusal(
            f"Nothing answers at {address}. Is the hub on, and on this network?"
        ) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(f"What answers at {address} is no hub.") from None
    if response.status in (404, 405):
        raise Refusal(f"What answers at {address} is a table, and no hub.")
    raise Refusal(f"That is not the hub's {kind}." if response.status == 401 else refused.error)
