"""The serial ports that a scale might be on."""

import os
from pathlib import Path

from serial.tools.list_ports import comports

from companion.api.scale import SerialPort

_STABLE_NAMES = Path("/dev/serial/by-id")
_MICROPYTHON_PICO = (0x2E8A, 0x0005)


def list_ports() -> list[SerialPort]:
    """USB ports first, since a built-in one seldom has a scale on it."""
    ports = []
    for found in sorted(comports(), key=lambda found: (found.vid is None, found.device)):
        pico = (found.vid, found.pid) == _MICROPYTHON_PICO
        if pico:
            description = "Raspberry Pi Pico, as in the home-built scale"
        elif found.vid is None:
            description = "Built-in serial port"
        else:
            description = " ".join(filter(None, (found.manufacturer, found.product)))
        ports.append(
            SerialPort(
                stable_path(found.device),
                description or "USB serial adapter",
                pico,
                found.vid is None,
            )
        )
    return ports


def stable_path(path: str) -> str:
    """The name to remember a port by: /dev/ttyUSB0 may come back as /dev/ttyUSB1."""
    device = os.path.realpath(path)
    try:
        names = sorted(_STABLE_NAMES.iterdir())
    except OSError:  # the folder exists only while a USB port does
        names = []
    return str(next((n for n in names if os.path.realpath(n) == device), Path(path).absolute()))
