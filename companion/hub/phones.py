"""The hub's side of its phone tables. They run in its process, on its own store and league."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from companion.league.service import LeagueService
from companion.system.host import monotonic
from companion.table.service import TableService

from .api import TableKind
from .inbox import NEVER_SEEN, ON_PAPER, Sighting
from .messages import Orders, live_game
from .registry import Registry
from .reports import ReportReceiver


class PhoneTable(Protocol):
    table: TableService

    def hear_orders(self, orders: Orders) -> None: ...

    def league_changed(self) -> None: ...

    def disk_changed(self) -> None: ...

    def close(self) -> None:
        """Its game stays on it, for the next start."""

    def remove(self) -> None:
        """For good."""


# It is given the table's id, its name, and a way to ask whether a game was played there.
OpenPhoneTable = Callable[[str, str, Callable[[int], bool]], PhoneTable]


class OwnTables:
    """The phone and paper tables. It belongs to the store's loop."""

    def __init__(
        self,
        league: LeagueService,
        reports: ReportReceiver,
        open_phone_table: OpenPhoneTable,
        on_news: Callable[[bool], None],
    ) -> None:
        """`on_news` is told whether the news calls for a new plan."""
        self._store, self._reports = league.store, reports
        self._open, self._on_news = open_phone_table, on_news
        self.phones: dict[str, PhoneTable] = {}
        self.sightings: Mapping[str, Sighting] = {}  # replaced, so that any thread may read it
        league.subscribe(self._league_changed)
        league.store.subscribe(self._disk_changed)

    def follow(self, registry: Registry) -> None:
        """Opens those that are new, and removes those that have gone."""
        wanted = registry.of_kind(TableKind.PHONE)
        for table_id in self.phones.keys() - wanted.keys():
            self.phones.pop(table_id).remove()
        seen = {table_id: self.sightings[table_id] for table_id in self.phones}
        self.sightings = seen | dict.fromkeys(registry.of_kind(TableKind.PAPER), ON_PAPER)
        for table_id, each in wanted.items():
            if table_id not in self.phones:
                self._add(table_id, each.name)

    def _add(self, table_id: str, name: str) -> None:
        self.phones[table_id] = phone = self._open(
            table_id, name, partial(self._has_played, table_id)
        )
        phone.table.subscribe(lambda _: self._look_at(table_id, phone.table))
        self._look_at(table_id, phone.table)

    def _has_played(self, table_id: str, game_id: int) -> bool:
        games = self._reports.received.get(table_id, {}).values()
        return any(each.game_id == game_id for each in games)

    def _league_changed(self) -> None:
        for each in self.phones.values():
            each.league_changed()

    def _disk_changed(self) -> None:
        for each in self.phones.values():
            each.disk_changed()

    def _look_at(self, table_id: str, table: TableService) -> None:
        before = self.sightings.get(table_id, NEVER_SEEN)
        if before.game and before.game.version == table.version:
            return
        game = live_game(table.latest, table.version, self._store.now())
        seen = Sighting(online=True, game=game, heard_at=monotonic())
        self.sightings = {**self.sightings, table_id: seen}
        is_news = self._reports.note_own(table_id, table.latest.game)
        self._on_news(is_news or seen.changes_the_plan(before))
