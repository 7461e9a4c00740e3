"""What a daemon is told before it starts, and how a package above this one adds to it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from companion.game.rule_sets.files import RuleSetCatalog
from companion.system.log_file import LogFile
from companion.weighin.scale.choice import ScaleChoice

from .backups.service import Backups, BackupTarget
from .console import Console
from .settings import Settings, load_rule_sets

if TYPE_CHECKING:
    from companion.hub.broker.service import Broker
    from companion.hub.service import HubService
    from companion.web.access import Access
    from companion.web.routing import Route
    from companion.web.server import Services


class BoxKind(Enum):
    """What stands between the table and the board."""

    REAL = auto()
    SIMULATED = auto()
    NONE = auto()  # the board is on its own switch


@dataclass(frozen=True)
class RunOptions:
    """All that the daemon is told before it starts."""

    folder: Path
    settings: Settings
    settings_path: Path
    host: str
    port: int
    box: BoxKind
    scale: ScaleChoice | None = None
    pin_trace: Path | None = None
    broker: "Broker | None" = None  # with one it is a hub, and has no table
    backup_target: BackupTarget | None = None
    is_desktop: bool = False  # plain `companion` on a laptop, which has no terminal
    # A function, so that the web server's libraries load while the guard starts.
    load_additions: Callable[[], Sequence["Addition"]] = tuple

    def read_rule_sets(self) -> RuleSetCatalog:
        return load_rule_sets(self.settings, self.settings_path, self.folder)


class Lifetime:
    """Ends a daemon's run, from any thread. It lasts through the daemon's restarts."""

    def __init__(self) -> None:
        self.stopping = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._is_stopped = self._is_restarting = False

    def stop(self) -> None:
        self._is_stopped = True
        self._loop.call_soon_threadsafe(self.stopping.set)

    def restart(self) -> None:
        """The next start finishes a prepared restore, and reads the settings afresh."""
        self._is_restarting = True
        self._loop.call_soon_threadsafe(self.stopping.set)

    @property
    def starts_again(self) -> bool:
        return self._is_restarting and not self._is_stopped

    def renew(self) -> None:
        """For the start that follows a restart."""
        self._is_restarting = False
        self.stopping.clear()


class DaemonParts(NamedTuple):
    options: RunOptions
    console: Console
    backups: Backups
    access: "Access"
    lifetime: Lifetime
    log: LogFile
    hub: "HubService | None" = None


class Addition(NamedTuple):
    routes: "Sequence[Route]"
    # Gives what the routes look up. It is entered on the table's loop, before the server starts.
    services: Callable[[DaemonParts], AbstractAsyncContextManager["Services"]]
