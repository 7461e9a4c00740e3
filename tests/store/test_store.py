import asyncio
import os
import random
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from companion.base.errors import Damaged, Fault, Refusal
from companion.base.sides import PerSide
from companion.daemon.records import SCHEMA, StoredRecords
from companion.game.football import downs, engine
from companion.game.model.commands import (
    Choice,
    Choose,
    Correct,
    Counts,
    Outcome,
    Pause,
    Redo,
    Result,
    Toss,
    Undo,
)
from companion.game.storage import rows
from companion.game.storage.service import CACHED_GAMES
from companion.league.games import exports
from companion.league.games.archive import Archive
from companion.store import database, writer
from companion.table.games import first_game
from companion.table.messages import GameSetup
from companion.weighin.commands import TypeWeight
from companion.weighin.game_copy import GameWeighIn
from tests.game.harness import HOME, Game, new_game
from tests.game.random_play import play_a_game
from tests.game.test_whole_games import VARIATIONS
from tests.hub.running import NO_BOX
from tests.running import Daemon

OPENING = (Toss(HOME), Choose(Choice.RECEIVE), Result())
WIN = (Correct(period=4, plays_run=11, score=Counts(home=3)), Result())
WEIGH = TypeWeight(side=HOME, grams="2.9")


class Keeper(Daemon):
    """A table on that data folder, which takes commands as they are in the code."""

    def __init__(self, data):
        super().__init__(data.parent, *NO_BOX)
        self.data = data

    def do(self, *commands):
        """What is wrong with the disk after the last one, if anything."""
        for command in commands:
            asyncio.run(self.console.submit(command))
        return self.console.records.store.trouble

    @property
    def console(self):
        return self.launched.started.console

    @property
    def spot(self):
        return self.state["spot"]

    @property
    def troubles(self):
        return self.state["troubles"]


def opened(folder):
    return StoredRecords(folder).store


@pytest.fixture
def path(tmp_path):
    """A database in which the home side has reached its 27."""
    with Keeper(tmp_path / "data") as keeper:
        keeper.do(*OPENING, Result(27))
    return keeper.data / database.FILE_NAME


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
        (lambda path: sql(path, "DROP TABLE requests"), "damaged"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a companion's"),
        (lambda path: sql(path, "PRAGMA user_version = 4"), "newer companion"),
    ],
)
def test_a_damaged_or_newer_database_is_refused_and_left_as_it_is(path, harm, said):
    harm(path)
    before = path.read_bytes()
    with pytest.raises(Fault, match=said):
        opened(path.parent)
    assert path.read_bytes() == before


def test_a_log_without_its_database_is_not_thrown_away(tmp_path):
    (tmp_path / "games.sqlite-wal").write_bytes(b"somebody's last plays")
    with pytest.raises(Fault, match="missing"):
        opened(tmp_path)


def flip_a_bit(file, at):
    content = bytearray(file.read_bytes())
    content[at] ^= 1
    file.write_bytes(content)


def as_if_killed(path, tmp_path_factory):
    """A copy of the files as they are at this instant."""
    copy = tmp_path_factory.mktemp("killed") / "data"
    shutil.copytree(path.parent, copy, dirs_exist_ok=True)
    return copy


def test_what_is_called_saved_needs_no_write_ahead_log(path, tmp_path_factory):
    with Keeper(path.parent) as keeper:
        keeper.do(*(Result(spot) for spot in (28, 29)))
        killed = as_if_killed(path, tmp_path_factory)
    (killed / "games.sqlite-wal").unlink(missing_ok=True)
    with Keeper(killed) as keeper:
        assert (keeper.spot, keeper.troubles) == (29, [])


