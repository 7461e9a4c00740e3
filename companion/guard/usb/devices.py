"""Lists Linux's input devices, and opens one through evdev."""

import errno
import re
from collections import Counter
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.base.errors import Fault
from companion.system.host import monotonic

from .buttons import Bus, Control, DeviceId, Key
from .levels import (
    EV_ABS,
    EV_KEY,
    Axis,
    DeviceLevels,
    DeviceState,
    InputEvent,
    were_dropped,
)

# Any user may read the list, and reading it wakes no device.
LISTING = Path("/proc/bus/input/devices")
NODES = Path("/dev/input")
_ENTRY = re.compile(
    r'^I: Bus=(\w+) Vendor=(\w+) Product=(\w+) .*\nN: Name="(.*)"\nP: Phys=(.*)\n'
    r"S: .*\nU: Uniq=(.*)\nH: Handlers=.*\b(event\d+)",
    re.MULTILINE,
)
_BUSES: dict[str, Bus] = {"0003": "usb", "0005": "bluetooth"}
# X and Y of two sticks and a d-pad. On some pads, the second pair are triggers instead.
_STICKS = (0x00, 0x01, 0x03, 0x04, 0x10, 0x11)
POINTER_KEYS = frozenset((*range(0x110, 0x120), *range(0x140, 0x150)))  # of mice, pens and touch
_MOST_READS = 16  # of up to 64 events, so that a device that babbles cannot hold up its reader
_CURES = {
    errno.EACCES: "is closed to this user, who must be in the group 'input'",
    errno.EBUSY: "is held by another program: stop that one",
}


def plugged_in() -> dict[DeviceId, Path]:
    """Every USB and Bluetooth input device, with its file."""
    try:
        listing = LISTING.read_text("utf-8", "replace")
    except FileNotFoundError:  # not Linux
        return {}
    found, players = {}, Counter[DeviceId]()
    for number, vendor, product, name, path, unique, node in _ENTRY.findall(listing):
        if bus := _BUSES.get(number):
            socket, serial = (path, unique) if bus == "usb" else (unique, "")
            device = DeviceId(bus, f"{vendor}:{product}", name, socket, serial=serial)
            players[device] += 1
            found[replace(device, player=players[device])] = NODES / node
    return found


def load_evdev() -> Any:
    """The library, or Fault."""
    try:
        return import_module("evdev")
    except ImportError:
        raise Fault(
            "USB buttons need Linux and its package python3-evdev, or the 'usb' extra. A Pi gets "
            "that when its card is prepared under Set up a box"
        ) from None


class OpenDevice:
    """Opening and closing can each take tens of milliseconds. `closed_keys` never waits."""

    def __init__(
        self, device: DeviceId, path: Path, controls: Mapping[Key, Control] | None = None
    ) -> None:
        """With `controls` it is grabbed, so that it types nowhere else. Raises Fault."""
        self.id, self.controls = device, controls or {}
        try:
            self._device = load_evdev().InputDevice(str(path))
        except (OSError, UnicodeError) as error:
            raise _fault(device, error) from None
        try:
            # A file's number is used again, perhaps by the other coach's encoder.
            if [node for each, node in plugged_in().items() if device.fits(each)] != [path]:
                raise OSError(errno.ENODEV, "it has just been unplugged")
            if controls:
                self._device.grab()
            abilities = self._device.capabilities(absinfo=False)
            is_pointer = not POINTER_KEYS.isdisjoint(abilities.get(EV_KEY, ()))
            axes = () if is_pointer else abilities.get(EV_ABS, ())
            self._sticks = [code for code in axes if code in _STICKS]
            state = self._state()
        except OSError as error:
            self.close()
            raise _fault(device, error) from None
        switches = {key for key, control in self.controls.items() if control.is_switch}
        self._levels = DeviceLevels(monotonic(), state, switches, is_for_a_lesson=not controls)

    def fileno(self) -> int:
        return int(self._device.fd)

    def closed_keys(self) -> set[Key]:
        """Raises OSError once the device has been unplugged."""
        events: list[InputEvent] = []
        try:
            for _ in range(_MOST_READS):
                events += (InputEvent(e.type, e.code, e.value) for e in self._device.read())
            is_whole = False
        except BlockingIOError:
            is_whole = not were_dropped(events)
        if is_whole:
            self._levels.take(monotonic(), events)
        else:
            self._levels.mend(monotonic(), self._state())
        return self._levels.closed

    def close(self) -> None:
        self._device.close()

    def _state(self) -> DeviceState:
        axes = {code: Axis(*self._device.absinfo(code)[:3]) for code in self._sticks}
        try:
            return DeviceState(set(self._device.active_keys()), axes)
        except SystemError:  # evdev sets no exception when this call fails
            raise OSError(errno.ENODEV, "it has just been unplugged") from None


def _fault(device: DeviceId, error: OSError | UnicodeError) -> Fault:
    if isinstance(error, UnicodeError):
        return Fault(f"{device.words} has a name that evdev cannot read: use another device")
    cure = _CURES.get(error.errno or 0, f"cannot be read: {error.strerror}")
    return Fault(f"{device.words} {cure}")
