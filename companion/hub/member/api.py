"""A table and its hub: joining, and how they stand."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.base.sides import Side
from companion.game.model.commands import Uid, check_name

HUB_PORT = 8630


class JoinHub(Struct, frozen=True, forbid_unknown_fields=True):
    address: Annotated[str, Meta(max_length=300)] | None  # of the hub's pages; None leaves
    code: Annotated[str, Meta(max_length=200)] | None = None  # from the hall's page
    passcode: Annotated[str, Meta(max_length=200)] | None = None  # the hub's, in place of that
    name: str | None = None  # the table's; by default the hub gives it a number

    def __post_init__(self) -> None:
        check_name("name", self.name)


class JoinTable(Struct, frozen=True, forbid_unknown_fields=True):
    """What a table asks of the hub. With an id that the hub knows, it gets a new login."""

    id: Uid  # anyone can read it at the hub
    name: str | None = None
    secret: Annotated[str, Meta(max_length=200)] = ""  # the same each time, to show whose id it is

    def __post_init__(self) -> None:
        check_name("name", self.name)


class TableLogin(Struct, frozen=True):
    id: Uid  # also its name at the broker
    name: str
    password: Annotated[str, Meta(max_length=200)]
    broker_host: str | None  # None if it is the hub's own
    broker_port: Annotated[int, Meta(ge=1, le=65535)]


class HubConnection(Struct, frozen=True):
    address: str
    name: str  # the table's
    connected: bool
    problem: str | None = None


class NextAtTable(Struct, frozen=True):
    matchup: str
    home: str
    away: str
    occasion: str
    not_cleared: tuple[Side, ...]


class HubState(HubConnection, frozen=True, kw_only=True):
    unsent: int  # results that the hub has not confirmed
    next: NextAtTable | None
    called_off: str | None  # why the game on the table no longer counts, in words
