"""Hearing from end to end: the detector in Node, its route, and its part of the camera's page."""

import subprocess
from pathlib import Path
from time import monotonic

import pytest
from playwright.sync_api import expect

from tests.film.hearing.report import NODE
from tests.running import eventually

HEARD = "/api/camera/heard"
# The microphone's samples are replaced one for one, so a busy machine cannot garble them.
MICROPHONE = """
window.loudness = 0;
let at = 0;
const buzz = () => loudness * (((at++ / 400) % 1) - 0.5) + 1e-4 * (Math.random() - 0.5);
const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
Object.defineProperty(MessagePort.prototype, "onmessage", {
    set(hear) { set.call(this, ({ data }) => {
        window.samplesHeard = (window.samplesHeard ?? 0) + data.length;
        hear({ data: data.map(buzz) });
    }); },
});
const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = (wanted) => ask((window.asked = wanted));
"""


@pytest.fixture
def daemon(no_box):
    return no_box


@pytest.mark.release
def test_the_detector_and_the_listener():
    tests = Path(__file__).with_name("hearing.test.mjs")
    ran = subprocess.run([NODE, "--test", tests], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_the_route_takes_one_listener_and_names_what_is_wrong(no_box):
    report = {"listener": "a", "now": 9.5, "began": 9}
    assert no_box.request(HEARD, report, {"Authorization": "Camera 00"})[0] == 401
    no_box.post(HEARD, report)
    assert no_box.state["board"]["listening"] in ("on", "lost")
    for wrong, words in (({"began": 10}, "must begin"), ({"now": 1e300}, "now")):
        status, reply = no_box.request(HEARD, report | wrong)
        assert status == 400 and words in reply["error"]


@pytest.mark.release
def test_a_phone_tables_key_may_say_what_it_hears(hub):
    table, other = hub.phone_table(), hub.phone_table()
    table.post(HEARD, {"listener": "a", "now": 9.5, "began": 9})
    assert ["listening" in each.state["board"] for each in (table, other)] == [True, False]


@pytest.mark.release
def test_a_laptop_learns_its_board_and_still_hears_it_after_a_reload(no_box, visit, check_page):
    def run_until(words):
        page.evaluate("loudness = 0.2")
        expect(page.get_by_text(words)).to_be_visible()
        page.evaluate("loudness = 0")
        expect(page.get_by_text("The board is still.")).to_be_visible()

    def wait_for_samples(count):
        page.evaluate("samplesHeard = 0")
        eventually(lambda: page.evaluate("samplesHeard") > count)

    no_box.to_kickoff()
    page = visit("/camera", size=(360, 740), before=lambda page: page.add_init_script(MICROPHONE))
    page.get_by_role("button", name="Learn the board's sound").dblclick()
    run_until("Got it. Now switch the board off.")
    assert page.evaluate("asked") == {
        "audio": {"echoCancellation": False, "noiseSuppression": False, "autoGainControl": False}
    }
    check_page(page)

    page.reload()
    expect(page.get_by_text("The board is still.")).to_be_visible()
    page.get_by_role("heading", name="The camera", exact=True).click()
    wait_for_samples(40_000)  # of the room
    assert no_box.state["camera"]["run"] is None  # the lesson is not filmed
    run_until("The board is running.")
    eventually(lambda: no_box.state["camera"]["run"])
    page.get_by_role("button", name="Stop listening").click()
    eventually(lambda: "listening" not in no_box.state["board"])


@pytest.mark.release
def test_the_referee_sees_a_heard_count_and_is_told_of_trouble(no_box, visit):
    def tell(**fields):
        no_box.post(HEARD, {"listener": "a", "now": monotonic(), **fields})

    def sees(words, **fields):
        """A listener that is lost drops its run, so each try is a new one."""
        eventually(
            lambda: tell(began=monotonic(), **fields) or page.get_by_text(words, exact=True).count()
        )

    no_box.to_kickoff(coverage_seconds=20)
    no_box.to_set()
    page = visit("/referee")
    sees("Heard")
    sees("The microphone cannot tell this board from another.", crowded=True)
    expect(page.get_by_text("The microphone is lost.")).to_be_visible()
    expect(page.locator(".timing")).to_contain_text("20 s timer")
    assert no_box.state["phase"] == "set"
