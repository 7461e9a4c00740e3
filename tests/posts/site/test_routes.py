"""A competition's site, on the real daemon."""

import io
import posixpath
import re
import subprocess
import sys
import zipfile

from PIL import Image

from companion.posts.site import keeper
from tests.league.competitions.cup import PLAYOFFS, ROUND_ROBIN, Cup, finish_game
from tests.league.games.test_routes import team_id
from tests.running import AS_A_FILE, PASSCODE, eventually

MARKUP = '"><script>alert(1)</script>'


def picture(color):
    Image.new("RGB", (64, 48), color).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def site_of(cup):
    with zipfile.ZipFile(io.BytesIO(cup.daemon.get(f"{cup.path}/site"))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def play(cup, *score):
    game_id = cup.daemon.do("new_game", matchup=cup.ready[0]["id"])["game_id"]
    finish_game(cup.daemon, *score)
    return game_id


def test_a_box_that_makes_no_site_loads_no_library_for_one():
    code = "import sys, companion.daemon.web_app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "companion.posts.site.pages" in loaded
    assert not {"jinja2", "PIL", "psutil"} & {*loaded}


def test_the_site_is_whole_by_itself_and_follows_the_records(no_box):
    box = no_box
    cup = Cup(box, ROUND_ROBIN, PLAYOFFS, teams=("Owls", MARKUP), name=f"{MARKUP} Cup")
    owls = team_id(box, "Owls")
    box.post(f"/api/teams/{owls}", {"coach": MARKUP, "roster": [{"number": 1, "name": MARKUP}]})
    game = play(cup, 21, 7)
    photo = box.request(f"/api/games/{game}/photos", picture("red"), AS_A_FILE)[1]["photos"][0]
    assert box.request(f"/api/teams/{owls}/logo", picture("blue"), AS_A_FILE)[0] == 200
    cup.post("advance")
    final = cup.enter(cup.ready[0], 9, 0)["matchups"][-1]["game_id"]
    line = {"name": MARKUP, "counts": {"rushing_attempts": 3, "rushing_yards": 77}}
    box.post(f"/api/games/{final}/box-score", {"home": [line]})

    site = site_of(cup)
    pages = {name: each.decode() for name, each in site.items() if name.endswith((".html", ".css"))}
    reached = {"index.html", "fonts/OFL.txt"}
    for name, page in pages.items():
        assert not re.search(rf"<script|\b{PASSCODE}\b|127\.0\.0\.1|{box.data}", page)
        for link in re.findall(r'(?:href=|src=|url\()"([^"]*)"', page):
            reached.add(posixpath.normpath(posixpath.join(posixpath.dirname(name), link)))
    assert reached == set(site)
    assert photo["file"] in pages[f"games/{game}.html"]
    assert photo["file"] in pages[f"teams/{owls}.html"]
    for name in ("leaders.html", "records.html", f"games/{final}.html"):
        assert "77" in pages[name]
    assert "Champion" in pages["bracket.html"]

    box.post(f"/api/games/{final}", {"void": True})
    box.post(f"/api/games/{game}", {"score": {"home": 58}})
    right = box.post("/api/teams", {"name": "Night Owls"})["id"]
    box.post(f"/api/teams/{owls}/merge", {"into": right})
    (box.data / "photos" / photo["file"]).unlink()  # as after a restore without the photos
    site = site_of(cup)
    assert not {f"games/{final}.html", f"teams/{owls}.html", f"photos/{photo['file']}"} & {*site}
    assert b">58<" in site[f"teams/{right}.html"]
    assert b">77<" not in site["records.html"]
    assert b"Champion" not in site["index.html"]
    cup.post("teams", **{"replace": "Night Owls", "with": {"name": "Rams"}})
    assert b"Replaced by Rams" in site_of(cup)[f"teams/{right}.html"]
    assert box.request(f"/api/competitions/{'0' * 32}/site")[0] == 404


def test_a_folder_is_kept_current_through_a_restart_and_a_lost_disk(no_box, tmp_path, mocker):
    mocker.patch.object(keeper, "LOOK_SECONDS", 0.02)
    box, folder, signed_in = no_box, tmp_path / "Site", {"Authorization": f"Bearer {PASSCODE}"}
    cup, other = (Cup(box, ROUND_ROBIN, teams=("Owls", "Bears")) for _ in range(2))

    def status():
        return box.request(f"{cup.path}/site/folder", headers=signed_in)[1]

    def kept():
        eventually(lambda: status()["is_current"])
        files = filter(lambda path: path.is_file(), folder.rglob("*"))
        return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}

    cup.post("site/folder", folder=f'"{folder}"')
    assert kept() == site_of(cup)
    assert box.get(f"{cup.path}/site/folder")["folder"] is None
    listing = box.request(f"/api/folders?in={tmp_path}", headers=signed_in)[1]
    assert [each["name"] for each in listing["folders"]] == ["data", "Site"]
    assert box.request("/api/folders")[0] == 401

    (tmp_path / "index.html").write_text("his own")
    for taken, cause in (
        (folder, "has the site of"),
        (tmp_path, "has an index.html"),
        (box.data / "photos", "own data folder"),
        (tmp_path / "no" / "such", "not there"),
    ):
        assert cause in other.refusal("site/folder", folder=str(taken))
    assert box.request(f"{other.path}/site/folder", {"folder": "Site"})[0] == 400

    folder.rename(away := tmp_path / "unplugged")
    game = play(cup, 7, 0)
    assert eventually(lambda: status()["problem"]) == "The folder is not there."
    box.stop()
    away.rename(folder)
    box.start()
    assert f"games/{game}.html" in kept()
    box.post(f"/api/games/{game}", {"void": True})
    assert kept() == site_of(cup)
    assert cup.post("site/folder", folder=None)["folder"] is None
    assert (folder / "index.html").exists()
