"""The draft's page, and the logos on the screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.league.competitions.cup import ROUND_ROBIN, Cup, finish_game
from tests.league.pages.records import MARKUP, PHONE, lose_next_reply, tap
from tests.posts.pictures import picture
from tests.running import eventually

pytestmark = pytest.mark.release

PASTE = """() => document.addEventListener("paste", ({ clipboardData: data }) => {
    window.pasted = { text: data.getData("text/plain"), html: data.getData("text/html") };
}, { once: true })"""


def copied(page, form):
    tap(page, form)
    expect(page.get_by_text(f"{form} copied.")).to_be_visible()
    page.evaluate(PASTE)
    page.keyboard.press("Control+V")
    return page.evaluate("window.pasted")


def choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        tap(page, button)
    chooser.value.set_files(
        [{"name": name, "mimeType": "image/jpeg", "buffer": files[name]} for name in files]
    )


def test_from_the_final_horn_to_the_clipboard_on_two_phones(daemon, visit, check_page):
    path = f"/api/games/{daemon.to_first_down(home=MARKUP)['game_id']}"
    daemon.do("result", spot=100, passer=12, receiver=88)
    daemon.do("result", outcome="good")
    page = visit("/referee", size=PHONE)
    finish_game(daemon, 7, 0)
    page.get_by_role("link", name="Post").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(MARKUP)
    expect(page.get_by_role("region", name="Drives")).to_contain_text("Touchdown")

    choose(page, "Add photos", {"notes.jpg": b"words", "snap.jpg": picture()})
    expect(page.get_by_text("notes.jpg: is no picture")).to_be_visible()
    tap(page, "Edit Photo 1")
    page.get_by_label("Caption").fill("All alone")
    page.get_by_label("It shows").select_option("2")
    page.get_by_role("dialog").get_by_role("button", name="Save").click()
    expect(page.locator("figcaption")).to_have_text("All alone")
    page.get_by_label("MVP").select_option(f"#12 ({MARKUP})")
    expect(page.locator(".paper p").last).to_contain_text("#12")
    check_page(page)

    # The other phone cannot reach the box as it types, and is then closed.
    other = visit(page.url, size=PHONE)
    other.route("**/post", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    other.get_by_label("Your own words").fill("From the stands.")
    lose_next_reply(page, f"{path}/post")
    page.get_by_label("Your own words").fill("From the")
    eventually(lambda: page.get_by_text("kept in this browser").is_visible())
    page.get_by_label("Your own words").fill("From the bench.")
    pasted = copied(page, "Rich text")
    assert "<p>From the bench.</p>" in pasted["html"] and "data:image/jpeg" in pasted["html"]
    assert "api/pictures" not in pasted["html"] and "&lt;img src=x" in pasted["html"]
    other.goto("about:blank")
    other.unroute("**/post")
    other.goto(page.url)
    for phone in (page, other):
        words = phone.get_by_label("Your own words")
        expect(words).to_have_value("From the bench.\n\nFrom the stands.")

    page.get_by_label("Photos go inside").uncheck()
    assert "<p>(Photo 1: All alone)</p>" in copied(page, "Rich text")["html"]
    bbcode = daemon.get(f"{path}/report?as=bbcode").decode()
    assert copied(page, "BBCode") == {"text": bbcode, "html": ""}


def test_a_logo_reaches_the_screens_and_a_round_has_its_post(daemon, visit, check_page):
    cup = Cup(daemon, ROUND_ROBIN, teams=("Owls", "Bears"))
    daemon.do("new_game", matchup=cup.ready[0]["id"])
    screens = [visit("/scoreboard"), visit("/overlay")]
    page = visit(f"/teams?team={cup.detail['teams'][0]['id']}", size=PHONE)
    choose(page, "Add a logo", {"owl.png": picture(kind="PNG")})
    for screen in screens:
        expect(screen.locator(".bar-logo")).to_have_js_property("naturalWidth", 64)
        screen.close()

    finish_game(daemon, 7, 3)
    page.goto(f"/competitions?id={cup.id}")
    page.get_by_role("link", name="Post Round 1").click()
    expect(page.locator(".result-picture")).to_have_js_property("naturalWidth", 1200)
    assert re.match(r"Winter Cup: Round 1\n\n\w+ 7, \w+ 3", copied(page, "Plain text")["text"])
    check_page(page)
