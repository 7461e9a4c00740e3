"""Makes the record book from the games on record."""

from companion.base.sides import per_side
from companion.game.history.sequence import GameRecord
from companion.league.teams.directory import Team
from companion.league.teams.histories import Histories
from companion.league.teams.standings import GameResult

from .api import RecordBook
from .bests import Bests
from .falling import RecordWatch
from .honors import DatedResult, champions, coach_records

MOST_WATCHES = 64  # as many as a hub has tables


class RecordBookReader:
    """For any thread but the table's. It keeps each team's bests, so that after a game only
    that game's two teams are counted again."""

    def __init__(self) -> None:
        self._bests: dict[str, tuple[int, Bests]] = {}  # by team id, each with what it came from
        self._watches: tuple[object, dict[int, RecordWatch]] = None, {}

    def book(self, histories: Histories) -> RecordBook:
        league = histories.league
        games = [
            DatedResult(e.id, e.played_on or "", GameResult(e.teams, told.score, told.winner))
            for e, told in reversed(histories.archive.games())
            if told and told.winner and not e.void
        ]
        won = [
            (kept.competition, team)
            for kept in reversed([*league.competitions.values()])
            if (team := league.teams.get(kept.champion_id))
        ]
        titles = champions(won, games)
        groups = self._bests_in(histories).as_groups(league.teams)
        return RecordBook(groups, titles, coach_records(games, titles, league.teams))

    def watch(
        self, histories: Histories, game: GameRecord, today: str, version: object
    ) -> RecordWatch:
        """It is kept for as long as the league has that `version`."""
        known, watches = self._watches
        if known != version:
            self._watches = version, (watches := {})
        if game.id not in watches:
            while len(watches) >= MOST_WATCHES:
                del watches[next(iter(watches))]
            watches[game.id] = self._new_watch(histories, game, today)
        return watches[game.id]

    def _new_watch(self, histories: Histories, game: GameRecord, today: str) -> RecordWatch:
        teams = per_side(lambda side: histories.league.teams.get(game.teams[side]))
        counts = not game.void and teams.home is not teams.away
        own = per_side(lambda s: histories.of(t, game.id) if counts and (t := teams[s]) else None)
        season = histories.season_of(game.id, game.played_on or today)
        return RecordWatch(self._bests_in(histories, game.id), histories.league.teams, season, own)

    def _bests_in(self, histories: Histories, without: int | None = None) -> Bests:
        teams = histories.league.teams
        games: dict[Team, list[object]] = {}
        for game, written in histories.archive.finished():
            sides = teams.get(game.teams.home), teams.get(game.teams.away)
            mark = written, game.played_on, histories.season_of(game.id, game.played_on), sides
            for team in filter(None, sides) if game.id != without else ():
                games.setdefault(team, []).append(mark)
        found = {}
        for team, marks in games.items():
            squads = [(each.when, *each.shirts) for each in histories.rosters_of(team)]
            source = hash((*marks, *squads, *histories.rulings_of(team)))
            if (known := self._bests.get(team.id)) is None or known[0] != source:
                known = source, Bests.of(histories.of(team, without))
            found[team.id] = known
        self._bests = found
        return Bests.among(bests for _, bests in found.values())
