"""On the Pi, as root: fetches what the wheel needs, and runs its installer. Python's own only."""

import os
import re
import shlex
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from .layout import Kind

TABLE, HUB = "companion", "companion-hub"  # the services, and their folders in /var/lib
LONGEST_COMMAND_SECONDS = 3600
LINES_OF_DETAIL = 30
_APT_GET = ("apt-get", "--yes", "--quiet", "--option=DPkg::Lock::Timeout=600")
_NO_NETWORK = re.compile(
    r"failure (in name resolution|resolving)|Could not (resolve|connect)|Unable to connect"
    r"|Network is unreachable|NewConnectionError|timed out|Hash Sum mismatch|NOSPLIT"
    r"|certificate verif|not valid yet",  # a hall's sign-in page, or a clock that is not set yet
    re.IGNORECASE,
)


class Failure(Exception):
    """Its words are for the person who puts the card back in the laptop."""

    def __init__(self, words: str, details: str = "") -> None:
        super().__init__(words)
        self.details = details


def run(*words: object, or_else: str) -> str:
    """Gives what the command printed. Raises Failure, with `or_else` if it knows no better."""
    command = [str(word) for word in words]
    print(shlex.join(command))
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    try:
        return subprocess.check_output(
            command,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            env=environment | {"DEBIAN_FRONTEND": "noninteractive", "LC_ALL": "C.UTF-8"},
            timeout=LONGEST_COMMAND_SECONDS,
            errors="replace",
        )
    except subprocess.CalledProcessError as error:
        said = error.output
    except (OSError, subprocess.TimeoutExpired) as error:
        said = str(error)
    if "No space left" in said or "enough free space" in said:
        or_else = "The card is full. Use one of 16 GB or more."
    raise Failure(or_else, "\n".join([shlex.join(command), *said.splitlines()[-LINES_OF_DETAIL:]]))


def attempt(*words: object) -> bool:
    """For a command that the set-up can do without."""
    try:
        run(*words, or_else="")
    except Failure as failure:
        print(failure.details)
        return False
    return True


class Pi:
    """The system that is being made a box."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.work = root / "var/lib/companion-card"  # root's own, and gone once the job is done
        self.program = root / "opt/companion"
        self._new, self._old = self.work / "new", self.work / "old"

    def services(self) -> list[str]:
        units = self.root / "etc/systemd/system"
        return [each for each in (TABLE, HUB) if (units / f"{each}.service").exists()]

    def data(self, service: str) -> Path:
        return self.root / "var/lib" / service

    def fetch(self, wheel: Path, services: list[str]) -> None:
        """This alone needs the network, and it changes nothing that a box runs."""
        packages = ["python3-venv"]
        packages += ["python3-lgpio", "python3-evdev"] if TABLE in services else []
        packages += ["mosquitto"] if HUB in services else []
        words = "The Pi could not install what the box needs."
        try:
            if missing := [each for each in packages if not _has_package(each)]:
                attempt("dpkg", "--configure", "--pending")  # after a power cut
                run(*_APT_GET, "update", "--error-on=any", or_else=words)
                run(*_APT_GET, "install", "--no-install-recommends", *missing, or_else=words)
            venv = ("-m", "venv", "--clear", "--system-site-packages", self._new)
            run("/usr/bin/python3", *venv, or_else=words)
            pip = ("-m", "pip", "install", "--prefer-binary", "--no-cache-dir", "--retries=2")
            run(self._new / "bin/python", *pip, wheel, or_else=words)
            if TABLE in services:  # a box does without films, and its page says so
                attempt(self._new / "bin/python", *pip, "--only-binary=av", f"{wheel}[film]")
        except Failure as failure:
            if not _NO_NETWORK.search(failure.details):
                raise
            raise Failure(
                "The Pi could not reach the internet, which it needs to install. Plug in a network "
                "cable, or prepare the card again with your Wi-Fi's name and password.",
                failure.details,
            ) from None

    def install(self, services: list[str], kind: Kind | None) -> None:
        """If the new program does not start, the old one is put back, with its records."""
        before = self.services() if self.program.exists() or self._old.exists() else []
        # Until its reboot a new table is disarmed, and its warning would pass for the ready beep.
        new = ("--no-start", "--build", kind or "soldered")
        if before:
            self._set_aside(before)
        try:
            for service in services:
                words = "The new program could not be installed, or did not start."
                _install_from(
                    self._new, service, *(() if service in before else new), or_else=words
                )
        except Failure as failure:
            for service in {*services} - {*before}:
                attempt("systemctl", "disable", "--now", service)
                (self.root / f"etc/systemd/system/{service}.service").unlink(missing_ok=True)
            if not before:
                raise
            self._put_back(before)
            raise Failure(f"{failure} The box runs its old one.", failure.details) from None
        self._drop_old()

    def change_build(self, kind: Kind) -> None:
        words = "The box is upgraded, but keeps its kind, because its pins were set by hand."
        _install_from(self.program, TABLE, "--build", kind, or_else=words)

    def _set_aside(self, services: list[str]) -> None:
        words = "The old program could not be set aside, so the box is as it was."
        if not self._old.exists():  # or this is the try after a power cut, and that is the old one
            shutil.rmtree(draft := self._old.with_suffix(".draft"), ignore_errors=True)
            run("cp", "--archive", self.program, draft, or_else=words)
            os.sync()
            draft.rename(self._old)
        try:
            run("systemctl", "stop", *services, or_else=words)
            for service in services:  # a new program may change their format before it fails
                shutil.rmtree(kept := self.work / service, ignore_errors=True)
                kept.mkdir()
                for path in self.data(service).glob("games.sqlite*"):
                    shutil.copyfile(path, kept / path.name)
        except (Failure, OSError):
            attempt("systemctl", "start", *services)
            raise

    def _put_back(self, services: list[str]) -> None:
        attempt("systemctl", "stop", *services)
        for service in services:
            for path in list(self.data(service).glob("games.sqlite*")):
                path.replace(path.with_name(f"failed-upgrade-{path.name}"))
            for path in (self.work / service).iterdir():
                path.replace(self.data(service) / path.name)
        os.sync()
        for service in services:
            words = "The upgrade failed, and the old program did not start again either."
            _install_from(self._old, service, or_else=words)
        self._drop_old()

    def _drop_old(self) -> None:
        """By a rename, so that a power cut leaves no half of it to go back to."""
        if self._old.exists():
            shutil.rmtree(self._old.rename(self._old.with_suffix(".draft")))


def _install_from(program: Path, service: str, *options: str, or_else: str) -> None:
    options = ("--hub",) if service == HUB else options
    run(program / "bin/python", "-I", "-m", "companion", "install", *options, or_else=or_else)


def _has_package(name: str) -> bool:
    with suppress(Failure):
        asked = ("dpkg-query", "--show", "--showformat=${db:Status-Status}", name)
        return run(*asked, or_else="") == "installed"
    return False
