import re
from contextlib import ExitStack
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.daemon.settings.owner import keep_the_passcode
from tests.game.rule_sets.charts import filled_chart
from tests.hub.running import NO_BOX
from tests.running import PASSCODE, Daemon, eventually
from tests.weighin.scale.fakes import FakeScale, frame

PHONE = (360, 740)


@pytest.fixture
def daemon(request, tmp_path):
    """A laptop, unless the test asks for a box."""
    with Daemon(tmp_path, *getattr(request, "param", NO_BOX)) as running:
        keep_the_passcode(running)
        yield running


with_a_box = pytest.mark.parametrize("daemon", [()], indirect=True, ids=["box"])


def tap(page, name):
    dialogs = page.get_by_role("dialog")
    (dialogs.last if dialogs.count() else page).get_by_role("button", name=name, exact=True).click()


def choose_file(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        tap(page, button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def teams_of(daemon):
    return [each["name"] for each in daemon.get("/api/teams")["teams"]]


@pytest.mark.release
def test_a_player_signs_in_downloads_a_backup_restores_it_and_goes_back(visit, daemon, check_page):
    page = visit("/settings", size=PHONE, signed_in=False)
    tap(page, "Sign in")
    page.get_by_label("Passcode").fill(PASSCODE)
    page.keyboard.press("Enter")
    expect(page.get_by_text("No fault was found")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text(re.compile(r"\bpins?\b|broker|simulat", re.I))
    expect(page.get_by_role("link", name="Set up a box")).to_have_attribute("href", "/new-box")
    check_page(page)
    with page.expect_download() as download:
        tap(page, "Download a backup")
    assert download.value.suggested_filename.endswith("-0-games.zip")
    assert "games.sqlite" in ZipFile(download.value.path()).namelist()

    daemon.post("/api/teams", {"name": "Owls"})
    tap(page, "Restore…")
    expect(page.locator("summary", has_text="In the data folder")).to_be_visible()
    choose_file(page, "From a file…", "notes.txt", b"Not a backup")
    expect(page.get_by_text("notes.txt: is not a companion's backup")).to_be_visible()
    choose_file(page, "From a file…", "mine.zip", download.value.path().read_bytes())
    expect(page.get_by_role("row", name="Teams")).to_have_text(re.compile(r"Teams\s*1\s*0"))
    check_page(page)
    page.get_by_role("button", name="Restore", exact=True).dblclick()
    expect(page.get_by_text("The backup is restored")).to_be_in_viewport()
    assert teams_of(daemon) == []

    tap(page, "Restore…")
    page.get_by_text("Replaced by a restore (1)").click()
    check_page(page)
    page.get_by_role("button", name="replaced-").click()
    with page.expect_navigation():
        tap(page, "Restore")
    assert teams_of(daemon) == ["Owls"]


@pytest.mark.release
def test_the_page_that_changes_the_passcode_stays_in_and_another_is_asked(visit, check_page):
    page, other = visit("/settings", size=PHONE), visit("/settings")
    expect(other.get_by_text("No fault was found")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text(PASSCODE)
    tap(page, "Show the passcode and QR code")
    expect(page.locator(".the-passcode")).to_have_text(PASSCODE)
    check_page(page)
    tap(page, "Change it…")
    page.get_by_label("New passcode").fill("12")
    tap(page, "Change it")
    expect(page.get_by_role("dialog")).to_contain_text("6 to 12 digits")
    page.get_by_label("New passcode").fill("13571357")
    tap(page, "Change it")
    expect(page.locator(".the-passcode")).to_have_text("13571357")
    tap(other, "Download the log")
    expect(other.get_by_role("button", name="Sign in")).to_be_visible()

    other.goto(page.evaluate("fetch('/api/passcode').then(r => r.json())")["link"])
    other.goto("/settings")
    with other.expect_download() as download:
        tap(other, "Download the log")
    log = download.value.path().read_text()
    assert "passcode has been changed" in log and "13571357" not in log


@pytest.mark.release
def test_rule_sets_are_added_with_their_charts_and_removed(visit, daemon, check_page):
    page, chart = visit("/settings", size=PHONE), filled_chart("7").encode()
    choose_file(page, "Add from a file…", "Ours.csv", chart)
    expect(page.get_by_label("Name")).to_have_value("Ours")
    tap(page, "Add")
    expect(page.get_by_role("link", name="Download Ours")).to_be_visible()

    file = b"based_on = 'tabletop'\ndescription = '<b>Short</b>'\nchart = 'far/away.csv'"
    choose_file(page, "Add from a file…", "Ours.toml", file)
    sheet = {"name": "away.csv", "mimeType": "text/csv", "buffer": chart}
    page.get_by_label("Its Play Chart, far/away.csv").set_input_files(sheet)
    tap(page, "Add")
    page.get_by_label("Replace Ours").check()
    check_page(page)
    tap(page, "Add")
    expect(page.locator(".rule-sets")).to_contain_text("<b>Short</b>")
    assert daemon.get("/api/rules")["rule_sets"][-1]["settings"]["chart"]
    check_page(page)
    tap(page, "Remove Ours")
    tap(page, "Remove")
    expect(page.get_by_text("none of your own")).to_be_visible()


@pytest.mark.release
def test_a_restart_comes_back_and_a_quit_says_so(visit, daemon):
    page = visit("/settings")
    tap(page, "Choose the scale…")
    expect(page.get_by_role("dialog", name="The scale")).to_be_visible()
    eventually(lambda: daemon.launched.started.console.desk.scales.is_watched)
    tap(page, "Close")
    eventually(lambda: not daemon.launched.started.console.desk.scales.is_watched)
    for _ in range(2):
        tap(page, "Restart")
    expect(page.get_by_text("It has restarted.")).to_be_in_viewport()
    for _ in range(2):
        tap(page, "Quit")
    expect(page.get_by_role("heading", name="Electric Football Companion has quit")).to_be_visible()
    eventually(daemon.launched.lifetime.stopping.is_set)


@pytest.mark.release
@with_a_box
def test_the_self_test_goes_through_every_part_and_ends_with_its_page(visit, daemon, check_page):
    page = visit("/settings#self-test", size=PHONE)
    expect(page.get_by_role("button", name="Start the self-test")).to_be_in_viewport()
    tap(page, "Start the self-test")
    step = page.locator(".step")
    expect(step).to_contain_text("Press the referee's switch")
    check_page(page)

    def go_on():
        if page.get_by_text("It found no fault.").count():
            return True
        page.evaluate("document.querySelector('.step .primary')?.click()")
        return page.wait_for_timeout(450)

    eventually(go_on)
    expect(page.locator("#self-test .findings .good")).to_have_count(14)
    assert len(daemon.trace.pulses("relay")) == 1

    tap(page, "Start the self-test")
    expect(step).to_be_visible()
    page.goto("/games")
    eventually(lambda: not daemon.state["troubles"])
    page.goto("/settings")
    expect(page.get_by_text("It was stopped.")).to_be_visible()


@pytest.mark.release
def test_the_scale_is_chosen_and_calibrated(visit, tmp_path, check_page):
    with ExitStack() as stack:
        stack.callback((scale := FakeScale(tmp_path / "pico")).unplug)
        scale.answers = {b"I2\r\n": b'I2 A "Table companion scale"\r\n'}
        scale.answers[b"SI\r\n"] = frame("mt-sics", "2.95")
        scale.answers |= {b"CAL EMPTY\r\n": b"CAL A\r\n", b"CAL 20000\r\n": b"CAL I NO-LOAD\r\n"}
        page = visit("/settings", size=PHONE)
        tap(page, "Choose the scale…")
        page.get_by_role("combobox", name="Port").select_option("another")
        page.get_by_label("Path of the port").fill(scale.path)
        page.get_by_label("Make").select_option("mt-sics")
        tap(page, "Try it")
        expect(page.locator(".trial-weight")).to_have_text("2.95 g")
        tap(page, "Yes, use this scale")
        expect(page.get_by_role("dialog")).to_have_count(0)

        tap(page, "Calibrate…")
        tap(page, "The pan is empty")
        page.get_by_label("Its weight in grams").fill("20")
        tap(page, "Calibrate")
        expect(page.get_by_role("dialog")).to_contain_text("hardly felt")
        check_page(page)
        scale.answers[b"CAL 20000\r\n"] = b"CAL A\r\n"
        tap(page, "Calibrate")
        expect(page.get_by_text("The scale is calibrated.")).to_be_visible()


@pytest.mark.release
@with_a_box
def test_a_restore_that_is_left_open_waits_out_a_play_and_gives_way_to_a_later_one(visit, daemon):
    daemon.post("/api/backups", {})
    first, second = pages = visit("/settings"), visit("/settings")
    for page in pages:
        tap(page, "Restore…")
        page.locator("summary").click()
        page.locator(".backup-list button").first.dblclick()
        expect(page.get_by_role("heading", name="Restore this backup?")).to_be_visible()
    tap(first, "Restore")
    expect(first.get_by_role("dialog")).to_contain_text("no longer waiting")

    daemon.to_first_down()
    daemon.to_set()
    tap(second, "Restore")
    expect(second.get_by_role("dialog")).to_contain_text("A play is under way")
    daemon.do("pause")
    tap(second, "Restore")
    expect(second.get_by_text("The backup is restored")).to_be_visible()
    assert teams_of(daemon) == []
