"""What a laptop and a Pi leave for each other on the card's boot partition.

The Pi reads this before it has any library, so it imports only Python's own.

Nothing that the Imager wrote is changed, but for the hook: some words at the end of cmdline.txt,
by which systemd runs `start.sh` beside an ordinary boot. cloud-init could not serve, since it reads
its files once, and a new instance id would make it replace the host keys. Bookworm has none at all.
"""

import json
import re
from dataclasses import asdict, dataclass, field, is_dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from companion.system.atomic_files import sync_file, write_whole

T = TypeVar("T")
Kind = Literal["soldered", "least", "plugged", "hub"]

# In a box's data folder
LAPTOP_KEYS = "laptop-keys.json"  # each key, with the id of the last job that came with it
READY_NOTE = "just-set-up"  # the daemon beeps, and removes it

# The "-" lets the Pi boot as usual if the folder has been deleted.
_START = "systemd.run=-/boot/firmware/companion/start.sh"
_HOOK = (
    "systemd.run_success_action=none systemd.run_failure_action=none "
    f"systemd.unit=multi-user.target systemd.wants=kernel-command-line.service {_START}"
)
# A new Bookworm card has a boot for the Imager's firstrun.sh alone, and ours runs after that. The
# Pi first turns each /boot/ in the line into /boot/firmware/.
_FIRSTRUN = re.compile(r" systemd\.run=(/boot/(?:firmware/)?)firstrun\.sh")
_ANY_HOOK = re.compile(rf" (?:{re.escape(_HOOK)}|systemd\.run=-/boot/\S*companion/start\.sh)")


@dataclass(frozen=True)
class Job:
    """It is written last and removed last: while it is on the card, the Pi tries at each boot."""

    id: str
    kind: Kind | None  # None leaves a box as it is, and makes a new one a soldered one
    is_hub: bool  # which of its services the laptop will look for, if it has both
    wheel_sha256: str


@dataclass(frozen=True)
class Secrets:
    """The Pi takes these off the card before anything else."""

    laptop_key: str
    passcode: str | None  # None keeps the box's own
    networks: dict[str, str] = field(default_factory=dict)  # NetworkManager's file for each name


@dataclass(frozen=True)
class Label:
    """It stays on the card, so that a laptop knows the box again."""

    id: str
    hostname: str
    is_hub: bool = False
    is_installed: bool = False


class Card:
    def __init__(self, boot: Path) -> None:
        self.boot, self.folder = boot, boot / "companion"
        self.cmdline = boot / "cmdline.txt"
        self.job = self.folder / "job.json"
        self.secrets = self.folder / "secrets.json"
        self.label = self.folder / "box.json"
        self.problem = self.folder / "problem.txt"  # a reason, a blank line, and any details

    def wheels(self) -> list[Path]:
        return sorted(self.folder.glob("[!.]*.whl"))

    def kernel_line(self) -> str:
        """The Pi reads only the first line. Latin-1 keeps every byte as it is."""
        return re.split("[\r\n\0]", self.cmdline.read_bytes().decode("latin-1"))[0].rstrip(" \t")

    def set_kernel_line(self, line: str) -> None:
        if line != (old := self.kernel_line()):
            rest = self.cmdline.read_bytes()[len(old) :]
            write(self.cmdline, line.encode("latin-1") + rest)


def with_hook(line: str) -> str:
    line = without_hook(line)
    if firstrun := _FIRSTRUN.search(line):
        return f"{line} systemd.run=-{firstrun[1]}companion/start.sh"
    return f"{line} {_HOOK}"


def without_hook(line: str) -> str:
    return _ANY_HOOK.sub("", line)


def write(path: Path, content: bytes, mode: int = 0o644) -> None:
    write_whole(path, content, mode)
    sync_file(path)  # on FAT, the new name is that of an empty file until this


def save(path: Path, record: Any, mode: int = 0o644) -> None:
    write(path, json.dumps(asdict(record), indent=2).encode() + b"\n", mode)


def load(path: Path, kind: type[T]) -> T | None:
    """A record, or a dict of texts. None if it is missing or damaged."""
    try:
        fields = json.loads(path.read_bytes())
        record = kind(**fields)
    except (FileNotFoundError, ValueError, TypeError, RecursionError):
        return None
    hints = get_type_hints(kind) if is_dataclass(kind) else dict.fromkeys(fields, str)
    return record if all(_is_a(hints[name], value) for name, value in fields.items()) else None


def _is_a(hint: Any, value: object) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return value in parts
    if origin is dict:
        return isinstance(value, dict) and all(_is_a(parts[1], each) for each in value.values())
    return any(_is_a(part, value) for part in parts) if origin else isinstance(value, hint)
