"""Replays on each page that has them."""

from io import BytesIO

import av
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.film.cameras import run_board, send_clip
from tests.film.footage import clip
from tests.film.test_camera_page import DEVICES
from tests.running import eventually
from tests.table.pages.referee import Referee

pytestmark = pytest.mark.release

UNEVEN = {"kind": "video/webm", "uneven": True, "size": (320, 180)}
TURNED = {"kind": "video/mp4", "uneven": True, "size": (320, 360), "turned": -90}
# Where the black bar begins, on the bottom line of the picture, once the player has come to rest.
BAR_IS_AT = """(wanted) => {
    const video = document.querySelector(".viewer video");
    if (video.seeking || video.readyState < 2) return false;
    const pen = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext("2d");
    pen.drawImage(video, 0, 0);
    const { data } = pen.getImageData(0, video.videoHeight - 4, video.videoWidth, 1);
    const at = data.filter((_, place) => place % 4 === 1).findIndex((green) => green < 64);
    return Math.abs(at - wanted) <= 2;
}"""
PLACES = "(all) => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"
# The replay goes round and round, so that it ends only when the page ends it.
LOOPING = """
const { play } = HTMLMediaElement.prototype;
HTMLMediaElement.prototype.play = function () {
    if (!window.mayEnd) this.loop = true;
    return play.call(this);
};
"""
COVERS = """() => {
    const replay = document.querySelector(".replay").getBoundingClientRect();
    const clocks = document.querySelectorAll(".clock:not([hidden]), .bar-progress, .strip");
    return [...clocks].map((clock) => {
        const { left, right, top, bottom } = clock.getBoundingClientRect();
        const overlaps = right > replay.left && left < replay.right
            && bottom > replay.top && top < replay.bottom;
        return overlaps || !(bottom > top && bottom <= innerHeight && right <= innerWidth);
    });
}"""


def film_a_run(daemon, kind="video/webm", **options):
    """Returns when each of its frames begins, and where that has its black bar."""
    content = clip(kind, **options)
    assert send_clip(daemon, run_board(daemon), content, type=kind, start=0.5, end=1)[0] == 200
    with av.open(BytesIO(content)) as container:
        return [(frame.time, bar_in(frame)) for frame in container.decode(video=0)]


def bar_in(frame):
    green = frame.to_image().rotate(frame.rotation, expand=True).getchannel("G")
    return next((x for x in range(green.width) if green.getpixel((x, green.height - 4)) < 64), -1)


def shows_frame(page, frame):
    eventually(lambda: page.evaluate(BAR_IS_AT, frame[1]))


