"""The referee's page by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tests.table.pages.referee import COMMANDS, save_team

pytestmark = pytest.mark.release


class Typist:
    def __init__(self, visit):
        self.page = page = visit("/referee", size=(1280, 720))
        self.type, self.press = page.keyboard.type, page.keyboard.press
        self.line, self.reading = page.get_by_label("Type a play"), page.locator("#reading")
        self.situation, self.dialog = page.locator(".situation"), page.get_by_role("dialog")
        expect(self.situation).to_be_visible()

    def sees(self, situation):
        expect(self.situation).to_have_text(situation)


def test_a_whole_game_with_no_mouse(visit, check_page, daemon):
    daemon.do("new_game", rules="solitaire", set={"plays_per_period": 1})
    save_team(daemon, "Bears")
    coach = Typist(visit)
    coach.type("new\n")
    expect(coach.page.get_by_label("Home team")).to_be_focused()
    coach.type("Bears")
    coach.press("Tab")
    coach.type("Lions\n")
    expect(coach.dialog).to_have_count(0)
    coach.type("?")
    expect(coach.dialog).to_contain_text("#22 runs for 7")
    check_page(coach.page)
    coach.type("h\nr\nk 22 25\n22 12")
    expect(coach.reading).to_contain_text("#22 Ames runs for 12 yards to the Bears 37.")
    check_page(coach.page)
    assert daemon.state["spot"] == 25
    coach.type("\n\n12 80 1x\n")
    expect(coach.reading).to_contain_text("Not entered.")
    coach.press("Escape")
    coach.type("12 80 15\nk\nk tb\nto a\nfl h off\ns\nk 22 8\nu\nx 24 h30 h25\ni\n")
    coach.sees("Coin toss")
    coach.type("a\nr\nk\n33 td\n")
    coach.sees("Lions win")
    lines = daemon.get(f"/api/games/{daemon.state['game_id']}")["players"]["home"]
    assert 1 not in daemon.trace.levels("relay")
    assert {line["number"] for line in lines} >= {"12", "22", "80"}


def test_a_slow_or_lost_reply_enters_each_play_once_and_loses_no_key(visit, daemon):
    daemon.to_first_down()
    coach, held = Typist(visit), []
    coach.page.route(COMMANDS, lambda route: held.append(route))

    def next_command():
        eventually(lambda: coach.page.evaluate("1") and held)
        return held.pop()

    coach.type("22 3\n\n33 4\n12 8")
    lost = next_command()
    lost.fetch()
    lost.abort()
    next_command().continue_()
    next_command().continue_()
    coach.sees("3rd & 3 Bears 27")
    expect(coach.line).to_have_value("12 8")

    coach.type("0 9\n22 1\n3")
    overtaken = next_command()
    daemon.do("result", spot=36)
    overtaken.continue_()
    expect(coach.reading).to_contain_text("The game moved on as you typed.")
    expect(coach.line).to_have_value("12 80 9; 22 1; 3")
    assert daemon.state["spot"] == 36

    coach.page.unroute(COMMANDS)
    coach.press("Escape")
    coach.type("aslkrb 22")  # the simulated table's keys
    coach.line.fill("22 5")
    daemon.do("result", spot=41)
    expect(coach.reading).to_contain_text("to the Bears 46")
    eventually(lambda: coach.press("Enter") or "moved on" in coach.reading.inner_text())
    assert (daemon.state["spot"], daemon.state["paused"]) == (41, False)
    eventually(lambda: coach.press("Enter") or daemon.state["spot"] == 46)
