"""Looks over the machine, and gives each finding's cure. It changes no pin and no file."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from companion.base.errors import BadInput, Fault
from companion.daemon.settings import Settings, load_settings
from companion.guard.pins.backends import Chip, PinsHeld, find_chip, open_factory
from companion.guard.settings import HardwareSettings, pin_name
from companion.guard.usb.buttons import locate
from companion.guard.usb.buttons_file import load_buttons
from companion.guard.usb.devices import load_evdev, plugged_in
from companion.table.panel import led_display
from companion.weighin.scale.choice import load_choice
from companion.weighin.scale.ports import list_ports

from .findings import BAD, GOOD, NOTE, Finding
from .installer import DATA, SERVICE, UNIT

_ROOT = Path("/")
LEAST_FREE_MB = 100
_COMMAND_SECONDS = 10
_LOW_VOLTAGE_NOW, _LOW_VOLTAGE_SINCE_BOOT = 1 << 0, 1 << 16  # of `vcgencmd get_throttled`


def examine(config: Path | None, folder: Path) -> Iterator[Finding]:
    settings = Settings()
    try:
        settings = load_settings(config, folder)
        yield Finding(GOOD, "settings", "can be read")
    except BadInput as error:
        yield Finding(BAD, "settings", f"{error}. The checks below go by the defaults")
    try:
        chip = find_chip()
    except Fault as fault:
        yield Finding(BAD, "chip", str(fault))
    else:
        yield Finding(GOOD, "chip", f"{chip.path}, driven by {chip.driver}")
        yield _backend(settings.hardware, chip)
        yield from _pins(settings.hardware, chip)
        yield _kept_outputs(settings.hardware, chip)
        yield check_display()
        yield _power()
        yield _service()
        yield from _permissions(chip)
    yield from _usb_buttons(folder)
    yield _disk(folder)
    yield from _serial_ports(folder)


def may_have_a_display(settings: HardwareSettings) -> bool:
    """It is in the center unit with the knob, which a plugged-together box lacks."""
    return "next" in settings.pins.fitted() or bool(led_display.answering())


def check_display() -> Finding:
    bus, found = _i2c_bus(), led_display.answering()
    left, right = led_display.ADDRESSES
    if found == [left, right]:
        return Finding(GOOD, "display", "both modules answer")
    if found == [left]:
        words = f"no right module at {right:#x}: bridge its A0 pads, and check its wires"
        return Finding(BAD, "display", words)
    if found == [right]:
        words = f"no left module at {left:#x}: check its wires, and that its A0 pads are open"
        return Finding(BAD, "display", words)
    if not bus.exists():
        words = "I2C is off: setting the box up turns it on, from the next reboot"
    elif not os.access(bus, os.R_OK | os.W_OK):
        words = f"this user may not open {bus}, which takes the group i2c"
    else:
        words = (
            f"no module answers: check 3.3 V, ground, SDA on {pin_name(2)} and SCL on {pin_name(3)}"
        )
    return Finding(NOTE, "display", words)


def _backend(settings: HardwareSettings, chip: Chip) -> Finding:
    try:
        open_factory(settings.backend, chip)
    except Fault as fault:
        return Finding(BAD, "backend", str(fault))
    if settings.backend == "lgpio":
        return Finding(GOOD, "backend", "lgpio")
    if "lgpio" in sys.modules:
        return Finding(GOOD, "backend", "RPi.GPIO's calls, on lgpio")
    if chip.driver == "pinctrl_rp1":
        return Finding(BAD, "backend", 'RPi.GPIO cannot drive a Pi 5: set backend = "lgpio"')
    words = (
        "RPi.GPIO bypasses the kernel, so a killed guard leaves the board running until the next "
        'guard or the stop hook has started. Set backend = "lgpio" if you can'
    )
    return Finding(NOTE, "backend", words)


def _pins(settings: HardwareSettings, chip: Chip) -> list[Finding]:
    try:
        with chip.reserved():
            holders = {part: chip.holder(pin) for part, pin in settings.pins.fitted().items()}
    except PinsHeld:
        return [Finding(GOOD, "pins", "a running companion holds them")]
    return [
        Finding(
            BAD,
            "pins",
            f"{holders[part]!r} holds {pin_name(pin)}: stop that program, or take its overlay out "
            f"of config.txt, or change hardware.pins.{part}",
        )
        for part, pin in settings.pins.fitted().items()
        if holders[part]
    ] or [Finding(GOOD, "pins", "all are free")]


def _kept_outputs(settings: HardwareSettings, chip: Chip) -> Finding:
    cure = "`sudo companion install` gives the cure for a shell"
    if disarmed := chip.why_disarmed(settings):
        return Finding(BAD, "strict_gpiod", f"{disarmed} {cure}")
    if risk := chip.crash_risk():
        return Finding(NOTE, "strict_gpiod", f"{risk}. {cure}. Then drop allow_kept_outputs")
    return Finding(GOOD, "strict_gpiod", "the kernel lets go of a killed program's pins")


def _power() -> Finding:
    cure = "use the official supply, on an outlet of its own"
    try:
        flags = int(_output("vcgencmd", "get_throttled").removeprefix("throttled="), 16)
    except ValueError:
        words = "cannot tell, as `vcgencmd get_throttled` gave no answer: try again with sudo"
        return Finding(NOTE, "power", words)
    if flags & _LOW_VOLTAGE_NOW:
        return Finding(BAD, "power", f"the voltage is too low: {cure}")
    if flags & _LOW_VOLTAGE_SINCE_BOOT:
        return Finding(BAD, "power", f"the voltage has dipped since boot: {cure}")
    return Finding(GOOD, "power", "no under-voltage since boot")


def _service() -> Finding:
    if not (_ROOT / UNIT).exists():
        return Finding(NOTE, "service", "not installed: `make install` has it start at power-on")
    state = _output("systemctl", "is-active", SERVICE)
    if not state:
        return Finding(NOTE, "service", "cannot tell, as systemd gave no answer: try with sudo")
    if state == "active":
        return Finding(GOOD, "service", "running")
    if state == "inactive":
        return Finding(NOTE, "service", f"stopped: `sudo systemctl start {SERVICE}`")
    return Finding(BAD, "service", f"not up: `journalctl -u {SERVICE} -n 20` says why")


def _permissions(chip: Chip) -> list[Finding]:
    """Checks the service user's access, since the doctor itself may be running as root."""
    import pwd  # here, since the simulated self-test loads this module on Windows too

    try:
        user = pwd.getpwnam(SERVICE)
    except KeyError:
        return []
    groups = os.getgrouplist(SERVICE, user.pw_gid)
    devices = {chip.path: "gpio", _i2c_bus(): "i2c"}
    # A built-in port may be the console, which is rightly closed to the service.
    devices |= {Path(port.path): "dialout" for port in list_ports() if not port.built_in}
    devices |= dict.fromkeys(plugged_in().values(), "input")
    faults = [
        f"the service may not use {device}, which needs the group {group} and mode 660: run "
        "`companion install`, and reboot"
        for device, group in devices.items()
        if device.exists() and not _is_open_to(device, groups)
    ]
    with suppress(OSError):
        data = _ROOT / DATA
        if strays := [p for p in (data, *data.rglob("*")) if _is_closed_to(p, user.pw_uid)]:
            faults.append(
                f"the service cannot read {strays[0]}: `sudo systemctl restart {SERVICE}`"
            )
    return [Finding(BAD, "permissions", fault) for fault in faults] or [
        Finding(GOOD, "permissions", "the service may use its devices and files")
    ]


