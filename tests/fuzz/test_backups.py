"""A backup that is taken opens. One that is refused changes nothing."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.daemon.backups.restoring import manifest_of, restore
from companion.daemon.backups.zips import MANIFEST, write_backup
from companion.daemon.records import StoredRecords
from companion.league.games.archive import Archive
from companion.store.database import FILE_NAME as DATABASE
from tests.daemon.backups.boxes import box_of_format, contents_of, source_of
from tests.fuzz.damage import (
    cut_short,
    damaged,
    flipped,
    fuzz,
    members_of,
    refused_clearly,
    slow_fuzz,
    spoiled,
    zipped,
)

NAMES = [
    *("rules", "charts", "photos", "a.toml", "A.toml", "a.csv", "settings.toml", "passcode", ".."),
    *(".", "", "con", "a ", "a.", "é", "x" * 250, "a\\b", "C:", DATABASE, MANIFEST),
]


@pytest.fixture(scope="module")
def backups(tmp_path_factory):
    """By the format of the database that each holds."""
    folders = {number: box_of_format(number, tmp_path_factory.mktemp("old")) for number in (1, 2)}
    StoredRecords(folders.setdefault(3, box_of_format(2, tmp_path_factory.mktemp("new"))))
    return {n: write_backup(source_of(f), f.parent).read_bytes() for n, f in folders.items()}


@pytest.fixture(scope="module")
def restoring(tmp_path_factory):
    """It restores some bytes over another box's games, and gives the results there, or None."""
    root = tmp_path_factory.mktemp("restoring")
    own = box_of_format(1, root / "own")

    def results_after(content):
        shutil.rmtree(root / "work", ignore_errors=True)
        folder = shutil.copytree(own, root / "work/data")
        (backup := root / "work/backup.zip").write_bytes(content)
        before = contents_of(root / "work")
        if refused_clearly(restore, backup, folder) is None:
            assert contents_of(root / "work") == before
            return None
        assert sorted(path.name for path in folder.parent.iterdir()) == ["backup.zip", "data"]
        assert before[f"data/{DATABASE}"] in contents_of(folder).values()
        StoredRecords(folder)
        return {each.id: game and game.score for each, game in Archive(folder).games()}

    return results_after


@slow_fuzz
@given(st.sampled_from([1, 2, 3]), st.data())
def test_a_damaged_zip_is_refused_or_whole(backups, restoring, number, data):
    whole = backups[number]
    index = whole[-400:]
    in_its_index = (flipped(index) | damaged(index)).map(lambda end: whole[:-400] + end)
    results = restoring(data.draw(flipped(whole) | cut_short(whole) | in_its_index))
    assert results is None or results == restoring(whole)


@fuzz
@given(st.data())
def test_a_manifest_is_refused_or_gives_a_name(backups, tmp_path_factory, data):
    manifest = data.draw(spoiled(json.loads(members_of(backups[3])[MANIFEST])))
    path = tmp_path_factory.getbasetemp() / "manifest.zip"
    path.write_bytes(zipped({MANIFEST: manifest, DATABASE: b""}))
    read = refused_clearly(manifest_of, path)
    assert read is None or read.title.startswith(("table-", "hub-"))


@slow_fuzz
@given(st.lists(st.lists(st.sampled_from(NAMES), max_size=3), min_size=1, max_size=2), st.data())
def test_other_files_in_the_zip_are_refused_or_stay_in_the_folder(backups, restoring, paths, data):
    top = data.draw(st.sampled_from([["rules"], ["charts"], []]))
    content = data.draw(damaged(b"based_on = 'tabletop'\nchart = 'a.csv'"))
    others = {"/".join(top + parts) or "rules": content for parts in paths}
    results = restoring(zipped(others | members_of(backups[3])))
    assert results is None or results == restoring(backups[3])


@slow_fuzz
@given(st.sampled_from([1, 2, 3]), st.data())
def test_a_database_with_changed_bytes_shows_no_wrong_score(backups, restoring, number, data):
    whole = members_of(backups[number])[DATABASE]
    if results := restoring(data.draw(flipped(whole))):
        assert {*results.values()} <= {None, *restoring(whole).values()}


@slow_fuzz
@given(st.sampled_from([1, 2, 3]), st.data())
def test_a_database_with_a_spoiled_value_is_refused_or_opens(
    backups, restoring, tmp_path, number, data
):
    (path := tmp_path / DATABASE).write_bytes(members_of(backups[number])[DATABASE])
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        tables = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        columns = [
            (table, column, value)
            for (table,) in tables
            for (column,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])
            for value in [database.execute(f'SELECT "{column}" FROM {table}').fetchall()]
            if value
        ]
        table, column, stored = data.draw(st.sampled_from(columns))
        (old,) = data.draw(st.sampled_from(stored))
        new = data.draw(st.sampled_from([None, -1, 0, 2**40, "", "x", b"\xff", 1.5]))
        change = f'UPDATE OR IGNORE {table} SET "{column}" = ? WHERE "{column}" IS ?'
        with suppress(sqlite3.IntegrityError):
            database.execute(change, (new, old))
    restoring(path.read_bytes())


@pytest.mark.parametrize("names", [("rules/a", "rules/a/b"), ("rules/" + "a/" * 1500 + "b",)])
def test_a_file_that_is_also_a_folder_or_lies_too_deep_is_refused(backups, restoring, names):
    assert restoring(zipped(members_of(backups[3]) | dict.fromkeys(names, b""))) is None


@pytest.mark.parametrize("number", [2, 3])
def test_a_database_with_a_misspelt_column_is_refused(backups, restoring, tmp_path, number):
    (path := tmp_path / DATABASE).write_bytes(members_of(backups[number])[DATABASE])
    with closing(sqlite3.connect(path)) as database:
        database.execute("ALTER TABLE box RENAME COLUMN clock TO cluck")
    assert restoring(path.read_bytes()) is None


@pytest.mark.parametrize("number", [2, 3])
@pytest.mark.parametrize("change", ["id = ''", "id = '', team = x'00'"])
def test_a_team_whose_id_is_blank_stops_nothing(backups, restoring, tmp_path, number, change):
    (path := tmp_path / DATABASE).write_bytes(members_of(backups[number])[DATABASE])
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(f"UPDATE OR IGNORE teams SET {change}")
    assert restoring(path.read_bytes()) == restoring(backups[number])


def test_damaged_counters_do_not_stop_a_start(backups, restoring, tmp_path):
    (path := tmp_path / DATABASE).write_bytes(members_of(backups[3])[DATABASE])
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "UPDATE box SET version = '', clock = ''; UPDATE games SET written = ''"
        )
    assert restoring(path.read_bytes()) == restoring(backups[3])
