"""The hub's pages, and a joined table's."""

import re
import signal

import pytest
from playwright.sync_api import expect

from tests.hub.running import PhoneTable
from tests.hub.test_hall import under_way
from tests.league.competitions.cup import KNOCK_OUT, ROUND_ROBIN, Cup, finish_game
from tests.league.record_book.test_routes import runs, typed
from tests.posts.pictures import picture, send
from tests.posts.test_page import choose
from tests.running import eventually

PHONE = (360, 740)
MARKUP = "<b>Owls</b> & " + "W" * 26


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.release
def test_a_table_joins_from_the_referees_page_and_starts_its_game(visit, daemon, hub, check_page):
    Cup(hub, KNOCK_OUT, teams=(MARKUP, "Bears"))
    page, board = visit("/referee", size=PHONE), visit("/scoreboard")
    tap(page, "More")
    tap(page, "Tournament hub")
    page.get_by_label("The hub's address").fill(hub.url.removeprefix("http://"))
    page.get_by_label("The hall's code").fill("AAAAAA")
    tap(page, "Join")
    expect(page.get_by_text("not the hub's code")).to_be_visible()
    check_page(page)
    page.get_by_label("The hall's code").fill(hub.post("/api/hall/code", {})["code"].lower())
    tap(page, "Join")
    for each in (page, board):
        expect(each.get_by_text(f"Up next: {MARKUP} v Bears")).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Start", exact=True).dblclick()
    assert eventually(lambda: daemon.state["matchup"]) and daemon.state["game_id"] == 2

    hub.stop()
    finish_game(daemon, 7, 0)
    expect(page.get_by_text("One result waits to be sent")).to_be_in_viewport(ratio=1)
    tap(page, "More")
    tap(page, "Tournament hub")
    tap(page, "Leave, with results unsent")
    daemon.wait_for(hub=None)


@pytest.mark.own_process
def test_the_organizer_runs_the_hall_from_a_phone(visit, hub, check_page):
    page = visit("/", size=PHONE, at=hub)
    expect(page.get_by_text("A tournament in four steps")).to_be_visible()
    check_page(page)
    one, two = hub.new_table("Table 1"), hub.new_table("Table 2")
    cup = Cup(hub, ROUND_ROBIN, teams=(MARKUP, "Bears", "Lions", "Jets"))
    first, second = one.wait_for_next(), two.wait_for_next()
    tile = page.get_by_role("region", name="Table 2")
    page.get_by_role("button", name=f"Move {first['home']} v {first['away']}").click()
    page.get_by_role("combobox").select_option(index=1)
    check_page(page)
    page.get_by_role("button", name="Move it").click()
    two.wait_for_hub(next=first)
    two.start_next()
    two.do("toss", winner="home")
    two.do("choose", choice="receive")
    two.do("correct", score={"home": 13})
    expect(tile).to_contain_text("13")
    expect(tile).to_contain_text("0 min")

    two.stop(signal.SIGKILL)
    expect(tile).to_contain_text("Offline")
    check_page(page)
    tile.get_by_role("button", name="Result").click()
    page.get_by_role("spinbutton").first.fill("13")
    page.get_by_role("spinbutton").last.fill("6")
    page.get_by_role("button", name="Save").click()
    eventually(lambda: cup.matchup({"id": first["matchup"]})["status"] == "final")

    page.get_by_role("button", name="More for Table 1").click()
    page.get_by_role("button", name="Do it").click()
    expect(page.get_by_role("region", name="Table 1")).to_contain_text("Taken out")
    expect(page.get_by_role("region", name="On deck")).to_contain_text(second["away"])
    hub.stop(signal.SIGKILL)
    hub.start().change("Table 1", out=False)
    expect(page.get_by_role("region", name="Table 1")).to_contain_text("Up next")


@pytest.mark.release
def test_the_desk_the_tv_and_a_coachs_phone(visit, hub, check_page):
    Cup(hub, ROUND_ROBIN, teams=(MARKUP, "Bears", "Lions", "Jets"), weigh_once=True)
    desk, tv = visit("/weigh-in", at=hub), visit("/tv", size=(1280, 720), signed_in=False, at=hub)
    phone = visit("/where", size=PHONE, signed_in=False, at=hub)
    phone.get_by_label("Your team").select_option(label=MARKUP)
    expect(phone.get_by_role("status")).to_contain_text("Not weighed")
    expect(phone.get_by_role("status")).to_contain_text("On deck")

    hub.weigh(MARKUP, figures=10)
    desk.get_by_role("button", name=MARKUP).click()
    desk.get_by_label("Or type grams").fill("2.95")
    desk.keyboard.press("Enter")
    expect(desk.get_by_text("1 of 4 teams cleared")).to_be_visible()
    check_page(desk)

    table = hub.new_table("Corner table")
    assert MARKUP in table.wait_for_next().values()
    phone.reload()
    expect(phone.get_by_role("heading", name="Corner table")).to_be_visible()
    expect(phone.get_by_role("status")).to_contain_text("Cleared")
    check_page(phone)
    tv.reload()
    expect(tv.get_by_role("region", name="Corner table")).to_contain_text(MARKUP)
    expect(tv.get_by_role("region", name="On deck")).to_be_visible()
    check_page(tv)


