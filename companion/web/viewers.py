"""Sends the state, or a hub's hall, to every open page.

It goes over a WebSocket, or as server-sent events to a browser whose WebSocket will not open.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from socket import SO_SNDBUF, SOL_SOCKET
from typing import Any

import msgspec
from aiohttp import HttpVersion11, WSCloseCode, WSMsgType, web

from companion.system.host import MOST_CONNECTIONS

from .errors import HttpError

MOST_VIEWERS = MOST_CONNECTIONS * 2 // 3
SEATS_FOR_THE_SIGNED_IN = 50  # beyond those, so that a crowd cannot lock the referee out
HEARTBEAT_SECONDS = 1.0
STALLED_SECONDS = 5.0
PING_SECONDS = 20.0
SEND_BYTES = 32 * 1024  # or the kernel would queue megabytes of stale states before a stall showed
LONGEST_MESSAGE_BYTES = 1024
EVENT_STREAM = "text/event-stream"
LOOK_SECONDS = 0.25  # between polls for a closed event stream, which aiohttp does not report


MessageHandler = Callable[[str], Awaitable[None]]
FrameEncoder = Callable[[bytes], bytes]


@dataclass(slots=True)
class _Seat:
    socket: web.WebSocketResponse | None  # None for an event stream
    framing: FrameEncoder
    caught_up_at: float
    has_missed_one: bool = False


class Audience:
    """The viewers of one message. Nothing here waits: one that is behind gets a later message."""

    def __init__(
        self, message: Callable[[], object], changes: Callable[[Any, Any], object] | None = None
    ) -> None:
        """With `changes`, a viewer that has the last message gets only what differs from it."""
        self.seats: dict[asyncio.Transport, _Seat] = {}
        self._message, self._changes = message, changes
        self._last: object = None
        self._next_send: asyncio.TimerHandle | None = None
        self._rested_at = 0.0

    def seat(
        self,
        transport: asyncio.Transport,
        socket: web.WebSocketResponse | None,
        framing: FrameEncoder,
    ) -> None:
        self._loop = asyncio.get_running_loop()
        transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_SNDBUF, SEND_BYTES)
        if not (self._changes and self.seats):  # or else it starts from what the others have
            self._last = self._message()
        transport.write(framing(msgspec.json.encode(self._last)))
        self.seats[transport] = _Seat(socket, framing, self._loop.time())
        self._send_within(HEARTBEAT_SECONDS)

    def send_soon(self, within_seconds: float) -> None:
        """From any thread."""
        if self.seats:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self._send_within, within_seconds)

    def _send_within(self, seconds: float) -> None:
        """Changes that come together go out as one message."""
        when = max(self._loop.time() + seconds, self._rested_at)
        if self.seats and (self._next_send is None or when < self._next_send.when()):
            if self._next_send:
                self._next_send.cancel()
            self._next_send = self._loop.call_at(when, self._send_to_all)

    def _send_to_all(self) -> None:
        """Each frame is made once: aiohttp would need a task for each viewer."""
        now, before, self._last = self._loop.time(), self._last, self._message()
        news = self._changes(before, self._last) if self._changes else self._last

        @cache
        def frame(framing: FrameEncoder, is_whole: bool) -> bytes:
            return framing(msgspec.json.encode(self._last if is_whole else news))

        for transport, seat in self.seats.items():
            if (seat.socket is not None and seat.socket.closed) or transport.is_closing():
                continue
            if transport.get_write_buffer_size() == 0:
                transport.write(frame(seat.framing, seat.has_missed_one))
                seat.caught_up_at, seat.has_missed_one = now, False
            elif now > seat.caught_up_at + STALLED_SECONDS:
                transport.abort()
            else:
                seat.has_missed_one = True
        self._rested_at = 2 * self._loop.time() - now  # a rest as long as the sending took
        self._next_send = None
        self._send_within(HEARTBEAT_SECONDS)


def _text_frame(text: bytes) -> bytes:
    """A WebSocket's (RFC 6455, 5.2)."""
    if len(text) < 126:
        return bytes((0x81, len(text))) + text
    if len(text) < 2**16:
        return b"\x81\x7e" + len(text).to_bytes(2) + text
    return b"\x81\x7f" + len(text).to_bytes(8) + text


