"""The hub's own Mosquitto: started, started again if it dies, and never left behind."""

import asyncio
import logging
import os
import shutil
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

from companion.base.errors import Fault
from companion.system import host

from .files import CONFIGURATION

RESTART_SECONDS = 0.5
LOOK_SECONDS = 0.02
STOPPING_SECONDS = 5.0
LOG = "mosquitto.log"
# Recent Ubuntu has this profile, under which Mosquitto may read its files only from /etc.
APPARMOR_PROFILE = Path("/etc/apparmor.d/mosquitto")
APPARMOR_CURE = (
    "echo 'owner /**/broker/* rw,' | sudo tee -a /etc/apparmor.d/local/mosquitto"
    " && sudo apparmor_parser -r /etc/apparmor.d/mosquitto"
)

log = logging.getLogger(__name__)


def installed_mosquitto() -> str | None:
    places = os.pathsep.join((os.environ.get("PATH", ""), *host.MOSQUITTO_FOLDERS))
    return shutil.which("mosquitto", path=places)


def find_mosquitto() -> str:
    """Raises Fault."""
    if found := installed_mosquitto():
        return found
    raise Fault(
        "a hub's boxes need Mosquitto. On Raspberry Pi OS, Debian or Ubuntu: sudo apt install "
        "mosquitto. On a Mac: brew install mosquitto. On Windows: winget install "
        "EclipseFoundation.Mosquitto. Or give --broker the address of one that is running"
    )


def free_port(address: str, port: int) -> int:
    """That one, or for 0 any. Raises Fault."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        with socket.create_server((address, port), family=family) as trial:
            return int(trial.getsockname()[1])
    except OSError as error:
        raise Fault(
            f"the broker cannot have port {port} ({os.strerror(error.errno or 0).lower()}); "
            "stop its user, or give --broker-port another"
        ) from None


class Mosquitto:
    def __init__(self, program: str, folder: Path) -> None:
        self._command, self._folder = [program, "-c", CONFIGURATION], folder
        self._process: asyncio.subprocess.Process | None = None
        self._last_words = ""

    def reload(self) -> None:
        """Has it read its logins again."""
        if (process := self._process) and process.returncode is None:
            host.reload(process.pid)

    async def listening(self, address: str, port: int, patience_seconds: float) -> None:
        """Waits for it to start. Raises Fault."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience_seconds):
                while not self._last_words:
                    with suppress(OSError):
                        _, trial = await asyncio.open_connection(address, port)
                        return trial.close()
                    await asyncio.sleep(LOOK_SECONDS)
        if "Unable to open" in self._last_words and APPARMOR_PROFILE.exists():
            raise Fault(
                "AppArmor does not let Mosquitto read the hub's files. Allow it with this "
                f"command on the hub, and try again: {APPARMOR_CURE}"
            )
        raise Fault(f"Mosquitto, of version 2, did not start: {self._last_words or 'it hung'}")

    async def keep_running(self) -> None:
        while True:
            try:
                await self._run_once()
                said = (self._folder / LOG).read_text(errors="replace")
                self._last_words = " ".join(said.split())[-300:] or "it gave no reason"
            except OSError as error:
                self._last_words = str(error)
            log.warning("The broker has stopped (%s), and is started again.", self._last_words)
            await asyncio.sleep(RESTART_SECONDS)

    async def _run_once(self) -> None:
        its_end, our_end = os.pipe()
        self._process = None
        try:
            with os.fdopen(its_end) as lifeline, (self._folder / LOG).open("wb") as errors:
                self._process = await asyncio.create_subprocess_exec(
                    *host.until_input_ends(self._command),
                    cwd=self._folder,
                    stdin=lifeline,
                    stdout=subprocess.DEVNULL,
                    stderr=errors,
                    **host.child_options(None),
                )
            await self._process.wait()
        finally:
            os.close(our_end)
            if self._process:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._process.wait(), STOPPING_SECONDS)
