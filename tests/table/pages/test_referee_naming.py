"""Naming players from the referee's page."""

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tests.table.pages.referee import COMMANDS, Referee, save_team


def after_a_gain(visit, daemon, **said):
    save_team(daemon, "Bears")
    daemon.to_first_down()
    daemon.do("result", spot=34, **said)
    return Referee(visit)


def hears(daemon, words):
    eventually(lambda: words in daemon.state["latest"]["words"])


@pytest.mark.release
def test_a_pass_is_named_changed_and_cleared_and_its_passer_remembered(visit, daemon, check_page):
    referee = after_a_gain(visit, daemon)
    page = referee.page
    place = referee.accept.bounding_box()
    referee.tap("Pass")
    expect(referee.naming.locator(".player").first).to_have_text("12 Reed")
    referee.tap("Passer #12 Reed", "Receiver #80 Tan", "Type his number")
    expect(page.get_by_label("Number")).to_be_focused()
    page.keyboard.type("00\n")
    hears(daemon, "#12 Reed passes to #80 Tan for 14 yards, tackled by #00")

    referee.tap("Tackler #00")
    hears(daemon, "for 14 yards to the")
    referee.tap("Tackler: go to the passer", "Passer: go to the receiver")
    expect(referee.button("Receiver #80 Tan")).to_have_attribute("aria-pressed", "true")
    order = referee.naming.locator(".player .label").all_text_contents()
    referee.tap("Receiver #22 Ames")
    expect(referee.button("Receiver #22 Ames")).to_have_attribute("aria-pressed", "true")
    assert referee.naming.locator(".player .label").all_text_contents() == order
    assert referee.accept.bounding_box() == place
    assert page.evaluate("document.documentElement.scrollHeight - innerHeight") <= 0
    referee.settled()
    check_page(page)

    referee.accept.tap()
    referee.tap("Incomplete")
    hears(daemon, "#12 Reed")
    referee.tap("All players")
    referee.settled()
    check_page(page)
    referee.tap("Nobody")
    daemon.wait_for(passer=None)


@pytest.mark.release
def test_a_lost_fumble_is_given_its_spot_and_its_recoverer(visit, daemon, check_page):
    referee = after_a_gain(visit, daemon, possession="away", runner=22, tackler=9)
    referee.tap("Recoverer #9", "All players", "Fumbled at")
    referee.page.get_by_label("Fumbled at: yard line").fill("40")
    referee.settled()
    check_page(referee.page)
    referee.tap("Save")
    hears(daemon, "for 20 yards, tackled by #9. Fumble at the Bears 40! Recovered by #9.")
    expect(referee.sheet).to_have_count(0)


@pytest.mark.release
def test_a_late_name_stays_with_its_play(visit, daemon):
    referee = after_a_gain(visit, daemon, kind="run")
    held = []
    referee.page.route(COMMANDS, lambda route: held.append(route), times=1)
    with referee.page.expect_request(COMMANDS):
        referee.tap("Runner #22 Ames")
    referee.tap("Runner #22 Ames", "All players", "Tackler")
    daemon.do("result", spot=36, kind="run")
    referee.sees("2nd & 8 Bears 36")
    held[0].continue_()
    referee.page.get_by_label("Number").fill("9")
    referee.tap("Name him")
    expect(referee.sheet).to_have_count(0)
    named = "#22 Ames runs for 14 yards, tackled by #9"
    assert named in daemon.get("/api/games/2/plays/2")["words"]
    assert "#" not in daemon.state["latest"]["words"]
    expect(referee.message).to_be_empty()


@pytest.mark.release
def test_a_name_on_its_way_does_not_cost_the_next_play(visit, daemon):
    referee = after_a_gain(visit, daemon, kind="pass")
    held = []
    referee.page.route(COMMANDS, lambda route: held.append(route), times=1)
    with referee.page.expect_request(COMMANDS):
        referee.tap("Passer #12 Reed")
    referee.tap("Sack")
    held[0].continue_()
    referee.sees("2nd & 20 Bears 24")
    hears(daemon, "#12 Reed")
    expect(referee.message).to_be_empty()


@pytest.mark.release
def test_the_play_before_is_not_offered_while_the_next_is_being_read(visit, daemon):
    referee = after_a_gain(visit, daemon, kind="run")
    expect(referee.button("Runner #22 Ames")).to_be_visible()
    held = []
    referee.page.route("**/api/statistics", lambda route: held.append(route), times=1)
    with referee.page.expect_request("**/api/statistics"):
        daemon.do("result", spot=36, kind="pass")
    referee.sees("2nd & 8 Bears 36")
    expect(referee.naming).to_be_hidden()
    held[0].continue_()
    referee.tap("All players")
    daemon.do("undo")
    expect(referee.sheet).to_have_count(0)


@pytest.mark.release
def test_a_table_top_pass_names_the_remembered_passer(visit, daemon):
    save_team(daemon, "Bears")
    daemon.to_first_down(rules="tabletop")
    referee = Referee(visit)
    referee.tap("Short pass", "4", "Accept", "Passer #12 Reed")
    referee.tap("Long pass", "9", "Accept")
    hears(daemon, "#12 Reed passes for 9 yards")
