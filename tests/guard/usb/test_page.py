import pytest
from playwright.sync_api import expect

from tests.guard.usb.fakes import THUMB, TRIGGER
from tests.running import Daemon


@pytest.fixture
def daemon(tmp_path, sockets):
    with Daemon(tmp_path, env=sockets.env) as running:
        yield running


@pytest.mark.release
def test_buttons_are_learned_clumsily_and_work_at_once(visit, daemon, sockets, check_page):
    page = visit("/buttons", size=(360, 740), before=lambda page: page.clock.install())
    asked, lesson = page.get_by_role("status"), page.get_by_role("region", name="Lesson")

    def choose(name):
        page.clock.fast_forward(500)
        page.get_by_role("button", name=name, exact=True).dblclick()

    def press(pad, key, until):
        pad.set(key, True)
        expect(asked).to_have_text(until)
        pad.set(key, False)

    choose("Learn the buttons")
    expect(page.get_by_text("No USB button is plugged in")).to_be_visible()
    wired, wireless = sockets.pad("1.1"), sockets.pad("aa:bb", bluetooth=True)
    wireless.wait_until_opened()
    wired.wait_until_opened()
    press(wireless, TRIGGER, "Now let go.")
    expect(lesson).to_contain_text("Bluetooth can be only a call button")
    check_page(page)
    press(wired, TRIGGER, "Now let go.")
    expect(asked).to_contain_text("home coach's call button")
    choose("Skip")
    expect(asked).to_contain_text("away coach's switch")
    choose("Back")
    expect(asked).to_contain_text("home coach's call button")
    press(wireless, THUMB, "Now let go.")
    expect(page.get_by_role("row", name="home coach's call")).to_contain_text("on Bluetooth")
    choose("Save")
    expect(lesson).to_be_hidden()
    wireless.wait_until_opened()
    wireless.set(THUMB, True)
    daemon.trace.wait_for("home_call", 1)

    page.get_by_role("button", name="Forget them").click()
    page.clock.fast_forward(500)
    page.get_by_role("button", name="Forget", exact=True).click()
    expect(page.get_by_role("button", name="Learn the buttons")).to_be_visible()