def test_the_referee_studies_the_last_play(daemon, visit, check_page):
    game = daemon.to_first_down()["game_id"]
    daemon.to_set()
    daemon.do("snap")
    referee = Referee(visit)
    page, viewer = referee.page, referee.sheet
    video, buttons = viewer.locator("video"), page.locator(".pad, .history, .tools, .fields")
    places = buttons.evaluate_all(PLACES)
    first, second = film_a_run(daemon, **UNEVEN), film_a_run(daemon, **TURNED)
    expect(page.locator(".last-play video")).to_have_js_property("videoHeight", 360)
    expect(page.locator(".last-play video")).to_have_js_property("ended", True)
    assert buttons.evaluate_all(PLACES) == places
    check_page(page)

    page.keyboard.type("replay\n")
    expect(referee.button("Run 2")).to_have_attribute("aria-pressed", "true")
    for run, frames in (("Run 2", second), ("Run 1", first)):
        referee.button(run).press("Enter")
        page.keyboard.press("End")
        stop = max(place for place, (seconds, _) in enumerate(frames) if seconds <= 1)
        shows_frame(page, frames[stop])
        for key, places in (("ArrowLeft", range(-1, -5, -1)), ("ArrowRight", range(-3, 3))):
            for place in places:
                page.keyboard.press(key)
                shows_frame(page, frames[stop + place])
    for _ in first[stop + 2 :]:
        page.keyboard.press("ArrowRight")
    expect(video).to_have_js_property("videoHeight", 360)
    page.keyboard.press("ArrowLeft")
    expect(video).to_have_js_property("videoHeight", 180)
    shows_frame(page, first[-1])
    page.keyboard.press("s")
    expect(video).to_have_js_property("playbackRate", 0.25)
    expect(page.get_by_label("Type a play")).to_have_value("")
    check_page(page)

    whole = video.bounding_box()
    x, y = whole["x"] + whole["width"] / 2, whole["y"] + whole["height"] / 2
    touch = page.context.new_cdp_session(page)

    def slide(*steps):
        for kind, xs in zip(("touchStart", "touchMove", "touchEnd"), (*steps, ()), strict=True):
            points = [{"x": x + dx, "y": y, "id": finger} for finger, dx in enumerate(xs)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def is_at(left, width):
        wanted = pytest.approx((whole["x"] + left, whole["width"] * width), abs=1)
        eventually(lambda: ((box := video.bounding_box())["x"], box["width"]) == wanted)

    slide((-40, 40), (-80, 80))
    is_at(-whole["width"] / 2, 2)
    slide((-150,), (150,))
    is_at(0, 2)  # and no further than its edge
    page.keyboard.press("Shift+ArrowRight")
    is_at(-60, 2)
    page.keyboard.press("-")
    is_at(0, 1)

    run_board(daemon)
    expect(viewer).to_be_hidden()
    daemon.do("result", spot=27)
    record = visit(f"/games?game={game}", size=(360, 740))
    expect(record.get_by_role("button", name="Replay play")).to_have_count(1)
    record.get_by_role("button", name="Replay play 2").click()
    expect(record.get_by_role("button", name="Run 2")).to_have_attribute("aria-pressed", "true")
    record.keyboard.press("End")
    record.get_by_role("button", name="Frame to the post").press("Enter")
    expect(record.get_by_role("link", name="the post")).to_be_visible()
    [photo] = daemon.get(f"/api/games/{game}/post")["photos"]
    picture = Image.open(BytesIO(daemon.get(f"/api/pictures/{photo['file']}"))).convert("L")
    assert (photo["play"], picture.size) == (2, (320, 360)) and picture.getpixel((9, 9)) > 240
    record.get_by_role("button", name="Remove…").press("Enter")
    record.get_by_role("button", name="Remove the clip").click()
    expect(record.get_by_role("dialog")).to_have_count(0)
    assert len(daemon.get(f"/api/games/{game}/clips")["clips"]) == 1

    daemon.do("undo")
    daemon.do("undo")  # the snap too
    expect(referee.button("Replay")).to_be_hidden()


def test_the_screens_replay_a_highlight_beside_the_clocks(daemon, visit, check_page):
    def play(**result):
        daemon.to_set()
        film_a_run(daemon)
        daemon.post("/api/camera/status", {"status": "filming"})
        words = daemon.do("result", **result)["latest"]["words"]
        expect(screens[0].locator(".ticker")).to_contain_text(words)

    def replays_are(count):
        for screen in screens:
            expect(screen.locator(".replay")).to_have_count(count)

    def looping(page):
        page.add_init_script(LOOPING)

    daemon.to_first_down(period_seconds=600)
    options = {"size": (960, 540), "before": looping, "reduced_motion": "reduce"}
    screens = [visit(path, **options) for path in ("/scoreboard", "/overlay")]
    for screen in screens:
        expect(screen.locator(".score-bar")).to_be_visible()
    play(spot=22)
    replays_are(0)
    referee = Referee(visit)
    referee.tap("More", "Replay the last play")
    referee.button("On the scoreboard").press("Enter")
    replays_are(1)
    referee.page.close()

    daemon.do("start_clocks")
    expect(screens[0].get_by_role("timer")).to_have_count(2)
    for screen in screens:
        for width, height in ((360, 740), (1920, 400), (960, 540)):
            screen.set_viewport_size({"width": width, "height": height})
            assert not any(screen.evaluate(COVERS))
    check_page(screens[0])
    daemon.do("undo")
    replays_are(0)

    play(spot=60)
    replays_are(1)
    daemon.do("undo")
    replays_are(0)
    daemon.do("redo")
    replays_are(1)
    daemon.to_set()
    run_board(daemon)
    replays_are(0)

    daemon.do("result", spot=61)
    play(spot=100, outcome="touchdown")
    replays_are(1)
    daemon.do("result", outcome="good")
    expect(screens[0].locator(".bar-score").first).to_have_text("7")
    replays_are(1)
    for screen in screens:
        screen.evaluate("mayEnd = true; document.querySelector('.replay video').loop = false")
    replays_are(0)


def test_a_still_of_the_formation_lies_over_the_live_picture(daemon, visit, check_page):
    def lay_over(name, words):
        """The fake camera's picture never stands still, so no two moments look alike."""
        page.get_by_role("button", name=name).click()
        expect(page.get_by_text(words)).to_be_visible()
        return still.evaluate("(canvas) => canvas.toDataURL()")

    def run_and_wait():
        daemon.press("home_switch")
        expect(still).to_have_count(0)
        daemon.release("home_switch")

    daemon.to_first_down()
    page = visit("/camera", size=(360, 740), before=lambda page: page.add_init_script(DEVICES))
    still, live = page.locator(".still"), page.locator(".picture video")
    page.get_by_role("button", name="Start the camera").click()
    expect(live).to_have_js_property("videoWidth", 160)
    daemon.do("start_clocks")
    daemon.do("ready", side="home")
    as_set = lay_over("The formation", "as Bears were set")
    assert still.bounding_box() == live.bounding_box()
    check_page(page)

    daemon.do("ready", side="away")
    run_and_wait()
    at_the_snap = lay_over("The formation", "at the snap")
    at_the_stop = lay_over("The last stop", "as the board stopped")
    assert at_the_stop != as_set
    run_and_wait()
    assert lay_over("The formation", "at the snap") == at_the_snap
