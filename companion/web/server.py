"""Serves the features' routes on a thread of their own.

The table has the main thread. No request runs there, so none can hold up a permit or a horn.
"""

import asyncio
import logging
import socket
import threading
from collections.abc import AsyncIterator, Iterable, Mapping
from concurrent.futures import Future
from contextlib import asynccontextmanager, nullcontext
from itertools import islice
from typing import Any
from weakref import WeakSet

from aiohttp import web
from aiohttp.http import HttpProcessingError

from companion.system.host import MOST_CONNECTIONS, new_server_loop
from companion.system.network import BACKLOG

from .access import ACCESS, Access
from .gate import COMMAND_CONNECTIONS, add_headers, gate
from .reads import READS, ReadBudget
from .routing import Route
from .secure_port import SECURE_PORT
from .sub_sites import SubSites
from .viewers import VIEWERS, Viewers

Services = Mapping[web.AppKey[Any], object]  # what the routes look up

ACCEPTED_AT_ONCE = 32  # small, so a command is read before later connections evict it
IDLE_CONNECTION_SECONDS = 20.0
STOPPING_SECONDS = 5.0

log = logging.getLogger(__name__)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A client that sends nonsense, or hangs up, earns no traceback in the terminal."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError | web.RequestPayloadError)


log.addFilter(_is_our_fault)


@asynccontextmanager
async def serving(
    routes: Iterable[Route],
    services: Services,
    access: Access,
    listener: socket.socket,
    allowed_hosts: Iterable[str],
    sub_sites: SubSites | None = None,
) -> AsyncIterator[None]:
    started: Future[None] = Future()
    stopping: Future[None] = Future()

    async def serve() -> None:
        try:
            app = _application(routes, services, access, allowed_hosts)
            if sub_sites:
                sub_sites.add_to(app)
            async with _listening(app, listener):
                started.set_result(None)
                await asyncio.wrap_future(stopping)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    def run() -> None:
        with asyncio.Runner(loop_factory=new_server_loop) as runner:
            runner.run(serve())

    thread = threading.Thread(target=run, name="web", daemon=True)
    thread.start()
    try:
        await asyncio.wrap_future(started)
        yield
    finally:
        stopping.set_result(None)
        await asyncio.to_thread(thread.join, STOPPING_SECONDS)


def _application(
    routes: Iterable[Route], services: Services, access: Access, allowed_hosts: Iterable[str]
) -> web.Application:
    app = web.Application(middlewares=[gate(allowed_hosts)])
    app[ACCESS], app[READS], app[VIEWERS], app[COMMAND_CONNECTIONS] = (
        access,
        ReadBudget(),
        Viewers(),
        WeakSet(),
    )
    for key, service in services.items():
        app[key] = service
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(lambda _: app[VIEWERS].close())
    app.add_routes(web.route(route.method, route.path, route.serve) for route in routes)
    return app


@asynccontextmanager
async def _listening(app: web.Application, listener: socket.socket) -> AsyncIterator[None]:
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=log,
        shutdown_timeout=1,
        keepalive_timeout=IDLE_CONNECTION_SECONDS,
    )
    await runner.setup()

    def connect() -> web.RequestHandler:
        assert runner.server
        _make_room(runner.server, app)
        return runner.server()

    loop = asyncio.get_running_loop()
    server = await loop.create_server(connect, sock=listener, backlog=ACCEPTED_AT_ONCE)
    listener.listen(BACKLOG)  # asyncio has just shortened the queue to its own batch
    try:
        async with app[SECURE_PORT].serving(connect) if SECURE_PORT in app else nullcontext():
            yield
    finally:
        server.close()
        await runner.cleanup()
        app[READS].close()


def _make_room(server: web.Server, app: web.Application) -> None:
    """The oldest readers give way, so that a new connection always gets in."""
    if len(connections := server.connections) <= MOST_CONNECTIONS:
        return
    # aiohttp lists a connection until its handler ends, which may be long after it has closed.
    transports = (connection.transport for connection in connections)
    still_open = [each for each in transports if each and not each.is_closing()]
    seats, commanders = app[VIEWERS].sockets, app[COMMAND_CONNECTIONS]
    readers = (each for each in still_open if each not in seats and each not in commanders)
    for transport in islice(readers, max(len(still_open) - MOST_CONNECTIONS, 0)):
        transport.abort()
