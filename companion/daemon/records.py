"""All that a process keeps, whether it has no table, one, or many."""

from pathlib import Path

from companion.game.rule_sets.service import RuleSetService
from companion.game.storage import outbox
from companion.game.storage import rows as game_rows
from companion.game.storage.outbox import Outbox
from companion.game.storage.service import GameLibrary
from companion.hub import rows as hub_rows
from companion.hub.member import rows as member_rows
from companion.league.competitions import rows as competition_rows
from companion.league.league import League
from companion.league.record_book.reader import RecordBookReader
from companion.league.service import LeagueService
from companion.league.teams import rows as team_rows
from companion.league.teams.next_game import NextGameLimits
from companion.posts import rows as post_rows
from companion.posts.service import PostService
from companion.store import retries
from companion.store.database import Schema
from companion.store.retries import IdempotencyKeys
from companion.store.store import Store
from companion.table import rows as table_rows
from companion.weighin import rows as weight_rows
from companion.weighin.game_copy import rosters_in
from companion.weighin.service import WeightsService

from .migrations import migrate

_FEATURES = (
    *(retries, game_rows, outbox, weight_rows, table_rows),
    *(team_rows, competition_rows, hub_rows, member_rows, post_rows),
)
SCHEMA = Schema(tuple(table for feature in _FEATURES for table in feature.SCHEMA), migrate)


class StoredRecords:
    """As the disk has them. Any thread may read them in, which raises Fault."""

    def __init__(self, folder: Path) -> None:
        store = self.store = Store(folder, SCHEMA)
        with store.reading() as connection:
            self.library = GameLibrary(store, connection, rosters_in)
            self.retries = IdempotencyKeys(connection)
            self.outboxes = {each: Outbox(each, store, connection) for each in ("league", "hub")}
            teams = team_rows.read_teams(connection, store.losses)
            competitions = competition_rows.read_competitions(connection, store.losses)
            weights, damaged = weight_rows.read_weights(connection)
            self.weights = WeightsService(store, weights, weight_rows.read_watched(connection))
        store.claim()
        self.league = League(teams, competitions).indexed()
        for team in filter(None, map(teams.get, damaged)):
            store.losses.append(
                f"The roster and weights of {team.name} are damaged. Load the roster again."
            )


class Records:
    """The services over them, which belong to the running loop."""

    def __init__(self, stored: StoredRecords, rule_sets: RuleSetService) -> None:
        store = self.store = stored.store
        self.retries, self.library, self.weights = stored.retries, stored.library, stored.weights
        self.rule_sets, self.hub_outbox = rule_sets, stored.outboxes["hub"]
        store.start()
        league = self.league = LeagueService(
            store, self.library, self.weights, stored.outboxes["league"], stored.league
        )
        self.posts, self.record_book = PostService(league), RecordBookReader()
        self.next_games = NextGameLimits(lambda: league.latest, lambda: rule_sets.latest.rule_sets)
