"""What the tables have said, as it comes from the broker."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.weighin.weights import TeamWeights

from . import messages
from .messages import Copies, LiveGame, LiveScore, Presence, TableReport

# The broker notices a table that has gone within this, and sends its last will.
TAKEOVER_SECONDS = 10.0
MOST_TEAMS_WAITING = 1000
_KINDS = {subject: kind for kind, subject in messages.TABLE_TOPICS.items()}


class Sighting(NamedTuple):
    """The last that was heard of a table."""

    online: bool = False
    has_left: bool = False
    run: str = ""
    game: LiveGame | None = None
    heard_at: float = 0.0  # of the game
    is_paper: bool = False  # so nothing is ever heard of its game

    @property
    def game_in_play(self) -> LiveGame | None:
        game = self.game
        return game if self.online and game and not (game.winner or game.void) else None

    @property
    def is_free(self) -> bool:
        is_playing = (game := self.game_in_play) is not None and game.has_begun
        return self.online and (self.is_paper or self.game is not None) and not is_playing

    def changes_the_plan(self, before: "Sighting") -> bool:
        games = [seen.game_in_play and seen.game_in_play.uid for seen in (before, self)]
        return self.is_free != before.is_free or games[0] != games[1]


NEVER_SEEN = Sighting()
ON_PAPER = Sighting(online=True, is_paper=True)


class Inbox:
    """A malformed message raises BadInput. An old or a repeated one changes nothing.

    A new run of a table that is online has either restarted, or is a copy of it. So it is not
    listened to until the old run has gone. If that speaks again instead, there are two.
    """

    def __init__(self) -> None:
        self.sightings: Mapping[str, Sighting] = {}  # replaced, so that any thread may read it
        self.copies: set[tuple[str, str]] = set()  # each a table's id, and a second run of it
        self.needs_roll_call = False
        self._newcomers: dict[str, dict[str, float]] = {}  # by table: when each run was first heard
        self._reports: dict[str, dict[str, TableReport]] = {}  # by table, and then by uid
        self._weights: dict[tuple[str, str], TeamWeights] = {}  # by table and team
        self._wanted: dict[str, tuple[str, ...]] = {}
        self._newest: dict[str, tuple[int, float]] = {}  # of each table's live scores

    def hear(self, table_id: str, subject: str, payload: bytes, now: float) -> None:
        if subject not in _KINDS:
            return
        message, seen = messages.read_message(payload, _KINDS[subject]), self[table_id]
        if isinstance(message, Presence):
            self._hear_presence(table_id, message, now)
        elif seen.run and message.run not in ("", seen.run):
            return
        elif isinstance(message, LiveScore):
            game = message.game
            if (game.version, game.seconds) > self._newest.get(table_id, (-1, 0.0)):
                self._newest[table_id] = game.version, game.seconds
                self._see(table_id, seen._replace(game=game, heard_at=now))
        elif isinstance(message, TableReport):
            self._queue(table_id, message)
        elif isinstance(message, Copies):
            if len(self._weights) < MOST_TEAMS_WAITING * len(self.sightings):
                self._weights |= {(table_id, key): team for key, team in message.weights.items()}
            if message.wanted:
                self._wanted[table_id] = message.wanted

    def __getitem__(self, table_id: str) -> Sighting:
        return self.sightings.get(table_id, NEVER_SEEN)

    def lose_touch(self) -> None:
        """With no broker, no table can be reached."""
        self._newest.clear()
        self._newcomers.clear()
        self.sightings = {key: each._replace(online=False) for key, each in self.sightings.items()}

    @property
    def has_work(self) -> bool:
        return bool(self._reports or self._weights or self._wanted or self.copies)

    def take_reports(self) -> list[tuple[str, TableReport]]:
        waiting, self._reports = self._reports, {}
        return [(table, report) for table, each in waiting.items() for report in each.values()]

    def take_weights(self) -> list[tuple[str, TeamWeights]]:
        waiting, self._weights = self._weights, {}
        return [(team_id, weights) for (_, team_id), weights in waiting.items()]

    def take_wanted(self) -> list[tuple[str, str]]:
        """Each a table's id, and the uid of a game that it lacks."""
        waiting, self._wanted = self._wanted, {}
        return [(table, uid) for table, uids in waiting.items() for uid in uids]

    def _hear_presence(self, table_id: str, presence: Presence, now: float) -> None:
        seen, newcomers = self[table_id], self._newcomers.setdefault(table_id, {})
        run = presence.run or seen.run
        if run == seen.run:
            if presence.online:
                self.copies |= {(table_id, each) for each in newcomers}
            newcomers.clear()
        elif seen.online and not presence.online:
            newcomers.pop(run, None)
            return
        elif seen.online and now < newcomers.setdefault(run, now) + TAKEOVER_SECONDS:
            self.needs_roll_call |= newcomers[run] == now
            return
        if run != seen.run or not presence.online:
            self._newest.pop(table_id, None)  # it may come back from a backup
            newcomers.clear()
        self._see(
            table_id, seen._replace(online=presence.online, has_left=presence.has_left, run=run)
        )

    def _see(self, table_id: str, seen: Sighting) -> None:
        if seen != self[table_id]:
            self.sightings = {**self.sightings, table_id: seen}

    def _queue(self, table_id: str, report: TableReport) -> None:
        """One that finds no room is sent again."""
        waiting = self._reports.setdefault(table_id, {})
        earlier = waiting.get(report.uid)
        has_room = len(waiting) < messages.REPORTS_AT_ONCE
        if report.revision >= earlier.revision if earlier else has_room:
            waiting[report.uid] = report
