"""Takes the tables' reports into the hub's record, and says when one does not count."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from msgspec import structs

from companion.base.errors import BadInput, Refusal
from companion.base.names import name_key
from companion.base.sides import PerSide, Side, per_side
from companion.game.history.changes import GameChange
from companion.game.history.sequence import GameRecord, Revision
from companion.league.games.correcting import with_weigh_in
from companion.league.games.game_imports import OfferedGame, from_log
from companion.league.games.log_comparison import Relation
from companion.league.games.service import GameRecorder, Recorded
from companion.league.league import League
from companion.league.service import LeagueService
from companion.weighin.game_copy import GameWeighIn

from . import rows
from .api import HallNotice
from .messages import TableReport, ticket_for
from .registry import Registry
from .rows import HallRecord, Received, ReceivedGame

_UNCOUNTED = "uncounted-"  # how such a notice's id begins


class ReportReceiver:
    """Stores the games that tables report. Use it only on the store's loop."""

    def __init__(self, league: LeagueService, hall: HallRecord, received: Received) -> None:
        self.hall, self.received = hall, received  # replaced, so that any thread may read them
        self._league, self._recorder = league, GameRecorder(league)
        self._unchecked: set[tuple[str, str]] = set()  # whose results are new, by table and uid

    def games(self) -> Iterator[tuple[str, str, ReceivedGame]]:
        """Each with its table's id, and its uid there."""
        return ((t, uid, game) for t, own in self.received.items() for uid, game in own.items())

    async def take(self, table_id: str, report: TableReport, registry: Registry) -> bool:
        """Says whether the hub has more of that game than the table has."""
        name, unread = registry.tables[table_id].name, f"unread-{report.uid}"
        known = self.received.get(table_id, {}).get(report.uid)
        try:
            offered = await asyncio.to_thread(self._offered, report)
            objection = partial(self._objection, table_id, report, offered, registry)
            taken = await self._recorder.take(offered, objection)
            known = known if known and known.game_id == taken.game_id else None
            received = self._received(table_id, report, offered, taken, known)
            is_later = taken.changed or not known or report.revision > known.highest_revision
            if is_later and received.is_its_own and taken.relation:
                await self._follow(offered, taken, received, known)
        except (BadInput, Refusal) as error:
            words = f"{name} has sent a game that the hub cannot take, and still has it: {error}"
            self.hall = self.hall.with_notice(HallNotice(unread, words, None))
            return False
        self.hall = self.hall.without_notice(unread)
        if known and not is_later:
            received = structs.replace(known, revision=report.revision)
        elif taken.dispute and taken.changed:
            self.hall = self.hall.with_notice(_dispute_notice(name, received, taken))
        elif received.result != (known and known.result):
            self._unchecked.add((table_id, report.uid))
        self._keep(table_id, report.uid, received)
        return taken.relation is Relation.SHORTER

    def note_own(self, table_id: str, game: GameRecord) -> bool:
        """Of the game on a phone table, which the record has already. Says whether it is news."""
        own, state = self.received.get(table_id, {}), game.state
        now = ReceivedGame(
            game.id, 0, 0, True, game.matchup, True, state.names, game.void, game.result
        )
        if (known := own.get(game.uid)) == now:
            return False
        for uid, left in own.items():
            if left.is_on_its_table and uid != game.uid:
                self._keep(table_id, uid, structs.replace(left, is_on_its_table=False))
        if now.result != (known and known.result):
            self._unchecked.add((table_id, game.uid))
        self._keep(table_id, game.uid, now)
        return True

    @property
    def has_unchecked(self) -> bool:
        """A notice is looked at again too, since the organizer may have counted its game."""
        return bool(self._unchecked) or any(key.startswith(_UNCOUNTED) for key in self.hall.notices)

    async def check_results(self, registry: Registry, held_before: set[int | None]) -> None:
        """Notices each new result that no competition has, or holds for the organizer.

        A third result for one matchup takes the place of the second, which must not go unsaid.
        """
        async with self._league.changing():  # so that it has heard of each of them
            league, unchecked, self._unchecked = self._league.latest, self._unchecked, set()
        counted, entrants = await asyncio.to_thread(_counted_and_entered, league)
        for table_id, uid, game in self.games():
            key, result = _UNCOUNTED + uid, game.result
            is_due = (table_id, uid) in unchecked or game.game_id in held_before
            if not (is_due or key in self.hall.notices):
                continue
            if result is None or result.void or game.game_id in counted:
                self.hall = self.hall.without_notice(key)
            elif game.matchup or all(league.teams.find(result.names[s]) in entrants for s in Side):
                table = registry.tables.get(table_id)
                why = "Its matchup has changed" if game.matchup else "It was played as a friendly"
                words = (
                    f"{table.name if table else 'A table'} has reported {_result_words(result)}. "
                    f"{why}, so it does not count. If it should, count it on the game's page."
                )
                self.hall = self.hall.with_notice(HallNotice(key, words, game.game_id))

    def _offered(self, report: TableReport) -> OfferedGame:
        """Raises BadInput."""
        game, teams = from_log(report.log, {}), self._league.latest.teams
        there = game.history.steps[-1].after.names

        def name_here(side: Side) -> str:
            """The team may have been renamed since, at the table or at the hub."""
            for name in (there[side], report.played_as[side]):
                if team := teams.find(name) or teams.get(self.hall.names_given.get(name_key(name))):
                    return team.name
            return there[side]

        names = per_side(name_here)
        return replace(game, uid=report.uid, names=names, is_on_a_table=report.is_on_the_table)

    def _objection(
        self,
        table_id: str,
        report: TableReport,
        offered: OfferedGame,
        registry: Registry,
        known: GameRecord | None,
    ) -> str | None:
        name, matchup = registry.tables[table_id].name, offered.history.opening.matchup
        if known and (player := self._player_of(known.id)):
            other = registry.tables[player].name if player in registry.tables else "another table"
            is_its_own = player == table_id
            return (
                None if is_its_own else f"{name} has added to game {known.id}, which is {other}'s."
            )
        if matchup is None or self._league.latest.competition_of(matchup) is None:
            return None
        has_ticket = report.ticket == ticket_for(table_id, matchup)
        was_given = has_ticket or self.hall.places.get(table_id) == matchup
        # A table of format 2 kept no tickets, and the hub then kept no note of who had sent a game.
        return None if was_given or known else f"{name} was never given this matchup."

    def _player_of(self, game_id: int) -> str | None:
        return next((t for t, _, e in self.games() if e.game_id == game_id and e.is_its_own), None)

    def _received(
        self,
        table_id: str,
        report: TableReport,
        offered: OfferedGame,
        taken: Recorded,
        known: ReceivedGame | None,
    ) -> ReceivedGame:
        state, void = offered.history.steps[-1].after, offered.void
        return ReceivedGame(
            taken.game_id,
            report.revision,
            max(report.revision, known.highest_revision if known else 0),
            self._player_of(taken.game_id) in (None, table_id),
            offered.history.opening.matchup,
            report.is_on_the_table,
            state.names,
            void,
            Revision(state.names, state.score, state.winner, void) if state.winner else None,
        )

    async def _follow(
        self, offered: OfferedGame, taken: Recorded, now: ReceivedGame, known: ReceivedGame | None
    ) -> None:
        """The organizer's changes stand, unless the table has just changed the same thing."""
        is_whole = taken.relation is not Relation.SHORTER
        if not is_whole and not (known and known.result and now.result):
            return  # it is out of date, or its table has been restored
        has_new_void = now.void != bool(known and known.void) and not taken.dispute
        change = GameChange(
            void=now.void if has_new_void else None, is_on_a_table=now.is_on_its_table
        )
        names: PerSide[str] = offered.names or now.names
        renamed = {side: names[side] for side in Side if known and known.names != now.names}
        await self._recorder.correct(taken.game_id, change, renamed)
        if offered.weigh_in and is_whole and not taken.changed:
            weigh_in = with_weigh_in(GameChange(), GameWeighIn(offered.weigh_in))
            await self._recorder.correct(taken.game_id, weigh_in)

    def _keep(self, table_id: str, uid: str, game: ReceivedGame) -> None:
        own = {**self.received.get(table_id, {}), uid: game}
        write = partial(rows.write_received, table_id, uid, game)
        self.received = {**self.received, table_id: own}
        self._league.store.note({("received", table_id, uid): write})


def held_games(league: League) -> set[int | None]:
    """Those whose results wait for the organizer."""
    held = (
        each for kept in league.competitions.values() for each in kept.competition.held.values()
    )
    return {each.meeting.game_id for each in held if each.meeting}


def _counted_and_entered(league: League) -> tuple[set[int | None], set[object]]:
    counted, entrants = held_games(league), set[object]()
    for competition in (each.competition for each in league.competitions.values()):
        counted |= {each.game_id for each in competition.meetings.values()}
        if not competition.put_away:
            entrants |= {league.teams.get(each.team_id) for each in competition.entrants}
    return counted, entrants


def _dispute_notice(table: str, game: ReceivedGame, taken: Recorded) -> HallNotice:
    assert taken.dispute
    what = _result_words(game.result) if game.result else f"{game.names.home} v {game.names.away}"
    words = (
        f"{table} has reported {what}. {taken.dispute.words} "
        f"It is kept as game {game.game_id}, and does not count unless you say so."
    )
    return HallNotice(f"disputed-{game.game_id}", words, game.game_id)


def _result_words(result: Revision) -> str:
    return ", ".join(f"{result.names[side]} {result.score[side]}" for side in Side)