@pytest.mark.parametrize(
    ("harm", "is_lost"),
    [
        (lambda log: None, False),
        (lambda log: flip_a_bit(log, 3000), True),
        (lambda log: os.truncate(log, 32 + 24 + 4096), True),
        (lambda log: log.unlink(), True),
    ],
    ids=["whole", "a bit flipped", "cut at a frame's edge", "removed"],
)
def test_if_a_reader_kept_commands_in_the_log_their_loss_is_told(
    path, tmp_path_factory, harm, is_lost
):
    with Keeper(path.parent) as keeper, closing(database.connect(path)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM games")
        assert keeper.do(Result(28), Result(29)) is None
        killed = as_if_killed(path, tmp_path_factory)
    harm(killed / "games.sqlite-wal")
    with Keeper(killed) as keeper:
        assert (keeper.spot, bool(keeper.troubles)) == (27 if is_lost else 29, is_lost)
    with Keeper(killed) as keeper:
        assert keeper.troubles == []


@pytest.mark.parametrize("restore", [shutil.copyfile, shutil.move])
def test_a_backup_restored_under_a_running_box_is_left_alone_and_nothing_is_called_saved(
    path, tmp_path, mocker, restore
):
    mocker.patch.object(writer, "RETRY_SECONDS", 0.01)
    with Keeper(path.parent) as keeper:
        Archive(path.parent).back_up(tmp_path / "backup")
        backup = (tmp_path / "backup").read_bytes()
        keeper.do(Result(28))
        shutil.copyfile(path, tmp_path / "ours")
        restore(tmp_path / "backup", path)
        assert "Put the old one back" in keeper.do(Result(29)).sentence
        assert path.read_bytes() == backup
        (tmp_path / "ours").replace(path)
    with Keeper(path.parent) as keeper:
        assert keeper.spot == 29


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
        mocker.patch.object(database, "connect", failing)
        failures = [keeper.do(new_game(), *OPENING) for _ in range(2 * CACHED_GAMES)]
        assert cause in failures[-1].sentence
        keeper.do(*[Undo()] * (4 * 2 * CACHED_GAMES - 1), Pause())
        mocker.patch.object(database, "connect", real_connect)
    assert len(sql(path, "SELECT * FROM games")) == 1 + 2 * CACHED_GAMES
    with Keeper(path.parent) as keeper:
        assert keeper.do(Undo()) is None
        assert keeper.spot == 27


def test_a_disk_that_is_read_only_at_the_start_names_the_cure(path, mocker):
    connect = database.connect
    mocker.patch.object(database, "connect", lambda path, writing=False: connect(path))
    with pytest.raises(Fault, match=r"readonly.*--data-dir"):
        opened(path.parent)


@pytest.mark.parametrize("hours", [-1, 1])
def test_a_wall_clock_that_jumps_changes_nothing_but_a_date(path, mocker, hours):
    with Keeper(path.parent) as keeper:
        jumped = datetime.now(UTC) + timedelta(hours=hours)
        mocker.patch.object(keeper.console.records.store.calendar, "now", return_value=jumped)
        first = Archive(path.parent).games()[0][0].played_on
        keeper.do(Result(29), new_game(), *OPENING)
    dates = {game.id: game.played_on for game, _ in Archive(path.parent).games()}
    assert dates == {1: first, 2: jumped.isoformat(timespec="seconds")}


@pytest.fixture
def finished(path):
    """The home side has won game 1 by a touchdown, and game 2 is at its first down."""
    with Keeper(path.parent) as keeper:
        keeper.do(WEIGH, Result(100), Result(outcome=Outcome.NO_GOOD))
        keeper.do(Correct(period=4, plays_run=11, down=1), Result(), new_game(), *OPENING)
        keeper.do(WEIGH, Pause())
    return path


@pytest.mark.parametrize(
    ("rule", "value"), [("TOUCHDOWN_POINTS", 7), ("LAST_DOWN", 1), ("YARDS_TO_GAIN", 5)]
)
def test_a_change_of_rules_rewrites_nothing_even_through_undo_and_redo(
    finished, mocker, rule, value
):
    before = Archive(finished.parent).game(1).report
    mocker.patch.object(downs, rule, value)
    with Keeper(finished.parent) as keeper:
        keeper.do(*[Undo()] * 11, *[Redo()] * 11)
    assert Archive(finished.parent).game(1).report == before
    assert (before.status, before.score.home) == ("Final", 6)


def test_stored_games_open_without_asking_the_rules(finished, mocker):
    mocker.patch.object(engine, "apply", side_effect=AssertionError)
    with Keeper(finished.parent) as keeper:
        assert keeper.spot == 20
        keeper.do(*[Undo()] * 5)
    assert [summary.score.home for _, summary in Archive(finished.parent).games()] == [6]


@pytest.mark.parametrize(("rules", "settings"), VARIATIONS)
def test_any_game_comes_back_step_for_step(tmp_path, rules, settings):
    played = play_a_game(Game(rules, **settings), random.Random(3)).games.current
    with closing(database.connect(database.prepare(tmp_path, SCHEMA), writing=True)) as connection:
        rows.write_game(connection, played, datetime.now(UTC))
        assert rows.read_game(connection, 1).history.steps == played.history.steps


def test_a_setting_that_this_release_lacks_is_passed_over_and_kept(path):
    game = new_game()
    game.set["mascots"] = 2
    with closing(database.connect(path, writing=True)) as connection, connection:
        connection.execute("DELETE FROM commands")
        stored = first_game(1, "the game", GameSetup(game, PerSide(None, None), GameWeighIn()), 0.0)
        rows.write_game(connection, stored, datetime.now(UTC))
    with Keeper(path.parent) as keeper:
        assert (keeper.state["game_id"], keeper.do(*OPENING)) == (1, None)
    assert Archive(path.parent).game(1).log[0][1]["set"]["mascots"] == 2


def detail(path, game_id):
    archive = Archive(path.parent)
    return exports.as_detail(archive.game(game_id), archive.teams())


def change_a_digit(path, table, column, where):
    """It is still good JSON afterwards."""
    [(value,)] = sql(path, f"SELECT {column} FROM {table} WHERE {where}")
    changed = value[:9] + re.sub(rb"[0-8]", lambda digit: b"9", value[9:], count=1)
    sql(path, f"UPDATE {table} SET {column} = x'{changed.hex()}' WHERE {where}")


@pytest.mark.parametrize(
    "place",
    [("games", "summary", "id = 1"), ("reports", "report", "game_id = 1")],
    ids=lambda place: place[1],
)
def test_a_damaged_summary_or_report_is_made_again_from_the_rest(finished, place):
    archive = Archive(finished.parent)
    before = exports.game_list(archive), archive.game(1)
    change_a_digit(finished, *place)
    assert (exports.game_list(archive), archive.game(1)) == before


def test_a_damaged_weigh_in_costs_only_itself(finished):
    """A game that is still on gets its copy again from the teams' own weights."""
    for game_id in (1, 2):
        change_a_digit(finished, "weigh_ins", "weigh_ins", f"game_id = {game_id}")
    with Keeper(finished.parent) as keeper:
        assert (keeper.spot, keeper.troubles, keeper.do(Result(25))) == (20, [], None)
    assert detail(finished, 2).weigh_in.home[0].grams == "2.9"
    assert "weigh-in is damaged" in detail(finished, 1).damage


def test_a_damaged_game_on_the_table_is_left_as_it_is_and_a_new_one_begun(finished):
    change_a_digit(finished, "commands", "entry", "game_id = 2 AND number = 3")
    damaged = sql(finished, "SELECT * FROM commands WHERE game_id = 2")
    with Keeper(finished.parent) as keeper:
        assert "Game 2 is damaged" in keeper.troubles[0]
        assert (keeper.state["game_id"], keeper.do(*OPENING)) == (3, None)
    assert sql(finished, "SELECT * FROM commands WHERE game_id = 2") == damaged
    assert detail(finished, 1).weigh_in.home[0].grams == "2.9"


def test_an_old_game_with_a_damaged_log_keeps_its_result_but_cannot_be_reopened(finished):
    sql(finished, "DELETE FROM commands WHERE game_id = 1 AND number = 2")
    with Keeper(finished.parent) as keeper, pytest.raises(Refusal, match="Game 1 cannot be read"):
        keeper.do(*[Undo()] * 4)
    stored = Archive(finished.parent).game(1)
    assert detail(finished, 1).score.home == 6
    with pytest.raises(Damaged):
        exports.as_log(stored)


def test_undoing_the_final_takes_the_games_result_away(path):
    with Keeper(path.parent) as keeper:
        keeper.do(*WIN)
        assert Archive(path.parent).games()[0][1].winner == "home"
        keeper.do(Undo())
    assert Archive(path.parent).games()[0][1].winner is None
    assert Archive(path.parent).game(1).report.winner is None
