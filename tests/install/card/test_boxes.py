"""A laptop and a box, both real and on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from aiohttp.test_utils import make_mocked_request

from companion.base.errors import BadInput
from companion.daemon.backups import service as backups
from companion.daemon.backups import thinning, zips
from companion.install.card import layout, routes, service, visit
from companion.install.card.api import BoxChange, BoxPage
from companion.install.card.known_boxes import KnownBoxes
from companion.posts.pictures import files
from companion.web.errors import HttpError
from tests.install.card.cards import finish, prepared
from tests.posts.pictures import picture, send
from tests.running import PASSCODE, Daemon, eventually

SIGNED_IN = {"Authorization": f"Bearer {PASSCODE}"}


@pytest.fixture
def here(boot, laptop, box, names, tmp_path, mocker):
    """A laptop whose box is set up, and is the second of its name."""
    card, report = prepared(boot, laptop), mocker.Mock()
    finish(laptop, box)
    names["den-2.local"] = "127.0.0.1"
    boxes = service.Boxes(laptop, tmp_path / "Documents", report)

    def look():
        boxes.look()
        return boxes.state().boxes[0]

    def fetched():
        return list(tmp_path.glob("Documents/den-*/*"))

    return SimpleNamespace(boxes=boxes, id=card.box, look=look, fetched=fetched, report=report)


def test_it_finds_the_box_fetches_its_newest_backup_once_and_leads_on_signed_in(here, box):
    state = here.look()
    assert (state.address, state.is_set_up) == (f"127.0.0.1:{box.port}", True)
    [backup], [own] = here.fetched(), box.data.glob("backups/*.zip")
    assert backup.read_bytes() == own.read_bytes() and zips.read_manifest(backup).role == "table"
    assert here.look().fetched_on == state.fetched_on is not None
    link = urlsplit(here.boxes.link(here.id, BoxPage("self_test")).link)
    assert (link.path, link.fragment) == ("/settings", "self-test")
    assert box.request("/api/backups/newest")[0] == 401


def test_it_fetches_the_boxs_photos_beside_its_backups(here, box):
    [photo] = send(box, "/api/games/1/photos", picture())["photos"]
    files.keep(box.data, b"one that was removed", "jpg")
    here.look()
    [fetched] = (here.fetched()[0].parent / files.FOLDER_NAME).iterdir()
    assert fetched.read_bytes() == files.path_of(box.data, photo["file"]).read_bytes()


def test_a_changed_passcode_is_said_is_not_guessed_at_and_can_be_given(here, laptop, mocker):
    KnownBoxes(laptop).change(here.id, passcode="000000")
    fetch = mocker.spy(visit.Visit, "fetch_backup")
    for _ in range(3):
        state = here.look()
    assert "passcode" in state.problem and state.passcode is None and fetch.call_count == 1
    assert "den are not reaching this laptop" in here.report.call_args.args[1].sentence
    with pytest.raises(BadInput, match="not the box's passcode"):
        here.boxes.change(here.id, BoxChange(passcode="111111"))
    here.boxes.change(here.id, BoxChange(passcode=PASSCODE))
    assert here.look().fetched_on and here.report.call_args.args[1] is None


def test_a_machine_that_only_passes_on_the_boxs_answers_is_told_no_secret(here, box, laptop, names):
    heard = []

    class Namesake(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.path} {self.headers}")
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(box.get(self.path)).encode())

    with HTTPServer(("127.0.0.1", 0), Namesake) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        KnownBoxes(laptop).change(here.id, address=f"127.0.0.1:{server.server_port}")
        del names["den-2.local"]
        assert here.look().address is None
    [request] = heard
    assert request.startswith("/api/proof?") and "Authorization" not in request
    here.boxes.change(here.id, BoxChange(address=f" {box.url}/ "))
    assert here.look().fetched_on


def test_the_backups_here_are_bounded_and_a_bad_one_is_not_kept(here, box, mocker):
    here.look()
    [own] = box.data.glob("backups/*.zip")
    mocker.patch.object(thinning, "MOST_BYTES", own.stat().st_size * 5 // 2)
    for number in range(2, 6):
        own = own.rename(own.with_name(f"{own.name.rpartition('-')[0]}-{number}.zip"))
        here.look()
    kept = sorted(here.fetched())
    assert [path.name[-5] for path in kept] == ["4", "5"]
    own.with_name(own.name.replace("-5.zip", "-6.zip")).write_bytes(own.read_bytes()[:-40])
    assert "damaged" in here.look().problem
    mocker.patch.object(visit, "LARGEST_BACKUP_BYTES", 100)
    assert "larger than" in here.look().problem and sorted(here.fetched()) == kept


def test_a_box_beeps_once_when_it_is_set_up_and_sends_no_backup_during_a_run(tmp_path, mocker):
    mocker.patch.object(backups, "LOOK_SECONDS", 0.02)
    layout.write(note := tmp_path / "data" / layout.READY_NOTE, b"")
    with Daemon(tmp_path) as box:
        box.trace.wait_for("buzzer", 1)
        assert not note.exists() and not any(c.level for c in box.trace.changes("relay"))
        assert box.request("/api/new-box", headers=SIGNED_IN)[0] == 404
        eventually(lambda: list(box.data.glob("backups/*.zip")))
        box.to_first_down()
        box.to_set()
        box.press("home_switch")
        eventually(lambda: box.launched.started.console.latest.table.run)
        fetching = threading.Thread(
            target=box.request, args=["/api/backups/newest", None, SIGNED_IN]
        )
        fetching.start()
        fetching.join(0.3)
        assert fetching.is_alive()
        box.release("home_switch")
        fetching.join()


def test_only_a_signed_in_browser_on_the_laptop_may_ask_and_only_about_a_card_in_it(
    no_box, boot, mocker
):
    assert no_box.request("/api/new-box")[0] == 401
    status, reply = no_box.request("/api/new-box", {"folder": str(boot)})
    assert status == 400 and "not in this laptop" in reply["error"]
    assert no_box.request("/api/boxes/..%2Fpasscode/forget", {})[0] == 400
    wire = mocker.Mock()
    wire.get_extra_info = {"peername": ("192.0.2.7", 1), "sockname": ("192.0.2.1", 8620)}.get
    phone = make_mocked_request("GET", "/", app={routes.BOXES: object()}, transport=wire)
    with pytest.raises(HttpError, match="on the laptop itself"):
        routes._boxes(phone)
