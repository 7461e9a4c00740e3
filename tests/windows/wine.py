"""A Windows user's laptop, as far as Wine is one."""

import os
import subprocess
from pathlib import Path

from tests.running import PASSCODE

PATIENCE_SECONDS = 120
# It shows windows on no screen, and hands each link to a script that notes it.
_REGISTRY = r"""REGEDIT4

[HKEY_CURRENT_USER\Software\Wine\Drivers]
"Graphics"="null"

[HKEY_CURRENT_USER\Software\Wine\WineBrowser]
"Browsers"="{browser}"
"""
# Rust's extensions want this library, which Debian 12's Wine lacks. Its one function has a twin.
_RANDOM_NUMBERS = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Wine:
    def __init__(self, folder):
        self.drive = folder / "wine/drive_c"
        self.user = self.drive / "users/José"
        self._folder, self._links, self._said = folder, folder / "links", folder / "said"
        self._env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": self.user.name,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all,+msgbox",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "COMPANION_PASSCODE": PASSCODE,
        }

    def __enter__(self):
        browser, registry = self._folder / "browser", self._folder / "settings.reg"
        browser.write_text(f'#!/bin/sh\necho "$1" >>"{self._links}"\n')
        browser.chmod(0o755)
        self._links.touch()
        registry.write_text(_REGISTRY.format(browser=browser))
        assert self.run("regedit", "/S", registry) == 0
        (exports := self._folder / "exports.def").write_text(_RANDOM_NUMBERS)
        library = self.drive / "windows/system32/bcryptprimitives.dll"
        subprocess.run(
            ["x86_64-w64-mingw32-ld", "--shared", "-e0", "-o", library, exports], check=True
        )
        self.switch_off()  # the driver is chosen at the start
        subprocess.run(["wineserver", "--persistent"], env=self._env, check=True)
        return self

    def __exit__(self, *_):
        self.switch_off()

    def switch_off(self):
        """Ends the programs of this laptop alone."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self._env, timeout=PATIENCE_SECONDS)

    def start(self, *words):
        with self._said.open("ab") as said:
            streams = {"stdin": subprocess.DEVNULL, "stdout": said, "stderr": said}
            return subprocess.Popen(["wine", *map(str, words)], env=self._env, **streams)

    def run(self, *words):
        return self.start(*words).wait(PATIENCE_SECONDS)

    def output_of(self, *words):
        """Through a pipe, since under Wine Python cannot start with a file for its output."""
        command = ["wine", *map(str, words)]
        options = {"input": "", "capture_output": True, "timeout": PATIENCE_SECONDS}
        done = subprocess.run(command, env=self._env, encoding="utf-8", errors="replace", **options)
        return done.stdout + done.stderr

    def double_click(self, icon):
        """The process lasts as long as the program that the icon starts."""
        return self.start("start", "/wait", self.name_of(icon))

    def name_of(self, path: Path):
        return "\\".join(("C:", *path.relative_to(self.drive).parts))

    @property
    def links_opened(self):
        return self._links.read_text().split()

    @property
    def message_boxes(self):
        return [line for line in self._said.read_text().splitlines() if "MSGBOX_OnInit" in line]
