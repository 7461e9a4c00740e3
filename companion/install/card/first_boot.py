"""On the Pi, as root: does the job on the card. It runs from the wheel, with Python's own only.

Any step may be cut off, and each can be done again. None touches a pin.
"""

import hashlib
import json
import shutil
import socket
import time
import traceback
from dataclasses import dataclass, replace
from pathlib import Path

from . import layout
from .installing import HUB, TABLE, Failure, Pi, attempt, run
from .layout import Card, Job, Kind, Label, Secrets

FETCH_TRIES = 10
RETRY_SECONDS = 30
LONGEST_BOOT_SECONDS = 600
QUIET_SECONDS = 300
MOST_LAPTOPS = 8
CUT_OFF = "The Pi was switched off before it had finished."
AGAIN = "It tries again each time that it is switched on."


@dataclass(frozen=True)
class _Installed:
    """What must be remembered through the reboot."""

    job: str
    had_table: bool


class SetUp:
    def __init__(self, root: Path) -> None:
        self._pi, self._card = Pi(root), Card(root / "boot/firmware")
        self._secrets = self._pi.work / "secrets.json"
        self._installed = self._pi.work / "installed.json"
        self._reboot_note = root / "run/companion-needs-reboot"  # as the installer leaves it

    def run(self) -> None:
        try:
            self._card.set_kernel_line(layout.without_hook(self._card.kernel_line()))
            self._do_job()
        except Failure as failure:
            self._tell(f"{failure} {AGAIN}", failure.details)
        except Exception as error:  # whatever it is, the card must say so
            cause = getattr(error, "strerror", None) or "a fault in the program"
            self._tell(f"The Pi could not finish: {cause}. {AGAIN}", traceback.format_exc())

    def _do_job(self) -> None:
        self._tell(f"{CUT_OFF} {AGAIN}")
        job, secrets = layout.load(self._card.job, Job), self._take_secrets()
        wheel = next(iter(self._card.wheels()), None)
        if not (job and secrets and wheel and _sha256(wheel) == job.wheel_sha256):
            raise Failure("The files on the card are damaged. Prepare it again.")
        wanted = HUB if job.is_hub else TABLE
        services = sorted({*self._pi.services(), *([wanted] if job.kind else [])}) or [TABLE]
        installed = layout.load(self._installed, _Installed)
        if not (installed and installed.job == job.id):
            installed = _Installed(job.id, TABLE in self._pi.services())
            # cloud-init must have done all that the Imager asked, before apt runs or the Pi
            # reboots. A Pi that was given no user never ends its boot: it waits for a name.
            attempt("timeout", LONGEST_BOOT_SECONDS, "systemctl", "is-system-running", "--wait")
            last_play = self._last_play()
            self._fetch(wheel, services)
            self._wait_for_a_lull(last_play)
            self._pi.install(services, job.kind)
            layout.save(self._installed, installed)
        shortfall = None
        if TABLE in services and not self._reboot_note.exists():
            shortfall = self._finish_table(job.kind if installed.had_table else None)
        if self._reboot_note.exists():
            run("systemctl", "reboot", or_else="The Pi could not restart itself.")
            return
        self._hand_over(wanted if wanted in services else HUB, job, secrets, beeps=not shortfall)
        self._clear_up(shortfall)

    def _take_secrets(self) -> Secrets | None:
        """They wait on the Pi's own partition, where only root can read them."""
        self._pi.work.mkdir(mode=0o700, parents=True, exist_ok=True)
        if new := layout.load(self._card.secrets, Secrets):
            folder = self._pi.root / "etc/NetworkManager/system-connections"
            for name, content in new.networks.items():
                path = folder / f"companion-{name.encode().hex()}.nmconnection"
                layout.write(path, content.encode(), 0o600)
            if new.networks:
                attempt("nmcli", "connection", "reload")
                attempt(
                    "nmcli", "radio", "wifi", "on"
                )  # it is off unless the Imager gave a network
            old = layout.load(self._secrets, Secrets)
            passcode = new.passcode or (old.passcode if old else None)
            layout.save(self._secrets, Secrets(new.laptop_key, passcode), 0o600)
        if self._card.secrets.exists():
            run("shred", "--remove", self._card.secrets, or_else="The card cannot be written.")
        return layout.load(self._secrets, Secrets)

    def _fetch(self, wheel: Path, services: list[str]) -> None:
        for tries_left in reversed(range(FETCH_TRIES)):
            try:
                self._pi.fetch(wheel, services)
                break
            except Failure as failure:
                if not tries_left:
                    raise
                self._tell(f"{failure} {AGAIN}", failure.details)
                time.sleep(RETRY_SECONDS)
        self._tell(f"{CUT_OFF} {AGAIN}")

    def _last_play(self) -> list[int]:
        """When each box's records last changed."""
        paths = (self._pi.data(each) / "games.sqlite" for each in (TABLE, HUB))
        return [path.stat().st_mtime_ns for path in paths if path.exists()]

    def _wait_for_a_lull(self, last_play: list[int]) -> None:
        """People may have begun a game on the old box, which must not stop under them."""
        while (latest := self._last_play()) != last_play:
            last_play = latest
            time.sleep(QUIET_SECONDS)

    def _finish_table(self, new_kind: Kind | None) -> Failure | None:
        """Gives what falls short, if trying again would not mend it."""
        words = (
            "The box is installed, but will not run the board: this system could leave it on "
            "after a crash. Write a card with today's Raspberry Pi OS Lite (64-bit)."
        )
        try:
            run(self._pi.program / "bin/python", "-I", "-m", f"{__package__}.kernel", or_else=words)
            if new_kind and new_kind != "hub":
                self._pi.change_build(new_kind)
        except Failure as failure:
            return failure
        return None

    def _hand_over(self, service: str, job: Job, secrets: Secrets, *, beeps: bool) -> None:
        """The laptop can find the box only from here on, so it never leads to half a box."""
        data = self._pi.data(service)
        words = "The box is installed, but did not start."
        run("systemctl", "stop", service, or_else=words)
        try:
            keys = layout.load(data / layout.LAPTOP_KEYS, dict[str, str]) or {}
            keys.pop(secrets.laptop_key, None)
            latest = [*keys.items(), (secrets.laptop_key, job.id)][-MOST_LAPTOPS:]
            layout.write(data / layout.LAPTOP_KEYS, json.dumps(dict(latest)).encode(), 0o600)
            if secrets.passcode:
                layout.write(data / "passcode", f"{secrets.passcode}\n".encode(), 0o600)
            if beeps:
                layout.write(data / layout.READY_NOTE, b"")
        finally:
            run("systemctl", "start", service, or_else=words)
        if label := layout.load(self._card.label, Label):
            now = replace(label, hostname=socket.gethostname(), is_hub=service == HUB)
            layout.save(self._card.label, replace(now, is_installed=True))

    def _clear_up(self, shortfall: Failure | None) -> None:
        if shortfall:
            self._tell(str(shortfall), shortfall.details)
        else:
            self._card.problem.unlink()
        unit = "companion-card.service"
        ours = (self._card.folder / name for name in ("start.sh", unit))
        for path in (self._card.job, *self._card.wheels(), *ours):
            path.unlink(missing_ok=True)
        attempt("sync")  # the plug may be pulled at the beep
        attempt("systemctl", "disable", unit)
        (self._pi.root / "etc/systemd/system" / unit).unlink(missing_ok=True)
        shutil.rmtree(self._pi.work)
        print("The box is set up.")

    def _tell(self, words: str, details: str = "") -> None:
        if details:
            print(words, details, sep="\n")
        layout.write(self._card.problem, f"{words}\n\n{details}\n".encode())


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


if __name__ == "__main__":
    SetUp(Path("/")).run()
