"""The hub's Mosquitto: its life, its logins, and what can be sent through it."""

import asyncio
import json
import os
import pwd
import re
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from companion.base.errors import Fault
from companion.hub.broker import mosquitto as broker
from companion.hub.broker.client import BrokerClient, BrokerLogin
from companion.hub.messages import HUB_STATUS_TOPIC, Orders, TableReport
from companion.system import _posix, _windows
from companion.system.tasks import in_the_background
from tests.hub.running import NO_BOX, Hub, PlainClient, Table
from tests.league.competitions.cup import KNOCK_OUT, Cup, finish_game
from tests.manual import page
from tests.processes import is_alive
from tests.running import PASSCODE, companion, eventually

ONLINE = {"v": 1, "online": True}
MANUAL = page("commands.md")


def client_for(hub, name, client_id=""):
    login = hub.post("/api/tables", {"id": f"{name}-table", "name": name})

    def logged_in():
        client = PlainClient(hub, login["id"], login["password"], client_id)
        return client if client.is_let_in else client.__exit__()

    return eventually(logged_in)


def as_the_hub(hub):
    return PlainClient(hub, "hub", (hub.data / "broker-password").read_text().strip())


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.own_process
def test_it_is_started_again_and_never_left_behind(hub, how):
    table, first = hub.new_table("Table 1"), hub.child_pid
    assert Path(f"/proc/{first}/comm").read_text() == "mosquitto\n"
    os.kill(first, signal.SIGKILL)
    table.wait_for_hub(connected=False)
    table.wait_for_hub(connected=True)
    eventually(lambda: hub.table("Table 1")["online"] and not hub.state["troubles"])
    second = hub.child_pid
    hub.stop(how)
    eventually(lambda: not is_alive(second))


