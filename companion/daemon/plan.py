"""All that the daemon is told before it starts."""

from dataclasses import dataclass
from pathlib import Path

from companion.devices.scale.choice import ScaleChoice
from companion.files.rule_sets import RuleSetCatalog
from companion.files.settings import Settings, load_rule_sets


@dataclass(frozen=True)
class Plan:
    folder: Path
    settings: Settings
    settings_path: Path
    host: str
    port: int
    simulate: bool
    scale: ScaleChoice | None = None
    pin_trace: Path | None = None

    def read_rule_sets(self) -> RuleSetCatalog:
        return load_rule_sets(self.settings, self.settings_path, self.folder)
