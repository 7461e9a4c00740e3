"""The running league. Each change is worked out on another thread, and only then put in place.

It belongs to the store's loop, where that last step is a few assignments. It makes one change at a
time, so none is lost to another. It hears of every game from its outbox, however the game came.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from companion.base.errors import Refusal
from companion.game.history.changes import GameChange
from companion.game.history.sequence import GameRecord
from companion.game.storage.outbox import Outbox
from companion.game.storage.service import GameLibrary
from companion.store.store import Store
from companion.store.writer import Writes
from companion.system.ids import new_id, stamp_after
from companion.system.tasks import from_any_thread, in_the_background
from companion.weighin.roster import Figure
from companion.weighin.service import WeightsService

from .competitions import results, typed_results
from .competitions.draw import Edit
from .competitions.model import Competition
from .competitions.plan import CompetitionPlan
from .competitions.rows import write_competition
from .games import correcting
from .league import League
from .teams.rows import write_team

log = logging.getLogger(__name__)

GAMES_AT_ONCE = 25  # that are saved in one turn of the loop, which a table shares

# Given the league and a game, it says what each is to become. It runs on another thread.
GameEdit = Callable[[League, GameRecord], tuple[League, GameChange | GameRecord | None]]


class LeagueUpdate(NamedTuple):
    league: League
    saved: bool


class LeagueService:
    def __init__(
        self,
        store: Store,
        library: GameLibrary,
        weights: WeightsService,
        outbox: Outbox,
        league: League,
    ) -> None:
        self.loop, self.latest = asyncio.get_running_loop(), league
        self.version = store.version  # of the last change to a result, a team or a competition
        self.store, self.library, self.weights, self._outbox = store, library, weights, outbox
        self._last_game_id = library.last_id  # any later game is new
        self._listeners: list[Callable[[], None]] = []
        self._one_change, self._news = asyncio.Lock(), asyncio.Event()
        outbox.on_news = self._news.set
        library.outboxes.append(outbox)

    def subscribe(self, on_change: Callable[[], None]) -> None:
        self._listeners.append(on_change)

    @property
    def versions(self) -> tuple[int, int]:
        """They move with a result, a team or a competition, and again once the disk has it."""
        return self.version, min(self.store.saved_version, self.version)

    def date_and_time(self) -> str:
        return self.store.calendar.now().isoformat(timespec="seconds")

    def today(self) -> date:
        return self.store.calendar.now().date()

    @asynccontextmanager
    async def while_running(self) -> AsyncIterator[None]:
        async with self.changing():
            await self._rename_games_on_tables()
        self._news.set()  # typed results may have been left with no games
        async with in_the_background(self._keep_up()):
            yield

    async def wait_until_current(self) -> None:
        """From any thread. Returns once the league has heard of every game as it stands."""
        if self._outbox.pending:
            await self._catch_up()

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """Takes the league's lock. Call `put` and `edit_game` only inside it."""
        async with self._one_change:
            await self._read_outbox()
            yield
            await self._read_outbox()

    @from_any_thread
    async def put_team(
        self, team_id: str, changes: Mapping[str, Any], roster: tuple[Figure, ...] | None = None
    ) -> LeagueUpdate:
        """Makes the team, if there is none with that id."""
        async with self.changing():
            await self._change(lambda league: league.with_team(team_id, changes))
            if roster is not None:
                ids = self.latest.teams.ids_of(self.latest.teams.by_id[team_id])
                await self.weights.change(
                    lambda old: old.with_roster(ids, roster, stamp_after(old.last_stamp))
                )
        return await self._once_saved()

    @from_any_thread
    async def merge(self, team_id: str, into_id: str | None) -> LeagueUpdate:
        async with self.changing():
            await self._change(lambda league: league.merging(team_id, into_id))
        return await self._once_saved()

    @from_any_thread
    async def make_competition(self, competition_id: str, asked: CompetitionPlan) -> LeagueUpdate:
        async with self.changing():
            last = self.library.last_id
            await self._change(
                lambda old: old.with_competition(competition_id, asked, new_id, last)
            )
        return await self._once_saved()

    @from_any_thread
    async def edit_competition(
        self, competition_id: str, edit: Edit, new_teams: Sequence[str] = (), reason: str = ""
    ) -> LeagueUpdate:
        """`edit` runs on another thread, and may raise. It finds a team for each of `new_teams`."""
        async with self.changing():
            await self._change(
                lambda league: league.with_names(new_teams, new_id).edited(competition_id, edit),
                reason,
            )
            competition = self.latest.competitions[competition_id].competition
            for game_id in await asyncio.to_thread(results.disputes_upheld, competition):
                await self.change_game(game_id, GameChange(void=False))
        return await self._once_saved()

    @from_any_thread
    async def count_game(
        self, competition_id: str, game_id: int, matchup: str | None
    ) -> LeagueUpdate:
        """Gives a matchup a game that was not begun for it. Raises Refusal."""

        def edit(league: League, game: GameRecord) -> tuple[League, GameChange | None]:
            league, change = league.counting(competition_id, game, matchup)
            return self._finished(league), change

        async with self.changing():
            await self.edit_game(game_id, edit)
        return await self._once_saved()

    async def change_game(self, game_id: int, change: GameChange) -> bool:
        return await self.edit_game(game_id, lambda league, _: (league, change))

    async def edit_game(self, game_id: int, edit: GameEdit) -> bool:
        """Says whether it changed. To count a disputed game voids its rival. Raises Refusal."""
        library = self.library

        def work_out() -> tuple[League, GameChange | GameRecord | None, GameRecord]:
            game = library.find(game_id)
            if table is None:
                game.history.rename(correcting.names_now(game, self.latest.teams))
            league, change = edit(self.latest, game.copy())
            if isinstance(change, GameChange) and table is None:
                change.apply(changed := game.copy())
                return league.indexed(), changed, game
            return league.indexed(), change, game

        version = None
        while version != library.version_of(game_id):  # or a table has come between
            version, table = library.version_of(game_id), library.tables.get(game_id)
            league, change, before = await asyncio.to_thread(work_out)
        if change is None:
            return False
        with self.store.transaction():
            if isinstance(change, GameRecord):
                library.save([change])
            elif table:
                table(change)
            self.put(league)
        is_counted_now = before.dispute and not library.find(game_id).dispute
        if is_counted_now and before.dispute and (rival_id := before.dispute.rival_id):
            await self.change_game(rival_id, GameChange(void=True))
        return True

    def put(self, league: League, *, has_new_result: bool = False) -> None:
        """Stores `league`, which must derive from `latest`, and tells the listeners."""
        old, self.latest = self.latest, league
        if league is not old or has_new_result:
            with self.store.transaction():
                self.version = self.store.save(_writes(old, league))
                for listener in self._listeners:
                    listener()

    async def _change(self, changed: Callable[[League], League], reason: str = "") -> None:
        teams = self.latest.teams
        self.put(await asyncio.to_thread(lambda: self._finished(changed(self.latest), reason)))
        if self.latest.teams is not teams:
            await self._rename_games_on_tables()

    def _finished(self, league: League, reason: str = "") -> League:
        """A changed league, made ready to be put in place."""
        return league.following(self.latest, self.date_and_time(), reason).indexed()

    async def _once_saved(self) -> LeagueUpdate:
        await self._write_typed_games()
        return LeagueUpdate(self.latest, await self.store.is_saved())

    async def _keep_up(self) -> None:
        while True:
            await self._news.wait()
            self._news.clear()
            try:
                await self.wait_until_current()
                await self._write_typed_games()
            except Exception:  # the rows stay, and are read again with the next news
                log.exception("The league has failed to take in a game.")

    @from_any_thread
    async def _catch_up(self) -> None:
        async with self._one_change:
            await self._read_outbox()

    async def _write_typed_games(self) -> None:
        """Until every typed result has its game. Other changes get their turns meanwhile."""
        while self.latest.first_with_games_due:
            async with self.changing():
                if competition := self.latest.first_with_games_due:
                    await self._write_some_typed_games(competition)

    async def _write_some_typed_games(self, competition: Competition) -> None:
        some, left = await asyncio.to_thread(typed_results.next_due, competition)
        now, today = self.store.now(), self.today().isoformat()
        changes = typed_results.corrections(competition, some, today)
        for game_id, change in await asyncio.to_thread(list, changes):
            with suppress(Refusal):  # it is damaged
                await self.change_game(game_id, change)
        new = typed_results.new_games(competition, some, self.latest.teams, now, today)
        written: dict[int, GameRecord] = {}
        while games := await asyncio.to_thread(list, islice(new, GAMES_AT_ONCE)):
            for game in games:
                game.id, game.uid = self.library.new_id(), new_id()
                written[game.id] = game
            self.library.save(games)
        if written:  # to read each back from the disk would take longer than all the rest
            await self._hear(written, written.__getitem__)
        await self._change(lambda league: league.with_games_left(competition.id, left))

    async def _read_outbox(self) -> None:
        while read := self._outbox.pending:
            for game_id in read:
                with suppress(Refusal):  # it is damaged, or no more teams can be kept
                    await self.edit_game(game_id, self._with_its_teams)
            await self._hear(read, self.library.find)

    async def _hear(self, game_ids: Iterable[int], find: Callable[[int], GameRecord]) -> None:
        """Takes these games in, and drops their rows from the outbox."""
        read = {key: self._outbox.pending[key] for key in game_ids}
        league = await asyncio.to_thread(self._hearing, read, find)
        self._last_game_id = max(self._last_game_id, *read)
        with self.store.transaction():
            self.put(league, has_new_result=any(row.has_result for row in read.values()))
            self._outbox.drop(read)

    def _hearing(self, game_ids: Iterable[int], find: Callable[[int], GameRecord]) -> League:
        """The league with these games applied. A new game's colors go to teams that have none."""
        games, teams = [], self.latest.teams
        for game_id in game_ids:
            with suppress(Refusal):
                games.append(game := find(game_id))
                if game_id > self._last_game_id:
                    teams = teams.with_colors_of(game.history.opening, game.teams)
        return self._finished(self.latest.with_teams(teams).with_game_outcomes(games))

    def _with_its_teams(self, league: League, game: GameRecord) -> tuple[League, GameChange | None]:
        """A table knows no teams, so the league makes the new ones and gives it their names."""
        teams, ids = correcting.with_new_teams(game, league.teams, new_id)
        change = GameChange(names=correcting.names_now(game, teams, ids))
        if ids != game.teams:
            return league.with_teams(teams), replace(change, teams=ids)
        return league, None if change.names == game.state.names else change

    async def _rename_games_on_tables(self) -> None:
        for game_id in [*self.library.tables]:
            with suppress(Refusal):  # no more teams can be kept
                await self.edit_game(game_id, self._with_its_teams)


def _writes(old: League, new: League) -> Writes:
    """Whatever has not changed is the very same object."""
    teams = () if new.teams is old.teams else new.teams.by_id.items()
    kept = () if new.competitions is old.competitions else new.competitions.items()
    return {
        **{
            ("team", k): partial(write_team, e) for k, e in teams if e is not old.teams.by_id.get(k)
        },
        **{
            ("competition", key): partial(write_competition, each)
            for key, each in kept
            if each is not old.competitions.get(key)
        },
    }
