"""Works out the steps that install and uninstall the service, on this Pi or under another root."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import resources
from importlib.util import find_spec
from pathlib import Path

from companion.base.errors import BadInput, Fault
from companion.base.validation import convert
from companion.daemon.settings import Settings, load_settings, settings_path
from companion.guard.pins.backends import Chip, Outputs, find_chip, open_factory
from companion.guard.settings import HardwareSettings, PinMap
from companion.hub.broker.mosquitto import find_mosquitto
from companion.hub.member.api import HUB_PORT
from companion.system.network import address_of
from companion.system.text_files import read_bytes

from . import program
from .steps import (
    CopyProgram,
    InstallStep,
    MakeLink,
    Remove,
    RunCommand,
    WriteFile,
    still_to_do,
)

_HEADING = b"# Added by `companion install`, and removed by `companion uninstall`."
_OUR_LINE = rb"(?:dtparam=strict_gpiod|dtparam=i2c_arm=\w+|gpio=\d+=op,dl)"
_OURS = re.compile(
    re.escape(_HEADING) + rb"(?: *\r?\n" + _OUR_LINE + rb"(?=\s|\Z))*(?: *\r?\n){0,2}"
)
_I2C_OFF = re.compile(rb"^\s*dtparam=(?:.*,)?i2c(?:_arm|1)?=(?:off|false|no|0)\b", re.MULTILINE)
SERVICE = "companion"  # the unit, its user and that user's group
HUB_SERVICE = "companion-hub"
THIS_MACHINE = Path("/")
_PARTS = frozenset(PinMap().fitted())
# The parts that each build wires. Any other pin is bare, and could pick up noise.
BUILDS = {
    "soldered": _PARTS,
    "least": frozenset(each for each in _PARTS if not each.startswith(("home", "away", "heart"))),
    "plugged": frozenset({"relay", "buzzer"}),
}
UNIT = "etc/systemd/system/companion.service"
DATA = "var/lib/companion"
HUB_DATA = "var/lib/companion-hub"
_PROGRAM = "opt/companion"
_LAUNCHER = "usr/local/bin/companion"
_USERS = "etc/sysusers.d/companion.conf"
# At 60, these follow Raspberry Pi OS's own, at 40, and yield to a choice in raspi-config, at 80.
_JOURNAL = "etc/systemd/journald.conf.d/60-companion.conf"
_WATCHDOG = "etc/systemd/system.conf.d/60-companion.conf"
_FILES = {
    _JOURNAL: "journal.conf",
    _LAUNCHER: "launcher.sh",
    _USERS: "sysusers.conf",
    "etc/modules-load.d/companion.conf": "modules.conf",
    "etc/udev/rules.d/77-companion-scale.rules": "scale.rules",  # before ModemManager's, at 80
    "etc/udev/rules.d/90-companion-stick.rules": "stick.rules",
    "etc/systemd/system/companion-stick@.service": "companion-stick@.service",
    "usr/local/libexec/companion-stick": "stick.sh",
}
_BOOT_CONFIGS = ("boot/firmware/config.txt", "boot/config.txt")  # since Bookworm, and before
_COPIES = "var/backups/companion"
REBOOT_NOTE = "run/companion-needs-reboot"  # in RAM, so the reboot removes it
_HOMES = ("/home", "/root")
_KEEP_THE_JOURNAL = (
    RunCommand(("systemctl", "restart", "systemd-journald")),
    RunCommand(("journalctl", "--flush")),
)


@dataclass(frozen=True)
class InstallPlan:
    """What installing or uninstalling has still to do, and what to tell the user afterwards."""

    steps: list[InstallStep]
    summary: list[str]


def installing(root: Path, *, build: str | None = None, starts: bool = True) -> InstallPlan:
    config_path, config = _boot_config(root)
    settings = load_settings(None, root / DATA).hardware
    relay = settings.pins.relay
    lines = "\n".join([*our_lines(relay), "", "(and then all that it has now)"])
    edited = with_our_lines(config, relay)
    boot = still_to_do([WriteFile(config_path, edited, config_path.parent, excerpt=lines)])
    # The settings go first, so that no service ever starts on pins that are not wired.
    wanted = [*_settings_for(root, build), CopyProgram(root / _PROGRAM), *_own_files(root, SERVICE)]
    changes = still_to_do(wanted)
    steps = [*changes, *boot]
    if boot:
        steps += still_to_do([WriteFile(root / REBOOT_NOTE, b"config.txt\n", root / _COPIES)])
    steps += _starting(root, SERVICE, changes, starts=starts)
    words = ["Installed." if changes or boot else "Already installed, and up to date."]
    if turns_i2c_off(config):
        words.append(f"A line of yours in {config_path} turns I2C off. The display needs it on.")
    if root == THIS_MACHINE and not find_spec("evdev"):
        words.append("For USB buttons, also run: sudo apt install python3-evdev")
    reboot_due = bool(boot) or (root / REBOOT_NOTE).exists()
    words += _left_to_do(_running_chip(root), settings, config_path, reboot_due=reboot_due)
    return InstallPlan(steps, words)


def installing_hub(root: Path) -> InstallPlan:
    """It has no pins, so it leaves config.txt alone."""
    changes = still_to_do([CopyProgram(root / _PROGRAM), *_own_files(root, HUB_SERVICE)])
    words = [
        "Installed." if changes else "Already installed, and up to date.",
        f"The hub is at {address_of('0.0.0.0', HUB_PORT)}",  # another Pi may have its name
        f"For its passcode: sudo companion passcode --data-dir /{HUB_DATA}",
    ]
    return InstallPlan([*changes, *_starting(root, HUB_SERVICE, changes)], words)


def uninstalling(root: Path) -> InstallPlan:
    # The program goes last, so that an uninstall that was cut short can be run again.
    units = (place(each) for each in (SERVICE, HUB_SERVICE) for place in (_at_power_on, _unit))
    names = (*units, _WATCHDOG, *reversed(_FILES), _PROGRAM)
    removals = still_to_do(Remove(root / name) for name in names)
    config_path, config = _boot_config(root)
    restored = without_our_lines(config)
    steps: list[InstallStep] = []
    if root == THIS_MACHINE:
        steps += [RunCommand(("systemctl", "stop", each)) for each in _installed(root)]
        steps += [RunCommand(("systemctl", "stop", "companion-stick@*"))] if removals else []
    if restored != config:
        steps.append(
            WriteFile(config_path, restored, config_path.parent, excerpt="(without our lines)")
        )
    steps += removals
    if not steps:
        return InstallPlan([], ["The service is not installed."])
    if root == THIS_MACHINE:
        steps.append(RunCommand(("systemctl", "daemon-reload")))
    words = [f"Uninstalled. Games and settings are kept in {root / DATA}, with their user."]
    if (root / HUB_DATA).exists():
        words.append(f"The hub's records are kept in {root / HUB_DATA}.")
    if restored != config:
        words.append("config.txt has changed, which takes effect at the next reboot.")
    return InstallPlan(steps, words)


def check_fit_for_service(root: Path) -> None:
    """Raises Fault, before anything has changed, if the service could not work there."""
    if not _boot_config(root)[0].is_file():
        raise Fault(
            f"there is no {root / _BOOT_CONFIGS[0]}, so this is not Raspberry Pi OS: see what "
            "would be done with --dry-run, or play with `companion run --simulate`"
        )
    if root != THIS_MACHINE:
        return
    _check_reach(root)
    open_factory(load_settings(None, root / DATA).hardware.backend, find_chip())


def check_fit_for_hub(root: Path) -> None:
    if root == THIS_MACHINE:
        _check_reach(root)
        find_mosquitto()


def _check_reach(root: Path) -> None:
    check_rights(root)
    if any(program.interpreter().is_relative_to(home) for home in _HOMES):
        raise Fault(
            f"the service could not reach {program.interpreter()}, in a home folder: remove .venv, "
            "and run `make install PYTHON=/usr/bin/python3`"
        )


def check_rights(root: Path) -> None:
    if root == THIS_MACHINE and os.geteuid() != 0:
        raise Fault("this changes the system: run it with sudo, or look first with --dry-run")


@contextmanager
def changing_the_system() -> Iterator[None]:
    """Files made inside this are readable by the service, and an OSError becomes a Fault."""
    umask = os.umask(0o022)
    try:
        yield
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise Fault(f"{place}{error.strerror}; mend that, and run this again") from None
    finally:
        os.umask(umask)


def _unit(service: str) -> str:
    return f"etc/systemd/system/{service}.service"


def _at_power_on(service: str) -> str:
    return f"etc/systemd/system/multi-user.target.wants/{service}.service"


def _installed(root: Path) -> list[str]:
    return [each for each in (SERVICE, HUB_SERVICE) if (root / _unit(each)).exists()]


def _own_files(root: Path, service: str) -> Iterator[InstallStep]:
    for_a_board = {_WATCHDOG: "watchdog.conf"} if service == SERVICE else {}
    for place, name in (_FILES | for_a_board | {_unit(service): f"{service}.service"}).items():
        content = resources.files(__package__).joinpath(f"files/{name}").read_bytes()
        mode = 0o755 if name.endswith(".sh") else 0o644
        yield WriteFile(root / place, content, root / _COPIES, mode)
    yield MakeLink(root / _at_power_on(service), THIS_MACHINE / _unit(service))


def _settings_for(root: Path, build: str | None) -> Iterator[InstallStep]:
    """Only the lines of a build's own pins are rewritten. Raises BadInput if that cannot do."""
    path = settings_path(None, root / DATA)
    fitted = load_settings(None, root / DATA).hardware.pins.fitted()
    if not os.path.lexists(path):
        example = resources.files("companion").joinpath("settings.example.toml").read_bytes()
        content = _with_pins_of(build or "soldered", example)
        yield WriteFile(
            path, content, root / _COPIES, excerpt="(the usual settings, for its build)"
        )
    elif build and fitted.keys() != BUILDS[build]:
        content = _with_pins_of(build, path.read_bytes())
        tables = tomllib.loads(content.decode("utf-8-sig", "replace"))
        edited = convert(tables, Settings).hardware.pins.fitted()
        if frozenset(fitted) not in BUILDS.values() or edited.keys() != BUILDS[build]:
            bare = ", ".join(part for part in fitted if part not in BUILDS[build]) or "none"
            raise BadInput(
                f"{path} has been edited, so finish it by hand: under [hardware.pins], give each "
                f"part that is wired its pin, and set each of these to false: {bare}"
            )
        yield WriteFile(path, content, root / _COPIES, excerpt=f"(the pins of the {build} build)")


