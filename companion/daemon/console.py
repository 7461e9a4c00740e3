"""What people look at and give commands to: a table with its desk, or a hub's desk."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace

from companion.base.commands import Command
from companion.base.errors import Damaged, Reason, Refusal, Trouble
from companion.film.camera import Camera
from companion.game.history.sequence import GameRecord
from companion.game.model.commands import NewGame, OpenGame
from companion.hub.member.service import Membership
from companion.system.ids import new_id
from companion.system.tasks import from_any_thread
from companion.table import rows
from companion.table.box import Box
from companion.table.coach.calls import FromCoach
from companion.table.games import first_game
from companion.table.messages import Restarted, TroubleChanged
from companion.table.panel.sounds import Sound, sound_of
from companion.table.service import TableService
from companion.weighin.commands import WeighInCommand
from companion.weighin.desk import DeskEvent
from companion.weighin.scale.service import ScaleManager
from companion.weighin.service import DeskService

from .choices import GameChoices
from .records import Records
from .state import DaemonStatus, Snapshot

CHECK_SECONDS = 3.0
FINISHED_WRITE_SECONDS = 0.1  # the pages may hear of a finished write this late

log = logging.getLogger(__name__)


class Console:
    """It belongs to the store's loop, but any thread may read `latest`."""

    def __init__(
        self,
        name: str,
        records: Records,
        find_address: Callable[[], str],
        scales: ScaleManager | None = None,
        opening: NewGame | None = None,
        box: Box | None = None,
        passcode: str = "",
        choices: GameChoices | None = None,
    ) -> None:
        """With an `opening` it has a table, which begins that game if it has none to go on with."""
        self.loop, self.records = asyncio.get_running_loop(), records
        self.choices, self.address = choices or GameChoices(records), find_address()
        self.table: TableService | None = None
        self.camera: Camera | None = None
        self.passcode = passcode  # for the box's display
        self._find_address, self._box = find_address, box
        self._listeners: list[Callable[[float], None]] = []
        self._next_check: asyncio.TimerHandle | None = None
        self._troubles: dict[str, Trouble | None] = {}
        self._results_told = 0
        self._desk_sounds: tuple[int, tuple[Sound, ...]] = 0, ()
        store = records.store
        with store.transaction():
            resumed = self._game_left_on(name) if opening else None
            game = resumed or (self._first_game(opening) if opening else None)
            self.desk = DeskService(name, store, records.weights, records.next_games, scales, game)
            self.desk.on_change = self._desk_changed
            if game:
                self._offered = self.choices.latest()
                self.table = TableService(
                    *(name, store, records.library, game, self.desk, box, self._offered),
                    lambda: (self.address, self.passcode),
                    self.choices.read_rule_sets,
                )
                if resumed:
                    self.table.handle(Restarted())
                self.table.subscribe(self._publish)
        self._start()

    def subscribe(self, on_news: Callable[[float], None]) -> None:
        """It is given the seconds within which the pages should hear."""
        self._listeners.append(on_news)

    def join_hubs(self) -> Membership:
        """Lets the table join one. A process has one login, so only one of its tables may."""
        assert self.table
        membership = Membership(
            self.table, self.records.league, self.records.hub_outbox, self.report
        )
        self.choices.membership, membership.on_change = membership, lambda: self._publish(0)
        return membership

    def add_camera(self) -> None:
        self.camera = Camera(self.records.store.now, self._publish)
        self._publish(None)

    def report(self, part: str, trouble: Trouble | None) -> None:
        if trouble != self._troubles.get(part):
            self._troubles[part] = trouble
            log.warning("%s", trouble.sentence if trouble else f"The {part} is back.")
            if self.table:
                self.table.handle(TroubleChanged(part, trouble))
            self._publish(0)

    def close(self) -> None:
        if self._next_check:
            self._next_check.cancel()
        self.desk.close()
        if self.table:
            self.table.close()

    @from_any_thread
    async def submit(
        self,
        command: Command | FromCoach,
        version: int | None = None,
        request_id: str | None = None,
    ) -> Snapshot:
        """The console just after the command, once the disk has that or has failed."""
        store, retries, given = self.records.store, self.records.retries, command
        if retries.version_if_retry(request_id, command) is None:
            given = await self._prepared(command)
        if (made := retries.version_if_retry(request_id, command)) is None:
            if version is not None and not self._is_current(version):
                sentence = "The game has moved on. Look again before you enter it."
                raise Refusal(sentence, Reason.STALE_VERSION)
            with store.transaction():
                self._carry_out(given)
                if request_id:
                    store.note(retries.remember(request_id, command, store.version))
        if isinstance(command, NewGame) and not command.matchup:
            await self.records.league.wait_until_current()  # it makes the teams that are new
        after = self.latest
        saved = await store.is_saved(made or store.version)
        return after._replace(status=replace(after.status, saved=saved))

    @from_any_thread
    async def correct_date(self, told: datetime) -> datetime:
        """The time that the box now goes by."""
        if self.records.library.correct_date(told):
            self._publish(0)
        return self.records.store.calendar.now()

    def _start(self) -> None:
        self.records.store.subscribe(self._disk_changed)
        for changing in (self.records.league, self.records.rule_sets):
            changing.subscribe(self.desk.teams_changed)
        self._check()

    async def _prepared(self, command: Command | FromCoach) -> Command | FromCoach:
        """With whatever the table would have to wait for."""
        if self.table is None and not isinstance(command, WeighInCommand):
            raise Refusal("No game is played at the hub. Do that at its table.")
        if isinstance(command, OpenGame):
            await self.records.library.fetch(command.game_id)
        return await self.choices.prepared(command) if isinstance(command, NewGame) else command

    def _is_current(self, version: int) -> bool:
        """A change to a team, or to another game, makes no command stale."""
        changed = max(self.desk.commanded, self.table.version if self.table else 0)
        return changed <= version <= self.records.store.version

    def _carry_out(self, command: Command | FromCoach) -> None:
        if isinstance(command, WeighInCommand):
            self.desk.do(command)
        elif self.table:
            self.table.handle(command)

    def _game_left_on(self, name: str) -> GameRecord | None:
        store, library = self.records.store, self.records.library
        with store.reading() as connection:
            game_id = rows.game_on(connection, name)
            try:
                return library.hold(library.read(connection, game_id)) if game_id else None
            except Damaged as damage:
                store.losses.append(
                    f"Game {game_id} is damaged ({damage}), so a new one has been begun. "
                    "The other games are whole."
                )
        return None

    def _first_game(self, opening: NewGame) -> GameRecord:
        library, lineup = self.records.library, self.choices.setup_for(opening)
        game = first_game(library.new_id(), new_id(), lineup, self.records.store.now())
        library.save([game])
        return game

    def _publish(self, within_seconds: float | None) -> None:
        """Replaces `latest`; and unless `within_seconds` is None, tells the pages."""
        table = self.table
        if table and (choices := self.choices.latest()) != self._offered:
            self._offered = choices
            table.handle(choices)  # which comes back here
            return
        self.latest: Snapshot = Snapshot(
            self._status(),
            self.desk.latest,
            table.latest if table else None,
            self.records.store.clock_offset,
            self._desk_sounds,
            self.camera.follow(table.latest) if self.camera and table else None,
        )
        if within_seconds is not None:
            for listener in self._listeners:
                listener(within_seconds)

    def _status(self) -> DaemonStatus:
        store, table, member = self.records.store, self.table, self.choices.membership
        troubles = table.latest.troubles if table else filter(None, self._troubles.values())
        return DaemonStatus(
            version=store.version,
            results_version=min(self.records.league.versions),
            saved=store.has(store.version),
            troubles=[trouble.sentence for trouble in troubles],
            simulated=bool(self._box and self._box.is_simulated),
            address=self.address,
            scale=self.desk.scale,
            is_hub=table is None,
            hub=member.state() if member else None,
        )

    def _desk_changed(self, news: DeskEvent | None, within_seconds: float | None) -> None:
        """At a hub. A table listens to its desk itself."""
        if news and news.verdict:
            self._desk_sounds = self._desk_sounds[0] + 1, (sound_of(news.verdict),)
        self._publish(within_seconds)

    def _disk_changed(self) -> None:
        trouble = self.records.store.trouble
        if self._box and not trouble:
            self._box.disk_is_back()
        self.report("disk", trouble)
        # Most of a hub's writes are its phone tables', which are no news to its own pages.
        is_news = self.table or min(self.records.league.versions) != self._results_told
        self._results_told = min(self.records.league.versions)
        self._publish(FINISHED_WRITE_SECONDS if is_news else None)

    def _check(self) -> None:
        self._next_check = self.loop.call_later(CHECK_SECONDS, self._check)
        self.address = self._find_address()  # a network may come up late
        if self._box:
            self._box.check(self.report)
        if losses := self.records.store.losses:
            sentence, losses[:] = " ".join(dict.fromkeys(losses)), []
            self.report("records", Trouble("DAMAGED", sentence, ends_with_play=True))
        self._publish(None)