@pytest.mark.parametrize("host", [_posix, _windows])
def test_on_each_system_a_child_ends_with_its_input(host):
    waits = [
        sys.executable,
        "-c",
        "import os, time; print(os.getpid(), flush=True); time.sleep(99)",
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(host.until_input_ends(waits), **pipes) as child:
        pid = int(child.stdout.readline())
        child.stdin.close()
        eventually(lambda: not is_alive(pid))


def test_without_mosquitto_it_says_how_to_get_it(mocker):
    mocker.patch.object(broker.shutil, "which", return_value=None)
    with pytest.raises(Fault, match=r"apt install mosquitto.*brew install.*winget install"):
        broker.find_mosquitto()


def test_what_stops_a_hub_from_starting_is_named(tmp_path):
    def complaint(*options):
        words = ("hub", "--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path / "other")
        ran = companion(*words, *options)
        assert ran.returncode == 2 and "Traceback" not in ran.stderr
        return ran.stderr

    assert "mqtt://" in complaint("--broker", "mqtts://127.0.0.1")
    (tmp_path / "other").mkdir()
    (tmp_path / "other/tables.json").write_text("{")
    assert "join again" in complaint("--broker-port", 0)


def test_it_starts_for_the_first_box_and_only_a_box_is_told_why_it_cannot(tmp_path, no_box, mocker):
    def join():
        return no_box.request("/api/hub", {"address": hub.url, "passcode": PASSCODE})[1]

    (broken := tmp_path / "mosquitto").write_text("#!/bin/sh\necho 'Unknown option' >&2; exit 3\n")
    broken.chmod(0o755)
    installed = mocker.patch("companion.hub.broker.service.installed_mosquitto", return_value=None)
    taken = socket.create_server(("127.0.0.1", 0))
    with taken, Hub(tmp_path / "hub", "--broker-port", taken.getsockname()[1]) as hub:
        phone = hub.phone_table()
        assert not installed.called and not (hub.data / "broker").exists()
        assert "Install it there" in join()["error"] == hub.post("/api/hall/code", {})["problem"]
        installed.return_value = str(broken)
        assert "--broker-port another" in join()["error"]
        taken.close()
        assert "did not start: Unknown option" in join()["error"]
        assert hub.state["troubles"] == phone.state["troubles"] == []
        installed.return_value = broker.find_mosquitto()
        assert join()["hub"]["name"] == "Table 2"

        hub.stop()
        installed.return_value = None
        assert "The boxes cannot reach the hub" in hub.start().state["troubles"][0]
        installed.return_value = broker.find_mosquitto()
        hub.change("Table 1", out=True)
        Cup(hub, KNOCK_OUT)
        eventually(lambda: hub.table("Table 2")["online"] and not hub.state["troubles"])


def test_where_apparmor_stops_it_the_cure_is_named(tmp_path, mocker):
    """A folder with no configuration gets the same words from Mosquitto as a forbidden one."""

    async def start():
        mosquitto = broker.Mosquitto(broker.find_mosquitto(), tmp_path)
        async with in_the_background(mosquitto.keep_running()):
            with pytest.raises(Fault) as raised:
                await mosquitto.listening("127.0.0.1", broker.free_port("127.0.0.1", 0), 30)
        return str(raised.value)

    profile = mocker.patch.object(broker, "APPARMOR_PROFILE", tmp_path / "profile")
    assert "Unable to open config file" in asyncio.run(start())
    profile.touch()
    assert broker.APPARMOR_CURE in asyncio.run(start()) and broker.APPARMOR_CURE in MANUAL


class SystemBroker:
    """Mosquitto as Debian runs it, from a scratch /etc. Under root, it becomes its own user."""

    def __init__(self, etc):
        self.etc, self.port, self.process = etc, broker.free_port("127.0.0.1", 0), None
        etc.chmod(0o755)
        (etc / "conf.d").mkdir()
        (etc / "mosquitto.conf").write_text(f"include_dir {etc}/conf.d\n")

    def follow(self, recipe, hub):
        """Runs the manual's lines, with this folder and port in place of the system's."""
        recipe = recipe.replace("/etc/mosquitto", str(self.etc))
        recipe = recipe.replace("listener 1883", f"listener {self.port} 127.0.0.1")
        if os.geteuid():
            recipe = recipe.replace("-o mosquitto -g mosquitto", "")
        recipe, restart, _ = recipe.partition("sudo systemctl restart mosquitto")
        script = f'sudo() {{ "$@"; }}\n{recipe}'
        subprocess.run(["sh", "-ec", script], env=os.environ | {"HUB": str(hub.data)}, check=True)
        if restart:
            self.stop()
            words = [broker.find_mosquitto(), "-c", self.etc / "mosquitto.conf"]
            self.process = subprocess.Popen(words)

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()


@pytest.fixture
def system_broker():
    with tempfile.TemporaryDirectory() as etc:  # no other user can enter tmp_path
        yield (running := SystemBroker(Path(etc)))
        running.stop()


def test_the_manuals_recipe_for_a_systems_broker_works(tmp_path, system_broker):
    once, after_joins = re.findall(
        r"(?s)```sh\n(sudo .*?)```", MANUAL.split("## A broker of your own")[1]
    )
    with (
        Hub(
            tmp_path / "hub", "--broker", f"mqtt://127.0.0.1:{system_broker.port}", own_process=True
        ) as hub,
        Table(tmp_path / "table", *NO_BOX) as table,
    ):
        eventually(lambda: "broker cannot be reached" in str(hub.state["troubles"]))
        system_broker.follow(once + after_joins, hub)
        eventually(lambda: not hub.state["troubles"])
        user = os.geteuid() or pwd.getpwnam("mosquitto").pw_uid
        status = Path(f"/proc/{system_broker.process.pid}/status").read_text()
        assert f"Uid:\t{user}\t" in status and hub.child_pid is None
        with PlainClient(hub) as stranger:
            assert not stranger.is_let_in

        Cup(hub, KNOCK_OUT)
        table.post("/api/hub", {"address": hub.url, "passcode": PASSCODE, "name": "Table 1"})
        system_broker.follow(after_joins, hub)
        table.start_next()
        finish_game(table, 7, 0)
        table.wait_for_hub(unsent=0)
        eventually(lambda: hub.table("Table 1")["state"]["winner"])


def test_copies_of_one_login_stay_connected_and_outlast_a_late_will(hub, mocker):
    mocker.patch("companion.hub.broker.client.LATE_WILL_SECONDS", 0)
    with client_for(hub, "copied") as first:
        login = BrokerLogin("127.0.0.1", hub.broker_port, "copied-table", first.client.password)
    status, changes = "companion/tables/copied-table/status", []

    async def run_two(listener):
        copies = [
            BrokerClient(login, status, [HUB_STATUS_TOPIC], print, lambda: changes.append(1))
            for _ in range(2)
        ]
        for _ in range(4):  # each says so at once, and again when no old will can follow
            assert (await asyncio.to_thread(listener.next_on, status))["online"]
        assert [each.is_connected for each in copies] == [True, True] and len(changes) == 2
        for each in copies:
            await each.close()

    with as_the_hub(hub) as listener:
        listener.listen(status)
        asyncio.run(run_two(listener))


def test_the_largest_messages_fit_in_a_packet_of_mosquittos_default_size(hub):
    with client_for(hub, "mine") as mine, as_the_hub(hub) as desk:
        assert "max_packet_size 2000000\n" in (hub.data / "broker/mosquitto.conf").read_text()
        for sender, reader, topic, kind in (
            (mine, desk, "companion/tables/mine-table/reports", TableReport),
            (desk, mine, "companion/hub/orders/mine-table", Orders),
        ):
            reader.listen(topic)
            sender.send(topic, b'"whole"'.rjust(kind.most_bytes))
            while reader.next_on(topic) != "whole":
                pass


def test_it_listens_only_where_the_hub_does(hub):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", hub.broker_port))


def test_a_login_reaches_only_its_own_topics(hub):
    for login in ((), ("hub", "a guess")):
        with PlainClient(hub, *login) as stranger:
            assert not stranger.is_let_in
    table = hub.new_table("Table 1")
    Cup(hub, KNOCK_OUT)
    upcoming, other = table.wait_for_next(), hub.table("Table 1")["id"]
    # Neither login is a client id, so to give one pushes nobody off.
    with client_for(hub, "mine", other) as mine, client_for(hub, "more", "hub") as more:
        mine.client.subscribe("#")
        mine.send(f"companion/tables/{other}/status", {"v": 1, "online": False})
        orders = {"v": 1, "serial": 2**52, "assignment": None, "stored": {}}
        mine.send(f"companion/hub/orders/{other}", orders)
        mine.send("companion/hub/status", {"v": 1, "online": False})
        mine.send("companion/tables/mine-table/status", ONLINE)
        eventually(lambda: hub.table("mine")["online"])
        assert hub.table("Table 1")["online"]
        assert not (mine.was_pushed_off or more.was_pushed_off)
        assert table.hub.items() >= {"connected": True, "next": upcoming}.items()
        heard = {mine.heard.get()[0] for _ in range(max(mine.heard.qsize(), 1))}
        assert heard <= {"companion/hub/status", "companion/hub/orders/mine-table"}


@pytest.mark.own_process
def test_a_malformed_oversized_repeated_or_late_message_changes_nothing(hub):
    cup, table = Cup(hub, KNOCK_OUT), hub.new_table("Table 1")
    matchup = table.start_next()
    table.do("toss", winner="home")
    early_state = eventually(lambda: (s := hub.table("Table 1")["state"])["choosing"] and s)
    table.do("choose", choice="receive")
    path = f"/api/games/{table.state['game_id']}/log"
    early_log = table.get(path).decode()
    finish_game(table, 7, 0)
    table.wait_for_hub(unsent=0)
    eventually(lambda: hub.table("Table 1")["state"]["winner"])
    names = {side: matchup[side] for side in ("home", "away")}
    report = {"v": 1, "uid": table.state["uid"], "revision": 1, "is_on_the_table": True}
    report |= {"played_as": names, "given": None, "log": table.get(path).decode()}
    live, login = (
        hub.table("Table 1")["state"],
        json.loads((table.data / "hub.json").read_text())["login"],
    )
    table.process.send_signal(signal.SIGSTOP)
    before = cup.detail, hub.get("/api/games"), hub.state["version"]

    own = f"companion/tables/{login['id']}"
    with PlainClient(hub, login["id"], login["password"]) as client:
        client.client.subscribe(orders := f"companion/hub/orders/{login['id']}")
        client.send(f"{own}/live", {"v": 1, "game": live})
        client.send(f"{own}/live", {"v": 1, "game": early_state})
        for subject in ("status", "live", "reports", "other"):
            for payload in (
                b"",
                b"\xff",
                b"[" * 9000,
                b"null",
                b'{"v": 1}',
                b" " * TableReport.most_bytes,
            ):
                client.send(f"{own}/{subject}", payload)
        client.send(f"{own}/reports", report | {"v": 2, "uid": "a-newer-release"})
        client.send(f"{own}/reports", report)
        client.send(f"{own}/reports", report | {"log": early_log, "revision": 2**40})
        while client.next_on(orders)["stored"].get(report["uid"]) != 2**40:
            pass
        assert (cup.detail, hub.get("/api/games"), hub.state["version"]) == before
        assert hub.table("Table 1")["state"] == live and hub.hall["notices"] == []

        client.send(f"{own}/reports", report | {"uid": "unreadable", "log": '{"do": "dance"}'})
        assert "still has it" in eventually(lambda: hub.hall["notices"])[0]["words"]
        assert cup.detail == before[0]


@pytest.mark.own_process
def test_nothing_from_the_hub_is_a_command_or_goes_backward(hub):
    table = hub.new_table("Table 1", has_box=True)
    Cup(hub, KNOCK_OUT)
    upcoming, topic = table.wait_for_next(), f"companion/hub/orders/{hub.table('Table 1')['id']}"
    given = eventually(lambda: json.loads((table.data / "hub.json").read_text())["assignment"])
    table.to_first_down()
    before = table.to_set()
    hub.process.send_signal(signal.SIGSTOP)
    with as_the_hub(hub) as client:
        orders = {"v": 1, "serial": 2**52, "assignment": None, "stored": {}}
        client.send(topic, {"do": "new_game"})
        client.send(topic, orders | {"serial": 1})
        client.send(topic, orders | {"assignment": given | {"game": {"do": "undo"}}})
        client.send(
            topic, orders | {"assignment": given | {"game": given["game"] | {"game": "darts"}}}
        )
        client.send(topic, json.dumps(orders).encode().ljust(Orders.most_bytes + 1))
        client.send("companion/hub/status", ONLINE)
        table.wait_for_hub(connected=True)
        assert table.hub["next"] == upcoming
        client.send(topic, orders)
        table.wait_for_hub(next=None)
    for key in ("version", "uid", "phase", "switch"):
        assert table.state[key] == before[key]
    assert table.trace.pulses("relay") == []
