import socket

import pytest

from companion.daemon.backups import service as backups
from companion.install.card import first_boot, preparing, visit
from companion.install.card.wheel import Wheel
from tests.install.card.cards import written
from tests.install.card.fake_pi import FakePi
from tests.running import Daemon, eventually


@pytest.fixture(autouse=True)
def names(mocker):
    """No look-up leaves this machine: a name is known only once a test has put it here."""
    known = {"127.0.0.1": "127.0.0.1"}

    def look_up(name):
        if name not in known:
            raise socket.gaierror
        return known[name]

    mocker.patch.object(visit, "look_up", look_up)
    return known


@pytest.fixture(autouse=True)
def small_wheel(mocker):
    mocker.patch.object(preparing, "own_wheel", return_value=Wheel("ours-1.whl", b"a wheel"))


@pytest.fixture(autouse=True)
def drives(mocker):
    return mocker.patch.object(preparing, "_mounted_folders", return_value=[]).return_value


@pytest.fixture
def boot(tmp_path):
    return written(tmp_path / "pi/boot/firmware")


@pytest.fixture
def laptop(tmp_path):
    return tmp_path / "laptop/data"


@pytest.fixture
def box(tmp_path, mocker):
    mocker.patch.object(backups, "LOOK_SECONDS", 0.02)
    with Daemon(tmp_path / "box", "--no-box", "--host", "127.0.0.1") as running:
        mocker.patch.object(visit, "ServerSettings").return_value.port = running.port
        eventually(lambda: list(running.data.glob("backups/*.zip")))
        yield running


@pytest.fixture
def pi(boot, mocker):
    pi = FakePi(boot.parents[1])
    mocker.patch("subprocess.check_output", pi.command)
    mocker.patch("socket.gethostname", return_value="den")
    mocker.patch("os.sync")
    pi.sleep = mocker.patch.object(first_boot, "time").sleep
    return pi
