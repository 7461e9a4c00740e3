"""The hall at one instant, and what the pages and the tables are told of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import structs

from companion.base.caching import cached
from companion.base.sides import PerSide, Side, per_side
from companion.game.catalog import RuleSet
from companion.league.competitions.model import split_matchup_id
from companion.league.competitions.starting import ReadyMatchup
from companion.league.league import League
from companion.league.teams.directory import Team
from companion.league.teams.next_game import NextGameLimits
from companion.weighin.valid_readings import Owner, weigh_in_for
from companion.weighin.weight_limit import Limit
from companion.weighin.weights import TeamWeights, Weights

from . import dispatch
from .api import (
    Hall,
    HallChanges,
    HallGame,
    HallMatchup,
    HallTable,
    HallTeam,
    HallTeams,
    ListedTable,
    TableList,
    Whereabouts,
)
from .dispatch import OpenMatchup, OpenMatchups
from .inbox import NEVER_SEEN, Sighting
from .messages import Assignment, CalledOff, ticket_for
from .registry import Registry
from .rows import HallRecord, Received

MOST_ON_DECK = 24


@dataclass(frozen=True, eq=False)
class HallPlan:
    """All but the live scores. It never changes, so any thread may read it."""

    league: League
    weights: Weights
    next_games: NextGameLimits
    registry: Registry
    record: HallRecord
    matchups: OpenMatchups = field(default_factory=dict)
    champions: frozenset[str] = frozenset()  # by team id
    called_off: Mapping[str, CalledOff] = field(default_factory=dict)  # by table id
    occupied: dispatch.Occupied = field(default_factory=dict)

    def hall(self, sightings: Mapping[str, Sighting], now: float) -> Hall:
        tables = [self._table(each, sightings.get(each, NEVER_SEEN), now) for each in self._order]
        return structs.replace(self._without_tables, tables=tables)

    def table_list(self, sightings: Mapping[str, Sighting], now: float) -> TableList:
        tables = self.hall(sightings, now).tables
        states = (sightings.get(each.id, NEVER_SEEN).game for each in tables)
        return TableList(
            [ListedTable(**structs.asdict(t), state=s) for t, s in zip(tables, states, strict=True)]
        )

    def teams(
        self, sightings: Mapping[str, Sighting], weights: Weights, only: str | None
    ) -> HallTeams:
        """Those of the competitions that are under way, or with none, every team; or `only` one."""
        teams, kept = self.league.teams, self.league.competitions.values()
        at = {matchup: table for table, matchup in self.record.places.items()}
        held_at = {
            team: table for table in self.called_off for team in self.occupied.get(table, ())
        }
        ahead = {each.ready.id: number for number, each in enumerate(self._on_deck)}
        running = (each.competition for each in kept if not each.competition.put_away)
        entered = {teams.get(e.team_id) for each in running for e in each.entrants}

        def status(team: Team, matchup: OpenMatchup | None, table: str | None) -> Whereabouts:
            if team.id in held_at:
                return Whereabouts.CALLED_OFF
            if matchup is None:
                return self._with_no_matchup(team) if entered else Whereabouts.NOT_ENTERED
            if table is None or self.registry.tables[table].is_out:
                return Whereabouts.STRANDED if matchup.has_begun else Whereabouts.ON_DECK
            if matchup.has_begun:
                return Whereabouts.PLAYING
            is_online = sightings.get(table, NEVER_SEEN).online
            return Whereabouts.CALLED if is_online else Whereabouts.TABLE_OFFLINE

        def line(team: Team) -> HallTeam:
            matchup = self.next_matchups.get(team.id)
            key = matchup.ready.id if matchup else ""
            table = held_at.get(team.id) or at.get(key)
            return HallTeam(
                team.id,
                team.name,
                *_standing(weights, self.next_games.owner(team, Limit())),
                status(team, matchup, table),
                self._told(matchup) if matchup else None,
                self.registry.tables[table].name if table else None,
                ahead.get(key),
            )

        wanted = teams.listed if only is None else filter(None, [teams.get(only)])
        return HallTeams([line(t) for t in wanted if t in entered or not entered])

    @cached
    def next_matchups(self) -> Mapping[str, OpenMatchup]:
        """The one that each team is playing or will play next, by the team's id."""
        at_tables = set(self.record.places.values())
        placed = (e for e in self.matchups.values() if e.has_begun or e.ready.id in at_tables)
        return {team: each for each in reversed([*placed, *self._on_deck]) for team in each.teams}

    def assignment(
        self, table_id: str, rule_sets: Mapping[str, RuleSet], received: Received
    ) -> Assignment | None:
        """Raises BadInput if its rule set has gone."""
        matchup = self.matchups.get(self.record.places.get(table_id, ""))
        if matchup is None or matchup.has_begun:
            return None
        ready, teams = matchup.ready, self.league.teams
        playing, own = self._teams_in(ready), received.get(table_id, {})
        return Assignment(
            teams.with_defaults(ready.new_game(teams, rule_sets), rule_sets),
            ready.competition,
            ready.round_name,
            per_side(lambda side: playing[side].display_name),
            tuple(uid for uid, each in own.items() if each.matchup == ready.id),
            per_side(lambda side: teams.ids_of(playing[side])),
            self.league.weighs_once_in(ready.id),
            self._told(matchup).not_cleared,
            ticket_for(table_id, ready.id),
        )

    def weights_for(self, table_id: str) -> dict[str, TeamWeights]:
        """Of the teams that are playing there, or are to play there next."""
        matchup, teams = self.matchups.get(self.record.places.get(table_id, "")), self.league.teams
        playing = filter(None, map(teams.get, matchup.teams if matchup else ()))
        return {each: self.weights[each] for team in playing for each in teams.ids_of(team)}

    def prepared(self) -> "HallPlan":
        """Itself, with the slow parts worked out."""
        _ = self._without_tables, self._placed, self.next_matchups
        return self

    @cached
    def _order(self) -> list[str]:
        return self.registry.by_name()

    @cached
    def _on_deck(self) -> list[OpenMatchup]:
        return dispatch.on_deck(self.matchups, self.record.places, self.occupied)

    @cached
    def _placed(self) -> dict[str, HallMatchup]:
        places = self.record.places.items()
        return {
            table: self._told(self.matchups[key]) for table, key in places if key in self.matchups
        }

    @cached
    def _without_tables(self) -> Hall:
        tables = self.registry.tables
        placed = {key for table, key in self.record.places.items() if table in tables}
        begun = (each for each in self.matchups.values() if each.has_begun)
        return Hall(
            tables=[],
            on_deck=[self._told(each) for each in self._on_deck[:MOST_ON_DECK]],
            waiting=len(self._on_deck),
            stranded=[self._told(each) for each in begun if each.ready.id not in placed],
            notices=[*self.record.notices.values()],
        )

    def _with_no_matchup(self, team: Team) -> Whereabouts:
        if team.id in self.league.competitions_of:
            return Whereabouts.WAITING
        return Whereabouts.CHAMPION if team.id in self.champions else Whereabouts.OUT

    def _table(self, table_id: str, seen: Sighting, now: float) -> HallTable:
        table, placed = self.registry.tables[table_id], self._placed.get(table_id)
        called_off = self.called_off.get(table_id)
        status = "Out" if table.is_out else "Called off" if called_off else None
        return HallTable(
            table_id,
            table.name,
            table.kind,
            seen.online,
            seen.has_left,
            table.is_out,
            placed.id if placed else None,
            placed,
            _in_brief(seen, now, status),
            called_off.words if called_off else None,
        )

    def _teams_in(self, ready: ReadyMatchup) -> PerSide[Team]:
        teams = self.league.teams
        return per_side(lambda side: teams.require(ready.names(teams)[side]))

    def _told(self, matchup: OpenMatchup) -> HallMatchup:
        ready, teams = matchup.ready, self._teams_in(matchup.ready)
        owners = ((side, self.next_games.owner_in(ready, teams[side])) for side in Side)
        is_weighed = self.next_games.has_weigh_in(ready.rules)
        return HallMatchup(
            ready.id,
            split_matchup_id(ready.id)[0],
            ready.round_name,
            teams.home.name,
            teams.away.name,
            matchup.has_begun,
            tuple(s for s, owner in owners if is_weighed and not _standing(self.weights, owner)[1]),
        )


