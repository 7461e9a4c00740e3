"""Backing up and restoring through the routes of a running daemon."""

import io
import socket
import sqlite3
import threading
import tomllib
from contextlib import closing
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from companion.daemon.backups import listing, replaced, restores
from companion.daemon.backups import routes as backup_routes
from tests.daemon.backups.boxes import FIXTURES
from tests.daemon.settings.owner import read, refusal, restart_by, restore_file, send_file
from tests.hub.running import NO_BOX
from tests.running import PASSCODE, Daemon, eventually

OWN_SETTINGS = "# mine\n[hardware]\nlongest_run_seconds = 9\n"
HOSTILE_SETTINGS = """
server = {host = "192.0.2.1", port = 1}
backups.folder = "/nowhere"
hardware = {allow_kept_outputs = true, longest_run_seconds = 300, pins.relay = 27}
game.rules = "quick"
"""


def changed(backup, files):
    with ZipFile(io.BytesIO(backup)) as packed:
        members = {name: packed.read(name) for name in packed.namelist()} | files
    with ZipFile(content := io.BytesIO(), "w") as packed:
        for name, each in members.items():
            packed.writestr(name, each)
    return content.getvalue()


def without_table(backup, table):
    with closing(sqlite3.connect("")) as connection:
        connection.deserialize(ZipFile(io.BytesIO(backup)).read("games.sqlite"))
        connection.execute(f"DROP TABLE {table}")
        return connection.serialize()


def teams_of(daemon):
    return [each["name"] for each in daemon.get("/api/teams")["teams"]]


def listed(daemon):
    return {each["kind"]: each["backups"] for each in read(daemon, "/api/restore")["places"]}


def check(daemon, backup):
    return daemon.post("/api/restore/check", {"path": backup["path"]})


def litter_in(daemon):
    return list(daemon.data.glob(".restore*"))


def test_a_restore_says_what_it_replaces_and_that_can_be_put_back_whole(tmp_path, mocker):
    mocker.patch.object(replaced, "ALWAYS_KEPT", 1)
    with Daemon(tmp_path, *NO_BOX, "--backup-dir", tmp_path / "stick") as box:
        box.post("/api/teams", {"name": "Owls"})
        box.post("/api/rules", {"name": "Ours", "based_on": "quick"})
        assert all(place["made_on"] for place in box.post("/api/backups", {})["places"])
        backup = listed(box)["chosen"][0]
        box.post("/api/rules", {"name": "Ours", "based_on": "pro", "replace": True})
        later_rules = (box.data / "rules/Ours.toml").read_text()
        box.to_first_down()

        offer = check(box, backup)
        assert (offer["now"], offer["after"], offer["replaced_files"]) == (
            {"games": 1, "teams": 3, "competitions": 0},
            {"games": 0, "teams": 1, "competitions": 0},
            ["rules/Ours.toml"],
        )
        box.post("/api/teams", {"name": "Made meanwhile"})
        restart_by(box, "/api/restore", {"id": offer["id"]})
        assert (teams_of(box), litter_in(box)) == (["Owls"], [])
        assert "no longer waiting" in refusal(box, "/api/restore", {"id": offer["id"]})

        restart_by(box, "/api/restore", {"id": check(box, listed(box)["replaced"][0])["id"]})
        assert teams_of(box) == ["Bears", "Lions", "Made meanwhile", "Owls"]
        assert (box.data / "rules/Ours.toml").read_text() == later_rules
        # The first has gone, since the backup that was made at the restart has all of it.
        assert (box.state["down"], len(listed(box)["replaced"])) == (1, 1)


def test_a_folder_that_is_chosen_on_the_page_gets_backups_until_it_is_stopped(no_box, tmp_path):
    box, route, stick = no_box, "/api/backups/folder", tmp_path / "Stick é"
    assert "already" in box.request(route, {"folder": str(box.data / "backups")})[1]["error"]
    assert "not there" in refusal(box, route, {"folder": str(stick / "pulled out")})
    assert box.post(route, {"folder": str(stick)})["places"][-1]["made_on"]
    restart_by(box, "/api/restart", {})
    box.post("/api/backups", {})
    assert len(listed(box)["chosen"]) > 1
    assert len(box.post(route, {"folder": None})["places"]) == 1 < len([*stick.glob("*.zip")])


@pytest.mark.parametrize("own", [OWN_SETTINGS, None], ids=["own settings", "none"])
def test_only_the_games_settings_are_taken_and_they_can_be_put_back(no_box, own):
    path = no_box.data / "settings.toml"
    backup = changed(read(no_box, "/api/backup"), {"settings.toml": HOSTILE_SETTINGS})
    if own:
        path.write_text(own)
    assert restore_file(no_box, backup)["replaced_files"] == ["settings.toml"]
    before = tomllib.loads(own or "")
    assert tomllib.loads(path.read_text()) == before | {"game": {"rules": "quick"}}

    restart_by(no_box, "/api/restore", {"id": check(no_box, listed(no_box)["replaced"][0])["id"]})
    assert tomllib.loads(path.read_text()) == before | {"game": {}}


