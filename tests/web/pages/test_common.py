import signal

import pytest
from playwright.sync_api import expect

from tests.running import PASSCODE

SEND = """async (command) => {
    const { send } = await import("/static/common/api.js");
    window.outcome = send(command).then((state) => state.phase, (e) => [e.code, e.message]);
}"""


def test_a_command_asks_for_the_passcode_and_then_goes_through(visit, daemon, check_page):
    daemon.to_kickoff()
    page = visit("/", signed_in=False)
    page.evaluate(SEND, {"do": "start_clocks"})
    for wrong in ("111111", "пароль"):
        page.get_by_label("Passcode").fill(wrong)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text("That is not the passcode.")
    check_page(page)
    page.get_by_label("Passcode").fill(PASSCODE)
    page.keyboard.press("Enter")
    assert page.evaluate("outcome") == "setup"


def test_leaving_the_passcode_dialog_changes_nothing(visit, daemon):
    daemon.to_kickoff()
    page = visit("/", signed_in=False)
    page.evaluate(SEND, {"do": "start_clocks"})
    page.get_by_role("button", name="Cancel").click()
    assert page.evaluate("outcome")[0] == "not_signed_in"
    assert daemon.state["phase"] == "between"


def test_a_refusal_comes_back_in_the_words_of_the_box(visit, daemon):
    page = visit("/")
    page.evaluate(SEND, {"do": "start_clocks"})
    _, refusal = daemon.request("/api/commands", {"do": "start_clocks"})
    assert page.evaluate("outcome") == ["refused", refusal["error"]]


@pytest.mark.own_process
@pytest.mark.release
def test_a_silent_box_is_reported_and_found_again(visit, daemon):
    page = visit("/")
    expect(page.locator(".field-end")).to_have_count(2)
    daemon.process.send_signal(signal.SIGSTOP)
    expect(page.locator(".banner")).to_contain_text("No connection")
    daemon.process.send_signal(signal.SIGCONT)
    expect(page.locator(".banner")).to_be_empty()


def test_the_field_picks_a_spot_by_pointer_and_by_keys(visit, daemon):
    daemon.to_first_down()
    field = visit("/referee").get_by_role("slider", name="Spot")
    field.click(position={"x": field.bounding_box()["width"] * 45 / 120, "y": 20})
    expect(field).to_have_attribute("aria-valuetext", "Bears 35")
    for key, spot in (("ArrowRight", 36), ("PageDown", 26), ("End", 100), ("ArrowRight", 100)):
        field.press(key)
        expect(field).to_have_attribute("aria-valuenow", str(spot))
