import json
import signal

import pytest
from playwright.sync_api import expect

from tests.hub.running import NO_BOX
from tests.running import Daemon, eventually
from tests.weighin.pages.parts import (
    change,
    choose_roster,
    downloaded_csv,
    errors,
    press,
    rows,
    team,
    upload,
    verdict,
)
from tests.weighin.scale.fakes import FakeScale, frame

MARKUP = "<img src=x onerror=alert(1)> Éléphants"
ROSTER = f"No.;Pos;Player;Stationary\n9;QB;Sam;yes\n12;G;{MARKUP};\n30;RB;Dee;\n"


@pytest.fixture
def page(visit, daemon):
    daemon.do("new_game", rules="league", home="Bears", away="Lions")
    return visit("/weigh-in", size=(360, 740))


@pytest.fixture
def scale(tmp_path):
    fake = FakeScale(tmp_path / "scale")
    fake.stream = frame("and", "0.00")
    yield fake
    fake.unplug()


def weigh(page, grams, expected):
    expect(verdict(page)).to_have_text("Ready")
    press(page, grams)
    expect(verdict(page)).to_have_text(expected)
    expect(page.locator(".readout-weight")).to_have_text(f"{grams} g")


def try_scale(page, scale):
    press(page, "Scale")
    page.get_by_role("combobox", name="Port").select_option("another")
    page.get_by_label("Path of the port").fill(scale.path)
    page.get_by_label("Make").select_option(label="A&D")
    press(page, "Try it")
    expect(page.locator(".trial-weight")).to_have_text("0.00 g")


def test_a_team_is_weighed_on_the_simulated_pan_and_cleared(page, daemon, check_page):
    for _ in range(9):
        daemon.do("type_weight", side="home", grams="2.8")
    press(page, "Weigh Bears")
    weigh(page, "3.00", "Pass")
    check_page(page)
    press(page, "Lift off")
    weigh(page, "3.01", "Fail +0.01 g")
    expect(team(page)).to_contain_text("Not cleared: 1 over the limit")
    expect(team(page).locator(".plot-mark[data-verdict=fail]")).to_have_count(1)
    check_page(page)
    press(page, "Lift off")
    press(page, "Reweigh Figure 11")
    weigh(page, "2.85", "Pass")
    expect(rows(page).last).to_contain_text("Earlier: 3.01 g")
    expect(team(page).locator(".standing")).to_have_text("Cleared")
    assert '2.85,3,"pass","","scale","3.01 g"' in downloaded_csv(page)
    page.emulate_media(media="print")
    expect(page.locator(".station")).to_be_hidden()
    expect(page.get_by_text("Home coach")).to_be_visible()


def test_a_withdrawn_pass_is_shown_after_the_weigh_in_has_ended(page, daemon, check_page):
    for _ in range(10):
        daemon.do("type_weight", side="home", grams="2.8")
    press(page, "Weigh Bears")
    weigh(page, "2.85", "Pass")
    expect(team(page).locator(".standing")).to_have_text("Cleared")
    press(page, "End weigh-in")
    daemon.post("/api/sim/pan", {"grams": "3.30"})
    expect(verdict(page)).to_have_text("Fail +0.30 g")
    expect(page.locator(".readout")).to_contain_text("Bears")
    expect(rows(page).last).to_contain_text("Earlier: 2.85 g (withdrawn)")
    expect(team(page)).to_contain_text("Not cleared: 1 over the limit")
    press(page, "Lift off")
    expect(verdict(page)).to_have_text("Ready")
    expect(page.locator(".withdrawal")).to_contain_text("A pass for the home team is withdrawn.")
    check_page(page)


def test_weights_are_typed_and_mended_and_a_refusal_keeps_the_entry(page, check_page):
    press(page, "Weigh Bears")
    grams = page.get_by_label("Or type grams")
    grams.fill("heavy")
    grams.press("Enter")
    expect(errors(page)).to_contain_text("not a weight in grams")
    expect(grams).to_have_value("heavy")
    grams.fill(".29")
    grams.press("Enter")
    expect(errors(page)).to_contain_text("too light for a figure")
    grams.fill("3,0001")
    grams.press("Enter")
    expect(rows(page).locator("td")).to_contain_text(["3.001typed", "Fail+0.001 g"])
    expect(grams).to_have_value("")
    expect(verdict(page)).to_have_text("Fail +0.001 g")
    page.get_by_role("button", name="Change Figure 1").press("Enter")
    check_page(page)
    page.get_by_role("dialog").get_by_label("Number").fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Change #7")).to_be_focused()
    for action, shown in (("Exempt", "Exempt"), ("Remove", "Removed"), ("Restore", "Exempt")):
        change(page, "#7", action)
        expect(rows(page).locator(".verdict")).to_have_text(shown)
    expect(verdict(page)).to_have_text("Ready")


