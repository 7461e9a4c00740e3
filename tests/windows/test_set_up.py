"""The set-up program under Wine. It is one story, since to build and to install take a while."""

import io
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest

from companion import TITLE
from companion.install.card.wheel import own_wheel
from companion.system.network import reply_from
from tests.film.cameras import Phone, camera_link
from tests.film.films import frame_at, give_clip, once_over
from tests.film.footage import clip
from tests.posts.pictures import picture, send
from tests.running import Daemon, companion, eventually
from tests.windows.wine import PATIENCE_SECONDS, Wine

pytestmark = [pytest.mark.release, pytest.mark.timeout(900)]

ROOT = Path(__file__).parents[2]
STATIC = ROOT / "companion/web/static"
IMPORT_EVERY_EXTENSION = """
import importlib, pathlib, sys
for path in pathlib.Path(sys.prefix, "DLLs").glob("*.pyd"):
    importlib.import_module(path.stem)
print("all there")
"""
LIST_THE_CARDS_WHEEL = """
import io, zipfile
from companion.install.card.wheel import own_wheel
print(*zipfile.ZipFile(io.BytesIO(own_wheel().content)).namelist())
"""


class Laptop(Wine):
    def __init__(self, folder):
        super().__init__(folder)
        self.installed = self.user / "Mes jeux préférés/Füßball"
        self.program = self.installed / "companion-program"
        self.data = self.user / "AppData/Local" / ("electric-football-companion/" * 2)

    @property
    def icons(self):
        places = ("Desktop", "AppData/Roaming/Microsoft/Windows/Start Menu/Programs")
        return [path for each in places if (path := self.user / each / f"{TITLE}.lnk").exists()]

    def install(self, set_up):
        # In words of their own, so that no quotes go round the path.
        assert self.run(set_up, "/S", *f"/D={self.name_of(self.installed)}".split()) == 0

    def open_table(self, icon):
        before = len(self.links_opened)
        process = self.double_click(icon)
        eventually(lambda: self.links_opened[before:] or self.message_boxes, PATIENCE_SECONDS)
        assert self.message_boxes == []
        return process, Daemon.at(self.links_opened[before], self.user)


@pytest.fixture
def set_up():
    made = subprocess.check_output(["make", "--no-print-directory", "windows"], cwd=ROOT, text=True)
    return ROOT / made.splitlines()[-1].partition(":")[0]


@pytest.fixture
def laptop(tmp_path):
    with Laptop(tmp_path) as switched_on:
        switched_on.data.mkdir(parents=True)
        (switched_on.data / "settings.toml").write_text('[server]\nhost = "127.0.0.1"\nport = 0\n')
        yield switched_on


def test_a_coach_installs_plays_upgrades_and_removes(set_up, laptop):
    assert set_up.stat().st_size < 150e6
    laptop.installed.mkdir(parents=True)
    (own_file := laptop.installed / "my notes.txt").touch()
    laptop.install(set_up)
    check_what_is_shipped(laptop)

    on_the_desktop, in_the_menu = laptop.icons
    running, table = laptop.open_table(on_the_desktop)
    table.data = laptop.data
    play(table)
    second, same_table = laptop.open_table(in_the_menu)
    assert (same_table.port, second.wait(PATIENCE_SECONDS)) == (table.port, 0)

    (stale := laptop.program / "Lib/site-packages/companion/cli/stale.py").touch()
    laptop.install(set_up)
    assert running.wait(PATIENCE_SECONDS) == 0
    assert not stale.exists()
    running, table = laptop.open_table(on_the_desktop)
    assert (table.state["teams"]["home"]["name"], table.state["down"]) == ("Zoë's Bears", 2)
    table.post("/api/shut-down", {})
    assert running.wait(PATIENCE_SECONDS) == 0
    assert "Traceback" not in (laptop.data / "log.txt").read_text()

    (laptop.data / "settings.toml").write_text("[sever]\n")
    failing = laptop.double_click(on_the_desktop)
    assert "cannot run" in eventually(lambda: laptop.message_boxes, PATIENCE_SECONDS)[0]
    laptop.switch_off()  # nobody is there to close the box
    failing.wait(PATIENCE_SECONDS)

    assert laptop.run(laptop.installed / f"Remove {TITLE}.exe", "/S") == 0
    eventually(lambda: not laptop.icons, PATIENCE_SECONDS)  # a copy of it has done the work
    eventually(lambda: TITLE not in installed_apps(laptop))
    assert [*laptop.installed.iterdir()] == [own_file]
    assert "Zoë's Bears" in companion("games", "list", "--data-dir", laptop.data).stdout


def check_what_is_shipped(laptop):
    assert TITLE in installed_apps(laptop)
    python = laptop.program / "python.exe"
    assert "all there" in laptop.output_of(python, "-c", IMPORT_EVERY_EXTENSION)
    names = set(laptop.output_of(python, "-c", LIST_THE_CARDS_WHEEL).split())
    assert names >= set(ZipFile(io.BytesIO(own_wheel().content)).namelist())
    licences = "".join(path.read_text("latin-1") for path in laptop.program.glob("Licences/*/*"))
    for words in ("PYTHON SOFTWARE FOUNDATION", "Apache License", "Chris Liechti", "SIL OPEN FONT"):
        assert words in licences
    assert all(words in licences for words in ("Pillow", "Bitstream Vera", "WenQuanYi"))
    assert all(words in licences for words in ("x264", "GNU GENERAL PUBLIC LICENSE"))


def play(table):
    assert "Set-Cookie" in reply_from(table.link)
    for path in filter(Path.is_file, STATIC.rglob("*")):
        assert table.get(f"/static/{path.relative_to(STATIC)}") == path.read_bytes()
    table.to_first_down(home="Zoë's Bears")
    table.to_set()
    assert table.do("result", spot=27)["saved"]
    game = f"/api/games/{table.state['game_id']}"
    assert send(table, f"{game}/photos", picture())["saved"]
    assert table.get(f"{game}/report.png").startswith(b"\x89PNG")
    assert Phone(camera_link(table)).request("/api/camera/status", {"status": "off"}) == 200
    give_clip(table, 2, clip())
    table.post(f"{game}/film", {})
    assert once_over(table, f"{game}/film")["failure"] is None
    assert frame_at(table.get(f"{game}/film.mp4"), 3).size == (1280, 720)
    assert table.post("/api/hub/start", {})["port"]


def installed_apps(laptop):
    key = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall"
    return laptop.output_of("reg", "query", key, "/s", "/v", "DisplayName")
