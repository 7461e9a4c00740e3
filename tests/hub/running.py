"""A real hub with its Mosquitto, the tables that join it, and cables that can be cut."""

import json
import queue
import socket
import threading
from contextlib import ExitStack, suppress

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.pin_trace import PATIENCE_SECONDS
from tests.running import PASSCODE, Daemon, eventually

NO_BOX = ("--no-box", "--host", "127.0.0.1")


class Hub(Daemon):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._own = ExitStack()

    def subcommand(self):
        port = [] if "--broker" in str(self.options) else ["--broker-port", "0"]
        return ["hub", "--host", "127.0.0.1", *port]

    def __exit__(self, *_):
        with self._own:
            super().__exit__()

    @property
    def broker_port(self):
        """Its broker starts for the first box, so one joins if none has, and is removed again."""
        if not (port := json.loads((self.data / "tables.json").read_text())["broker_port"]):
            port = self.post("/api/tables", {"id": "the-first-box"})["broker_port"]
            self.post("/api/tables/the-first-box", {"remove": True})
        return port

    @property
    def hall(self):
        return self.get("/api/hall")

    def table(self, name):
        return next(each for each in self.get("/api/tables")["tables"] if each["name"] == name)

    def team(self, name):
        return next(each for each in self.get("/api/hall/teams")["teams"] if each["name"] == name)

    def change(self, name, **changes):
        return self.request(f"/api/tables/{self.table(name)['id']}", changes)

    def new_table(self, name, *, has_box=False, through=None):
        """One that has joined. It stops with the hub."""
        options = () if has_box else NO_BOX
        table = Table(self.folder.with_name(name), *options, own_process=bool(self.command))
        self.keep(table).join(self, name, through)
        return table

    def phone_table(self, name=None):
        return PhoneTable(self, self.post("/api/hall/tables", {"name": name, "kind": "phone"}))

    def keep(self, table):
        """Starts it, and stops it with the hub."""
        return self._own.enter_context(table)

    def cable(self, number=1):
        return self._own.enter_context(Cable(f"127.0.1.{number}", (self.port, self.broker_port)))

    def weigh(self, team, grams="2.90", figures=11):
        for number in range(figures):
            self.do("type_weight", team=team, grams=grams, number=20 + number)


class Table(Daemon):
    def join(self, hub, name, through=None):
        address = f"{through.address}:{hub.port}" if through else hub.url
        self.post("/api/hub", {"address": address, "passcode": PASSCODE, "name": name})
        self.wait_for_hub(connected=True)
        eventually(lambda: hub.table(name)["state"])

    @property
    def hub(self):
        return self.state["hub"]

    def wait_for_hub(self, **expected):
        eventually(lambda: self.hub.items() >= expected.items())

    def wait_for_next(self):
        return eventually(lambda: self.hub["next"])

    def start_next(self):
        upcoming = self.wait_for_next()
        self.do("new_game", matchup=upcoming["matchup"])
        return {"id": upcoming["matchup"], **upcoming}


class PhoneTable(Table):
    """It is spoken to with its key."""

    def __init__(self, hub, card):
        self.id, self.key, self.link = card["id"], card["key"], card["link"]
        self.url = f"{hub.url}/tables/{self.id}"

    def request(self, path, body=None, headers=None):
        own = {} if body is None else {"Authorization": f"Bearer {self.key}"}
        return super().request(path, body, own | (headers or {}))


class Cable:
    """Carries these ports from another loopback address. Once cut, it loses all, in silence."""

    def __init__(self, address, ports):
        self.address, self.is_cut = address, False
        self._listeners = [socket.create_server((address, port)) for port in ports]
        self._ends = []

    def __enter__(self):
        for listener in self._listeners:
            threading.Thread(target=self._accept, args=(listener,), daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(*self._listeners, *self._ends)

    def cut(self):
        self.is_cut = True

    def mend(self):
        """What was open has lost bytes, so it ends."""
        ends, self._ends, self.is_cut = self._ends, [], False
        _hang_up(*ends)

    def _accept(self, listener):
        port = listener.getsockname()[1]
        with suppress(OSError):
            while True:
                near, _ = listener.accept()
                self._ends.append(near)
                try:
                    far = None if self.is_cut else socket.create_connection(("127.0.0.1", port))
                except OSError:
                    _hang_up(near)
                    continue
                for ends in ((near, far), (far, near)) if far else ():
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        self._ends.append(source)
        with suppress(OSError):
            while data := source.recv(65536):
                if not self.is_cut:
                    target.sendall(data)
        if not self.is_cut:
            _hang_up(source, target)


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()


class PlainClient:
    """Speaks to the hub's broker as a program of somebody's own would."""

    def __init__(self, hub, user=None, password=None, client_id=""):
        self.heard, self._answers = queue.SimpleQueue(), queue.SimpleQueue()
        self.client = Client(CallbackAPIVersion.VERSION2, client_id=client_id)
        self.client.username_pw_set(user, password)
        self.client.on_connect = lambda *given: self._answers.put(given[3])
        self.client.on_message = lambda *given: self.heard.put((given[2].topic, given[2].payload))
        self.client.connect("127.0.0.1", hub.broker_port)
        self.client.loop_start()
        self.is_let_in = not self._answers.get(timeout=PATIENCE_SECONDS).is_failure

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.disconnect()
        self.client.loop_stop()

    @property
    def was_pushed_off(self):
        return not (self.client.is_connected() and self._answers.empty())

    def listen(self, topic):
        granted = threading.Event()
        self.client.on_subscribe = lambda *_: granted.set()
        self.client.subscribe(topic)
        assert granted.wait(PATIENCE_SECONDS)

    def send(self, topic, message):
        payload = message if isinstance(message, bytes) else json.dumps(message)
        self.client.publish(topic, payload, qos=1).wait_for_publish(PATIENCE_SECONDS)

    def next_on(self, topic):
        while (heard := self.heard.get(timeout=PATIENCE_SECONDS))[0] != topic:
            pass
        return json.loads(heard[1])