def test_with_settings_from_elsewhere_none_are_taken(tmp_path):
    (config := tmp_path / "mine.toml").write_text(OWN_SETTINGS)
    with Daemon(tmp_path, *NO_BOX, "--config", config) as box:
        restore_file(box, changed(read(box, "/api/backup"), {"settings.toml": HOSTILE_SETTINGS}))
    assert config.read_text() == OWN_SETTINGS and not (box.data / "settings.toml").exists()


def test_settings_that_would_stop_the_start_are_left_behind(no_box):
    backup = read(no_box, "/api/backup")
    (no_box.data / "settings.toml").write_text(OWN_SETTINGS)
    for unfit in ("[game", "game = 3", "game.rules = 'gone'", "game.set.periods = 0", "sever = 1"):
        offer = send_file(no_box, "/api/restore/upload", changed(backup, {"settings.toml": unfit}))
        assert offer["replaced_files"] == []
    restart_by(no_box, "/api/restore", {"id": offer["id"]})
    assert (no_box.data / "settings.toml").read_text() == OWN_SETTINGS


def test_what_is_unfit_is_refused_by_its_own_name_and_leaves_nothing(no_box, mocker):
    no_box.post("/api/rules", {"name": "Ours", "based_on": "quick"})
    backup = read(no_box, "/api/backup")
    (no_box.data / "settings.toml").write_text("[game]\nrules = 'Ours'\nset.coverage_seconds = 2")
    (no_box.data / "rules/old").mkdir()
    unfit = {
        "is empty": b"",
        "is not a companion's": b"Week,Home,Away",
        "is cut short": backup[:-30],
        "no place in a backup": changed(backup, {"../sitecustomize.py": "pass"}),
        "cannot be opened": without_table(backup, "competitions"),
        "is in its way": changed(backup, {"rules/old": ""}),
        "name is too long": changed(backup, {f"rules/{'a' * 250}": ""}),
        "does not fit the settings": changed(backup, {"rules/Ours.toml": "based_on = 'tabletop'"}),
    }
    for cause, content in unfit.items():
        error = refusal(no_box, "/api/restore/upload?name=mine.zip", content, 400)
        assert error.startswith("mine.zip: ") and cause in error
        assert litter_in(no_box) == []
    outside = {"path": str(FIXTURES / "format-1/games.sqlite")}
    assert "no longer there" in refusal(no_box, "/api/restore/check", outside)

    mocker.patch("shutil.disk_usage", return_value=SimpleNamespace(free=10**6))
    assert "The disk is full" in refusal(no_box, "/api/restore/upload", backup, 503)


def test_an_upload_that_is_too_large_or_breaks_off_leaves_nothing(no_box):
    def begin_sending(length):
        link = socket.create_connection(("127.0.0.1", no_box.port))
        link.sendall(
            f"POST /api/restore/upload HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n"
            f"Authorization: Bearer {PASSCODE}\r\nContent-Type: application/zip\r\n\r\nPK".encode()
        )
        return link

    with begin_sending(5 * 2**30) as link:
        assert b" 413 " in link.recv(100)
    with begin_sending(10**6):
        eventually(lambda: litter_in(no_box))
        assert "Another backup" in refusal(no_box, "/api/restore/upload", b"PK")
    eventually(lambda: not litter_in(no_box))


def test_an_offer_that_nobody_takes_gives_its_room_back(no_box, mocker):
    mocker.patch.object(restores, "OFFER_SECONDS", 0)
    offer = send_file(no_box, "/api/restore/upload", read(no_box, "/api/backup"))
    eventually(lambda: not litter_in(no_box))
    refusal(no_box, "/api/restore", {"id": offer["id"]})


def test_a_stick_that_hangs_hides_no_other_place(tmp_path, mocker):
    back, real = threading.Event(), listing.backups_in
    mocker.patch.object(backup_routes, "LISTING_SECONDS", 0.5)
    with Daemon(tmp_path, *NO_BOX, "--backup-dir", stick := tmp_path / "stick") as box:
        box.post("/api/backups", {})
        mocker.patch.object(
            listing, "backups_in", lambda at: (at == stick and back.wait(), real(at))[1]
        )
        home, hung, _ = read(box, "/api/restore")["places"]
        back.set()
    assert home["backups"] and hung["problem"] == "The disk is not answering."


@pytest.mark.release
def test_an_earlier_releases_database_and_the_other_roles_backup_both_start(no_box, hub):
    offer = restore_file(no_box, (FIXTURES / "format-1/games.sqlite").read_bytes())
    assert len(no_box.get("/api/games")["games"]) == offer["after"]["games"] > 0
    of_the_hub = read(hub, "/api/backup")
    assert restore_file(hub, read(no_box, "/api/backup"))["role"] == "table"
    assert teams_of(hub) == teams_of(no_box) != []
    restore_file(no_box, of_the_hub)
    assert (teams_of(no_box), no_box.state["phase"]) == ([], "toss")
