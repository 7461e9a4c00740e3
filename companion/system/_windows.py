"""`host.py` on Windows. `_posix.py` says what each name is for."""

import asyncio
import errno
import os
import re
import select
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING, Any

from companion.base.errors import Fault

if TYPE_CHECKING:
    from serial import Serial

STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGINT", "SIGBREAK")]
MOST_CONNECTIONS = 420  # select() takes 512 sockets, and connections are accepted in batches
OUTPUT_ENCODING = "utf-8"  # as in its console; a pipe or a file would get an old code page
SQLITE_WITHOUT_LOCKS = "win32-none"
EXAMPLE_PORT = "COM3"
MOSQUITTO_FOLDERS = (os.path.expandvars(r"%ProgramFiles%\mosquitto"),)

# The set-up program sets this event, to have a running companion stop in good order.
QUIT_EVENT = "ElectricFootballCompanion.Quit"

_FOR_EVER = 0xFFFFFFFF
_MB_YESNO, _MB_ICONWARNING, _MB_SETFOREGROUND, _IDYES = 0x4, 0x30, 0x10000, 6
_READ_BYTES = 4096
_PORT_POLL_SECONDS = 0.01
_PORT_NAME = re.compile(r"COM\d{1,3}", re.IGNORECASE)
# pyserial keeps only the words of the system's error. A port that is in use is "access denied".
_PORT_ERRORS = {"FileNotFoundError": errno.ENOENT, "PermissionError": errno.EBUSY}
_UNTIL_INPUT_ENDS = """
import os, subprocess, sys, threading
flags = subprocess.CREATE_NO_WINDOW if sys.platform == "win32" else 0
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, creationflags=flags)
threading.Thread(target=lambda: (os.read(0, 1), child.kill()), daemon=True).start()
os._exit(child.wait())
"""

monotonic = time.perf_counter  # before Python 3.13, time.monotonic ticks only every 15.6 ms
PortSettingError = ValueError


# The rest of this file also runs on Linux, where it is tested.
if sys.platform == "win32":
    import msvcrt

    def child_options(handle: int | None) -> dict[str, Any]:
        handles = {"handle_list": [] if handle is None else [handle]}
        return {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW,
            "startupinfo": subprocess.STARTUPINFO(lpAttributeList=handles),
        }

    def handle_for_child(descriptor: int) -> int:
        os.set_inheritable(descriptor, True)
        return msvcrt.get_osfhandle(descriptor)

    def inherited_file(handle: int) -> int:
        return msvcrt.open_osfhandle(handle, os.O_APPEND)

    def open_to_append(path: Path) -> int:
        return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND | os.O_BINARY)

    def on_stop_signal(stop: Callable[[], None]) -> None:
        from ctypes import c_ulong, c_void_p, windll

        loop, kernel = asyncio.get_running_loop(), windll.kernel32
        quit_event = c_void_p(kernel.CreateEventW(None, True, False, QUIT_EVENT))

        def tell_the_loop(*_: object) -> None:
            with suppress(RuntimeError):  # it has closed already
                loop.call_soon_threadsafe(stop)

        def wait_for_set_up() -> None:
            if kernel.WaitForSingleObject(quit_event, c_ulong(_FOR_EVER)) == 0:
                tell_the_loop()

        for number in STOP_SIGNALS:
            signal.signal(number, tell_the_loop)
        Thread(target=wait_for_set_up, name="quit event", daemon=True).start()

    def show_message(title: str, words: str, *, is_question: bool = False) -> bool:
        from ctypes import windll

        style = _MB_ICONWARNING | _MB_SETFOREGROUND | _MB_YESNO * is_question
        return bool(windll.user32.MessageBoxW(None, words, title, style) == _IDYES)


def kill(pid: int) -> None:
    with suppress(OSError):
        os.kill(pid, signal.SIGTERM)  # which here ends it at once


def thaw(pid: int) -> None:
    """Nothing here stops a process."""


reload = kill


def until_input_ends(command: list[str]) -> list[str]:
    return [sys.executable, "-I", "-c", _UNTIL_INPUT_ENDS, *command]


def ask_for_real_time(priority: int) -> None:
    """No real board is ever switched from Windows."""


