"""`make screenshots`: plays part of a game, and photographs each page for the manual."""

import shutil
import time
from functools import partial
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from companion.daemon.demos import made_up_games
from tests.hub.running import Hub
from tests.league.competitions.cup import KNOCK_OUT, ROUND_ROBIN, Cup
from tests.manual import ROOT
from tests.running import Daemon, eventually

FOLDER = ROOT / "docs/screenshots"
SETTLE_SECONDS = 1.0
BANNER_SECONDS = 6.0
TEAMS = {
    "home": "Harbor Gulls",
    "away": "Iron Foxes",
    "home_color": "#1f8fd6",
    "away_color": "#e8622c",
}
WEIGHTS = ("2.71", "2.94", "2.58", "2.83", "3.00", "2.66", "2.90", "2.49", "2.77", "2.97", "2.62")
NUMBERS = (12, 32, 44, 81, 88, 55, 64, 72, 61, 75, 84)
FIRST_QUARTER = [
    *(34, 39, 52, 52, 71, 100, "good"),
    *(76, 72, 58, 58, 44, 31, 0, "good"),
    *(28, 33, 47, 62, 65),
]


def play(box, results):
    for result in results:
        box.do("result", **{"outcome" if isinstance(result, str) else "spot": result})


def weigh_in(box, photograph):
    for side, weights in (("home", WEIGHTS), ("away", WEIGHTS[:4:-1])):
        for number, grams in zip(NUMBERS, weights, strict=False):
            box.do("type_weight", side=side, grams=grams, number=number)
    box.do("weigh_in", side="away")
    for grams in ("2.88", "3.04"):
        box.post("/api/sim/pan", {"grams": 0})
        eventually(lambda: box.state["weigh_in"]["status"] == "ready")
        box.post("/api/sim/pan", {"grams": grams})
        eventually(lambda: box.state["weigh_in"]["on_pan"])
    photograph("weigh-in", "/weigh-in", 1280, 800)
    box.do("end_weigh_in")


def tour(box, photograph):
    box.do("new_game", **TEAMS)
    weigh_in(box, photograph)
    box.do("toss", winner="home")
    box.do("choose", choice="receive")
    play(box, FIRST_QUARTER)
    box.do("start_clocks")
    time.sleep(BANNER_SECONDS)
    photograph("scoreboard", "/scoreboard", 1280, 720)
    key = box.post("/api/coach-links", {})["links"]["home"]["key"]
    photograph("coach", f"/coach#{key}", 390, 700)
    box.do("ready", side="home")
    box.do("ready", side="away")
    box.do("carrier", side="home")
    box.press("away_switch")
    photograph("table", "/", 1280, 800)
    box.release("away_switch")
    photograph("referee", "/referee", 390, 780)
    play(box, [100, "good", None])
    box.do("correct", period=4, plays_run=11)
    box.do("result")
    photograph("games", "/games?game=2", 1280, 800)
    photograph("post", "/post?game=2", 1100, 900)
    cup = Cup(box, KNOCK_OUT | {"third_place": True}, teams=made_up_games.TEAMS)
    for matchup, score in zip(cup.ready, ((21, 7), (10, 14), (17, 13), (28, 24)), strict=True):
        cup.enter(matchup, *score)
    box.do("new_game", matchup=cup.ready[0]["id"])
    box.do("toss", winner="home")
    box.do("choose", choice="receive")
    play(box, FIRST_QUARTER[:7])
    photograph("competition", f"/competitions?id={cup.id}", 1000, 570)


def tour_of_a_hall(hub, photograph):
    Cup(
        hub,
        ROUND_ROBIN,
        teams=(*made_up_games.TEAMS, "Night Herons", "Stone Bears"),
        weigh_once=True,
    )
    tables = [hub.new_table(f"Table {number}") for number in range(1, 5)]
    for table, plays in zip(tables, (7, 15, 3), strict=False):
        table.start_next()
        table.do("toss", winner="home")
        table.do("choose", choice="receive")
        play(table, FIRST_QUARTER[:plays])
    photograph("hall", "/", 1280, 360)


def main():
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, Daemon(folder) as box, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell")
        )
        page = browser.new_page(reduced_motion="reduce")

        def photograph(at, name, path, width, height):
            page.goto(at.link)
            page.set_viewport_size({"width": width, "height": height})
            page.goto(at.url + path)
            time.sleep(SETTLE_SECONDS)
            page.screenshot(path=FOLDER / f"{name}.png")

        tour(box, partial(photograph, box))
        with Hub(box.folder / "hub") as hub:
            tour_of_a_hall(hub, partial(photograph, hub))


if __name__ == "__main__":
    main()
