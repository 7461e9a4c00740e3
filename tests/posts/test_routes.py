"""Posts on a running box."""

import shutil
import sys
from zipfile import ZipFile

import pytest

from companion.daemon.backups.photos import copy_new
from companion.daemon.backups.restoring import restore
from companion.daemon.backups.zips import BackupSource, write_backup
from companion.posts.pictures import files, uploads
from tests.league.competitions.cup import KNOCK_OUT, ROUND_ROBIN, Cup, finish_game
from tests.posts.pictures import opened, picture, send
from tests.running import AS_A_FILE, Daemon


def text(daemon, path):
    return daemon.get(f"{path}/report?as=text").decode()


def game_of(cup, matchup):
    return f"/api/games/{cup.matchup(matchup)['game_id']}"


def test_what_a_coach_adds_outlasts_a_correction_and_a_restart(no_box):
    path = f"/api/games/{no_box.to_first_down()['game_id']}"
    no_box.do("result", spot=100, runner=32)
    no_box.do("result", outcome="good")
    finish_game(no_box, 7, 0)
    no_box.post(f"{path}/post", {"words": "What a day.", "mvp": {"name": "The line"}})
    for _ in range(2):
        [photo] = send(no_box, f"{path}/photos?play=2&caption=Gone", picture())["photos"]
    no_box.post(path, {"score": {"home": 7, "away": 10}})
    no_box.stop()

    told = text(no_box.start(), path)
    assert told.startswith("Lions edge Bears 10-7") and told.endswith("MVP\n\nThe line\n")
    assert told.index("What a day.") < told.index("for 80 yards") < told.index("(Photo 1: Gone)")
    assert b'<img src="data:image/jpeg;base64,/9j/' in no_box.get(f"{path}/report?as=html")
    assert no_box.get(f"{path}/report?as=bbcode").startswith(b"[b]Lions edge")
    assert opened(no_box.get(f"{path}/report.png")).size == (1200, 630)
    assert opened(no_box.get(f"/api/pictures/{photo['file']}")).size == (64, 48)
    assert no_box.post(f"{path}/photos/{photo['file']}", {"remove": True})["photos"] == []
    for route, body, status in (
        (f"{path}/report?as=pdf", None, 400),
        ("/api/games/99/report.png", None, 404),
        ("/api/games/99/post", {"words": "Lost"}, 404),
        (f"{path}/post", {"words": "\0"}, 400),
        (f"{path}/photos/{photo['file']}", {"caption": "Late"}, 409),
    ):
        assert no_box.request(route, body)[0] == status


def test_a_photo_is_refused_by_its_cause_and_leaves_the_games_their_room(no_box, mocker):
    def refusal(content, query="name=cat.jpg"):
        status, reply = no_box.request(f"/api/games/1/photos?{query}", content, AS_A_FILE)
        return status, reply["error"]

    assert refusal(b"words") == (
        400,
        "cat.jpg: is no picture that the box can read; send a JPEG or a PNG",
    )
    assert refusal(picture(), "play=last")[1].startswith("play:")
    mocker.patch.object(uploads, "LARGEST_UPLOAD_BYTES", 1000)
    assert refusal(bytes(1001))[0] == 413
    mocker.patch.object(files, "ROOM_FOR_GAMES_BYTES", shutil.disk_usage(no_box.data).free)
    assert refusal(picture()) == (409, "The disk is nearly full, and the rest is kept for games.")
    assert files.files_in(no_box.data) == set() and no_box.to_kickoff()["saved"]


def test_a_post_says_what_its_game_meant_when_it_was_played(no_box):
    cup = Cup(no_box, ROUND_ROBIN, KNOCK_OUT)
    season = cup.detail["matchups"]
    for matchup in season:
        owls_are_away = matchup["away"] == "Owls"
        cup.enter(matchup, *((3, 24) if owls_are_away else (14, 10)))
    first, *_, last = (each for each in season if "Owls" in (each["home"], each["away"]))
    assert text(no_box, game_of(cup, first)).endswith("It was the opener for both teams.\n")
    assert "The Owls improved to 3-0" in (told := text(no_box, game_of(cup, last)))
    assert told.endswith("The win put the Owls alone in first place.\n")
    assert "Standings" not in text(no_box, f"{cup.path}/rounds/0/1")
    no_box.post(f"{cup.path}/rounds/0/3/post", {"words": "On to the playoffs."})
    told = no_box.get(f"{cup.path}/rounds/0/3").decode()
    assert "belongs to the Owls, at 3-0.\n\nOn to the playoffs." in told and "1. Owls: 3-0" in told

    cup.post("advance")
    for semifinal in cup.ready:
        cup.enter(semifinal, 7, 0)
    assert "advanced to the final against the Owls." in text(no_box, game_of(cup, semifinal))
    cup.enter(final := cup.ready[0], 21, 20)
    assert "21-20 to win Winter Cup\n" in text(no_box, game_of(cup, final))
    cup.post("results", matchup=final["id"], score={"home": 9, "away": 9}, winner="away")
    told = text(no_box, game_of(cup, final))
    assert "play to a 9-9 tie\n" in told and "as the winner. The Winter Cup title went to" in told
    assert opened(no_box.get(f"{cup.path}/rounds/1/1/report.png")).width == 1200
    assert no_box.request(f"{cup.path}/rounds/1/9/report")[0] == 404


