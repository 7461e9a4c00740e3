"""The camera's page, with Chromium's fake camera and microphone."""

from io import BytesIO

import av
import pytest
from playwright.sync_api import expect

from companion.base.errors import BadInput
from companion.film import keeper, room
from tests.film.cameras import clips_of, run_board
from tests.running import eventually

pytestmark = pytest.mark.release

# A small picture spares the processor. The stream is kept, so that a test can unplug it.
DEVICES = """
const ask = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
if (ask) navigator.mediaDevices.getUserMedia = async ({ audio }) => {
    if (window.isBusy) throw new DOMException("", "NotReadableError");
    return (window.opened = await ask({ audio, video: { width: 160, height: 90 } }));
};
const [recorders, start] = [[], MediaRecorder.prototype.start];
MediaRecorder.prototype.start = function () {
    recorders.push(this);
    this.addEventListener("start", () => { this.hasFrames = true; });
    start.call(this);
};
window.isEncoding = () => recorders.every((each) => each.state === "inactive" || each.hasFrames);
"""
ONLY_MP4 = "MediaRecorder.isTypeSupported = (type) => type === 'video/mp4';"
NO_WEBSOCKET = """window.WebSocket = class {
    addEventListener = (_, onClose) => setTimeout(onClose);
    close() {}
};"""
# Each run is told of `late`. It gives the clips, and the most recordings that went at once.
CUT = """async ([runs, late, spares, lostAt]) => {
    const { Cutter } = await import("/static/film/camera/cutter.js");
    let [now, going, most] = [0, 0, 0];
    const clips = [];
    const cutter = new Cutter(() => {
        const beganAt = now;
        most = Math.max(most, ++going);
        const finish = (label) => {
            going -= 1;
            clips.push({ ...label, beganAt, seconds: now - beganAt });
        };
        return { discard: () => --going, finish };
    });
    for (; now < (lostAt ?? 100); now += 0.05) {
        const [started, stopped] = runs.findLast(([at]) => at + late <= now) ?? [];
        const run = { id: `${started}`, started_seconds_ago: now - started };
        run.stopped_seconds_ago = stopped + late <= now ? now - stopped : null;
        cutter.hear(started ? run : null, now);
        cutter.tick(now, spares);
    }
    cutter.cut(now);
    return { clips, most, going };
}"""


def test_each_run_is_cut_from_half_a_second_before_to_a_second_after(visit):
    page = visit("/camera")

    def cut(runs, late=0, spares=2, lost_at=None):
        made = page.evaluate(CUT, [runs, late, spares, lost_at])
        assert made["going"] == 0
        return made["clips"], made["most"]

    runs = [(5 + 6.13 * number, 7 + 6.13 * number) for number in range(12)]
    for late, spares in ((0.1, 2), (0.8, 3)):
        clips, most = cut(runs, late, spares)
        assert len(clips) == len(runs) and most <= 3
        for each, run in zip(clips, runs, strict=True):
            times = each["beganAt"] + each["start"], each["beganAt"] + each["end"]
            assert times == pytest.approx(run)
            assert 0.5 <= each["start"] <= 1.26 and 1 <= each["seconds"] - each["end"] + 1e-6 < 1.1

    close = [(5, 6), (6.01, 7), (7.2, 8)]
    assert [each["run"] for each in cut(close)[0]] == ["5", "6.01", "7.2"]
    assert cut([(-9, -5)])[0] == []
    [endless], [broken_off] = cut([(5, 999)])[0], cut([(5, 999)], lost_at=8)[0]
    assert endless["seconds"] < 63 and broken_off["end"] == pytest.approx(broken_off["seconds"])


def status_on(page):
    return page.locator(".controls").get_by_role("status")


def test_a_laptop_and_then_a_phone_film_a_game(daemon, visit, check_page, mocker):
    def film_a_run(page):
        expect(status_on(page)).to_contain_text("Ready for the next run")
        daemon.press("home_switch")
        expect(status_on(page)).to_contain_text("Filming this run")
        eventually(lambda: page.evaluate("isEncoding()"))
        daemon.release("home_switch")

    def status_is(wanted):
        eventually(lambda: daemon.state["camera"]["status"] == wanted)

    daemon.launched.started.console._find_address = lambda: "http://table.lan:1/"
    game = f"/api/games/{daemon.to_first_down()['game_id']}"
    daemon.to_set()
    run_board(daemon)  # before there is a camera
    referee = visit("/referee", size=(360, 740))
    laptop = visit("/camera", before=lambda page: page.add_init_script(DEVICES))
    laptop.get_by_role("button", name="Start the camera").click()
    film_a_run(laptop)
    expect(status_on(laptop)).to_contain_text("1 clip sent")
    eventually(lambda: laptop.locator(".picture > video").evaluate("v => v.currentTime > 1"))

    refusing = mocker.patch.object(keeper, "check_container", side_effect=BadInput("It is empty."))
    film_a_run(laptop)
    expect(referee.get_by_text("The last clip was lost.")).to_be_visible()
    mocker.stop(refusing)

    with laptop.context.expect_page() as another_tab:
        laptop.get_by_role("link", name="Games", exact=True).click()
    another_tab.value.close()
    laptop.evaluate("isBusy = true; opened.getVideoTracks()[0].stop()")
    expect(referee.get_by_text("The camera is lost.")).to_be_visible()
    check_page(referee)
    laptop.evaluate("isBusy = false")
    expect(referee.get_by_text("The camera is lost.")).to_be_hidden()
    laptop.get_by_role("button", name="Stop the camera").click()
    status_is("off")

    laptop.get_by_role("button", name="Use a phone as the camera").click()
    expect(laptop.get_by_text("This Connection Is Not Private")).to_be_visible()
    check_page(laptop)
    link = laptop.get_by_role("link", name="open it on this device").get_attribute("href")
    phone = visit(
        link.replace("table.lan", "127.0.0.1"),
        size=(360, 740),
        signed_in=False,
        ignore_https_errors=True,
        before=lambda page: page.add_init_script(DEVICES + ONLY_MP4 + NO_WEBSOCKET),
    )
    phone.get_by_role("button", name="Start the camera").click()
    share = mocker.patch.object(room, "share_bytes", return_value=0)
    film_a_run(phone)
    expect(referee.get_by_text("No room for clips.")).to_be_visible()
    phone.reload()
    expect(status_on(phone)).to_contain_text("Ready for the next run. 1 clip to send")
    check_page(phone)
    mocker.stop(share)
    phone.reload()
    expect(status_on(phone)).to_contain_text("1 clip sent")
    status_is("filming")

    clips = clips_of(daemon)
    assert [(e["play"], e["type"]) for e in clips] == [(2, "video/webm"), (2, "video/mp4")]
    for each in clips:
        with av.open(BytesIO(daemon.get(f"{game}/clips/{each['file']}"))) as opened:
            assert {type(frame) for frame in opened.decode()} == {av.VideoFrame, av.AudioFrame}

    laptop.get_by_role("button", name="Remove…").click()
    laptop.get_by_role("button", name="Cancel").click()
    assert clips_of(daemon) == clips
    laptop.get_by_role("button", name="Remove…").click()
    laptop.get_by_role("button", name="Remove the clips").click()
    expect(laptop.get_by_text("Clips on the disk")).to_be_hidden()
    assert clips_of(daemon) == []
