"""The longest names, in wide letters of several scripts, fit on every page all through a game."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.game.model.commands import LONGEST_NAME

MISFITS = Path(__file__).with_name("misfits.js").read_text()
SIZES = ((360, 740), (768, 1024), (1280, 720), (1920, 1080))
PAIRS = {
    "japanese-latin": ("東京エレクトリック", "W"),
    "arabic-emoji": ("نادي الاتحاد الرياضي ", "🏈🦁🐻"),
}

pytestmark = pytest.mark.release


@pytest.fixture(params=PAIRS.values(), ids=PAIRS)
def names(request, daemon, need_glyphs):
    home, away = names = [(part * LONGEST_NAME)[:LONGEST_NAME] for part in request.param]
    need_glyphs(*names)
    daemon.do("new_game", rules="league", home=home, away=away)
    return names


def assert_fit(page, names):
    expect(page.locator("body")).to_contain_text(names[0])
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(MISFITS, names) == [], f"at {width}x{height}"


def to_first_down(daemon):
    daemon.do("toss", winner="home")
    daemon.do("choose", choice="receive")
    daemon.do("result")


def to_the_end(daemon):
    daemon.do("result", spot=100)
    daemon.do("result", outcome="good")
    daemon.do("result")
    daemon.do("correct", period=4, plays_run=11)
    daemon.do("result")


@pytest.mark.parametrize("path", ["/", "/scoreboard", "/overlay", "/referee"])
def test_on_the_live_pages(visit, daemon, names, path):
    page = visit(path)
    assert_fit(page, names)
    for play_on in (to_first_down, type(daemon).to_set, to_the_end):
        play_on(daemon)
        page.reload()
        assert_fit(page, names)


@pytest.mark.parametrize("path", ["/scoreboard", "/overlay"])
def test_on_a_banner(visit, daemon, names, path):
    to_first_down(daemon)
    page = visit(path, reduced_motion="reduce")
    expect(page.locator(".bar-name")).to_have_text(names)
    daemon.do("result", spot=100)
    expect(page.locator(".moment-detail")).to_contain_text(names[0])
    assert_fit(page, names)


@pytest.mark.parametrize("taps", [["Flag"], ["More", "Correct the game"]], ids=["flag", "correct"])
def test_on_the_referees_sheets(visit, daemon, names, taps):
    to_first_down(daemon)
    page = visit("/referee", reduced_motion="reduce")
    for name in taps:
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text(names[0])
    assert_fit(page, names)


def test_in_the_weigh_in_and_the_record(visit, daemon, names):
    roster = "Number,Name\n9,{}\n12,{}\n".format(*names).encode()
    sent = daemon.request("/api/rosters/home", roster, {"Content-Type": "application/octet-stream"})
    assert sent[0] == 200
    daemon.do("type_weight", side="home", grams="2.9", number=9)
    game_id = daemon.do("weigh_in", side="home")["game_id"]
    assert_fit(visit("/weigh-in"), names)
    daemon.do("end_weigh_in")
    to_first_down(daemon)
    to_the_end(daemon)
    for path in ("/games", f"/games?game={game_id}", f"/post?game={game_id}"):
        assert_fit(visit(path), names)


def test_where_the_browser_has_a_smallest_font_size(visit, names):
    page = visit("/scoreboard", bypass_csp=True)
    page.add_style_tag(content=".fitted > span { font-size: max(14px, var(--fit) * 1em) }")
    assert_fit(page, names)


def test_undo_and_redo_are_whole_on_a_phone(visit, daemon):
    daemon.to_first_down(home="Green Bay Packers", away="Tampa Bay Buccaneers")
    daemon.do("result", spot=100)
    daemon.do("undo")
    page = visit("/referee")
    expect(page.locator(".history .words")).to_have_count(2)
    for width, height in ((360, 740), (375, 553), (844, 390), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        for words in page.locator(".history .words").all():
            assert words.evaluate("(words) => words.scrollHeight - words.clientHeight") <= 1
        expect(page.get_by_role("button", name="More")).to_be_in_viewport(ratio=0.99)
