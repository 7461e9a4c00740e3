import time

import pytest
from playwright.sync_api import expect

from tests.table.pages.referee import LISTEN, PHONE, Referee, save_team

MARKUP = "<img src=x onerror=alert(1)>&amp;"
LONGEST = "Ünïcödé 東京 " + "W" * 29


def test_a_quarter_is_refereed_from_a_phone_while_the_scoreboard_follows(visit, daemon):
    daemon.do("new_game", home="Bears", away="Lions", set={"plays_per_period": 4})
    referee = Referee(visit)
    scoreboard = visit("/scoreboard", size=(1920, 1080), signed_in=False).get_by_role("main")

    referee.tap("Bears won the toss", "Receive")
    referee.sees("Kickoff Lions 45")
    referee.accept.tap()
    referee.sees("1st & 10 Bears 20")

    referee.tap("Start the set-up clocks", "Bears set", "Lions set")
    expect(referee.notes).to_contain_text("pivot two figures")
    referee.touch_field(35)  # a thumb's width out
    referee.tap("Bears 37")
    expect(referee.accept).to_have_text("Accept: gain of 17 Bears 37")
    referee.accept.tap()
    referee.sees("1st & 10 Bears 37")
    expect(scoreboard).to_contain_text("Bears 37")

    referee.tap("Flag", "Offside, Lions")
    referee.sees("1st & 5 Bears 42")
    referee.tap("Sack")
    referee.sees("2nd & 15 Bears 32")
    referee.tap("Time-out", "Time-out, Bears", "End the time-out")
    expect(scoreboard).to_contain_text("Play 3 of 5")

    referee.touch_field(105)
    referee.accept.tap()
    referee.tap("Extra point good")
    referee.sees("Kickoff Bears 45")
    expect(scoreboard).to_contain_text("Bears 7, Lions 0")
    referee.touch_field(70)
    referee.accept.tap()
    referee.sees("1st & 10 Lions 30")

    referee.tap("Lions 33", "Lions ball at the end of the play: change")
    expect(referee.accept).to_have_text("Accept: turnover Lions 33")
    referee.accept.tap()
    referee.tap("Field goal (51 yards)")
    referee.sees("Field goal, 1st & 10 Lions 33")
    referee.tap("Field goal good")

    expect(scoreboard).to_contain_text("2nd quarter")
    state = daemon.state
    assert (state["score"], state["timeouts"]) == ({"home": 10, "away": 0}, {"home": 2, "away": 3})


def test_a_kick_left_at_its_spot_is_not_returned(visit, daemon):
    daemon.to_first_down()
    daemon.do("correct", down=4)
    referee = Referee(visit)
    referee.sees("Punt, 4th & 10 Bears 20")
    referee.tap("Lions 36", "Lions 35")
    expect(referee.accept).to_have_text("Accept: no return Lions 35")
    referee.accept.tap()
    referee.sees("1st & 10 Lions 35")
    assert daemon.state["latest"]["words"] == "Bears punt, 45 yards. Lions ball at the Lions 35."


def test_a_return_to_the_20_is_no_touchback(visit, daemon):
    daemon.to_kickoff()
    referee = Referee(visit)
    referee.tap("Bears 20")
    expect(referee.accept).to_have_text("Accept: returned Bears 20")
    referee.accept.tap()
    referee.sees("1st & 10 Bears 20")
    assert daemon.state["latest"]["ending"] == "down"


def test_accept_says_what_an_end_zone_means(visit, daemon):
    daemon.to_first_down()
    referee = Referee(visit)
    for meanings in (("touchdown", "safety"), ("touchback", "touchdown")):
        for spot, meaning in zip((105, -5), meanings, strict=True):
            referee.touch_field(spot)
            expect(referee.accept).to_contain_text(f"Accept: {meaning}")
        referee.page.locator(".holder").tap()
    daemon.do("result", spot=100)
    daemon.do("call", play="two_point")
    referee.sees("Two-point try Lions 2")
    referee.touch_field(105)
    expect(referee.accept).to_contain_text("Accept: two points")


def test_coverage_is_timed_and_sounded_on_the_page_alone(visit, daemon):
    daemon.to_kickoff(coverage_seconds=2.5)
    version = daemon.to_set()["version"]
    referee = Referee(visit, before=lambda page: page.add_init_script(LISTEN))
    page, timer = referee.page, referee.page.locator(".timing")
    expect(timer).to_have_text("Coverage 2.5 s timer")
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    timer.evaluate("(button) => { button.click(); button.click(); }")
    page.clock.run_for(1000)
    expect(timer).to_have_text("1.5 Cancel")
    assert page.evaluate("edges.length") == 4
    assert page.evaluate("edges[0]") == pytest.approx(2.5, abs=0.5)
    page.clock.run_for(1600)
    expect(timer).to_have_text("Time Switch off")
    assert (daemon.state["version"], daemon.state["board"]["running"]) == (version, False)
    page.clock.resume()
    daemon.do("result")
    expect(timer).to_have_count(0)


