"""What the routes need of the daemon."""

from pathlib import Path
from typing import Protocol

from aiohttp import web

from companion.api.game_state import Json
from companion.devices.guard.supervisor import GuardSupervisor
from companion.devices.scale.manager import ScaleManager
from companion.files.rule_sets import RuleSetCatalog
from companion.panel.actions import TableCommand
from companion.table.controller import TableController
from companion.web.access import Access
from companion.web.viewers import Viewers


class TableApi(Protocol):
    folder: Path
    simulated: bool
    address: str
    table: TableController
    guard: GuardSupervisor
    scales: ScaleManager
    viewers: Viewers

    def view(self) -> Json: ...

    async def submit(
        self, command: TableCommand, version: int | None = None, request_id: str | None = None
    ) -> Json:
        """The new state, once the disk has the command or has failed."""

    async def read_rule_sets(self) -> RuleSetCatalog: ...


BOX = web.AppKey("box", TableApi)
ACCESS = web.AppKey("access", Access)
