"""How soon after the board stops its clip plays on the referee's page."""

import shutil
import time
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.running import Daemon, eventually

RUN_SECONDS = 3
CHROMIUM = (
    "--no-proxy-server",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
)
NOTE_EACH_START = """addEventListener("playing", ({ target }) => {
    if (target.closest(".last-play")) window.playedAt = Date.now() / 1000;
}, { capture: true });"""


def stops_to_replays(runs):
    """In seconds, of which one is the clip's own ending. One browser films and watches."""
    with (
        TemporaryDirectory() as folder,
        Daemon(folder, own_process=True) as box,
        sync_playwright() as playwright,
    ):
        program = shutil.which("chromium-headless-shell")
        pages = playwright.chromium.launch(executable_path=program, args=CHROMIUM).new_context()
        pages.add_init_script(NOTE_EACH_START)
        referee, camera = pages.new_page(), pages.new_page()
        box.to_first_down()
        box.to_set()
        referee.goto(box.link)
        referee.goto(f"{box.url}/referee")
        camera.goto(f"{box.url}/camera")
        camera.get_by_role("button", name="Start the camera").click()
        expect(camera.get_by_text("Ready for the next run")).to_be_visible(timeout=30_000)
        return [_one_run(box, referee) for _ in range(runs)]


def _one_run(box, referee):
    time.sleep(RUN_SECONDS + 2)  # the last replay has ended
    box.press("home_switch")
    time.sleep(RUN_SECONDS)
    referee.evaluate("window.playedAt = 0")
    stopped_at = time.time()
    box.release("home_switch")
    return eventually(lambda: referee.evaluate("window.playedAt")) - stopped_at