def _usb_buttons(folder: Path) -> list[Finding]:
    try:
        if not (learned := load_buttons(folder).by_device()):
            return []
        load_evdev()
    except (BadInput, Fault) as error:
        return [Finding(BAD, "usb", str(error))]
    found, findings = plugged_in(), []
    for device in learned:
        try:
            findings.append(Finding(GOOD, "usb", locate(device, learned, found).words))
        except Fault as fault:
            findings.append(Finding(BAD, "usb", str(fault)))
    return findings


def _disk(folder: Path) -> Finding:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))  # noqa: PTH110 (Path.exists can raise)
    free_mb = shutil.disk_usage(nearest).free // 10**6
    if os.statvfs(nearest).f_flag & os.ST_RDONLY:
        return Finding(BAD, "disk", f"{folder} is read-only: back up, and replace a failing card")
    if free_mb < LEAST_FREE_MB:
        words = f"only {free_mb} MB is free for {folder}: try `sudo apt clean`, or a larger card"
        return Finding(BAD, "disk", words)
    return Finding(GOOD, "disk", f"{free_mb:,} MB is free for {folder}")


def _serial_ports(folder: Path) -> Iterator[Finding]:
    ports = list_ports()
    for port in ports:
        if os.access(port.path, os.R_OK | os.W_OK):
            yield Finding(GOOD, "serial", f"{port.path}: {port.description}")
        else:
            cure = "run `sudo usermod -aG dialout $USER`, and log in again"
            yield Finding(NOTE, "serial", f"you may not use {port.path}: {cure}")
    if not ports:
        cure = "if a USB adapter vanishes once it is plugged in, `sudo apt remove brltty`"
        yield Finding(NOTE, "serial", f"no port, which only a scale needs: {cure}")
    try:
        choice = load_choice(folder)
    except (BadInput, Fault) as error:
        yield Finding(BAD, "scale", str(error))
        return
    if choice and not os.path.exists(choice.port):  # noqa: PTH110 (Path.exists can raise)
        cure = "plug it in, or run `companion scale choose`"
        yield Finding(NOTE, "scale", f"the chosen port {choice.port} is not there: {cure}")


def _i2c_bus() -> Path:
    return _ROOT / f"dev/i2c-{led_display.BUS}"


def _is_open_to(device: Path, groups: list[int]) -> bool:
    status = device.stat()
    rights = status.st_mode >> 3 if status.st_gid in groups else status.st_mode
    return rights & 0o6 == 0o6


def _is_closed_to(path: Path, uid: int) -> bool:
    status = path.lstat()
    return status.st_uid != uid and not status.st_mode & 0o4


def _output(*words: str) -> str:
    try:
        ran = subprocess.run(words, capture_output=True, text=True, timeout=_COMMAND_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return ran.stdout.strip()
