"""Which scale the referee chose, kept in the data folder."""

from pathlib import Path
from typing import Annotated

import msgspec

from companion.base.errors import BadInput, Fault
from companion.base.validation import convert
from companion.devices.scale.profiles import Framing, profile_named
from companion.system.atomic_files import remove, write_whole

SLOWEST_BAUD, FASTEST_BAUD = 50, 1_000_000
_FILE = "scale.json"
_LARGEST_FILE = 64 * 1024


class ScaleChoice(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Raises BadInput for a profile that does not exist, or a port that cannot."""

    port: str
    profile: str
    baud: Annotated[int, msgspec.Meta(ge=SLOWEST_BAUD, le=FASTEST_BAUD)] | None = None
    framing: Framing | None = None  # like the baud rate, by default the profile's

    def __post_init__(self) -> None:
        profile_named(self.profile)
        if not self.port or not self.port.isprintable():
            raise BadInput("the scale's port must be a path, such as /dev/ttyUSB0")


def load_choice(data_dir: Path) -> ScaleChoice | None:
    """The remembered choice, if there is one. A damaged file is BadInput."""
    path = data_dir / _FILE
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Fault(f"{path}: cannot read the choice of scale: {error.strerror}") from None
    cure = "choose the scale again, or run `companion scale forget`"
    try:
        text = content.decode(
            "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        )
        return convert(msgspec.json.decode(text), ScaleChoice)
    except BadInput as error:
        raise BadInput(f"{path}: {error}; {cure}") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise BadInput(f"{path}: is damaged, and no longer JSON; {cure}") from None


def save_choice(data_dir: Path, choice: ScaleChoice | None) -> None:
    """Remembers a choice, or with None forgets it. A power cut leaves the old one or the new."""
    path = data_dir / _FILE
    try:
        if choice is None:
            remove(path)
        else:
            write_whole(path, msgspec.json.format(msgspec.json.encode(choice)) + b"\n")
    except OSError as error:
        raise Fault(f"{path}: cannot save the choice of scale: {error.strerror}") from None