@pytest.mark.release
def test_who_is_not_cleared_and_a_game_that_is_called_off(visit, hub, check_page):
    cup, table = Cup(hub, KNOCK_OUT, teams=("Owls", "Bears")), hub.new_table("Table 1")
    hub.weigh("Owls")
    tile = visit("/", at=hub).get_by_role("region", name="Table 1")
    referee = visit("/referee", size=PHONE, at=table)
    phone = visit(f"/where?team={hub.team('Bears')['id']}", size=PHONE, at=hub)
    expect(tile).to_contain_text("Not cleared: Bears")
    expect(referee.get_by_text("Not yet cleared by the weigh-in: Bears.")).to_be_visible()

    matchup = under_way(cup, table)
    cup.post("results", matchup=matchup["id"], forfeit="home")
    expect(tile).to_contain_text("Called off")
    expect(phone.reload() and phone.get_by_role("status")).to_contain_text("called off")
    check_page(referee)
    tap(referee, "Free the table")
    expect(tile).to_contain_text("Free")
    expect(phone.reload() and phone.get_by_role("heading", name="Champion")).to_be_visible()


@pytest.mark.release
def test_a_hall_of_phones_and_paper_from_the_cards_to_the_results(visit, hub, check_page):
    cup = Cup(hub, KNOCK_OUT, teams=(MARKUP, "Bears", "Lions", "Jets"))
    desk, tv = visit("/", size=PHONE, at=hub), visit("/tv", signed_in=False, at=hub)
    tap(desk, "Add tables")
    desk.get_by_text("A box, or another laptop").click()
    expect(desk.get_by_role("definition").last).to_have_text(re.compile("^[A-Z]{6}$"))
    for kind in ("Phone", "Paper"):
        desk.get_by_label(f"{kind} tables").fill("1")
    check_page(desk)
    desk.get_by_role("button", name="Add", exact=True).dblclick()
    expect(desk.get_by_role("dialog")).to_have_count(0)
    expect(desk.get_by_role("region", name="Table 2")).to_contain_text("On paper")
    assert len(hub.hall["tables"]) == 2
    check_page(desk)
    desk.get_by_role("link", name="Score sheet of Table 2").click()
    expect(desk.get_by_role("rowheader", name="Lions")).to_be_visible()
    check_page(desk)
    desk.goto("/cards")
    link = desk.get_by_role("link", name="opens Table 1").get_attribute("href")
    check_page(desk)

    first = visit(link, size=PHONE, signed_in=False, at=hub)
    expect(first.get_by_text("Up next")).to_be_visible()
    expect(first.get_by_role("button", name="won the toss")).to_have_count(0)
    tap(first, "Start")
    tap(first, "More")
    first.get_by_role("link", name="Coaches").click()
    own_link = first.get_by_role("link", name="Open it here, for Jets").get_attribute("href")
    check_page(first)
    first.close()
    coach = visit(own_link, size=PHONE, signed_in=False, at=hub)
    second = visit(link, size=PHONE, signed_in=False, at=hub)
    table = PhoneTable(hub, {"id": hub.table("Table 1")["id"], "key": link[-24:], "link": link})
    table.do("toss", winner="home")
    table.do("choose", choice="receive")
    table.do("correct", score={"away": 13})
    expect(tv.get_by_role("region", name="Table 1")).to_contain_text("13")
    expect(tv.get_by_role("region", name="Table 2")).to_contain_text("Lions")
    table.do("start_clocks")
    coach.get_by_role("button", name="I am set").click()
    table.wait_for(ready=["away"])
    tap(second, "More")
    tap(second, "Type a play")
    expect(second.get_by_role("textbox", name="Type a play")).to_be_focused()
    tap(second, "Pause")
    table.wait_for(paused=True)

    desk.goto("/")
    tap(desk, "More for Table 1")
    desk.get_by_role("radio", name="Replace its card").check()
    tap(desk, "Do it")
    expect(desk.get_by_role("link", name="opens Table 1")).not_to_have_attribute("href", link)
    tap(second, "Resume")
    expect(second.get_by_text("scan its card")).to_be_visible()
    check_page(second)

    desk.goto("/")
    tap(desk, "Result of Bears v Lions")
    desk.get_by_role("spinbutton").first.fill("13")
    desk.get_by_role("spinbutton").last.fill("6")
    desk.get_by_role("button", name="Save").click()
    expect(desk.get_by_role("region", name="Table 2")).to_contain_text("Free")
    assert [each["status"] for each in cup.detail["matchups"]] == ["playing", "final", "waiting"]
    tv.goto("/")
    expect(tv.get_by_role("region", name="Table 1")).to_contain_text("13")
    expect(tv.get_by_role("main").get_by_role("button")).to_have_count(0)


@pytest.mark.release
def test_a_phone_table_has_typed_plays_logos_records_and_its_post(visit, hub):
    for day in range(1, 11):
        typed(hub, f"1987-09-{day:02}", runs(5, 30, "Tan"))
    Cup(hub, KNOCK_OUT, teams=("Bears", "Lions"))
    send(hub, f"/api/teams/{hub.team('Bears')['id']}/logo", picture(kind="PNG"))
    table = hub.phone_table()
    table.start_next()
    board = visit(f"{table.url}/scoreboard", signed_in=False, at=hub)
    expect(board.locator(".bar-logo")).to_have_js_property("naturalWidth", 64)
    page = visit(table.link, signed_in=False, at=hub)
    expect(page.locator(".situation")).to_be_visible()
    page.keyboard.type("h\nr\nk 22 25\n22 12\n")
    expect(board.get_by_text("New record").first).to_be_visible()

    finish_game(table, 7, 0)
    page.get_by_role("link", name="Post").click()
    choose(page, "Add photos", {"snap.jpg": picture()})
    expect(page.get_by_role("button", name="Edit Photo 1")).to_be_visible()
    assert page.url.startswith(f"{table.url}/post")
    page.get_by_role("link", name="The game").click()
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    expect(page.get_by_role("button", name="Void")).to_have_count(0)
