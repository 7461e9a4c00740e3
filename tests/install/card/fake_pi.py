"""A Pi on a scratch root. Its commands are played by a stand-in, and none is run."""

import shutil
import subprocess
from pathlib import Path

import pytest

from companion.install import installer
from companion.install.card import first_boot, layout, preparing
from companion.install.card.layout import Card


class FakePi:
    def __init__(self, root):
        self.root, self.card = root, Card(root / "boot/firmware")
        self.data = root / "var/lib/companion"
        self.ran, self.release = [], "1"
        self.hooks = {}  # by words of a command: what it says as it fails, or a function

    def boot(self):
        """With any reboots that it asks for."""
        self.ran.clear()
        for _ in range(3):
            shutil.rmtree(self.root / "run", ignore_errors=True)
            (self.root / "run").mkdir()
            first_boot.SetUp(self.root).run()
            if self.ran[-1:] != ["systemctl reboot"]:
                return
        pytest.fail("It reboots for ever.")

    @property
    def state(self):
        return preparing.state_of(self.card)

    @property
    def running_release(self):
        return (self.root / "opt/companion/release").read_text()

    def command(self, words, **_):
        self.ran.append(line := " ".join(words).replace(str(self.root), ""))
        for part, hook in self.hooks.items():
            if part in line and (said := hook() if callable(hook) else hook):
                raise subprocess.CalledProcessError(1, words, said)
        match words:
            case ["shred", _, path]:
                Path(path).unlink()
            case ["cp", _, source, target]:
                shutil.copytree(source, target)
            case [_, "-m", "venv", *_, folder]:
                layout.write(Path(folder, "release"), self.release.encode())
            case [python, "-I", "-m", "companion", "install", *options]:
                self.install(Path(python).parents[1], options)
        return ""

    def install(self, program, options):
        service = "companion-hub" if "--hub" in options else "companion"
        layout.write(self.root / "opt/companion/release", (program / "release").read_bytes())
        layout.write(self.root / f"etc/systemd/system/{service}.service", b"")
        (self.root / "var/lib" / service).mkdir(exist_ok=True)
        config = self.card.boot / "config.txt"
        if service == "companion" and not installer.has_our_lines(config.read_bytes()):
            config.write_bytes(installer.with_our_lines(config.read_bytes(), 17))
            (self.root / installer.REBOOT_NOTE).touch()