def _event(text: bytes) -> bytes:
    return b"data: %b\n\n" % text


def _event_in_a_chunk(text: bytes) -> bytes:
    event = _event(text)
    return b"%x\r\n%b\r\n" % (len(event), event)


class Viewers:
    """Every open page, whichever audience it is in."""

    def __init__(self) -> None:
        self.sockets: dict[asyncio.Transport, web.WebSocketResponse | None] = {}
        self._commanding: set[asyncio.Transport] = set()

    async def serve(
        self,
        request: web.Request,
        audience: Audience,
        *,
        signed_in: bool,
        ping_seconds: float = PING_SECONDS,
        listener: MessageHandler | None = None,
    ) -> web.StreamResponse:
        """Returns when the viewer has gone. Only a `listener` hears what it says."""
        if len(self.sockets) >= MOST_VIEWERS + signed_in * SEATS_FOR_THE_SIGNED_IN:
            raise HttpError(503, "too_many_viewers", "The box has as many viewers as it can take.")
        socket, framing = None, _event_in_a_chunk if request.version >= HttpVersion11 else _event
        if request.headers.get("Accept") == EVENT_STREAM:
            response = web.StreamResponse(headers={"Content-Type": EVENT_STREAM})
        else:
            response = socket = web.WebSocketResponse(
                timeout=1, autoping=False, compress=False, max_msg_size=LONGEST_MESSAGE_BYTES
            )
            framing = _text_frame
        await response.prepare(request)
        if (transport := request.transport) is None or transport.is_closing():
            return response
        audience.seat(transport, socket, framing)
        self.sockets[transport] = socket
        if listener:
            self._commanding.add(transport)
        try:
            if socket is not None:
                await _until_gone(socket, transport, ping_seconds, listener)
            while socket is None and not transport.is_closing():
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            del self.sockets[transport], audience.seats[transport]
            self._commanding.discard(transport)
        return response

    def drop_commanding(self) -> None:
        """Those that are listened to. Each comes back by itself, and must be signed in again."""
        for transport in list(self._commanding):
            transport.abort()

    async def close(self) -> None:
        for transport in [each for each, socket in self.sockets.items() if socket is None]:
            transport.abort()
        sockets = [each for each in self.sockets.values() if each is not None]
        await asyncio.gather(*(s.close(code=WSCloseCode.GOING_AWAY, drain=False) for s in sockets))


async def _until_gone(
    socket: web.WebSocketResponse,
    transport: asyncio.Transport,
    ping_seconds: float,
    listener: MessageHandler | None,
) -> None:
    """Pings a viewer that is silent, and drops one that does not answer.

    aiohttp's own heartbeat leaves each connection in a reference cycle. Collecting a whole crowd's
    at once would hold up the table.
    """
    with suppress(ConnectionError):
        while not socket.closed:
            try:
                try:
                    message = await socket.receive(ping_seconds)
                except TimeoutError:
                    await socket.ping()
                    message = await socket.receive(ping_seconds / 2)
            except TimeoutError:
                transport.abort()
                return
            if message.type is WSMsgType.PING:
                await socket.pong(message.data)
            elif message.type is WSMsgType.TEXT and listener:
                await listener(message.data)
            elif message.type is WSMsgType.CLOSING:
                return


VIEWERS = web.AppKey("viewers", Viewers)
STATE_AUDIENCE = web.AppKey("state audience", Audience)
SPECTATORS = web.AppKey("spectators", Audience)


def state_audience(request: web.Request) -> Audience:
    return request.app[SPECTATORS if request.query.get("offers") == "no" else STATE_AUDIENCE]
