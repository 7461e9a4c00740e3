import pytest
from playwright.sync_api import expect

from tests.league.pages.records import (
    MARKUP,
    PHONE,
    check_download,
    fill,
    finish,
    lose_next_reply,
    part,
    rows,
    tap,
    upload,
)


def make(daemon, name, **fields):
    return daemon.post("/api/teams", {"name": name, **fields})["id"]


def roster(daemon, team_id):
    figures = daemon.get(f"/api/teams/{team_id}")["roster"]
    return [(figure["number"], figure["name"], figure["grams"]) for figure in figures]


@pytest.mark.release
def test_a_team_is_made_found_and_edited(visit, daemon, check_page):
    page = visit("/teams", size=PHONE)
    expect(page.get_by_text("No teams yet")).to_be_visible()
    for name in ("Owls 10", "Owls 9", "Águilas"):
        make(daemon, name, coach="Pat O'Neil" if name == "Owls 9" else None)
    names = page.locator(".team-card b")
    expect(names).to_have_text(["Águilas", "Owls 9", "Owls 10"])
    for sought, found in (("AGUI", "Águilas"), ("oneil owls", "Owls 9")):
        fill(page, {"Find a team or a coach": sought})
        expect(names).to_have_text([found])
    check_page(page)

    tap(page, "New team")
    fill(page, {"Name": "águilas", "Coach": MARKUP})
    tap(page, "Make it")
    problem = page.get_by_role("dialog").get_by_role("alert")
    expect(problem).to_contain_text("That name belongs to Águilas")
    fill(page, {"Name": MARKUP})
    page.get_by_role("button", name="Make it").dblclick()
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    check_page(page)

    address = f"/api/teams/{page.url.partition('=')[2]}"
    tap(page, "Edit")
    daemon.post(address, {"coach": "Lee"})
    fill(page, {"Name": "Chicago Bears", "Short name": "Much too long"})
    tap(page, "Save")
    expect(problem).to_have_text("Short name: the display has 8 characters")
    fill(page, {"Short name": ""})
    tap(page, "Save")
    expect(part(page, "Record")).to_contain_text("Coached by Lee")
    assert (daemon.get(address)["color"], daemon.get(address)["short_name"]) == (None, "BEARS")

    tap(page, "Edit")
    fill(page, {"Coach": "Sam", "Color": "#102030"})
    lose_next_reply(page, address)
    tap(page, "Save")
    expect(problem).to_contain_text("did not answer")
    fill(page, {"Coach": "Lee"})
    tap(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert daemon.get(address).items() >= {"coach": "Lee", "color": "#102030"}.items()


@pytest.mark.release
def test_a_roster_is_typed_loaded_removed_and_brought_back(visit, daemon, check_page):
    team_id = make(daemon, "Owls")
    page = visit(f"/teams?team={team_id}", size=PHONE)
    tap(page, "Type a roster")
    for line in ("00\tReed\tC\t2,9", "7\tSlip", f"0\t{MARKUP}\t\t0"):
        for text in line.split("\t"):
            page.keyboard.type(text)
            page.keyboard.press("Tab")
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Enter")
    tap(page, "Remove row 2")
    tap(page, "Save roster")
    problem = part(page, "Roster").get_by_role("alert")
    expect(problem).to_contain_text("Row 3: a weight must be above 0")
    daemon.post(f"/api/teams/{team_id}", {"roster": [{"number": 5}]})
    expect(part(page, "Roster")).to_contain_text("changed elsewhere")
    check_page(page)
    fill(page, {"Grams, row 3": ""})
    fill(page, {"Name, row 1": "Reid"})
    slow = []
    page.route(f"**/api/teams/{team_id}", lambda route: slow.append(route), times=1)
    tap(page, "Save roster")
    fill(page, {"Name, row 1": "Reed"})
    slow[0].continue_()
    expect(problem).to_contain_text("not what you have typed since")
    tap(page, "Save roster")
    numbers = part(page, "Roster").get_by_role("rowheader")
    expect(numbers).to_have_text(["00", "0"])
    typed = [("00", "Reed", "2.9"), ("0", MARKUP, None)]
    assert roster(daemon, team_id) == typed
    expect(part(page, "Roster")).to_contain_text("#00 Reed: wrong number")
    check_page(page)

    tap(page, "Edit roster")
    fill(page, {"Name, row 1": "A changed mind"})
    tap(page, "Cancel")
    tap(page, "Discard them")
    upload(page, "Load a file", {"owls.csv": b"Number,Name\nabc,Tan\n"})
    expect(page.get_by_role("dialog")).to_contain_text("owls.csv: row 2")
    expect(page.get_by_role("button", name="Accept")).to_be_disabled()
    tap(page, "Cancel")
    assert roster(daemon, team_id) == typed
    upload(page, "Load a file", {"owls.csv": b"Number,Name\n80,Tan\n,Team Total\n"})
    expect(page.get_by_role("dialog")).to_contain_text("Removed: ")
    tap(page, "Accept")
    expect(numbers).to_have_text(["80"])
    expect(part(page, "Roster").get_by_role("status")).to_contain_text("Total")

    page.get_by_role("button", name="Remove roster").dblclick()
    expect(part(page, "Roster")).to_contain_text("No roster")
    expect(part(page, "Roster")).not_to_contain_text("warning")
    page.get_by_role("button", name="Bring back the earlier roster").dblclick()
    expect(numbers).to_have_text(["80"])
    assert roster(daemon, team_id) == [("80", "Tan", None)]


@pytest.mark.release
def test_a_merge_joins_records_and_careers_and_is_taken_back(visit, daemon, check_page):
    bears = make(daemon, "Bears", roster=[{"number": 34, "name": "Reed"}])
    misspelt = make(daemon, "Bearz")
    for name in ("Bears", "Bearz"):
        daemon.to_first_down(home=name)
        daemon.do("result", spot=30, runner=34)
        daemon.do("correct", score={"home": 7})
        finish(daemon)
    page = visit(f"/teams?team={misspelt}", size=PHONE)
    tap(page, "Merge")
    expect(page.locator("dialog option")).to_have_text(["Choose a team", "Bears", "Lions"])
    page.get_by_label("Merge into").select_option(label="Bears")
    tap(page, "Merge it")
    expect(page).to_have_url(f"/teams?team={bears}")
    expect(part(page, "Record").locator("dd")).to_have_text(["2", "0", "0", "14", "0"])
    expect(rows(page, "rushing")).to_have_text(["#34 Reed 2 20 0 10"], use_inner_text=True)
    expect(page.locator(".result")).to_have_count(2)
    check_page(page)
    check_download(page, daemon, "Players CSV", f"/api/teams/{bears}/players.csv")

    tap(page, "Take back the merge of Bearz")
    expect(page.locator(".result")).to_have_count(1)
    expect(part(page, "Weigh-in")).to_contain_text("not cleared", ignore_case=True)
    for number in range(34, 45):
        daemon.do("type_weight", team="Bears", grams="2.9", number=number)
    expect(page.locator(".clearance")).to_have_attribute("data-cleared", "true")
    link = part(page, "Weigh-in").get_by_role("link")
    expect(link).to_have_attribute("href", f"/weigh-in?team={bears}")

    page.goto("/teams?team=../state")
    expect(page.locator("#problem")).to_have_text("There is no such team.")


@pytest.mark.release
def test_a_color_can_be_cleared(visit, daemon):
    team_id = make(daemon, "Owls", color="#123456")
    page = visit(f"/teams?team={team_id}")
    for name in ("Edit", "No color", "Save"):
        tap(page, name)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert daemon.get(f"/api/teams/{team_id}")["color"] is None