def _with_pins_of(build: str, settings: bytes) -> bytes:
    for part, pin in PinMap().fitted().items():
        line = f"# {part} = {pin}" if part in BUILDS[build] else f"{part} = false"
        settings = re.sub(
            rf"(?m)^(?:# {part} = \d+|{part} = false)".encode(), line.encode(), settings
        )
    return settings


def _starting(
    root: Path, service: str, changes: list[InstallStep], *, starts: bool = True
) -> list[InstallStep]:
    if root != THIS_MACHINE:
        return [RunCommand(("systemd-sysusers", f"--root={root}", Path(_USERS).name))]
    cure = f"`companion doctor` and `journalctl -u {service}` say why"
    # Both services run the one copy of the program.
    is_upgrade = any(isinstance(each, CopyProgram) for each in changes)
    others = [each for each in _installed(root) if is_upgrade and each != service]
    start = RunCommand(("systemctl", "restart" if changes else "start", service), cure)
    written = [each.path for each in changes if isinstance(each, WriteFile)]
    return [
        RunCommand(("systemd-sysusers", Path(_USERS).name)),
        RunCommand(("systemctl", "daemon-reload")),
        *(_KEEP_THE_JOURNAL if root / _JOURNAL in written else ()),
        # For a stick that is already plugged in.
        RunCommand(("udevadm", "control", "--reload")),
        RunCommand(("udevadm", "trigger", "--subsystem-match=block")),
        *(RunCommand(("systemctl", "try-restart", each)) for each in others),
        *([start] if starts else []),
    ]


