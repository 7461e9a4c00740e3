"""Finds the Raspberry Pi's GPIO chip and opens it, or says what stands in the way."""

import os
import struct
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from enum import Enum, auto
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NamedTuple

from companion.base.errors import Fault
from companion.guard.settings import Backend, HardwareSettings

_DEVICES = Path("/dev")
_MODULES = Path("/sys/module")
# The header's chip changes its number from kernel to kernel, but keeps its label.
_DRIVERS = {
    "pinctrl-rp1": "pinctrl_rp1",
    "pinctrl-bcm2711": "pinctrl_bcm2835",
    "pinctrl-bcm2835": "pinctrl_bcm2835",
}
_CHIP_INFO = struct.Struct("32s32sI")  # name, label and line count, from linux/gpio.h
_GPIO_GET_CHIPINFO_IOCTL = 0x8044B401
_LINE_INFO = struct.Struct("32x32sI188x")  # of gpio_v2_line_info, the consumer and the offset
_GPIO_V2_GET_LINEINFO_IOCTL = 0xC100B405
_HOW_TO_INSTALL = {
    "lgpio": "lgpio is not installed: run 'sudo apt install python3-lgpio', and make the virtual "
    "environment with --system-site-packages",
    "rpi-gpio": "RPi.GPIO is not installed: install the 'rpi-gpio' extra, or set hardware.backend "
    'to "lgpio"',
}


class PinsHeld(Fault):
    """Another guard is running."""


class Outputs(Enum):
    """What the kernel does with a killed program's output pins."""

    RELEASED = auto()
    KEPT = auto()
    # The driver has no persist_gpio_outputs. Raspberry Pi's kernels keep outputs if they are that
    # old, from before May 2024. Mainline ones before 6.10 release them, but look just the same.
    UNKNOWN = auto()


_RISKS = {
    Outputs.KEPT: "Linux would leave the board running after a crash. Shut the box down, and plug "
    "it in again. If that does not mend it, put its card in a laptop and choose Set up a box",
    Outputs.UNKNOWN: "this Linux is too old to be trusted to stop the board after a crash. "
    "Download a backup, set up a card with the newest Raspberry Pi OS, and restore the backup",
}


class Chip(NamedTuple):
    number: int
    driver: str

    @property
    def path(self) -> Path:
        return _DEVICES / f"gpiochip{self.number}"

    def outputs(self) -> Outputs:
        """Both drivers let any user read this, so the doctor sees what the service does."""
        try:
            kept = (_MODULES / self.driver / "parameters/persist_gpio_outputs").read_text()
        except OSError:
            return Outputs.UNKNOWN
        return Outputs.RELEASED if kept.strip() == "N" else Outputs.KEPT

    def crash_risk(self) -> str | None:
        """Why a crash could leave the board running, and the cure."""
        return _RISKS.get(self.outputs())

    def why_disarmed(self, settings: HardwareSettings) -> str | None:
        """None if the board may run: outputs are known to be released, or the owner accepts it."""
        if settings.allow_kept_outputs or not (risk := self.crash_risk()):
            return None
        return f"The board stays off, because {risk}."

    @contextmanager
    def reserved(self) -> Iterator[None]:
        """Keeps every other companion off the pins, as RPi.GPIO would not. Raises PinsHeld."""
        import fcntl  # here, since this module also loads on Windows, to say that it has no pins

        with self.path.open("rb", buffering=0) as device:
            try:
                fcntl.flock(device, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise PinsHeld(
                    "the service, or another companion, holds the pins: stop it first, with "
                    "'sudo systemctl stop companion'"
                ) from None
            yield

    def holder(self, pin: int) -> str | None:
        """The program or driver that has claimed the pin, if the kernel knows of one."""
        try:
            with self.path.open("rb", buffering=0) as device:
                question = _LINE_INFO.pack(b"", pin)
                answer = _ioctl(device, _GPIO_V2_GET_LINEINFO_IOCTL, question)
        except OSError:
            return None
        return _text(_LINE_INFO.unpack(answer)[0]) or None


def find_chip() -> Chip:
    """The chip behind the 40-pin header, or Fault."""
    forbidden = None
    for path in sorted(_DEVICES.glob("gpiochip[0-9]*")):
        try:
            if driver := _DRIVERS.get(_label(path)):
                return Chip(int(path.name.removeprefix("gpiochip")), driver)
        except PermissionError:
            forbidden = forbidden or path
        except OSError:
            continue
    if forbidden:
        raise Fault(
            f"no permission to use {forbidden}: run 'sudo usermod -aG gpio $USER' and log in "
            "again, or use --simulate if this is no Raspberry Pi"
        )
    raise Fault(
        "found no Raspberry Pi GPIO pins on this machine: use --no-box to play without, or "
        "--simulate to try the box"
    )


def open_factory(backend: Backend, chip: Chip) -> Any:
    """gpiozero's pin factory for exactly this backend, or Fault."""
    from gpiozero import PinUnknownPi

    factory = _make_factory(backend, chip)
    try:
        factory.board_info  # noqa: B018 (or the first pin would get the blame)
    except PinUnknownPi as error:
        raise Fault(
            f"cannot tell which Raspberry Pi this is ({error}): use Raspberry Pi OS, and let "
            "this program see /proc"
        ) from None
    return factory


def _make_factory(backend: Backend, chip: Chip) -> Any:
    try:
        if backend == "rpi-gpio":
            return _import("gpiozero.pins.rpigpio").RPiGPIOFactory()
        return _import("gpiozero.pins.lgpio").LGPIOFactory(chip=chip.number)
    except ImportError:
        raise Fault(_HOW_TO_INSTALL[backend]) from None
    except Exception as error:  # the libraries share no base class for their errors
        raise Fault(
            f"{backend} cannot open the GPIO pins ({error}): check that this user is in the gpio "
            'group, and on a Pi 5 that hardware.backend is "lgpio"'
        ) from None


def _label(path: Path) -> str:
    with path.open("r+b", buffering=0) as chip:
        info = _ioctl(chip, _GPIO_GET_CHIPINFO_IOCTL, bytes(_CHIP_INFO.size))
    return _text(_CHIP_INFO.unpack(info)[1])


def _ioctl(device: BinaryIO, request: int, question: bytes) -> bytes:
    import fcntl

    return fcntl.ioctl(device, request, question)


def _text(field: bytes) -> str:
    return field.partition(b"\0")[0].decode(errors="replace")


def _import(module: str) -> Any:
    # Importing lgpio, as the RPi.GPIO shim also does, makes a FIFO in the working directory.
    # Both of its ends are open by then, so the folder can go.
    os.environ.pop("LG_WD", None)
    with TemporaryDirectory(dir=os.environ.get("RUNTIME_DIRECTORY")) as folder, chdir(folder):
        return import_module(module)