def give_way(share_of_memory: float) -> None:
    """A laptop has cores and memory to spare."""


class ParentPipe:
    """Windows cannot wait on a pipe with a time limit, so a thread tends each one."""

    def __init__(self, read_fd: int, write_fd: int) -> None:
        self.open = True
        self._write_fd = write_fd
        self._received: SimpleQueue[bytes] = SimpleQueue()
        self._unsent: SimpleQueue[bytes] = SimpleQueue()
        self._queued_bytes = self._sent_bytes = 0
        Thread(target=self._keep_reading, args=(read_fd,), daemon=True).start()
        Thread(target=self._keep_writing, daemon=True).start()

    @property
    def unsent_bytes(self) -> int:
        return self._queued_bytes - self._sent_bytes

    def wake(self) -> None:
        self._received.put(b"")

    def wake_on_signals(self) -> None:
        """A handler runs once the present `wait` is over."""

    def wait(self, seconds: float, watched: tuple[int, ...] = ()) -> bytes:
        try:
            return self._received.get(timeout=seconds)
        except Empty:
            return b""

    def write(self, data: bytes) -> None:
        if data:
            self._queued_bytes += len(data)
            self._unsent.put(data)

    def flush(self, seconds: float) -> None:
        deadline = monotonic() + seconds
        while self.open and self.unsent_bytes and monotonic() < deadline:
            time.sleep(0.001)

    def _keep_reading(self, read_fd: int) -> None:
        with suppress(OSError):
            while received := os.read(read_fd, _READ_BYTES):
                self._received.put(received)
        self.open = False
        self.wake()

    def _keep_writing(self) -> None:
        with suppress(OSError):
            while True:
                self._sent_bytes += os.write(self._write_fd, self._unsent.get())
        self.open = False
        self.wake()


def sync_folder(folder: Path) -> None:
    """Windows cannot open a folder to sync it. NTFS keeps a journal of its own."""


def new_server_loop() -> asyncio.AbstractEventLoop:
    # The usual loop closes its listener for good if a phone hangs up while it is being accepted.
    return asyncio.SelectorEventLoop()


def has_desktop() -> bool:
    return True


def add_launcher(name: str, command: list[str], icon: Path) -> Path:
    raise Fault("on Windows, the set-up program makes the icons")


def is_port_name(name: str) -> bool:
    return bool(_PORT_NAME.fullmatch(name))


def lasting_port_name(name: str) -> str:
    """Windows gives an adapter the same number each time."""
    return name.upper() if is_port_name(name) else name


def next_byte(port: "Serial") -> bytes:
    """It reads only what has come: Wine, where this is tried, takes a time-out for a failure."""
    deadline = monotonic() + (port.timeout or 0)
    while not port.in_waiting:
        if monotonic() >= deadline:
            return b""
        time.sleep(_PORT_POLL_SECONDS)
    return port.read()


def port_has_gone(name: str) -> bool:
    """Reading from such a port fails by itself."""
    return False


def port_error_code(error: Exception) -> int | None:
    return next((code for name, code in _PORT_ERRORS.items() if name in str(error)), None)


def how_to_get_port(name: str) -> str:
    return "Look at the port in Device Manager."


class VirtualPort:
    """Windows has no pseudo-terminal, but pyserial can take a socket for a port."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._address = self._listener.getsockname()
        self._line: socket.socket | None = None
        self.name = "socket://{}:{}".format(*self._address)

    def read(self) -> bytes:
        watched = [self._listener, *filter(None, [self._line])]
        if self._listener in select.select(watched, [], [])[0]:
            self._hang_up()
            self._line, _ = self._listener.accept()
            self._line.setblocking(False)
            return b""
        with suppress(OSError):
            if self._line and (received := self._line.recv(_READ_BYTES)):
                return received
        self._hang_up()
        return b""

    def write(self, data: bytes) -> None:
        if self._line:
            with suppress(OSError):
                self._line.send(data)

    def interrupt(self) -> None:
        socket.create_connection(self._address).close()

    def close(self) -> None:
        self._hang_up()
        self._listener.close()

    def _hang_up(self) -> None:
        if self._line:
            self._line.close()
            self._line = None