def _running_chip(root: Path) -> Chip | None:
    """This machine's GPIO chip. None when installing under another root, or on a laptop."""
    with suppress(Fault):
        return find_chip() if root == THIS_MACHINE else None
    return None


def _left_to_do(
    chip: Chip | None, settings: HardwareSettings, config_path: Path, *, reboot_due: bool
) -> list[str]:
    outputs = chip.outputs() if chip else None
    stays_off = not chip or chip.why_disarmed(settings)
    until = "before the board will run" if stays_off else "before a crash will stop the board"
    if outputs is Outputs.UNKNOWN:
        upgrade = "sudo apt update && sudo apt full-upgrade && sudo reboot"
        return [f"A newer kernel is needed {until}: {upgrade}"]
    if outputs is Outputs.RELEASED:
        return ["A reboot is needed for config.txt's new lines: sudo reboot"] if reboot_due else []
    if reboot_due:
        return [f"A reboot is needed {until}: sudo reboot"]
    if chip:
        return [
            f"dtparam=strict_gpiod has had no effect on this kernel, so one more step is needed "
            f"{until}: add {chip.driver}.persist_gpio_outputs=n to the end of the one line in "
            f"{config_path.with_name('cmdline.txt')}, and reboot."
        ]
    return []


def _boot_config(root: Path) -> tuple[Path, bytes]:
    """The path and content of config.txt. If there is none, as on a laptop, it counts as empty."""
    for path in (root / name for name in _BOOT_CONFIGS):
        if path.is_file():
            content = read_bytes(path, limit_mib=1)
            if b"\0" in content:
                raise BadInput(f"{path}: is not text that a Pi can read; save it as UTF-8")
            return path, content
    return root / _BOOT_CONFIGS[0], b""


def our_lines(relay_pin: int) -> list[str]:
    return [
        _HEADING.decode(),
        "dtparam=strict_gpiod",
        "dtparam=i2c_arm=on",
        f"gpio={relay_pin}=op,dl",
    ]


def with_our_lines(config: bytes, relay_pin: int) -> bytes:
    """They go first: later, a [filter] could skip them, or a dtoverlay claim their dtparams."""
    mark = codecs.BOM_UTF8 if config.startswith(codecs.BOM_UTF8) else b""
    line_end = "\r\n" if b"\r\n" in config else "\n"
    ours = line_end.join([*our_lines(relay_pin), "", ""]).encode()
    return mark + ours + without_our_lines(config).removeprefix(mark)


def has_our_lines(config: bytes) -> bool:
    return _HEADING in config


def without_our_lines(config: bytes) -> bytes:
    return _OURS.sub(b"", config)


def turns_i2c_off(config: bytes) -> bool:
    """Whether one of the owner's lines, which come later, overrules ours."""
    return bool(_I2C_OFF.search(without_our_lines(config)))
