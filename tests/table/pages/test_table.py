"""The simulated table at `/`, worked as a person works it, down to the guard's pins."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.running import PASSCODE, eventually


def control(page, name):
    return page.get_by_role("button", name=name, exact=True)


def follow(page, words, name):
    """Waits for the hint, and gives the control, once the page has put a ring on it."""
    expect(page.locator(".hint-words")).to_contain_text(words)
    expect(control(page, name)).to_have_class(re.compile("cued"))
    return control(page, name)


def set_up(page):
    # The box drops a button's repeat within a second, as a nervous finger's.
    page.wait_for_timeout(1000)
    follow(page, "start the set-up", "Push the knob").click()
    follow(page, "Each coach taps Call", "Home Call").click()
    follow(page, "Away: tap Call", "Away Call").click()


def to_the_snap(visit, daemon, **options):
    daemon.to_first_down()
    daemon.to_set()
    page = visit("/", **options)
    expect(control(page, "Home switch")).to_have_accessible_description("Lit: hold to run")
    return page


def wait_for_board(daemon, *, running):
    eventually(lambda: daemon.state["board"]["running"] is running)
    daemon.trace.wait_for("relay", int(running))


def test_a_newcomer_follows_the_hints_through_a_kickoff_and_a_down(visit, daemon):
    page = visit("/")
    follow(page, "The winner taps Call", "Home Call").click()
    follow(page, "Push the knob to receive", "Push the knob").click()
    set_up(page)
    follow(page, "press your switch once", "Referee switch").click(delay=100)
    follow(page, "for the return", "Referee switch")
    assert len(daemon.trace.pulses("relay")) == 1
    control(page, "Push the knob").click()
    daemon.wait_for(possession="home", spot=20, down=1)

    set_up(page)
    follow(page, "hold your switch", "Home switch").hover()
    page.mouse.down()
    expect(page.locator(".board-status")).to_have_text("Board running")
    expect(page.locator(".surface")).to_have_css("animation-name", "shake")
    page.mouse.up()
    expect(page.locator(".surface")).to_have_css("animation-name", "none")
    for _ in range(4):
        control(page, "Move the spot right").click()
    expect(page.get_by_role("img", name="Display: HOME 24")).to_be_visible()
    page.wait_for_timeout(1000)  # a result is not entered within a second of the last push
    control(page, "Push the knob").click()
    expect(page.locator(".rail")).to_contain_text("2nd & 6")


def test_keys_run_the_board_turn_the_knob_and_hold_for_the_menu(visit, daemon, check_page):
    page = to_the_snap(visit, daemon, reduced_motion="reduce")
    page.keyboard.down("a")
    expect(page.locator(".board-status")).to_have_text("Board running")
    expect(page.locator(".surface")).to_have_css("animation-name", "none")
    page.keyboard.up("a")
    wait_for_board(daemon, running=False)
    for key in ("Shift+ArrowRight", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    daemon.wait_for(spot=24, down=2)
    page.keyboard.down("Enter")
    expect(page.get_by_role("list", name="Menu")).to_be_visible()
    page.keyboard.up("Enter")
    check_page(page)
    control(page, "Back").press("Space")
    expect(page.get_by_role("list", name="Menu")).to_be_hidden()


@pytest.mark.release
def test_the_knob_turns_by_wheel_and_by_drag(visit, daemon):
    page = to_the_snap(visit, daemon)
    box = page.locator(".knob").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 6)
    page.mouse.wheel(0, 100)
    eventually(lambda: daemon.state["panel"]["dialed_spot"] == 21)
    page.mouse.down()
    page.wait_for_timeout(400)  # or it is a spin
    page.mouse.move(box["x"] + box["width"], box["y"] + 20)
    page.mouse.up()
    eventually(lambda: daemon.state["panel"]["dialed_spot"] == 24)


def test_a_fast_turn_from_a_page_is_a_spin_and_one_by_the_route_is_not(visit, daemon):
    page = to_the_snap(visit, daemon)
    page.evaluate("import('/static/table/simulated-controls.js').then((m) => m.turn(10, 0.03))")
    eventually(lambda: daemon.state["panel"]["dialed_spot"] == 51)
    for steps in (10, 1, 1, 1, 1, 1):
        daemon.turn(steps)
    eventually(lambda: daemon.state["panel"]["dialed_spot"] == 66)


def test_a_tap_stays_a_tap_while_the_box_is_slow_to_answer(visit, daemon):
    daemon.to_first_down()
    page = visit("/")
    expect(control(page, "Back")).to_be_visible()
    page.route("**/api/**", lambda _: None)
    control(page, "Back").click()
    assert daemon.wait_for(paused=True)["down"] == 1


@pytest.mark.release
def test_the_arrow_keys_follow_the_field_and_a_menu_item_can_be_clicked(visit, daemon):
    page = to_the_snap(visit, daemon)
    daemon.do("snap")
    daemon.do("carrier", side="away")
    expect(control(page, "Home switch")).to_have_accessible_description("Lit: hold to run")
    expect(page.locator(".hint-words")).to_contain_text("let go at the tackle")
    page.keyboard.press("ArrowRight")
    eventually(lambda: daemon.state["panel"]["dialed_spot"] == 21)
    control(page, "Move the spot right").click()
    eventually(lambda: daemon.state["panel"]["dialed_spot"] == 22)
    page.keyboard.down("Enter")
    expect(control(page, "Fumble")).to_be_visible()
    page.keyboard.up("Enter")
    control(page, "Fumble").click()
    daemon.wait_for(switch="referee")


def test_small_screens_show_every_control_and_a_teams_name_marks_none(visit, daemon):
    daemon.to_first_down(home="Back Street (B+) Call")
    page = visit("/", has_touch=True)
    expect(page.locator(".hint mark")).to_have_text(["knob"])
    for width, height in ((375, 553), (844, 390), (360, 740)):
        page.set_viewport_size({"width": width, "height": height})
        for button in page.locator(".push").all():
            expect(button).to_be_in_viewport(ratio=0.99)


def test_a_second_finger_does_not_lift_the_first(visit, daemon):
    page = to_the_snap(visit, daemon, has_touch=True)
    screen = page.context.new_cdp_session(page)
    boxes = [control(page, name).bounding_box() for name in ("Home switch", "Away switch")]
    home, away = ({"id": n, "x": b["x"] + 30, "y": b["y"] + 30} for n, b in enumerate(boxes))
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [home, away]})
    daemon.trace.wait_for("away_switch", 1)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [away]})
    daemon.trace.wait_for("away_switch", 0)
    wait_for_board(daemon, running=True)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    wait_for_board(daemon, running=False)


@pytest.mark.parametrize(
    "leave",
    [lambda page: page.close(), lambda page: page.evaluate("dispatchEvent(new Event('blur'))")],
    ids=["closed", "out of focus"],
)
def test_a_page_that_is_left_lets_go_of_the_switch(visit, daemon, leave):
    page = to_the_snap(visit, daemon)
    page.keyboard.down("a")
    wait_for_board(daemon, running=True)
    leave(page)
    wait_for_board(daemon, running=False)


def test_a_press_from_before_signing_in_never_runs_the_board(visit, daemon):
    page = to_the_snap(visit, daemon, signed_in=False)
    control(page, "Home switch").click()
    page.get_by_label("Passcode").fill(PASSCODE)
    with page.expect_websocket() as opened:
        page.keyboard.press("Enter")
    opened.value.wait_for_event("framereceived")
    assert daemon.state["phase"] == "set"
    page.keyboard.down("a")
    wait_for_board(daemon, running=True)


def test_a_real_box_shows_its_display_lamps_and_address_but_no_controls(visit, daemon, check_page):
    daemon.to_first_down()
    state = daemon.to_set() | {"simulated": False, "address": "http://192.168.1.40:8080/"}
    page = visit("/", before=lambda page: play_state(page, state))
    expect(page.locator(".connect")).to_contain_text("http://192.168.1.40:8080/")
    expect(page.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    expect(page.get_by_role("region", name="Score")).to_contain_text("Bears")
    expect(page.get_by_role("region", name="Home coach")).to_contain_text("Your switch")
    expect(page.get_by_role("region", name="Away coach")).to_contain_text("Lamp off")
    expect(page.get_by_role("img", name="Display:")).to_be_visible()
    expect(page.get_by_role("button")).to_have_text(["Menu", "Horns", "Voice"])
    check_page(page)


def play_state(page, state):
    page.route_web_socket("**/api/live*", lambda socket: socket.send(json.dumps(state)))
