"""Tells systemd how the service is doing."""

import os
import socket
from contextlib import suppress


def notify(message: str) -> None:
    """Sends `READY=1` or the like. Never blocks or raises, and does nothing outside a service."""
    address = os.environ.get("NOTIFY_SOCKET", "")
    if not address.startswith(("/", "@")):
        return
    if address.startswith("@"):
        address = "\0" + address[1:]  # Linux's abstract namespace
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
        sender.setblocking(False)
        sender.sendto(message.encode(errors="replace"), address)
