"""The scoreboard, the overlay and the sound, and what they share with the table."""

import signal

import pytest
from playwright.sync_api import expect

from tests.table.pages.referee import LISTEN, save_team

MARKUP = "<img src=x onerror=alert(1)> & <b>Bears"
LONG = "東京エレクトリック" * 4 + "Ωéßж"
OVERFLOWING = """[...document.querySelectorAll(".fitted")]
    .filter((box) => box.firstChild.offsetHeight > box.clientHeight
        || box.firstChild.offsetWidth > box.clientWidth)
    .map((box) => box.className)"""


def scoreboard(visit, **options):
    page = visit("/scoreboard", signed_in=False, **options)
    expect(page.get_by_role("region", name="Score")).to_be_visible()
    return page


def run_a_down(daemon, spot):
    daemon.to_set()
    daemon.do("snap")
    return daemon.do("result", spot=spot)


@pytest.mark.parametrize("path", ["/", "/scoreboard", "/overlay"])
@pytest.mark.release
def test_any_name_in_any_color_is_text_and_fits(visit, daemon, check_page, need_glyphs, path):
    need_glyphs(LONG)
    colors = {"home_color": "#ffff00", "away_color": "#777777"}
    daemon.do("new_game", rules="league", home=MARKUP, away=LONG, **colors)
    daemon.do("toss", winner="home")
    daemon.do("choose", choice="receive")
    daemon.do("start_clocks")
    page = visit(path, reduced_motion="reduce")  # or axe may catch the header as it fades
    expect(page.locator(".bar-name")).to_have_text([MARKUP, LONG])
    for width, height in ((360, 740), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"() => {OVERFLOWING}.length === 0")
        check_page(page)


def test_the_scoreboard_follows_a_drive_and_flies_its_banners(visit, daemon):
    daemon.to_first_down()
    page = scoreboard(visit)
    run_a_down(daemon, 26)
    expect(page.locator(".down")).to_have_text("2nd & 4")
    expect(page.locator(".drive")).to_have_text("Drive: 1 play, 6 yards")
    expect(page.locator(".bar-progress")).to_have_text("Play 2 of 12")
    daemon.do("timeout", side="away")
    expect(page.locator(".moment")).to_have_text("Time-outLions")
    expect(page.get_by_role("img", name="Time-outs left: 2")).to_be_visible()
    daemon.do("resume")
    daemon.to_set()
    expect(page.locator(".status")).to_have_text("Switch: Bears")
    daemon.do("snap")
    daemon.do("result", spot=100)
    expect(page.locator(".moment strong")).to_have_text("Touchdown")
    daemon.do("undo")
    expect(page.locator(".bar-score")).to_have_text(["0", "0"])
    assert page.locator(".moment").count() == 0


@pytest.mark.release
def test_the_leaders_show_between_plays_and_are_read_only_on_a_change(visit, daemon, check_page):
    save_team(daemon, "Bears")
    daemon.to_first_down()
    reads = []

    def count_reads(page):
        page.on("request", lambda sent: sent.url.endswith("/statistics") and reads.append(sent))

    page = scoreboard(visit, size=(1280, 720), before=count_reads)
    leaders = page.get_by_role("region", name="Leaders")
    with page.expect_response("**/api/statistics"):
        daemon.do("result", spot=34)
    expect(leaders).to_have_count(0)
    daemon.do("credit", passer=12, receiver=70, tackler=51)
    for words in ("#51 1 tackle", "#12 Reed 1 of 1, 14 yards", "W 1 catch, 14 yards"):
        expect(leaders).to_contain_text(words)

    reads.clear()
    daemon.do("start_clocks")
    expect(page.get_by_role("timer", name="home")).to_contain_text("Setting up")
    assert page.evaluate(OVERFLOWING) == []
    check_page(page)
    for part in page.locator(".down, .stage > .clock").all():
        box = part.bounding_box()
        assert box["y"] + box["height"] <= page.locator(".pitch").bounding_box()["y"]
    daemon.do("ready", side="home")
    daemon.do("ready", side="away")
    daemon.do("snap")
    expect(leaders).to_have_count(0)
    assert reads == []

    daemon.do("result", spot=40)
    daemon.do("credit", play=2, tackler=52)
    expect(leaders).to_contain_text("#52")
    daemon.do("new_game")
    expect(leaders).to_have_count(0)


def test_a_clock_says_in_words_that_it_is_short_or_out(visit, daemon):
    daemon.to_first_down(offense_setup_seconds=1, defense_setup_seconds=10)
    page = scoreboard(visit)
    daemon.do("start_clocks")
    expect(page.get_by_role("timer", name="away")).to_contain_text("Hurry")
    expect(page.get_by_role("timer", name="home")).to_have_text("0Time is up")