@pytest.mark.release
def test_the_controls_are_on_screen_on_small_phones_and_laptops(visit, daemon):
    save_team(daemon, LONGEST)
    daemon.to_first_down(home=LONGEST, away=MARKUP)
    daemon.do("result", spot=24, kind="run")
    daemon.do("correct", down=4)
    daemon.do("timeout", side="home")
    referee = Referee(visit)
    expect(referee.naming).to_be_visible()
    for width, height in ((375, 553), (844, 390), (667, 375), PHONE, (1366, 650), (1280, 570)):
        referee.page.set_viewport_size({"width": width, "height": height})
        for control in referee.page.locator("main :is(button, .field):visible").all():
            expect(control).to_be_in_viewport(ratio=0.99)
    expect(referee.page.get_by_role("link", name="Games")).to_be_in_viewport()


def test_the_buttons_keep_their_places_and_the_entry_through_a_down(visit, daemon):
    daemon.to_first_down()
    referee = Referee(visit)
    referee.tap("Bears 24")
    expect(referee.page.locator("button:active")).to_have_count(0)  # a pressed one sits lower
    fixed = [referee.accept, referee.button("Bears 24"), referee.button("Flag")]
    places = [each.bounding_box() for each in fixed]
    steps = [
        ("start_clocks", {}),
        ("ready", {"side": "home"}),
        ("timeout", {"side": "away"}),
        ("resume", {}),
        ("ready", {"side": "away"}),
        ("snap", {}),
        ("carrier", {"side": "home"}),
        ("whistle", {}),
    ]
    for name, fields in steps:
        undo = daemon.do(name, **fields)["undo"]
        expect(referee.button(f"Undo {undo}")).to_be_visible()
        assert [each.bounding_box() for each in fixed] == places, name
    expect(referee.accept).to_have_text("Accept: gain of 4 Bears 24")


def test_undo_and_redo_name_their_step(visit, daemon):
    daemon.to_first_down()
    daemon.do("result", spot=26)
    referee = Referee(visit)
    referee.tap("Undo Bears gain 6 yards to the Bears 26.")
    referee.sees("1st & 10 Bears 20")
    referee.tap("Redo Bears gain 6 yards to the Bears 26.")
    referee.sees("2nd & 4 Bears 26")


def test_a_late_coach_puts_the_delay_flag_under_the_thumb(visit, daemon):
    daemon.to_first_down(offense_setup_seconds=0.1)
    referee = Referee(visit)
    referee.tap("Start the set-up clocks", "Delay of game, Bears")
    referee.sees("1st & 15 Bears 15")


def test_whatever_holds_up_the_game_can_be_ended(visit, daemon):
    daemon.to_first_down()
    referee = Referee(visit)
    referee.tap("More", "Warm up the board")
    daemon.wait_for(warm_up=True)
    referee.tap("End the warm-up")
    daemon.wait_for(warm_up=False)
    referee.tap("Pause")
    daemon.wait_for(paused=True)
    daemon.do("weigh_in", side="home")
    expect(referee.notes).to_contain_text("Weighing in")
    referee.tap("Resume")
    expect(referee.message).to_have_text("End the weigh-in first.")
    referee.tap("End the weigh-in")
    expect(referee.notes).to_contain_text("Paused")
    referee.tap("Resume")
    daemon.wait_for(paused=False)


def test_a_challenge_is_shown_until_the_next_play_and_so_is_a_guests_weigh_in(visit, daemon):
    save_team(daemon, "Bears")
    save_team(daemon, "Owls")
    daemon.to_first_down()
    referee = Referee(visit)
    referee.tap("More")
    link = referee.page.get_by_role("link", name="Challenge a weight")
    expect(link).to_have_attribute("href", "/weigh-in")
    referee.tap("Close")
    daemon.do("challenge", side="home", number=22)
    expect(referee.notes).to_contain_text("Challenge: #22, Bears")
    verdict = daemon.do("type_weight", side="home", grams="3.4")["weigh_in"]["last_challenge"]
    referee.tap("End the weigh-in")
    expect(referee.notes).to_contain_text("Paused")
    expect(referee.notes.get_by_text(verdict["words"])).to_be_in_viewport(ratio=0.9)
    referee.tap("Resume")
    daemon.wait_for(paused=False)
    daemon.do("result", spot=26)
    expect(referee.notes).not_to_contain_text("Challenge")
    daemon.do("weigh_in", team="Owls")
    expect(referee.notes).to_contain_text("Weighing in: Owls")


