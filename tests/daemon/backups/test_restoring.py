"""What a backup holds, and what a restore takes and refuses."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from companion.base.errors import BadInput, Fault
from companion.daemon.backups.replaced import ALWAYS_KEPT
from companion.daemon.backups.restoring import finish_interrupted_restore, restore
from companion.daemon.backups.zips import write_backup
from companion.daemon.migrations import migrate
from companion.daemon.settings import load_rule_sets, load_settings
from companion.league.games.archive import Archive
from tests.daemon.backups.boxes import FIXTURES, box_of_format, contents_of, source_of
from tests.game.rule_sets.charts import filled_chart

SECRETS = ("passcode", "cookie-key", "broker-password", "table-id", "hub.json", "tables.json")


@pytest.fixture
def folder(tmp_path):
    return box_of_format(2, tmp_path)


@pytest.fixture
def backup(folder, tmp_path):
    return write_backup(source_of(folder), tmp_path / "backup.zip")


@pytest.fixture
def other(tmp_path):
    """Another box, whose log holds its last commands."""
    return box_of_format(1, tmp_path / "other")


def results_in(folder):
    return [
        (heading.id, game and game.score)
        for heading, game in Archive(folder, migrate=migrate).games()
    ]


def rule_sets_in(folder, config=None):
    catalog = load_rule_sets(
        load_settings(config, folder), config or folder / "settings.toml", folder
    )
    assert catalog.broken == {}
    return catalog.rule_sets


def test_rules_and_charts_open_on_another_machine_and_no_secret_goes_along(folder, tmp_path):
    home = tmp_path / "home"
    charts = {"in": "own.csv", "below": "old/own.csv", "up": "../up.csv", "far": home / "far.csv"}
    for yards, (name, chart) in enumerate(charts.items()):
        (folder / "rules" / chart).parent.mkdir(exist_ok=True)
        (folder / "rules" / chart).write_text(filled_chart(str(yards)))
        (folder / f"rules/{name}.toml").write_text(f"based_on = 'tabletop'\nchart = '{chart}'")
    (folder / os.fsdecode(b"rules/Jos\xe9.toml")).write_text("based_on = 'quick'")
    (home / "far.csv").with_name("mine.csv").write_text(filled_chart("9"))
    (config := home / "mine.toml").write_text("[game]\nrules = 'tabletop'\nset.chart = 'mine.csv'")
    expected = rule_sets_in(folder, config)
    (folder / "broker").mkdir()
    for name in (*SECRETS, "broker/passwords", "buttons.json", "scale.json"):
        (folder / name).write_text("hush")
    (folder / "rules/odd.toml").write_text("based_on = 'tabletop'\nchart = '../passcode'")

    backup = write_backup(source_of(folder, config), tmp_path)
    shutil.rmtree(home)
    new = tmp_path / "new"
    assert restore(backup, new) == (len(results_in(folder)), None, False, 0)
    assert [name for name, content in contents_of(new).items() if b"hush" in content] == []
    (new / "rules/odd.toml").unlink()
    assert (rule_sets_in(new), results_in(new)) == (expected, results_in(folder))
    assert (new / "rules/below.toml").read_text() == (folder / "rules/below.toml").read_text()


@pytest.mark.parametrize("number", [1, 2])
def test_an_earlier_format_is_taken_zipped_or_bare_with_its_log(number, tmp_path):
    old = box_of_format(number, tmp_path / "old")
    expected = results_in(old)
    for backup in (write_backup(source_of(old), tmp_path), old / "games.sqlite"):
        restore(backup, new := tmp_path / backup.suffix)
        assert results_in(new) == expected != []
    assert restore(FIXTURES / "format-1/games.sqlite", new).games > 0


def test_what_is_replaced_is_kept_even_if_damaged_and_the_rest_stays(backup, folder):
    expected = results_in(folder)
    changed = {"games.sqlite": b"ruined", "games.sqlite-wal": b"too", "last-saved": b"99999999"}
    changed["rules/House.toml"] = b"edited"
    own = dict.fromkeys((*SECRETS, "settings.toml", "rules/Later.toml"), b"# own")
    for name, content in (changed | own).items():
        (folder / name).write_bytes(content)
    kept = restore(backup, folder).replaced
    assert contents_of(kept).items() >= changed.items()
    assert contents_of(folder).items() >= own.items()
    assert (results_in(folder), (folder / "last-saved").exists()) == (expected, False)
    assert restore(backup, folder).replaced != kept


@pytest.mark.parametrize(
    "its_own", [None, "games.sqlite", "games.sqlite-wal", "rules/House.toml", "rules/New.toml"]
)
def test_what_was_replaced_long_ago_goes_only_if_a_backup_has_it_all(backup, tmp_path, its_own):
    restore(backup, folder := tmp_path / "new")
    (folder / "backups").mkdir()
    write_backup(source_of(folder), folder / "backups")
    oldest = restore(backup, folder).replaced
    if its_own:
        before = contents_of(oldest).get(its_own, b"")
        (oldest / its_own).parent.mkdir(exist_ok=True)
        (oldest / its_own).write_bytes(before[:-1] + b"#")
    os.utime(oldest, (0, 0))
    later = [restore(backup, folder).replaced for _ in range(ALWAYS_KEPT)]
    assert [each.exists() for each in (oldest, *later)] == [bool(its_own), True, True, True]


def test_what_was_replaced_can_be_put_back_with_its_rules(backup, other):
    (other / "rules").mkdir()
    (other / "rules/House.toml").write_text("# before")
    expected = results_in(other)
    restore(restore(backup, other).replaced, other)
    assert (results_in(other), (other / "rules/House.toml").read_text()) == (expected, "# before")


def test_a_box_keeps_its_own_wiring_and_a_new_card_takes_the_backups(folder, other, tmp_path):
    (folder / "settings.toml").write_text("server.port = 81\nhardware.pins.relay = 27")
    (other / "settings.toml").write_text("hardware.pins.back = false")
    backup = write_backup(source_of(folder), tmp_path)
    for box, relay, is_new in ((other, 17, False), (tmp_path / "card", 27, True)):
        assert restore(backup, box).has_new_wiring == is_new
        settings = load_settings(None, box)
        assert (settings.server.port, settings.hardware.pins.relay) == (81, relay)


class PowerCut(BaseException):
    pass


def test_cut_off_at_any_step_the_next_start_has_all_of_one_or_the_other(backup, other, mocker):
    (other / "rules").mkdir()
    (other / "rules/House.toml").write_text("# before")
    before, rename, outcomes = contents_of(other), Path.replace, []
    restore(backup, whole := shutil.copytree(other, other.with_name("whole")))
    for cut_at in count():
        steps, box = count(), shutil.copytree(other, other.with_name(f"cut-{cut_at}"))

        def cutting(old, new, steps=steps, cut_at=cut_at):
            if next(steps) == cut_at:
                raise PowerCut
            return rename(old, new)

        patch = mocker.patch.object(Path, "replace", cutting)
        with suppress(PowerCut):
            restore(backup, box)
            break
        mocker.stop(patch)
        finish_interrupted_restore(box)
        outcomes.append([before, contents_of(whole)].index(contents_of(box)))
    assert outcomes == [0] + [1] * (cut_at - 1) and cut_at > 5


def with_member(name, content=b"x", method=ZIP_DEFLATED):
    def change(backup):
        with ZipFile(backup) as packed:
            members = {each: packed.read(each) for each in packed.namelist()}
        members[name] = content(members.get(name)) if callable(content) else content
        with ZipFile(backup, "w", method) as packed:
            for each in filter(members.get, members):
                packed.writestr(each, members[each])

    return change


def bare(change):
    def write(backup):
        with ZipFile(backup) as packed:
            database = packed.read("games.sqlite")
        backup.write_bytes(change(database))

    return write


def after(statement):
    def change(database):
        with closing(sqlite3.connect("")) as connection:
            connection.deserialize(database)
            connection.execute(statement)
            return connection.serialize()

    return change


UNFIT = {
    "cut": (lambda path: os.truncate(path, path.stat().st_size - 30), "cut short"),
    "empty": (lambda path: os.truncate(path, 0), "is empty"),
    "text": (lambda path: path.write_text("Week,Home,Away"), "not a companion's"),
    "missing": (Path.unlink, "No such file"),
    "foreign zip": (with_member("backup.json", None), "not a companion's"),
    "newer zip": (with_member("backup.json", b'{"layout": 2}'), "newer"),
    "newer games": (with_member("games.sqlite", after("PRAGMA user_version = 99")), "newer"),
    "parent": (with_member("rules/../../x"), "no place"),
    "absolute": (with_member("/rules/x"), "no place"),
    "backslash": (with_member("rules/a\\..\\..\\..\\x"), "no place"),
    "drive": (with_member("rules/C:x"), "no place"),
    "secret": (with_member("passcode"), "no place"),
    "swelling": (with_member("games.sqlite", lambda _: bytes(65 * 2**20)), "more than 64 MiB"),
    "large rules": (with_member("rules/a.toml", lambda _: bytes(3 * 2**20)), "larger than"),
    "unbounded method": (with_member("rules/a.toml", method=ZIP_BZIP2), "damaged"),
    "bare, cut at a page": (bare(lambda database: database[:-4096]), "cut short"),
    "bare, cut in a page": (bare(lambda database: database[:-1]), "cut short"),
    "bare, foreign": (bare(after("PRAGMA application_id = 0")), "not a companion's"),
    "bare, with no games": (bare(after("DROP TABLE games")), "cannot be opened"),
}


@pytest.mark.parametrize(("harm", "cause"), UNFIT.values(), ids=UNFIT)
def test_what_is_unfit_is_refused_with_its_cause_and_nothing_changes(backup, other, harm, cause):
    before = contents_of(other)
    harm(backup)
    with pytest.raises(BadInput, match=f"backup.zip: .*{cause}"):
        restore(backup, other)
    assert contents_of(other) == before


def test_a_changed_byte_is_refused_or_changes_nothing_that_matters(backup, tmp_path):
    whole, dice = backup.read_bytes(), Random(1)
    restore(backup, tmp_path / "whole")
    places = [*range(4, 300, 3), *range(-250, 0), *dice.sample(range(len(whole)), 20)]
    for at in places:
        changed = bytearray(whole)
        changed[at] ^= dice.randrange(1, 256)
        backup.write_bytes(changed)
        with suppress(BadInput):
            restore(backup, new := tmp_path / str(at))
            assert contents_of(new) == contents_of(tmp_path / "whole"), at


def test_a_disk_that_fills_during_a_restore_leaves_the_old_games(backup, other, mocker):
    before = contents_of(other)
    mocker.patch("shutil.copyfileobj", side_effect=OSError(28, "No space left on device"))
    with pytest.raises(Fault, match="No space left"):
        restore(backup, other)
    assert contents_of(other) == before
