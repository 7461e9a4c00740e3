"""Changes of plan, on a competition's page."""

import re

import pytest
from playwright.sync_api import expect

from tests.league.competitions.cup import ROUND_ROBIN, Cup
from tests.league.pages.test_competitions import MARKUP, PHONE, choose_sheet, matchup, press

pytestmark = pytest.mark.release


def preview(page, words):
    press(page, "See what follows")
    expect(page.get_by_role("dialog").last).to_contain_text(words)


def accept(page, verb):
    dialogs = page.get_by_role("dialog")
    count = dialogs.count()
    press(page, verb)
    expect(dialogs).to_have_count(count - 1)


def test_a_season_changes_as_it_goes_and_leads_to_the_next(visit, daemon, check_page):
    cup = Cup(daemon, ROUND_ROBIN)
    cup.enter(cup.ready[0], 7, 0)
    page = visit(f"/competitions?id={cup.id}#teams", size=PHONE)
    press(page, "Add a team")
    page.get_by_role("combobox", name="Team").fill("owls")
    preview(page, "Owls is in this competition already.")
    page.get_by_role("combobox", name="Team").fill(MARKUP)
    page.get_by_role("button", name="See what follows").dblclick(delay=150)
    expect(page.get_by_role("dialog")).to_contain_text(f"{MARKUP} joins")
    check_page(page)
    assert len(daemon.get("/api/teams")["teams"]) == 4
    cup.post("teams", add={"name": "Rams"})
    press(page, "Add it")
    expect(page.get_by_role("dialog")).to_contain_text("Something changed meanwhile")
    accept(page, "Add it")

    press(page, "Replace Owls")
    page.get_by_label("The stand-in").fill("Foxes")
    page.get_by_label("In the standings").select_option("inherits")
    preview(page, "Foxes stands in for Owls, and inherits its record")
    accept(page, "Replace it")
    expect(page.get_by_text("Replaced by Foxes")).to_be_visible()
    check_page(page)

    press(page, "Change the stages")
    press(page, "Add a stage")
    playoffs = page.get_by_role("group", name="Stage 2")
    playoffs.get_by_label("Teams that qualify").fill("9")
    preview(page, "9 teams cannot qualify, since there are only 6.")
    playoffs.get_by_label("Teams that qualify").fill("4")
    playoffs.get_by_label("Its rules").select_option("tabletop")
    playoffs.get_by_label("A consolation bracket").select_option("For those who do not qualify")
    preview(page, "those who do not qualify. Under the tabletop rules.")
    check_page(page)
    accept(page, "Change them")

    page.get_by_role("link", name="Schedule").click()
    matchup(page, "Bears", "Lions").click()
    press(page, "Reschedule")
    page.get_by_label("Date", exact=True).fill("2027-01-09")
    page.get_by_label("Time").fill("19:30")
    page.get_by_role("spinbutton", name="Round").fill("9")
    page.get_by_label("Swap").check()
    preview(page, "Round 9: Lions v Bears is on Sat 9 Jan 2027, 19:30")
    check_page(page)
    accept(page, "Change it")
    expect(matchup(page, "Lions", "Bears")).to_contain_text("Jan 9")
    press(page, "Give Round 2 a date")
    page.get_by_label("Date", exact=True).fill("2027-01-02")
    preview(page, "is on Sat 2 Jan 2027")
    accept(page, "Change it")
    press(page, "Calendar")
    page.get_by_label("The games of").select_option("Lions")
    check_page(page)
    address = page.get_by_role("link", name="Download", exact=True).get_attribute("href")
    assert b"DTSTART:20270109T193000" in daemon.get(address)
    press(page, "Close")

    choose_sheet(page, b"Home,Away,Score\nCubs,Jets,7-3\n")
    expect(page.get_by_role("dialog")).to_contain_text("Cubs is not in this competition.")
    check_page(page)
    press(page, "Add Cubs")
    preview(page, "Cubs joins")
    accept(page, "Add it")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("Cubs 7, Jets 3|Jets 3, Cubs 7"))
    accept(page, "Accept")
    check_page(page)

    page.get_by_role("link", name="Teams").last.click()
    page.get_by_role("link", name="Start next season").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Winter Cup 2")
    page.get_by_text("Change last season's stages").click()
    page.get_by_role("group", name="Stage 1").get_by_label("Format").select_option("open")
    page.reload()
    press(page, "See the schedule")
    expect(page.get_by_role("region", name="Preview")).to_contain_text("7 teams. You add the games")
    check_page(page)
    press(page, "Start it")
    press(page, "Add a matchup")
    preview(page, "Round 1: Foxes v Cubs")
    press(page, "Add it")
    expect(page.get_by_role("dialog", name="Foxes v Cubs")).to_contain_text("Play it on this table")
    following = daemon.get(f"/api/competitions/{page.url.partition('id=')[2]}")
    assert following["stages"][1]["plan"] == cup.detail["stages"][1]["plan"]


def test_seeding_rounds_are_set_up_with_a_consolation_bracket_under_other_rules(
    visit, daemon, check_page
):
    page = visit("/competitions?new")
    page.get_by_label("Name", exact=True).fill("Open Day")
    page.get_by_role("textbox", name="Teams").fill("\n".join(f"Team {n}" for n in range(8)))
    page.get_by_text("Seeding rounds, then a bracket").click()
    page.get_by_role("spinbutton", name="Rounds").fill("1")
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Rules for the bracket").select_option("tabletop")
    page.get_by_label("A consolation bracket").select_option("For those who lose early")
    check_page(page)
    page.get_by_text("Stage by stage").click()
    press(page, "See the schedule")
    expect(page.get_by_role("region", name="Preview")).to_contain_text("4 games in 1 round")
    check_page(page)
    press(page, "Start it")
    page.wait_for_url("**/competitions?id=*")
    path = f"/api/competitions/{page.url.partition('id=')[2]}"
    for each in daemon.get(path)["matchups"]:
        daemon.post(f"{path}/results", {"matchup": each["id"], "score": {"home": 7, "away": 0}})
    assert daemon.post(f"{path}/advance", {})["stages"][1]["rules"] == "tabletop"
    beside = page.get_by_role("region", name="Consolation bracket")
    beside.get_by_role("button").last.click()
    page.get_by_label("Date", exact=True).fill("2027-01-09")
    preview(page, "Consolation final: Winner of game 8 v Winner of game 9 is on Sat 9 Jan")
    accept(page, "Change it")
    expect(beside).to_contain_text("Jan 9")
    check_page(page)