def test_a_logo_follows_a_merge_until_it_is_removed(no_box):
    game = f"/api/games/{no_box.to_kickoff()['game_id']}"
    bears = next(e["id"] for e in no_box.get("/api/teams")["teams"] if e["name"] == "Bears")
    other = f"/api/teams/{no_box.post('/api/teams', {'name': 'Baers'})['id']}"
    logo = send(no_box, f"{other}/logo", picture((900, 600), kind="PNG"))["logo"]
    no_box.post(f"{other}/merge", {"into": bears})
    assert no_box.get(f"{game}/logos") == {"home": logo, "away": None}
    assert opened(no_box.get(f"/api/pictures/{logo}")).size == (256, 171)
    no_box.post(f"/api/teams/{bears}/logo/remove", {})
    assert no_box.get(f"{game}/logos")["home"] is None
    assert no_box.request(f"/api/pictures/{logo}")[0] == 404


def test_photos_go_once_beside_the_backups_and_come_back_with_them(tmp_path):
    stick = tmp_path / "stick"
    with Daemon(tmp_path / "old", "--no-box", "--backup-dir", stick) as box:
        [photo] = send(box, "/api/games/1/photos", picture())["photos"]
        box.post("/api/backups", {})
        copied_at = (copy := files.path_of(stick, file := photo["file"])).stat().st_mtime_ns
        box.post("/api/backups", {})
        signed_in = {"Authorization": f"Bearer {box.env['COMPANION_PASSCODE']}"}
        (whole := tmp_path / "whole.zip").write_bytes(
            box.request("/api/backup", None, signed_in)[1]
        )
    automatic = max(stick.glob("*.zip"), key=lambda path: path.stat().st_mtime_ns)
    assert copy.stat().st_mtime_ns == copied_at and file not in str(ZipFile(automatic).namelist())
    for backup in (automatic, whole):
        assert restore(backup, folder := tmp_path / f"from {backup.name}").missing_photos == 0
        assert files.path_of(folder, file).read_bytes() == copy.read_bytes()

    with Daemon(tmp_path / "new", "--no-box") as box:
        assert send(box, "/api/restore/upload", automatic.read_bytes())["missing_photos"] == [file]
        assert box.request(f"/api/restore/photos?name={file}", b"other", AS_A_FILE)[0] == 400
        send(box, f"/api/restore/photos?name={file}", copy.read_bytes())
        assert files.path_of(box.data, file).read_bytes() == copy.read_bytes()


def test_a_removed_picture_is_deleted_once_nothing_has_it(no_box):
    posts = "/api/games/1/photos", f"/api/games/{no_box.to_kickoff()['game_id']}/photos"
    [photo], _ = (send(no_box, each, picture())["photos"] for each in posts)
    team = f"/api/teams/{no_box.post('/api/teams', {'name': 'Owls'})['id']}"
    for color in ("red", "blue"):
        logo = send(no_box, f"{team}/logo", picture(color=color))["logo"]
    no_box.post(f"{posts[0]}/{photo['file']}", {"remove": True})
    assert files.files_in(no_box.data) == {photo["file"], logo}
    no_box.post(f"{posts[1]}/{photo['file']}", {"remove": True})
    no_box.post(f"{team}/logo/remove", {})
    assert files.files_in(no_box.data) == set()


def test_a_photo_that_no_post_has_is_given_to_nobody_and_is_in_no_backup(no_box, tmp_path):
    [kept] = (each["file"] for each in send(no_box, "/api/games/1/photos", picture())["photos"])
    stray = files.keep(no_box.data, picture(color="blue"), "jpg")  # as a restore may leave one
    assert [no_box.request(f"/api/pictures/{each}")[0] for each in (kept, stray)] == [200, 404]
    source = BackupSource(no_box.data, no_box.data / "settings.toml", "table")
    names = ZipFile(write_backup(source, tmp_path / "later.zip")).namelist()
    assert f"photos/{kept}" in names and f"photos/{stray}" not in names
    assert [*copy_new(no_box.data, tmp_path, tmp_path)] == [kept]


@pytest.mark.release
def test_a_box_loads_jinja_only_for_a_post_and_pillow_never(tmp_path):
    timed = [sys.executable, "-X", "importtime", "-m", "companion"]  # which lists every import
    with Daemon(tmp_path, "--no-box", command=timed) as box:
        path = f"/api/games/{box.to_first_down()['game_id']}"
        for route in (path, f"{path}/logos", "/api/openapi.json"):
            box.get(route)
        box.post("/api/backups", {})
        assert "jinja2" not in box.errors.read_text()
        send(box, f"{path}/photos", picture())
        box.get(f"{path}/report.png")
        box.get(f"{path}/report")
        assert "jinja2" in box.errors.read_text() and "PIL" not in box.errors.read_text()


@pytest.mark.release
def test_a_phone_table_adds_to_the_post_of_its_own_game(hub):
    table = hub.phone_table()
    path = f"/api/games/{table.state['game_id']}"
    table.post(f"{path}/post", {"words": "From table one."})
    send(table, f"{path}/photos", picture())
    assert "From table one.\n\n(Photo 1)" in text(hub, path)
    assert table.get(f"{path}/report.png").startswith(b"\x89PNG")