@pytest.mark.release
def test_the_scoreboard_shows_the_pass_clock_the_ends_and_a_final_that_is_not_paused(visit, daemon):
    daemon.do("new_game", rules="tournament", home="Bears", away="Lions")
    daemon.do("toss", winner="home")
    daemon.do("choose", choice="goal", goal="right")
    daemon.do("choose", choice="kick")
    daemon.do("result")
    daemon.to_set()
    daemon.do("snap")
    daemon.do("start_timer", timer="pass")
    page = scoreboard(visit)
    expect(page.locator(".middle .clock span")).to_have_text("To pass")
    lions, ball, to_gain, bears = (
        page.locator(part).bounding_box()["x"]
        for part in (
            ".field-end[data-side=away]",
            ".field-scrimmage",
            ".field-gain",
            ".field-end[data-side=home]",
        )
    )
    assert lions < to_gain < ball < bears
    daemon.do("result", spot=100)
    daemon.do("correct", period=2)
    daemon.do("pause")
    expect(page.locator(".status")).to_have_text("Paused")
    daemon.do("end_period")
    expect(page.locator(".down")).to_have_text("Final")
    expect(page.locator(".status")).to_have_text("")


@pytest.mark.own_process
def test_a_lost_box_stops_the_clocks_and_is_found_after_a_restart(visit, daemon):
    daemon.to_first_down()
    daemon.do("start_clocks")
    page = scoreboard(visit)
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    daemon.stop(signal.SIGKILL)
    expect(page.locator(".banner")).to_contain_text("No connection")
    clock = page.get_by_role("timer", name="home")
    stood_at = clock.text_content()
    page.wait_for_timeout(1200)
    assert clock.text_content() == stood_at
    assert sockets == []  # Firefox would put off the next after each that failed
    daemon.start()
    expect(page.locator(".status")).to_have_text("Paused")
    expect(page.locator(".banner")).to_be_empty()


@pytest.mark.release
def test_a_timed_game_without_ball_tracking_has_a_clock_and_no_ball(visit, daemon):
    daemon.to_kickoff(rules="timed", track_ball=False)
    page = scoreboard(visit)
    expect(page.locator(".bar-progress")).to_have_text("30:00")
    expect(page.locator(".spot")).to_have_text("Lions ball")
    expect(page.locator(".field-ball")).to_be_hidden()


def test_horns_and_calls_sound_only_once_turned_on(visit, daemon):
    daemon.to_first_down(defense_setup_seconds=11)
    page = scoreboard(visit, before=lambda page: page.add_init_script(LISTEN))
    daemon.do("timeout", side="home")
    daemon.do("resume")
    expect(page.get_by_role("img", name="Time-outs left: 2")).to_be_visible()
    assert page.evaluate("[heard, edges]") == [[], []]
    page.get_by_role("button", name="Voice").press("Enter")
    run_a_down(daemon, 26)
    daemon.do("start_clocks")
    page.wait_for_function("() => heard.includes('Ten seconds, defense')")
    assert "Second and 4" in page.evaluate("heard")
    page.get_by_role("button", name="Horns").press("Enter")
    daemon.do("timeout", side="away")
    page.wait_for_function("() => heard.includes('Time-out, Lions')")
    first, *later = page.evaluate("edges.slice(-4)")
    assert [at - first for at in later] == pytest.approx([0.2, 0.32, 0.52])


@pytest.mark.release
def test_the_scoreboard_remembers_its_voice_and_plays_in_silent_mode(visit, daemon):
    daemon.to_first_down()
    as_an_iphone = LISTEN + "navigator.audioSession = { type: 'auto' };"
    page = scoreboard(visit, before=lambda page: page.add_init_script(as_an_iphone))
    voice = page.get_by_role("button", name="Voice")
    voice.press("Enter")
    page.reload()
    expect(voice).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".down")).to_have_text("1st & 10")
    daemon.do("result", spot=26)
    page.wait_for_function("() => heard.includes('Second and 4')")
    assert page.evaluate("navigator.audioSession.type") == "playback"
    voice.press("Enter")
    page.reload()
    expect(voice).to_have_attribute("aria-pressed", "false")


@pytest.mark.release
def test_the_overlay_is_see_through_and_says_when_the_box_is_lost(visit, daemon):
    daemon.to_first_down()
    page = visit("/overlay", signed_in=False)
    expect(page.locator(".strip-words")).to_have_text("1st & 10 · Ball at Bears 20")
    for element in ("html", "body"):
        expect(page.locator(element)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
        expect(page.locator(element)).to_have_css("color-scheme", "normal")
    daemon.stop()
    expect(page.get_by_role("alert")).to_have_text("No connection to the box")