@pytest.mark.release
def test_a_roster_calls_its_figures_and_outlives_a_bad_file(page, check_page):
    upload(page, ROSTER.encode("cp1252"))
    expect(team(page)).to_contain_text(f"#12 {MARKUP}: wrong number")
    choose_roster(page, b"number,grams\n5,heavy\n")
    expect(page.get_by_role("dialog")).to_contain_text("bears & co.csv: row 2")
    press(page, "Cancel")
    press(page, "Weigh Bears")
    expect(team(page).locator("[aria-current=step]")).to_contain_text("Sam")
    weigh(page, "3.40", "Exempt")
    press(page, "Skip")
    expect(rows(page).locator(".verdict")).to_have_text(["Exempt", "Skipped", "Next"])
    check_page(page)
    change(page, f"#12 {MARKUP}", "Weigh now")
    expect(page.locator(".figure-row").first).to_contain_text(f"#12 {MARKUP}")


def test_a_scale_is_confirmed_remembered_unplugged_and_found_again(page, daemon, scale, check_page):
    press(page, "Weigh Bears")
    eventually(lambda: daemon.state["weigh_in"]["side"])
    try_scale(page, scale)
    check_page(page)
    assert daemon.state["weigh_in"]["side"] is None
    assert not (daemon.data / "scale.json").exists()
    press(page, "Yes, use this scale")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert json.loads((daemon.data / "scale.json").read_text())["profile"] == "and"
    expect(page.locator(".simulated-scale")).to_be_hidden()
    scale.unplug()
    expect(page.locator(".readout")).to_contain_text("unplugged")
    scale.plug_in()
    expect(verdict(page)).to_have_text("Ready")


@pytest.mark.release
def test_a_scale_that_is_not_confirmed_is_given_up(page, daemon, scale):
    try_scale(page, scale)
    page.keyboard.press("Escape")
    expect(page.locator(".simulated-scale")).to_be_visible()
    assert daemon.get("/api/scale")["choice"] is None


@pytest.mark.own_process
def test_a_lost_box_leaves_no_verdict_standing(page, daemon):
    press(page, "Weigh Bears")
    weigh(page, "2.85", "Pass")
    daemon.process.send_signal(signal.SIGSTOP)
    expect(verdict(page)).to_have_text("No connection")
    daemon.stop()
    daemon.start()
    expect(verdict(page)).to_have_text("Ready")
    expect(rows(page)).to_contain_text(["2.85"])


def test_a_weigh_in_pauses_the_game_until_it_is_resumed(visit, daemon):
    daemon.to_first_down()
    page = visit("/weigh-in")
    press(page, "Weigh Lions")
    daemon.wait_for(paused=True)
    press(page, "End weigh-in")
    press(page, "Resume the game")
    daemon.wait_for(paused=False)
    daemon.do("new_game", rules="tabletop")
    expect(page.get_by_text("Table Top Football has no weigh-in")).to_be_visible()
    expect(page.locator(".sheet")).to_have_count(0)


def test_it_asks_before_it_restores_a_figure_that_may_have_been_weighed_anew(page, daemon):
    first = daemon.do("type_weight", side="home", grams="2.90", number=22)["weigh_in"]["last"]
    daemon.do("remove_entry", entry=first["id"])
    daemon.do("type_weight", side="home", grams="2.80", number=22)
    expect(rows(page)).to_have_count(2)
    rows(page).last.get_by_role("button").click()
    expect(page.get_by_role("dialog")).to_contain_text("at 2.80 g. Is this the same figure?")
    press(page, "It is another figure: restore it")
    expect(rows(page).first).to_contain_text("Repeated number")


def test_with_no_scale_it_says_that_weights_can_be_typed_and_each_printed_page_names_the_team(
    visit, tmp_path
):
    with Daemon(tmp_path / "no box", *NO_BOX) as no_box:
        no_box.do("new_game", home="Bears", away="Lions")
        no_box.do("type_weight", side="home", grams="2.90")
        page = visit("/weigh-in", at=no_box)
        expect(page.locator(".readout")).to_contain_text("type its weights")
        repeated = page.locator("thead").get_by_text("Bears")
        expect(repeated).to_be_hidden()
        page.emulate_media(media="print")
        expect(repeated).to_be_visible()
