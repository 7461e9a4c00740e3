"""What a table can start, from the league's teams and matchups, the rule sets and a hub."""

import asyncio
import logging
from collections.abc import Iterator

from companion.base.errors import BadInput, Reason, Refusal
from companion.game.catalog import RESERVED_NAMES
from companion.game.model.commands import NewGame
from companion.hub.member.given import up_next
from companion.hub.member.service import Membership
from companion.hub.messages import Assignment
from companion.league.competitions.starting import ReadyMatchup, all_next_up
from companion.table.messages import GameSetup, StartOptions
from companion.table.panel.context import NextGame
from companion.weighin.game_copy import GameWeighIn

from .records import Records

log = logging.getLogger(__name__)


class GameChoices:
    def __init__(self, records: Records) -> None:
        self._league, self._rule_sets = records.league, records.rule_sets
        self.membership: Membership | None = None

    def latest(self) -> StartOptions:
        names, teams = tuple(self._rule_sets.latest.rule_sets), self._league.latest.teams.listed
        return StartOptions(self.setup_for, names, teams, self._next_games, up_next(self.given()))

    def given(self) -> Assignment | None:
        """The matchup that a hub has given this table to play next."""
        return self.membership.assignment() if self.membership else None

    def ready(self) -> Iterator[ReadyMatchup]:
        """The others that it may start."""
        return all_next_up(self._league.latest.competitions)

    def setup_for(self, request: NewGame) -> GameSetup:
        """Raises Refusal or BadInput."""
        league = self._league.latest
        if request.matchup and not league.competition_of(request.matchup):
            if self.membership and self.membership.joined:
                return self.membership.setup_for(request)
            raise Refusal("There is no such matchup.", Reason.NO_SUCH_ENTRY)
        game = league.teams.with_defaults(request, self._rule_sets.latest.rule_sets)
        weigh_in = GameWeighIn(competition_id=league.weighs_once_in(game.matchup))
        return GameSetup(game, league.teams.ids_in(game), weigh_in)

    async def prepared(self, request: NewGame) -> NewGame:
        """A page's or a program's: with its matchup's teams, and the latest of its rule set."""
        if request.matchup and (request.home or request.away or request.rules or request.game):
            raise BadInput("a matchup brings its own teams and rules, so leave those out")
        if (given := self.given()) and given.game.matchup == request.matchup:
            return request  # the hub has spelled it out
        await self._league.wait_until_current()
        if request.matchup is None and request.rules in (None, *RESERVED_NAMES):
            return request
        catalog = await asyncio.to_thread(self._rule_sets.read)
        while found := self._league.latest.competition_of(request.matchup):
            ready = await asyncio.to_thread(found.ready, request.matchup or "")
            if self._league.latest.competition_of(request.matchup) is found:
                request = ready.new_game(self._league.latest.teams, catalog.rule_sets, request)
                break
        if request.rules in catalog.broken and request.game is None:
            raise BadInput(catalog.broken[request.rules])
        return request

    async def read_rule_sets(self) -> None:
        try:
            await asyncio.to_thread(self._rule_sets.read)
        except BadInput as error:
            log.warning("%s", error)

    def _next_games(self) -> Iterator[NextGame]:
        league, rule_sets = self._league.latest, self._rule_sets.latest.rule_sets
        for each in self.ready():
            game = each.new_game(league.teams, rule_sets)
            yield NextGame(f"{each.competition}, {each.round_name}", game)
