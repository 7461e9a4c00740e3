"""The HTTPS port, its certificate, and the camera's key."""

import socket
import ssl
import stat
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from companion.daemon.web_app import table_routes
from companion.web import secure_port
from companion.web.certificate import certificate_for
from tests.film.cameras import Phone, camera_link, clip_route, clips_of, framed, run_board
from tests.running import Daemon


@pytest.fixture
def box(tmp_path, mocker):
    mocker.patch.object(secure_port, "USUAL_PORT", 0)
    mocker.patch.object(secure_port, "REST_SECONDS", 0)
    with Daemon(tmp_path, "--host", "127.0.0.1") as running:
        yield running


def served(phone):
    pem = ssl.get_server_certificate((phone.link.hostname, phone.link.port))
    return x509.load_pem_x509_certificate(pem.encode())


def test_a_phone_sends_over_https_and_its_key_opens_nothing_else(box):
    pem = box.data / secure_port.FILE_NAME
    assert not pem.exists()
    phone = Phone(link := camera_link(box), trusting=pem)
    assert stat.S_IMODE(pem.stat().st_mode) == 0o600
    box.to_first_down()
    box.to_set()
    run, certificate = run_board(box), served(phone)
    box.stop()
    box.start()
    assert phone.request("/camera") == phone.request(clip_route(run), framed(10**6)) == 200
    assert len(clips_of(box)) == 1 and (camera_link(box), served(phone)) == (link, certificate)

    guarded = [e for e in table_routes(simulated=True) if e.method == "POST" or e.needs_passcode]
    for route in guarded:
        if "{" not in route.path and not route.path.startswith("/api/camera/"):
            assert phone.request(route.path, {} if route.method == "POST" else None) == 401
    assert (
        box.request("/api/session", {}, {"Authorization": f"Bearer {phone.link.fragment}"})[0]
        == 401
    )
    box.launched.started.access.use("135790")
    assert phone.request("/api/camera/status", {"status": "filming"}) == 401


def test_the_certificate_follows_the_browsers_date_and_the_boxs_address(box):
    later = datetime.now(UTC) + timedelta(days=1000)  # as it seems to a Pi that has no clock
    first = served(Phone(camera_link(box, later.timestamp())))
    assert first.not_valid_before_utc < later < first.not_valid_after_utc
    assert served(Phone(camera_link(box))).not_valid_before_utc < datetime.now(UTC)

    box.launched.started.console._find_address = lambda: "http://localhost:1/"
    box.launched.started.console.address = "http://localhost:1/"
    moved = Phone(camera_link(box), trusting=box.data / secure_port.FILE_NAME)
    assert (moved.link.hostname, moved.request("/api/state")) == ("localhost", 200)
    assert served(moved).not_valid_after_utc - served(moved).not_valid_before_utc < timedelta(398)


@pytest.mark.parametrize("host", ["192.168.1.20", "fd00::20", "zoës-laptop.local"])
def test_the_certificate_has_what_apple_asks_for(host):
    now = datetime.now(UTC)
    made = x509.load_pem_x509_certificate(certificate_for(host, now, now + timedelta(1)))
    [name] = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert str(name.value).encode().decode("idna") == host
    purposes = made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert [*purposes] == [ExtendedKeyUsageOID.SERVER_AUTH]


def test_a_damaged_certificate_a_taken_port_and_idle_callers_keep_no_phone_out(box):
    pem, port = box.data / secure_port.FILE_NAME, Phone(camera_link(box)).link.port
    box.stop()
    with socket.create_server(("127.0.0.1", port)):
        moved = Phone(camera_link(box.start()))
    box.stop()
    assert moved.link.port != port and box.start() and moved.request("/camera") == 200
    box.stop()
    pem.write_bytes(pem.read_bytes()[:300])
    phone = Phone(camera_link(box.start()), trusting=pem)
    with ExitStack() as idle:
        oldest, *_ = (
            idle.enter_context(socket.create_connection(("127.0.0.1", phone.link.port), 5))
            for _ in range(secure_port.MOST_CONNECTIONS)
        )
        assert phone.request("/camera") == 200 and oldest.recv(1) == b""
        box.stop()


def test_the_daemon_never_loads_cryptography():
    code = "import sys, companion.daemon.web_app; print(*sys.modules)"
    assert b"cryptography" not in subprocess.check_output([sys.executable, "-c", code])
