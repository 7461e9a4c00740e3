import re

import pytest
from playwright.sync_api import expect

from tests.running import eventually
from tests.table.pages.referee import LISTEN, Referee

COVERAGE_EDGES = 4
LARGEST_BUTTON = """() => {
    const area = (each) => each.offsetWidth * each.offsetHeight;
    const buttons = [...document.querySelectorAll(".console .button:not(.quiet)")];
    return buttons.reduce((a, b) => (area(b) > area(a) + 300 ? b : a)).textContent.trim();
}"""


@pytest.fixture
def daemon(no_box):
    return no_box


def listening(page):
    page.add_init_script(LISTEN)


@pytest.mark.parametrize(
    ("size", "answer", "rules"),
    [((360, 740), "Playing alone", "solitaire"), ((1280, 720), "Two coaches", "league")],
)
def test_the_front_page_asks_one_question_and_leads_to_the_toss(
    visit, check_page, daemon, size, answer, rules
):
    daemon.do("new_game", rules="league" if rules == "solitaire" else "solitaire")
    page = visit("/", size=size)
    expect(page.get_by_role("heading", name="Who is playing?")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text(re.compile(r"\bpins?\b|broker|simulat", re.I))
    check_page(page)
    page.get_by_role("link", name=answer).click()
    page.get_by_label("Home team").fill("Bears")
    page.get_by_label("Away team").fill("Lions")
    page.get_by_role("button", name="Start the game").click()
    state = eventually(lambda: (s := daemon.state)["teams"]["away"]["name"] == "Lions" and s)
    assert (state["rules"], state["phase"]) == (rules, "toss")
    assert page.url.endswith("/referee")


def test_the_front_page_leads_back_to_a_game_and_on_to_a_hall(visit, daemon):
    daemon.to_first_down()
    page = visit("/")
    expect(page.get_by_role("link", name="Go on with the game")).to_contain_text("Bears 0")
    daemon.do("correct", period=4, plays_run=11, score={"home": 7})
    daemon.do("result")
    expect(page.get_by_role("link", name="Post the game")).to_be_visible()
    page.get_by_role("button", name="Running a tournament").dblclick()
    expect(page.get_by_role("heading", name="Tables")).to_be_visible()
    assert page.evaluate("fetch('/api/session').then(r => r.json())") == {"signed_in": True}


def test_the_referees_page_sounds_the_clocks_unasked(visit, daemon):
    daemon.to_first_down(offense_setup_seconds=0.3)
    referee = Referee(visit, before=listening)
    referee.tap("Start the set-up clocks")
    eventually(lambda: referee.page.evaluate("edges.length"))
    referee.tap("Lions set", "Snap")
    expect(referee.page.locator(".status")).to_have_text("Switch: Bears")
    expect(referee.button("Fumble")).to_be_visible()


def test_a_coach_who_plays_alone_is_told_that_the_switch_is_his(visit, daemon):
    daemon.to_first_down(solitaire=True)
    daemon.to_set()
    expect(visit("/scoreboard").locator(".status")).to_have_text("Switch: You")


def test_coverage_counts_on_the_scoreboard_and_sounds_once(visit, daemon):
    daemon.to_kickoff(coverage_seconds=1.5)
    daemon.to_set()
    scoreboard = visit("/scoreboard")
    expect(scoreboard.locator(".status")).to_have_text("Switch: Referee")
    referee = Referee(visit, before=listening)
    referee.page.locator(".timing").tap()
    expect(scoreboard.locator(".middle .clock")).to_contain_text("Coverage")
    expect(referee.notes).to_contain_text("The kickers place the returner")
    assert referee.page.evaluate("edges.length") == COVERAGE_EDGES


def test_cancelled_coverage_takes_back_its_snap(visit, daemon):
    daemon.to_kickoff(coverage_seconds=20)
    daemon.to_set()
    referee = Referee(visit)
    timer = referee.page.locator(".timing")
    timer.tap()
    daemon.wait_for(phase="live")
    expect(timer).to_contain_text("18.")
    timer.tap()
    assert daemon.wait_for(phase="set")["board"]["coverage"] is None


@pytest.mark.release
def test_alone_the_largest_button_is_the_next_and_a_down_is_two_taps(visit, daemon):
    daemon.do("new_game", rules="solitaire", home="Bears", away="Lions")
    referee = Referee(visit)

    def largest_is(label):
        eventually(lambda: referee.page.evaluate(LARGEST_BUTTON).startswith(label))

    for label in ("Bears won the toss", "Receive", "Accept: no return Bears 20"):
        largest_is(label.removesuffix(" Bears 20"))
        referee.tap(label)
    referee.sees("1st & 10 Bears 20")
    referee.tap("Bears 24")
    largest_is("Accept: gain of 4")
    referee.accept.tap()
    referee.sees("2nd & 6 Bears 24")
    daemon.do("pause")
    largest_is("Resume the game")
    daemon.do("correct", period=4, plays_run=11)
    daemon.do("result", spot=0)
    largest_is("Post")

    stops = {f"{each}_stops_game_clock": True for each in ("incomplete", "out_of_bounds")}
    daemon.to_kickoff(rules="solitaire", period_seconds=900, **stops)
    largest_is("Ready for the snap")
    daemon.do("result")
    referee.tap("Incomplete")
    largest_is("Snap, and start the clock")
    referee.tap("Snap, and start the clock", "Out of bounds", "Bears 23")
    largest_is("Accept: out of bounds")
    referee.accept.tap()
    expect(referee.notes).to_contain_text("The clock has stopped for going out of bounds")
