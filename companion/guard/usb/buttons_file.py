"""Which USB buttons have been learned, kept in the data folder."""

from pathlib import Path

from companion.system.json_files import read_json, write_json

from .buttons import NO_USB_BUTTONS, UsbButtons

_FILE = "buttons.json"


def load_buttons(data_dir: Path) -> UsbButtons:
    """A damaged file, or one that breaks a rule, is BadInput."""
    return read_json(data_dir / _FILE, UsbButtons, "learn the buttons again") or NO_USB_BUTTONS


def save_buttons(data_dir: Path, buttons: UsbButtons) -> None:
    write_json(data_dir / _FILE, buttons if buttons.controls else None)
