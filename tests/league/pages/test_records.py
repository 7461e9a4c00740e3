"""From a typed box score to a career, the record book, the scoreboard and the league's site."""

import pytest
from playwright.sync_api import expect

from tests.league.competitions.cup import PLAYOFFS, ROUND_ROBIN, Cup
from tests.league.games.test_routes import team_id
from tests.league.pages.records import MARKUP, PHONE, fill, lose_next_reply, part, rows, tap, upload

pytestmark = pytest.mark.release

NOTEBOOK = b"Date,Team,Opponent,Score,No,Name,Runs,Yds\n" + b"".join(
    b"9/%d/1987,Bears,Lions,7-0,30,Tan,2,5\n" % day for day in range(1, 11)
)


def test_a_notebook_becomes_careers_and_records_and_one_of_them_falls(visit, daemon, check_page):
    page = visit("/games", size=PHONE)
    tap(page, "Import")
    upload(page, "Choose a sheet", {"1987.csv": NOTEBOOK})
    expect(page.get_by_text("Results set: 10")).to_be_visible()
    tap(page, "Accept")
    expect(page.get_by_text("Imported 10 games.")).to_be_visible()

    game = daemon.get("/api/games")["games"][0]["id"]
    page.goto(f"/games?game={game}")
    expect(rows(page, "rushing")).to_contain_text(["#30 Tan"])
    tap(page, "Edit box score")
    bears = page.get_by_role("group", name="Bears")
    fill(bears, {"Rushing player, row 2": f"5 {MARKUP}", "Passing player, row 1": "Ito"})
    bears.get_by_label("Passing player, row 1").focus()
    page.keyboard.type("\n9\n8\n")
    fill(bears, {"Runs, row 2": "1", "Rushing yards, row 2": "9"})
    tap(page, "Save box score")
    expect(part(page, "Box score").get_by_role("alert")).to_contain_text("Ito: has more passes")
    check_page(page)
    fill(bears, {"Passes thrown, row 1": "12"})
    lose_next_reply(page, "/box-score")
    tap(page, "Save box score")
    expect(part(page, "Box score").get_by_role("alert")).to_contain_text("did not answer")
    tap(page, "Save box score")
    expect(page.get_by_role("button", name="Edit box score")).to_be_visible()
    expect(rows(page, "passing")).to_contain_text(["9/12"])

    page.goto(f"/teams?team={team_id(daemon, 'Bears')}")
    page.get_by_label("Show").select_option("#30 Tan")
    expect(rows(page, "rushing")).to_contain_text(["1987", "Career"])
    tap(page, "Join two careers")
    page.get_by_label("is the same player as").select_option(label=f"#5 {MARKUP}")
    tap(page, "Join them")
    expect(rows(page, "rushing").last).to_contain_text("59")
    check_page(page)
    tap(page, "Part two careers")
    tap(page, "Part them")
    expect(rows(page, "rushing").last).to_contain_text("50")

    page.goto("/records")
    expect(part(page, "Rushing")).to_contain_text(MARKUP)
    check_page(page)
    page.get_by_role("link", name="Career").click()
    expect(part(page, "Rushing")).to_contain_text("50")

    daemon.to_first_down()
    with (page := visit("about:blank")).expect_response("**/records"):
        page.goto("/scoreboard")
    daemon.do("result", spot=32, runner=7)
    expect(page.locator(".moment")).to_contain_text("Rushing yards in a game: 12. It was 9")
    daemon.do("undo")
    expect(page.get_by_text("New record")).to_have_count(0)


def test_a_folder_is_chosen_on_the_page_and_its_site_opens_from_there(
    visit, daemon, check_page, tmp_path
):
    cup = Cup(daemon, ROUND_ROBIN, PLAYOFFS, teams=("Owls", MARKUP))
    game = cup.enter(cup.ready[0], 21, 7)["matchups"][0]["game_id"]
    line = {"name": MARKUP, "counts": {"passing_attempts": 30, "passing_yards": 100}}
    daemon.post(f"/api/games/{game}/box-score", {"home": [line], "away": [line]})
    cup.post("advance")
    (tmp_path / "Synced").mkdir()
    page = visit(f"/competitions?id={cup.id}", size=PHONE)
    tap(page, "Web site")
    tap(page, "Choose a folder")
    page.get_by_label("Folder", exact=True).fill(str(tmp_path))
    page.keyboard.press("Enter")
    tap(page, "Synced")
    expect(page.get_by_text("It has no folders.")).to_be_visible()
    check_page(page)
    tap(page, "Keep it here")
    expect(page.get_by_text("It is up to date.")).to_be_visible()

    page.goto((tmp_path / "Synced" / "League site" / "index.html").as_uri())
    for link in ("Records", MARKUP, "Report", "Standings"):
        page.get_by_role("link", name=link, exact=True).first.click()
        page.wait_for_load_state()
        check_page(page)
