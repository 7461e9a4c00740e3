"""Which scale the referee chose, kept in the data folder."""

from pathlib import Path

from companion.base.errors import BadInput
from companion.system.host import EXAMPLE_PORT
from companion.system.json_files import read_json, write_json

from .api import ScaleSettings
from .profiles import profile_named

_FILE = "scale.json"


class ScaleChoice(ScaleSettings, frozen=True):
    """Raises BadInput for a profile that does not exist, or a port that cannot."""

    def __post_init__(self) -> None:
        profile_named(self.profile)
        if not self.port or not self.port.isprintable():
            raise BadInput(f"the scale's port must be a name such as {EXAMPLE_PORT}")


def load_choice(data_dir: Path) -> ScaleChoice | None:
    """The remembered choice, if there is one. A damaged file is BadInput."""
    return read_json(data_dir / _FILE, ScaleChoice, "choose the scale again")


def save_choice(data_dir: Path, choice: ScaleChoice | None) -> None:
    """Remembers a choice, or with None forgets it."""
    write_json(data_dir / _FILE, choice)
