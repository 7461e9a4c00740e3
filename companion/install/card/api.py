"""The requests and replies of "Set up a box"."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from .layout import Kind
from .wifi import Network

MOST_NETWORKS = 8


class CardChoices(Struct, frozen=True, forbid_unknown_fields=True):
    folder: str
    kind: Kind | None = None  # None leaves a box as it is, and makes a new one a soldered one
    networks: Annotated[tuple[Network, ...], Meta(max_length=MOST_NETWORKS)] = ()
    new_passcode: bool = False  # for a box that has one


class CardState(Struct, frozen=True):
    folder: str
    box: str | None  # its id, once a laptop has prepared the card
    hostname: str
    is_installed: bool  # so preparing it is an upgrade
    is_waiting: bool  # it is prepared, and the Pi has not finished
    kind: Kind | None  # that it waits to become
    networks: list[str]  # that wait on it
    lacks_wifi: bool  # it is new, and neither the Imager nor a laptop has given it any
    problem: str | None  # as the Pi left it
    details: str | None


class PreparedCard(Struct, frozen=True):
    box: str
    hostname: str
    is_upgrade: bool
    is_hub: bool
    passcode: str | None  # None if the box keeps one that this laptop does not know


class BoxState(Struct, frozen=True):
    id: str
    hostname: str
    is_hub: bool
    has_usb_buttons: bool
    is_set_up: bool  # it has done what was last put on its card
    address: str | None  # None while it is not found
    passcode: str | None  # None if it is wanted
    backups_folder: str | None
    fetched_on: datetime | None
    problem: str | None  # why its newest backup is not here


class NewBoxState(Struct, frozen=True):
    cards: list[CardState]
    boxes: list[BoxState]


class BoxChange(Struct, frozen=True, forbid_unknown_fields=True):
    passcode: Annotated[str, Meta(pattern=r"^[ -~]{1,200}\Z", description="a passcode")] | None = (
        None
    )
    address: Annotated[str, Meta(max_length=300)] | None = None


class BoxPage(Struct, frozen=True, forbid_unknown_fields=True):
    page: Literal["home", "buttons", "self_test"] = "home"


class BoxLink(Struct, frozen=True):
    link: str  # signed in


class Proofs(Struct, frozen=True):
    """One for each laptop's key that the box holds, with the last job that came with that key."""

    jobs: dict[str, str]


class PhotoFiles(Struct, frozen=True):
    files: list[str]  # each is at /api/pictures/FILE
