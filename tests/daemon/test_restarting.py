"""A daemon that restarts in its own process, and the hub that a laptop starts beside its table."""

import json
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.daemon.hub_on_request import HubOnRequest
from tests.league.competitions.cup import KNOCK_OUT, Cup
from tests.running import PASSCODE, Daemon, eventually


def restart(daemon):
    (daemon.data / "passcode").write_text(PASSCODE)  # its variable is set only for the first start
    before = daemon.launched.started
    daemon.launched.lifetime.restart()
    eventually(lambda: daemon.launched.started is not before)


def state_at(port):
    with urllib.request.urlopen(f"http://127.0.0.1:{port}/api/state") as reply:
        return json.load(reply)


def test_a_restart_keeps_the_port_and_the_game_and_reads_the_settings_again(daemon):
    daemon.to_first_down()
    (daemon.data / "settings.toml").write_text('[server]\nallowed_hosts = ["table.example"]\n')
    restart(daemon)
    status, state = daemon.request("/api/state", headers={"Host": "table.example"})
    assert (status, state["down"], state["paused"]) == (200, 1, True)


def test_a_restart_leaves_no_timer_that_would_blame_the_disk(no_box):
    old_store = no_box.launched.started.console.records.store
    restart(no_box)
    assert old_store._stall is None or old_store._stall.cancelled()


def test_one_hub_starts_however_often_it_is_asked_and_outlasts_the_tables_restart(no_box):
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: no_box.post("/api/hub/start", {}), range(3)))
    (port,) = {each["port"] for each in replies}
    restart(no_box)
    assert state_at(port)["is_hub"]
    assert no_box.post("/api/hub/start", {})["port"] == port
    no_box.stop()
    with pytest.raises(OSError, match="refused"):
        state_at(port)


def test_a_hub_starts_with_its_laptop_until_its_tournament_is_over(no_box, mocker):
    starts = mocker.spy(HubOnRequest, "_start")
    (no_box.data / "hub").mkdir()
    (no_box.data / "hub/passcode").write_text(PASSCODE)

    def hub():
        port = no_box.post("/api/hub/start", {})["port"]
        return Daemon.at(f"http://127.0.0.1:{port}", no_box.folder)

    cup = Cup(hub(), KNOCK_OUT, teams=("Owls", "Bears"))
    no_box.stop()
    no_box.start()
    assert starts.call_count == 2
    cup.daemon = hub()
    cup.enter(cup.ready[0], 7, 0)
    no_box.stop()
    no_box.start()
    assert starts.call_count == 2


def test_a_spectator_starts_no_hub(no_box):
    assert no_box.request("/api/hub/start", {}, {"Authorization": None})[0] == 401
    assert not (no_box.data / "hub").exists()


def test_a_hub_that_cannot_start_says_why_and_can_be_tried_again(no_box):
    settings = no_box.data / "hub/settings.toml"
    settings.parent.mkdir()
    settings.write_text("[sever]\n")
    status, reply = no_box.request("/api/hub/start", {})
    assert status == 400 and "sever" in reply["error"]
    settings.unlink()
    assert state_at(no_box.post("/api/hub/start", {})["port"])["is_hub"]
