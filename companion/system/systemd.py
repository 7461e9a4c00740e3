"""Tells systemd how the service is doing."""

import asyncio
import os
import socket
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress
from pathlib import Path

from companion.base.errors import Fault

# The service has no right to shut down. Its unit does that, if this file is there once it stops.
REQUEST_VARIABLE = "COMPANION_POWER_OFF_FILE"
TABLE_RUNS_IN = Path("/run/companion")  # systemd keeps it for as long as a table's service runs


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


def starts_us_again() -> bool:
    """Whether this process is one of our services, which restart after any exit."""
    return "NOTIFY_SOCKET" in os.environ and os.environ.get("SYSTEMD_EXEC_PID") == str(os.getpid())


async def power_off() -> None:
    """Raises Fault if the Pi will stay on. Otherwise the daemon must now stop."""
    if request := os.environ.get(REQUEST_VARIABLE):
        try:
            Path(request).touch()
        except OSError as error:
            raise Fault(f"cannot shut down: {request}: {error.strerror}") from None
    else:
        await _ask_systemd()


async def _ask_systemd() -> None:
    try:
        process = await asyncio.create_subprocess_exec(
            "systemctl", "--no-ask-password", "poweroff", stdin=DEVNULL, stderr=PIPE
        )
    except OSError as error:
        raise Fault(f"cannot shut down: systemctl: {error.strerror}") from None
    _, complaint = await process.communicate()
    if process.returncode:
        cause = " ".join(complaint.decode(errors="replace").split())
        raise Fault(f"cannot shut down ({cause}); only an installed box may do so")


def unit_powers_off() -> bool:
    """Whether this is an installed service, whose unit turns the Pi off when it is asked to."""
    return bool(os.environ.get(REQUEST_VARIABLE))
