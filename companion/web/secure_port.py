"""The same pages over HTTPS, without which a phone's browser gives a page no camera.

The port stays shut until it is first asked for. From then on it opens at every start, under the
same number, since a browser keeps what a page has stored by its port.
"""

import asyncio
import logging
import socket
import ssl
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from aiohttp import web

from companion.base.errors import Fault
from companion.system import host
from companion.system.atomic_files import write_whole
from companion.system.network import listen
from companion.system.tasks import in_the_background

FILE_NAME = "certificate.pem"
USUAL_PORT = 8443
DAY_SECONDS = 24 * 3600
LIFETIME_DAYS = 397  # Apple refuses more than 825, and more than 398 from a public authority
RENEWED_WITH_DAYS_LEFT = 30
MOST_CONNECTIONS = 24  # each takes a third of a megabyte
REST_SECONDS = 0.04  # after each new one, so that handshakes cannot take the processor
HANDSHAKE_SECONDS = 10.0
MAKING_SECONDS = 25.0

log = logging.getLogger(__name__)


class _Heading(msgspec.Struct, frozen=True):
    """The first line of the file, which OpenSSL passes over."""

    port: int
    host: str
    since: int  # in Unix seconds
    until: int

    def suits(self, port: int, wanted: str, now: int) -> bool:
        is_current = self.since <= now < self.until - RENEWED_WITH_DAYS_LEFT * DAY_SECONDS
        return is_current and (port, wanted) == (self.port, self.host)


class SecurePort:
    """It belongs to the web's loop."""

    def __init__(self, folder: Path, listen_on: str) -> None:
        self._path, self._listen_on = folder / FILE_NAME, listen_on
        self._heading: _Heading | None = None
        self._listener: socket.socket | None = None
        self._stack, self._one_at_a_time = AsyncExitStack(), asyncio.Lock()

    @asynccontextmanager
    async def serving(self, connect: Callable[[], asyncio.Protocol]) -> AsyncIterator[None]:
        self._connect = connect
        async with self._stack:
            try:
                with suppress(FileNotFoundError):
                    line = self._path.read_bytes().partition(b"\n")[0]
                    heading = msgspec.json.decode(line, type=_Heading)
                    self._use(heading)
                    await self._open(heading.port)
            except (OSError, ValueError, Fault) as error:
                log.warning("The camera's phone must scan its code again: %s", error)
            yield

    async def address_for(self, address: str, now: int) -> str:
        """The HTTPS twin of `address`. `now` is a browser's time, since a Pi's may be far out.

        Raises Fault.
        """
        wanted, known = urlsplit(address).hostname or "", self._heading
        async with self._one_at_a_time:
            port = await self._open(known.port if known else USUAL_PORT)
            if not (self._heading and self._heading.suits(port, wanted, now)):
                since = max(0, now - 2 * DAY_SECONDS)  # for a phone whose clock is behind
                heading = _Heading(port, wanted, since, since + LIFETIME_DAYS * DAY_SECONDS)
                await asyncio.to_thread(self._make_certificate, heading)
        return f"https://{urlsplit(address).netloc.rpartition(':')[0]}:{port}/"

    def _make_certificate(self, heading: _Heading) -> None:
        command = [sys.executable, "-P", "-m", "companion.web.certificate", heading.host]
        try:
            made = subprocess.run(
                [*command, str(heading.since), str(heading.until)],
                input=b"",
                capture_output=True,
                timeout=MAKING_SECONDS,
                **host.child_options(None),
            )
            if made.returncode:
                raise OSError(made.stderr.decode(errors="replace").strip().rpartition("\n")[2])
            write_whole(self._path, msgspec.json.encode(heading) + b"\n" + made.stdout, mode=0o600)
            self._use(heading)
        except subprocess.TimeoutExpired:
            raise Fault("The box is too busy to make its certificate. Try again.") from None
        except OSError as error:
            raise Fault(f"The box cannot make its certificate ({error}).") from None

    def _use(self, heading: _Heading) -> None:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self._path)
        self._context, self._heading = context, heading

    async def _open(self, port: int) -> int:
        """Returns the port, which is another if that one is taken."""
        if self._listener is None:
            try:
                self._listener = listen(self._listen_on, port)
            except Fault:
                self._listener = listen(self._listen_on, 0)
            self._stack.enter_context(self._listener).setblocking(False)
            await self._stack.enter_async_context(in_the_background(self._accept(self._listener)))
        return int(self._listener.getsockname()[1])

    async def _accept(self, listener: socket.socket) -> None:
        """asyncio's own server would take any number of handshakes at once."""
        accepted: list[socket.socket] = []
        async with asyncio.TaskGroup() as handshakes:
            while True:
                await asyncio.sleep(REST_SECONDS)
                with suppress(OSError):  # it has hung up already
                    if self._heading:
                        newest, _ = await asyncio.get_running_loop().sock_accept(listener)
                        handshakes.create_task(self._shake_hands(newest))
                        accepted = [each for each in (*accepted, newest) if each.fileno() >= 0]
                    if len(accepted) > MOST_CONNECTIONS:
                        accepted.pop(0).shutdown(socket.SHUT_RDWR)

    async def _shake_hands(self, accepted: socket.socket) -> None:
        with suppress(OSError):  # as a browser does before it shows its warning
            await asyncio.get_running_loop().connect_accepted_socket(
                self._connect, accepted, ssl=self._context, ssl_handshake_timeout=HANDSHAKE_SECONDS
            )


SECURE_PORT = web.AppKey("secure port", SecurePort)
