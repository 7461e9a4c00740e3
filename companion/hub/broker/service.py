"""The hub's broker: its own Mosquitto, which starts when a box first needs it, or another's."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from companion.base.errors import Fault
from companion.hub.api import TableKind
from companion.hub.messages import HUB_USER
from companion.hub.registry import Registry
from companion.system import data_folder
from companion.system.network import LOOPBACK_FOR
from companion.system.tasks import in_the_background

from . import files
from .client import BrokerLogin
from .mosquitto import Mosquitto, free_port, installed_mosquitto

STARTING_SECONDS = 10.0
NO_MOSQUITTO = (
    "its computer lacks the free program Mosquitto, which only boxes need. Install it there, from "
    "mosquitto.org. Meanwhile a phone table or a paper one can take a box's place."
)
_THIS_MACHINE = ("localhost", *LOOPBACK_FOR, *LOOPBACK_FOR.values())


@dataclass(frozen=True)
class OwnBroker:
    port: int  # 0 for any, and the same for as long as the hub has a box


Broker = OwnBroker | BrokerLogin


class BrokerService:
    def __init__(self, chosen: Broker, address: str, folder: Path) -> None:
        """Its own listens on `address`. `folder` is the hub's. Raises Fault."""
        self._chosen, self._address, self._folder = chosen, address, folder / "broker"
        self._password = data_folder.broker_password(folder)
        self._mosquitto: Mosquitto | None = None
        self._running = AsyncExitStack()
        self.is_own = isinstance(chosen, OwnBroker)
        host = "localhost" if isinstance(chosen, OwnBroker) else chosen.host
        self.host_for_boxes = None if host in _THIS_MACHINE else host

    def is_missing(self) -> bool:
        """For any thread. It waits for the disk."""
        return self.is_own and not (self._mosquitto or installed_mosquitto())

    async def start(self, registry: Registry) -> BrokerLogin:
        """Gives the hub's own login. Raises Fault, and may then be tried again."""
        if isinstance(chosen := self._chosen, BrokerLogin):
            self.port = chosen.port
            await self.write_logins(registry)
            return chosen._replace(password=chosen.password or self._password)
        if (program := await asyncio.to_thread(installed_mosquitto)) is None:
            raise Fault(NO_MOSQUITTO)
        known_to_boxes = registry.broker_port if registry.of_kind(TableKind.BOX) else 0
        self.port = free_port(self._address, chosen.port or known_to_boxes)
        host, mosquitto = (
            LOOPBACK_FOR.get(self._address, self._address),
            Mosquitto(program, self._folder),
        )
        await self.write_logins(registry)
        async with AsyncExitStack() as starting:
            await starting.enter_async_context(in_the_background(mosquitto.keep_running()))
            await mosquitto.listening(host, self.port, STARTING_SECONDS)
            self._mosquitto, self._running = mosquitto, starting.pop_all()
        return BrokerLogin(host, self.port, HUB_USER, self._password)

    async def write_logins(self, registry: Registry) -> None:
        """Once it has been started. Raises Fault."""
        hashes = {key: each.password_hash for key, each in registry.of_kind(TableKind.BOX).items()}
        hashes = {HUB_USER: files.password_hash(self._password), **hashes}
        try:
            await asyncio.to_thread(files.write, self._folder, self._address, self.port, hashes)
        except OSError as error:
            raise data_folder.cannot_write(self._folder, error.strerror) from None
        if self._mosquitto:
            self._mosquitto.reload()

    async def stop(self) -> None:
        await self._running.aclose()
