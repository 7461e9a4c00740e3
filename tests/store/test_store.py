import os
import queue
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from companion.base.errors import Fault
from companion.game.catalog import SHIPPED
from companion.game.model.commands import (
    Choice,
    Choose,
    Correct,
    Counts,
    NewGame,
    Outcome,
    Pause,
    Result,
    Toss,
    Undo,
)
from companion.store import database, writer
from companion.store.archive import Archive
from companion.store.store import PAGES_AT_HAND, Store
from tests.game.harness import HOME

OPENING = (Toss(HOME), Choose(Choice.RECEIVE), Result())
WIN = (Correct(period=4, plays_run=11, score=Counts(home=3)), Result())


class Keeper:
    """Drives a store as the daemon does, and waits for each write."""

    def __init__(self, folder):
        self.store = Store(folder, SHIPPED, NewGame())
        self.version = self.store.saved_version
        self.progress = queue.Queue()
        self.store.start(lambda *news: self.progress.put(news))

    def do(self, *commands):
        """The cause of the last failure, if there was one."""
        for command in commands:
            self.version += 1
            self.store.save(self.store.book.do(command, 0), self.version, 0)
            saved, failure = self.progress.get(timeout=20)
            self.store.note_saved(saved)
        return failure

    @property
    def spot(self):
        return self.store.book.state(0).spot

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()


@pytest.fixture
def path(tmp_path):
    """A database in which the home side has reached its 27."""
    with Keeper(tmp_path) as keeper:
        keeper.do(*OPENING, Result(27))
    return tmp_path / database.FILE_NAME


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_writes_are_in_wal_mode_and_synced(path):
    with closing(database.connect(path, writing=True)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda path: path.write_bytes(b"not a database" * 500), "damaged"),
        (lambda path: path.write_bytes(b""), "it is empty"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
        (lambda path: sql(path, "UPDATE commands SET command = '{' WHERE number = 2"), "game 1"),
        (lambda path: sql(path, "DELETE FROM box"), "damaged"),
        (lambda path: sql(path, "DROP TABLE requests"), "damaged"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a companion's"),
        (lambda path: sql(path, "PRAGMA user_version = 2"), "newer companion"),
    ],
)
def test_a_damaged_or_newer_database_is_refused_and_left_as_it_is(path, harm, said):
    harm(path)
    before = path.read_bytes()
    with pytest.raises(Fault, match=said):
        Store(path.parent, SHIPPED, NewGame())
    assert path.read_bytes() == before


def test_a_log_without_its_database_is_not_thrown_away(tmp_path):
    (tmp_path / "games.sqlite-wal").write_bytes(b"somebody's last plays")
    with pytest.raises(Fault, match="missing"):
        Store(tmp_path, SHIPPED, NewGame())


def test_a_cut_write_ahead_log_keeps_every_whole_command(path, tmp_path_factory, caplog):
    cut = tmp_path_factory.mktemp("cut")
    with Keeper(path.parent) as keeper:
        keeper.do(Result(28), Result(29))
        for name in ("games.sqlite", "games.sqlite-wal"):
            shutil.copy(path.parent / name, cut)
    os.truncate(cut / "games.sqlite-wal", (cut / "games.sqlite-wal").stat().st_size - 100)
    with Keeper(cut) as keeper:
        assert keeper.spot == 28
    assert "cut short" in caplog.text


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only = ON", "readonly"), ("max_page_count = 1", "disk is full")]
)
def test_a_read_only_or_full_disk_is_reported_and_caught_up_with(path, mocker, pragma, cause):
    def failing(path, *, writing=False):
        connection = real_connect(path, writing=writing)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    real_connect = database.connect
    mocker.patch.object(writer, "RETRY_SECONDS", 0.01)
    with Keeper(path.parent) as keeper:
        mocker.patch.object(writer, "connect", failing)
        failures = [keeper.do(NewGame(), *OPENING) for _ in range(2 * PAGES_AT_HAND)]
        assert cause in failures[-1]
        keeper.do(*[Undo()] * (4 * 2 * PAGES_AT_HAND - 1), Pause())
        mocker.patch.object(writer, "connect", real_connect)
    assert len(sql(path, "SELECT * FROM games")) == 1 + 2 * PAGES_AT_HAND
    with Keeper(path.parent) as keeper:
        assert keeper.do(Undo()) is None
        assert keeper.spot == 27


def test_a_disk_that_is_read_only_at_the_start_names_the_cure(path, mocker):
    connect = database.connect
    mocker.patch.object(database, "connect", lambda path, writing=False: connect(path))
    with pytest.raises(Fault, match=r"readonly.*--data-dir"):
        Store(path.parent, SHIPPED, NewGame())


@pytest.mark.parametrize("hours", [-1, 1])
def test_a_wall_clock_that_jumps_changes_nothing_but_a_date(path, mocker, hours):
    with Keeper(path.parent) as keeper:
        clock = mocker.patch("companion.store.rows.datetime")
        clock.now.return_value = datetime.now(UTC) + timedelta(hours=hours)
        first = Archive(path.parent).games()[0]["played_on"]
        keeper.do(Result(29), NewGame(), *OPENING)
    games = Archive(path.parent).games()
    assert [game["id"] for game in games] == [2, 1]
    assert games[1]["played_on"] == first


def test_a_finished_game_keeps_its_result_whatever_the_rules_become(path, mocker):
    with Keeper(path.parent) as keeper:
        keeper.do(
            Result(100),
            Result(outcome=Outcome.NO_GOOD),
            Correct(period=4, plays_run=11, down=1),
            Result(),
        )
    mocker.patch("companion.game.football.downs.TOUCHDOWN_POINTS", 5)
    with Keeper(path.parent) as keeper:
        keeper.do(Pause(), NewGame())
    archive = Archive(path.parent)
    assert archive.games()[0]["score"]["home"] == archive.game(1).report["score"]["home"] == 6
    assert archive.standings()[0]["points_for"] == 6


def test_undoing_the_final_takes_the_game_out_of_the_standings(path):
    with Keeper(path.parent) as keeper:
        keeper.do(*WIN)
        assert len(Archive(path.parent).standings()) == 2
        keeper.do(Undo())
    assert Archive(path.parent).standings() == []
