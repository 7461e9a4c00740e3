"""The doctor as a page has it. It asks the running daemon, and its cures need no shell.

It opens no pin, since the guard holds them, and it may run during a game.
"""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from companion.base.errors import Fault
from companion.daemon.backups.service import BackupStatus
from companion.daemon.console import Console
from companion.daemon.parts import DaemonParts
from companion.daemon.power import mistake_in_settings
from companion.daemon.settings import load_settings
from companion.guard.pins.backends import find_chip
from companion.table.box import Box

from .doctor import LEAST_FREE_MB, check_display, may_have_a_display
from .findings import BAD, GOOD, NOTE, Finding

_SENSORS = Path("/sys/class/hwmon")


def examine(parts: DaemonParts) -> Iterator[Finding]:
    """It waits for the disk and for I2C."""
    console = parts.console
    if box := console.table and console.table.box:
        yield check_board(box)
        yield from _usb_buttons(box)
        if not box.is_simulated and may_have_a_display(box.guard.settings):
            yield check_display()
    if voltage := _voltage():
        yield voltage
    yield _disk(parts)
    yield from _backups(parts.backups.status())
    yield from _settings(parts)
    yield from _scale(console)
    yield _network(console)
    yield from _hub(console)


def check_board(box: Box) -> Finding:
    if not box.guard.answering:
        cure = "Shut the box down, and plug it in again. The log says what went wrong"
        return Finding(BAD, "board", f"stays off, because the pins cannot be reached. {cure}")
    if box.is_simulated:
        return Finding(GOOD, "board", "is simulated, and answers")
    try:
        risk = find_chip().crash_risk()
    except Fault as fault:
        return Finding(BAD, "board", str(fault))
    if box.guard.disarmed:
        return Finding(BAD, "board", f"stays off, because {risk or box.guard.disarmed}")
    if risk:
        return Finding(NOTE, "board", f"runs only because the settings allow it, though {risk}")
    return Finding(GOOD, "board", "can run, and Linux would let go of it after a crash")


def _usb_buttons(box: Box) -> Iterator[Finding]:
    if trouble := box.usb_learning.trouble:
        yield Finding(BAD, "USB buttons", trouble.sentence)
    elif box.guard.usb_buttons.controls:
        yield Finding(GOOD, "USB buttons", "all are plugged in")


def _voltage() -> Finding | None:
    """Only a Pi has this sensor. Unlike `vcgencmd`, it is open to the service."""
    for sensor in _SENSORS.glob("*"):
        with suppress(OSError):
            if (sensor / "name").read_text().strip() != "rpi_volt":
                continue
            if (sensor / "in0_lcrit_alarm").read_text().strip() == "0":
                return Finding(GOOD, "power", "the voltage is high enough just now")
            cure = "Use the official supply, on an outlet of its own"
            return Finding(BAD, "power", f"the voltage is too low. {cure}")
    return None


def _disk(parts: DaemonParts) -> Finding:
    if trouble := parts.console.records.store.trouble:
        return Finding(BAD, "disk", f"{trouble.sentence} Download a backup now")
    try:
        free_mb = shutil.disk_usage(parts.options.folder).free // 10**6
    except OSError as error:
        return Finding(BAD, "disk", f"cannot be read ({error.strerror}). Check that it is there")
    if free_mb < LEAST_FREE_MB:
        cure = "Download a backup, and then free some room or move to a larger disk or card"
        return Finding(BAD, "disk", f"only {free_mb} MB is free. {cure}")
    return Finding(GOOD, "disk", f"{free_mb:,} MB is free")


def _backups(status: BackupStatus) -> Iterator[Finding]:
    failed = [place for place in status.places if place.problem]
    for place in failed:
        cure = "Plug it in again, or try another" if place.kind == "stick" else "Download one now"
        where = "the USB stick" if place.kind == "stick" else place.folder
        yield Finding(BAD, "backups", f"none can be put on {where}. {place.problem} {cure}")
    if len(status.places) == 1:
        cure = "Leave a USB stick plugged in" if status.wants_stick else "Download one now and then"
        yield Finding(NOTE, "backups", f"they are only in the data folder. {cure}")
    elif status.places[-1].kind == "documents":
        yield Finding(NOTE, "backups", "they are all on this disk. Choose a folder on another")
    elif not failed:
        yield Finding(GOOD, "backups", f"they go to {len(status.places)} places")


def _settings(parts: DaemonParts) -> Iterator[Finding]:
    if mistake := mistake_in_settings(parts):
        yield Finding(BAD, "settings", f"{mistake}. Mend that file before the next start")
        return
    options = parts.options
    config = options.settings_path if options.settings_path.exists() else None
    if load_settings(config, options.folder) != options.settings:
        yield Finding(NOTE, "settings", "the file has been changed. Restart, to use it")
    for name, complaint in options.read_rule_sets().broken.items():
        words = f"{name} is left out, for the reason under Rule sets. Mend it or remove it"
        yield Finding(BAD, "rule sets", words if name else complaint)


def _scale(console: Console) -> Iterator[Finding]:
    """Nothing is said to someone who has none."""
    scale = console.desk.scale
    if scale.port and not scale.simulated:
        yield Finding(GOOD if scale.connected and not scale.silent else NOTE, "scale", scale.words)


def _network(console: Console) -> Finding:
    try:
        is_only_here = ip_address(urlsplit(console.address).hostname or "").is_loopback
    except ValueError:  # it goes by a name only while it has no address
        return Finding(NOTE, "network", "there is none. For phones, join the Wi-Fi that they use")
    if is_only_here:
        cure = "For phones, start it with --host 0.0.0.0"
        return Finding(NOTE, "network", f"only this computer can open the pages. {cure}")
    return Finding(GOOD, "network", f"phones on the same Wi-Fi can open {console.address}")


def _hub(console: Console) -> Iterator[Finding]:
    status = console.latest.status
    if status.hub and status.hub.problem:
        yield Finding(BAD, "hub", status.hub.problem)
    if status.is_hub:
        disk = console.records.store.trouble
        troubles = [each for each in status.troubles if not (disk and each == disk.sentence)]
        yield from (Finding(BAD, "hub", each) for each in troubles)
        if not troubles:
            yield Finding(GOOD, "hub", "is ready for its tables")
