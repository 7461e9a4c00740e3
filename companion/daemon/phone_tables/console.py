"""One phone table. It is a Console that hears only its own news, so a full hall slows none."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from companion.base.commands import Command
from companion.base.errors import Refusal, Trouble
from companion.base.sides import Side, per_side
from companion.daemon.choices import GameChoices
from companion.daemon.console import FINISHED_WRITE_SECONDS, Console
from companion.daemon.records import Records
from companion.daemon.state import DaemonStatus, Snapshot
from companion.game.history.sequence import TeamIds
from companion.game.model.commands import Correct, FinalScore, NewGame, OpenGame, Redo, Undo
from companion.hub.api import PHONE_TABLES_PATH
from companion.hub.member.api import HubState
from companion.hub.member.given import (
    as_asked,
    call_off_of,
    call_off_trouble,
    next_at_table,
    required,
)
from companion.hub.messages import Assignment, Orders
from companion.league.competitions.starting import ReadyMatchup
from companion.table import rows
from companion.table.coach.calls import FromCoach
from companion.table.messages import GameSetup
from companion.table.service import TableService
from companion.weighin.commands import EndWeighIn, WeighInCommand
from companion.weighin.game_copy import GameWeighIn
from companion.weighin.team_weigh_in import TeamWeighIn
from companion.weighin.weight_limit import Limit

from . import rules

REMOVED = Trouble("REMOVED", "The organizer has removed this table.")


class PhoneChoices(GameChoices):
    """The matchup that the hub has given it, or a friendly."""

    def __init__(self, records: Records, console: "PhoneConsole") -> None:
        super().__init__(records)
        self._console = console

    def given(self) -> Assignment | None:
        return self._console.given()

    def ready(self) -> Iterator[ReadyMatchup]:
        return iter(())

    def setup_for(self, request: NewGame) -> GameSetup:
        if not request.matchup:  # anyone may name any team, so that must cost it nothing
            return super().setup_for(request)._replace(weigh_in=GameWeighIn(keeps_weights=True))
        given = required(self.given(), request)
        rules.check_settings(request)
        teams: TeamIds = per_side(lambda side: given.team_ids[side][0])
        weigh_in = GameWeighIn(competition_id=given.weighs_once_in)
        return GameSetup(as_asked(given, request), teams, weigh_in)


class PhoneConsole(Console):
    table: TableService

    def __init__(
        self,
        table_id: str,
        name: str,
        has_played: Callable[[int], bool],
        *,
        desk: Console,
        opening: NewGame,
    ) -> None:
        """`has_played` is asked of a game's id. `desk` is the hub's own console."""
        self.path, self.has_played = f"{PHONE_TABLES_PATH}/{table_id}", has_played
        self._id, self._name, self._hub = table_id, name, desk
        self._orders: Orders | None = None
        self._owners: object = None
        # Its version counts its own changes. So it never passes the store's, from which it starts.
        self._version = self._stored_as = desk.records.store.version
        super().__init__(
            table_id,
            desk.records,
            lambda: f"{desk.address.removesuffix('/')}{self.path}/",
            opening=opening,
            choices=PhoneChoices(desk.records, self),
        )

    async def submit(
        self,
        command: Command | FromCoach,
        version: int | None = None,
        request_id: str | None = None,
    ) -> Snapshot:
        return await super().submit(command, version, request_id and f"{self._id} {request_id}")

    def given(self) -> Assignment | None:
        """None once its game has begun here, even if the hub has yet to plan again."""
        if not (given := self._orders and self._orders.assignment):
            return None
        game = self.table.latest.game
        has_begun = game.matchup == given.game.matchup and not game.void
        return None if has_begun and game.uid not in given.earlier_games else given

    def hear_orders(self, orders: Orders) -> None:
        before, self._orders = self._orders, orders
        self.address = self._find_address()
        self.league_changed()
        if orders != before or self.address != self.latest.status.address:
            self._tell_of_call_off()
            self._publish(0)

    def league_changed(self) -> None:
        """The desk goes by its two teams alone: their names, merges and next games' limits."""
        teams, limit = self.table.latest.game.teams, self.desk.latest.usual_limit
        owners = [self.records.next_games.owner_with_id(teams[side], limit) for side in Side]
        if owners != self._owners:
            self._owners = owners
            self.desk.teams_changed()

    def disk_changed(self) -> None:
        status, store = self.latest.status, self.records.store
        self.report("disk", store.trouble)
        if not status.saved or status.results_version != min(self.records.league.versions):
            self._publish(None if status.saved else FINISHED_WRITE_SECONDS)

    def remove(self) -> None:
        self._orders = None
        self._tell_of_call_off()
        self.table.suspend(REMOVED)  # for its open pages, and any command that is on its way
        self.close()
        self.desk.leave()
        game, library = self.table.latest.game.copy(), self.records.library
        game.is_on_a_table, game.left_at = False, self.records.store.now()
        del library.tables[game.id]
        with self.records.store.transaction():
            library.save([game])
            self.records.store.note({("table", self._id): partial(rows.remove_table, self._id)})

    def _start(self) -> None:
        self.table.subscribe(self._table_changed)
        self._publish(None)

    def _table_changed(self, _: float | None) -> None:
        if self._orders and self._orders.called_off:
            self.loop.call_soon(self._tell_of_call_off)

    def _tell_of_call_off(self) -> None:
        self.report("matchup", call_off_trouble(call_off_of(self.table.latest.game, self._orders)))

    def _is_current(self, version: int) -> bool:
        return version == self._version

    def _carry_out(self, command: Command | FromCoach) -> None:
        game, league = self.table.latest.game, self.records.league.latest
        if isinstance(command, WeighInCommand) and not isinstance(command, EndWeighIn):
            rules.check_weighing(command, self._weigh_in_meant(command))
        if isinstance(command, Undo | Redo | Correct | FinalScore):
            rules.check_result_is_its_own(game, league)
        if isinstance(command, OpenGame) and not self.has_played(command.game_id):
            raise Refusal("That game was not played at this table.")
        super()._carry_out(command)

    def _weigh_in_meant(self, command: WeighInCommand) -> tuple[TeamWeighIn, set[Limit]] | None:
        game, owner = self.table.latest.game, self.desk.owner_for(command)
        is_on = game.matchup and not (game.result or game.void or call_off_of(game, self._orders))
        if not (is_on and owner.side):
            return None
        next_game = self.records.next_games.owner_with_id(owner.team_ids[0], owner.limit) or owner
        return self.desk.latest.in_view[owner.side].team, {owner.limit, next_game.limit}

    def _status(self) -> DaemonStatus:
        stored_as = max(self.table.version, self.desk.version, self.desk.commanded)
        if stored_as != self._stored_as:
            self._version, self._stored_as = self._version + 1, stored_as
        called_off = call_off_of(self.table.latest.game, self._orders)
        hub = HubState(
            self._hub.address,
            self._name,
            connected=True,
            unsent=0,
            next=next_at_table(self.given()),
            called_off=called_off.words if called_off else None,
        )
        saved = self.records.store.has(stored_as)
        return replace(super()._status(), version=self._version, saved=saved, hub=hub)
