"""Works out which matchup each table has, from the league and the tables' messages."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from companion.base.names import name_key
from companion.base.sides import Side
from companion.league.league import League

from . import dispatch
from .api import TableKind
from .dispatch import Occupied, OpenMatchups
from .inbox import NEVER_SEEN, Sighting
from .messages import CalledOff
from .registry import Registry
from .rows import HallRecord, Received

_BEST_FIRST = TableKind.BOX, TableKind.PHONE, TableKind.PAPER
_CALLED_OFF = "The organizer has settled this matchup, or changed it, so this game does not count."


class Fixtures(NamedTuple):
    """What the competitions that are not put away have come to."""

    matchups: OpenMatchups
    champions: frozenset[str]  # by team id


def fixtures_in(league: League) -> Fixtures:
    draws = [e.draw() for e in league.competitions.values() if not e.competition.put_away]
    found = (each for draw in draws for each in dispatch.open_in(draw, league.teams))
    won = (d.competition.entrants[d.champion].team_id for d in draws if d.champion is not None)
    champions = frozenset(team.id for team in map(league.teams.get, won) if team)
    return Fixtures({each.ready.id: each for each in found}, champions)


def occupied_tables(
    league: League, hall: HallRecord, registry: Registry, sightings: Mapping[str, Sighting]
) -> Occupied:
    """One that is offline or taken out holds nobody up, since its game may be dead."""
    teams, found = league.teams, {}
    for table_id, table in registry.tables.items():
        game = sightings.get(table_id, NEVER_SEEN).game_in_play
        if game and game.has_begun and league.competition_of(game.matchup) and not table.is_out:
            names = (game.teams[side].name for side in Side)
            playing = (teams.find(n) or teams.get(hall.names_given.get(name_key(n))) for n in names)
            found[table_id] = frozenset(team.id for team in playing if team)
    return found


def called_off(
    league: League, matchups: OpenMatchups, received: Received, sightings: Mapping[str, Sighting]
) -> dict[str, CalledOff]:
    """By table: a game that the hub has heard of, and that is not the one its matchup waits for."""
    found = {}
    for table_id, seen in sightings.items():
        game = seen.game_in_play
        if game and league.competition_of(game.matchup):
            known = received.get(table_id, {}).get(game.uid)
            matchup = matchups.get(game.matchup or "")
            is_going_on = known and known.is_on_its_table and not (known.result or known.void)
            if known and is_going_on and not (matchup and matchup.game_id == known.game_id):
                found[table_id] = CalledOff(game.uid, _CALLED_OFF)
    return found


def dispatched(
    league: League,
    matchups: OpenMatchups,
    hall: HallRecord,
    registry: Registry,
    received: Received,
    sightings: Mapping[str, Sighting],
    occupied: Occupied,
) -> HallRecord:
    seen = {each: sightings.get(each, NEVER_SEEN) for each in registry.by_name()}
    usable = [t for t in seen if not (registry.tables[t].is_out or seen[t].has_left)]
    games = [(table, game) for table in seen for game in received.get(table, {}).values()]
    at = {game.game_id: table for table, game in games if game.is_on_its_table and game.is_its_own}
    reported = {None, *(game.game_id for _, game in games)}  # format 2 kept no note of reports
    playing = {
        t: key
        for t, key in hall.places.items()
        if t in seen and key in matchups and matchups[key].game_id not in reported
    } | {at[e.game_id]: key for key, e in matchups.items() if e.game_id in at}
    before = {each: hall.places[each] for each in usable if each in hall.places}
    free = [each for each in usable if seen[each].is_free]
    free.sort(key=lambda each: _BEST_FIRST.index(registry.tables[each].kind))
    places = dispatch.dispatched(matchups, playing, before, free, occupied)
    given = (matchups[each].ready for each in places.values())
    names = {name_key(e.names(league.teams)[s]): e.team_ids[s] for e in given for s in Side}
    own = {t: (e.name, e.kind) for t, e in registry.tables.items() if e.kind is not TableKind.BOX}
    return replace(hall, places=dict(places), names_given=hall.names_given | names, own_tables=own)
