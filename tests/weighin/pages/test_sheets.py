"""Challenges, teams that are not at the table, and the sheets of past games."""

import pytest
from playwright.sync_api import expect

from tests.weighin.pages.parts import (
    change,
    choose_roster,
    downloaded_csv,
    errors,
    press,
    rows,
    team,
    upload,
)

PHONE = (360, 740)
ROSTER = b"No.,Pos,Player,Stationary\n9,QB,Sam,yes\n60,G,Tom,\n"


def type_weight(page, grams):
    page.get_by_label("Or type grams").fill(grams)
    page.keyboard.press("Enter")


@pytest.mark.release
def test_a_challenge_asks_which_figure_and_stays_on_the_games_sheet(visit, daemon, check_page):
    game_id = daemon.to_first_down()["game_id"]
    page = visit("/weigh-in", size=PHONE)
    upload(page, ROSTER)
    expect(rows(page)).to_have_count(2)
    press(page, "Challenge")
    check_page(page)
    press(page, "#60 Tom")
    expect(page.locator(".figure-row")).to_contain_text("#60 Tom Challenge")
    type_weight(page, "3.40")
    said = "Challenge of #60 Tom, Bears: 3.40 g fails, 0.40 g over. After play 1."
    expect(team(page).get_by_role("list", name="Challenges")).to_have_text(said)
    expect(page.get_by_label("Or type grams")).to_be_hidden()
    check_page(page)
    press(page, "End weigh-in")
    press(page, "Resume the game")
    daemon.wait_for(paused=False)

    daemon.do("correct", period=4, plays_run=11, score={"home": 3})
    daemon.do("result")
    expect(page.locator(".masthead")).to_contain_text("Final")
    expect(page.get_by_role("button", name="roster")).to_have_count(0)
    press(page, "Weigh Bears")
    expect(rows(page).locator(".verdict")).to_have_text(["Next", "To weigh"])
    expect(team(page)).to_contain_text("Roster of 2")
    page.get_by_role("link", name="The finished game's sheet").click()
    expect(page.locator(".masthead")).to_contain_text(f"Bears vs. Lions · Game {game_id}")

    daemon.do("new_game", rules="league", home="Owls", away="Jets")
    page.reload()
    expect(page.get_by_role("list", name="Challenges")).to_have_text(said)
    assert '"Bears",60,"G","Tom",3.40,3,"fail"' in downloaded_csv(page)
    check_page(page)
    page.emulate_media(media="print")
    expect(page.get_by_text("Away coach")).to_be_visible()


@pytest.mark.release
def test_a_saved_team_is_weighed_while_table_top_has_the_table(visit, daemon, check_page):
    owls = daemon.post("/api/teams", {"name": "Owls"})["id"]
    daemon.do("new_game", rules="tabletop", home="Bears", away="Lions")
    page = visit(f"/weigh-in?team={owls}", size=PHONE)
    press(page, "Weigh this team")
    expect(page.locator(".readout")).to_contain_text("Owls")
    expect(page.get_by_role("link", name="CSV")).to_be_visible()
    upload(page, ROSTER)
    expect(page.locator(".figure-row")).to_contain_text("#9 Sam")
    type_weight(page, "3.50")
    expect(page.locator(".weights .verdict")).to_have_text(["Exempt", "Next"])
    check_page(page)
    press(page, "End weigh-in")
    page.get_by_role("link", name="The sheet of Owls").click()
    expect(page.get_by_role("button", name="Weigh this team")).to_be_visible()
    assert '"Owls",9,"QB","Sam",3.50,3,"exempt"' in downloaded_csv(page)
    check_page(page)

    page.goto("/weigh-in")
    press(page, "Another team")
    page.get_by_role("combobox", name="Team").select_option("Bears")
    press(page, "Weigh")
    type_weight(page, "2.50")
    expect(page.get_by_role("region", name="Bears").locator(".weights b")).to_have_text("2.50")
    daemon.do("new_game", rules="league", home="Owls", away="Bears")
    expect(page.locator(".weights b")).to_have_text(["3.50", "2.50"])


@pytest.mark.release
def test_a_removed_roster_comes_back_an_odd_exemption_warns_and_old_errors_leave(visit, daemon):
    daemon.do("new_game", rules="league", home="Bears", away="Lions")
    page = visit("/weigh-in", before=lambda page: page.clock.install())
    upload(page, ROSTER)
    expect(rows(page)).to_have_count(2)
    for grams in ("3.50", "3.40"):
        daemon.do("type_weight", side="home", grams=grams)
    change(page, "#60 Tom", "Exempt")
    expect(rows(page).last).to_contain_text("Exempt, but not a quarterback")
    expect(page.locator(".weigh-controls").first).to_contain_text("One of 2 exempt figures")

    choose_roster(page, b"%PDF")
    expect(errors(page)).to_contain_text("neither CSV")
    press(page, "Weigh Lions")
    expect(errors(page)).to_have_count(0)
    page.get_by_role("button", name="Remove roster").dblclick()
    expect(rows(page).first).to_contain_text("Fail")
    page.clock.fast_forward(1000)
    press(page, "Restore roster")
    expect(rows(page).first).to_contain_text("Sam")