@pytest.mark.release
def test_a_correction_sends_only_what_was_changed(visit, daemon):
    daemon.to_kickoff()
    referee = Referee(visit)
    referee.tap("More", "Correct the game", "Lions score: one more", "Correct")
    assert daemon.wait_for(score={"home": 0, "away": 1})["next"] == "kickoff"

    referee.tap("More", "Correct the game")
    referee.page.get_by_label("Period", exact=True).fill("9")
    referee.page.get_by_label("Yard line", exact=True).last.fill("12")
    referee.page.get_by_label("In the half of").select_option("home")
    referee.tap("Down: one more", "Down: one more", "Correct")
    expect(referee.sheet).to_contain_text("no period after number 5")
    referee.page.get_by_label("Period", exact=True).fill("2")
    referee.tap("Correct")
    referee.sees("2nd & 10 Bears 12")


@pytest.mark.release
def test_a_game_without_ball_tracking_asks_for_no_spot(visit, daemon):
    daemon.to_first_down(track_ball=False)
    referee = Referee(visit)
    expect(referee.accept).to_have_count(0)
    referee.tap("Touchdown, Lions")
    daemon.wait_for(score={"home": 0, "away": 6})


@pytest.mark.release
def test_a_drive_is_refereed_by_keyboard_alone(visit, daemon):
    daemon.do("new_game", home="Bears", away="Lions")
    referee = Referee(visit, size=(1024, 768))
    keyboard = referee.page.keyboard

    def reach(control):
        expect(control).to_be_enabled()
        for _ in range(40):
            if control.evaluate("(control) => control === document.activeElement"):
                return
            keyboard.press("Tab")
        pytest.fail("Tab never reaches it")

    reach(referee.button("Bears won the toss"))
    for name in ("Receive", "Start the set-up clocks", "Bears set", "Lions set"):
        keyboard.press("Enter")
        expect(referee.button(name)).to_be_focused()  # the likeliest takes the focus
        referee.settled()
    reach(referee.page.get_by_role("slider", name="Spot"))
    for key in ("PageUp", "ArrowRight"):
        keyboard.press(key)
    reach(referee.accept)
    keyboard.press("Enter")
    referee.sees("1st & 10 Bears 31")
    reach(referee.button("Flag"))
    keyboard.press("Enter")
    reach(referee.button("Offside, Bears"))
    keyboard.press("Space")
    referee.sees("1st & 15 Bears 26")
    expect(referee.button("Flag")).to_be_focused()


@pytest.mark.parametrize("size", [PHONE, (1024, 768)])
@pytest.mark.release
def test_every_view_passes_axe_and_fits_with_the_worst_names(visit, daemon, check_page, size):
    daemon.do("new_game", home=MARKUP, away=LONGEST)
    referee = Referee(visit, size=size)
    page = referee.page

    def check(sign):
        expect(sign).to_be_visible()
        referee.settled()
        check_page(page)
        assert page.evaluate("document.documentElement.scrollHeight - innerHeight") <= 0
        overflowing = "(all) => all.filter((each) => each.scrollWidth > each.clientWidth).length"
        assert page.locator(".pad .button-row, .bottom-sheet-body").evaluate_all(overflowing) == 0
        expect(page.locator("main img, dialog img")).to_have_count(0)

    check(referee.button(f"{MARKUP} won the toss"))
    daemon.to_first_down(home=MARKUP, away=LONGEST)
    daemon.to_set()
    check(referee.button(f"{LONGEST} ball"))
    for taps in (["Flag"], ["More"], ["More", "Correct the game"], ["More", "New game"]):
        referee.tap(*taps)
        if "New game" in taps:
            page.get_by_text("Change the rules").tap()
        check(referee.sheet)
        page.keyboard.press("Escape")

    daemon.to_kickoff(home=MARKUP, away=LONGEST, rules="tabletop")
    check(referee.button("Off the mat"))
    daemon.do("slide", lands="field", spot=20)
    check(referee.button("Let the box flip"))
    daemon.do("flip", coins="HH", against="HH")
    referee.tap("Short pass", "Accept")
    check(referee.button("Dismiss"))


@pytest.mark.release
def test_the_voice_stays_on_once_its_sheet_is_closed(visit, daemon):
    daemon.to_first_down()
    listen = "window.said = []; speechSynthesis.speak = (utterance) => said.push(utterance.text)"
    referee = Referee(visit, before=lambda page: page.add_init_script(listen))
    referee.tap("More", "Voice", "Close")
    daemon.do("result", spot=26)
    referee.sees("2nd & 4 Bears 26")
    assert "second and" in " ".join(referee.page.evaluate("said")).lower()