def changes(before: Hall, now: Hall) -> Hall | HallChanges:
    """The whole, if a table has come or gone. A game's time is news only once a minute."""
    if [each.id for each in before.tables] != [each.id for each in now.tables]:
        return now
    pairs = zip(before.tables, now.tables, strict=True)
    tables = [new for old, new in pairs if _to_the_minute(old) != _to_the_minute(new)]
    fields = structs.asdict(now).items()
    others = {key: each for key, each in fields if key != "tables" and each != getattr(before, key)}
    return structs.replace(HallChanges(tables), **others)


def _to_the_minute(table: HallTable) -> HallTable:
    game = table.game and structs.replace(table.game, seconds=table.game.seconds // 60)
    return structs.replace(table, game=game)


def _standing(weights: Weights, owner: Owner) -> tuple[int, bool]:
    """How many of its figures are weighed, and whether it is cleared."""
    return _standing_from(owner, tuple(weights[each] for each in owner.team_ids))


@lru_cache(maxsize=1024)
def _standing_from(owner: Owner, weights: tuple[TeamWeights, ...]) -> tuple[int, bool]:
    team = weigh_in_for(Weights(dict(zip(owner.team_ids, weights, strict=True))), owner)
    return len(team.counted), team.cleared(owner.limit)


def _in_brief(seen: Sighting, now: float, stopped_as: str | None) -> HallGame | None:
    """None for the game that every table has before anybody starts one."""
    if (game := seen.game) is None or not (game.has_begun or game.matchup):
        return None
    is_over = game.winner is not None
    going = "Paused" if game.paused else game.words.period
    return HallGame(
        game.teams,
        game.score,
        "Final" if is_over else stopped_as or (going if game.has_begun else "Toss"),
        game.has_begun,
        is_over,
        game.matchup,
        int(game.seconds + (0 if is_over or stopped_as else now - seen.heard_at)),
    )
