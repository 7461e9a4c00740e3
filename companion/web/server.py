"""Puts the routes together, and listens."""

import asyncio
import errno
import fcntl
import logging
import socket
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from itertools import islice

from aiohttp import web
from aiohttp.http import HttpProcessingError

from companion.base.errors import Fault
from companion.web import api, games, pages, rules, simulation, weigh_in
from companion.web.access import Access
from companion.web.gate import add_headers, gate
from companion.web.table_api import ACCESS, BOX, TableApi
from companion.web.viewers import Viewers

BACKLOG = 512
ACCEPTED_AT_ONCE = 64
MOST_CONNECTIONS = 600  # well inside the usual limit of 1,024 open files
IDLE_CONNECTION_SECONDS = 20.0
EVERY_ADDRESS = ("0.0.0.0", "::")

log = logging.getLogger(__name__)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A client that sends nonsense, or hangs up, earns no traceback in the terminal."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError | web.RequestPayloadError)


log.addFilter(_is_our_fault)


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, where = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(where[:2], family=family, backlog=BACKLOG)
    except (OSError, UnicodeError) as error:
        cures = {
            errno.EADDRINUSE: f"port {port} is in use; stop its user, or give --port another",
            errno.EACCES: f"port {port} needs root; give --port a number from 1024 up",
        }
        other = f"cannot listen on {host!r}; give --host an address of this machine"
        raise Fault(cures.get(getattr(error, "errno", None) or 0, other)) from None


def address_of(host: str, port: int) -> str:
    """The address for people to open."""
    if host in EVERY_ADDRESS:
        host = _lan_address() or f"{socket.gethostname()}.local"
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _lan_address() -> str | None:
    get_interface_address = 0x8915  # Linux's SIOCGIFADDR; it sends nothing
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _, name in socket.if_nameindex():
            try:
                answer = fcntl.ioctl(probe, get_interface_address, name.encode().ljust(40, b"\0"))
            except OSError:
                continue
            if not (address := socket.inet_ntoa(answer[20:24])).startswith(("127.", "169.254.")):
                return address
    return None


@asynccontextmanager
async def serving(
    box: TableApi, access: Access, listener: socket.socket, allowed_hosts: Iterable[str]
) -> AsyncIterator[None]:
    runner = web.AppRunner(
        _application(box, access, allowed_hosts),
        access_log=None,
        logger=log,
        shutdown_timeout=1,
        keepalive_timeout=IDLE_CONNECTION_SECONDS,
    )
    await runner.setup()

    def connect() -> web.RequestHandler:
        assert runner.server
        _make_room(runner.server, box.viewers)
        return runner.server()

    loop = asyncio.get_running_loop()
    server = await loop.create_server(connect, sock=listener, backlog=ACCEPTED_AT_ONCE)
    listener.listen(BACKLOG)  # asyncio has just shortened the queue to its own batch
    try:
        yield
    finally:
        server.close()
        await runner.cleanup()


def _application(box: TableApi, access: Access, allowed_hosts: Iterable[str]) -> web.Application:
    app = web.Application(middlewares=[gate(access, allowed_hosts)])
    app[BOX], app[ACCESS], app[games.READER] = box, access, asyncio.Lock()
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(lambda _: box.viewers.close())
    app.add_routes([*api.routes, *weigh_in.routes, *games.routes, *rules.routes, *pages.routes])
    if box.simulated:
        app[simulation.HANDS] = {}
        app.add_routes(simulation.routes)
    return app


def _make_room(server: web.Server, viewers: Viewers) -> None:
    """The oldest connections that are not viewers give way, so that a new one always gets in."""
    if (excess := len(connections := server.connections) - MOST_CONNECTIONS) <= 0:
        return
    transports = (connection.transport for connection in connections)
    others = (each for each in transports if each and each not in viewers.seats)
    for transport in islice(others, excess):
        transport.abort()
