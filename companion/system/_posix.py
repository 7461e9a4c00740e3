"""`host.py` on Linux and macOS."""

import os
import pty
import resource
import select
import signal
import sys
import termios
import time
import tty
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from serial import Serial

STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
MOST_CONNECTIONS = 600  # well inside _OPEN_FILES
OUTPUT_ENCODING: str | None = None  # the locale's
SQLITE_WITHOUT_LOCKS = "unix-none"  # the name of a VFS
EXAMPLE_PORT = "/dev/ttyUSB0" if sys.platform == "linux" else "/dev/cu.usbserial-1"
MOSQUITTO_FOLDERS = ("/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin")  # seldom in PATH

_OPEN_FILES = 1024  # Linux's usual limit. macOS starts a program with 256.
_READ_BYTES = 4096  # small, so that a flood of input cannot keep a reader from its other work
_DESKTOP_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
_LASTING_PORT_NAMES = Path("/dev/serial/by-id")

monotonic = time.monotonic
PortSettingError = termios.error  # pyserial lets it through


def on_stop_signal(stop: Callable[[], None]) -> None:
    """Has the running loop call `stop` on Ctrl-C, or when the system ends this program."""
    import asyncio  # here, since it would add a third to the guard's memory

    for number in STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(number, stop)


def child_options(handle: int | None) -> dict[str, Any]:
    """For `Popen`: the child gets that open file, and no key pressed in the terminal reaches it."""
    return {"pass_fds": () if handle is None else (handle,), "start_new_session": True}


def handle_for_child(descriptor: int) -> int:
    """What the child gives to `inherited_file`."""
    return descriptor


def inherited_file(handle: int) -> int:
    return handle


def kill(pid: int) -> None:
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def thaw(pid: int) -> None:
    """Lets a process go on, if it has been stopped."""
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGCONT)


def reload(pid: int) -> None:
    """Has a server read its files again, or else end so that it can be started again."""
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGHUP)


def until_input_ends(command: list[str]) -> list[str]:
    """The same command, killed once its input is closed, as it is when its parent dies."""
    script = 'exec 3<&0; (read -r _ <&3; kill -KILL $$) >/dev/null 2>&1 & exec "$@"'
    return ["/bin/sh", "-c", script, "sh", *command]


def ask_for_real_time(priority: int) -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(priority))


def give_way(most_memory_bytes: int) -> None:
    """From now on this process is the last to get the processor, and can take no more memory than
    that. If the machine runs out all the same, it is the first to be ended."""
    os.nice(10)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (most_memory_bytes, most_memory_bytes))
        Path("/proc/self/oom_score_adj").write_text("1000")


class ParentPipe:
    """A child's end of two pipes. Only `wait` ever waits."""

    def __init__(self, read_fd: int, write_fd: int) -> None:
        self.open = True
        self._read_fd, self._write_fd = read_fd, write_fd
        self._woken_fd, self._wake_fd = os.pipe()
        self._unsent = bytearray()
        for fd in (read_fd, write_fd, self._woken_fd, self._wake_fd):
            os.set_blocking(fd, False)

    @property
    def unsent_bytes(self) -> int:
        return len(self._unsent)

    def wake(self) -> None:
        """Ends a `wait` early, from any thread."""
        with suppress(BlockingIOError):
            os.write(self._wake_fd, b".")

    def wake_on_signals(self) -> None:
        signal.set_wakeup_fd(self._wake_fd, warn_on_full_buffer=False)

    def wait(self, seconds: float, watched: tuple[int, ...] = ()) -> bytes:
        """Sleeps until the time is over, bytes come, a watched file has news, or a `wake`."""
        readers = [self._read_fd, self._woken_fd, *watched]
        # Unlike poll and epoll, select keeps time to less than a millisecond.
        readable, _, _ = select.select(readers, [self._write_fd] * bool(self._unsent), [], seconds)
        if self._woken_fd in readable:
            os.read(self._woken_fd, _READ_BYTES)
        if self._read_fd not in readable:
            return b""
        if not (received := os.read(self._read_fd, _READ_BYTES)):
            self.open = False
        return received

    def write(self, data: bytes) -> None:
        """Sends as much as the pipe will take, of this and of any still waiting."""
        self._unsent += data
        try:
            if self._unsent:
                del self._unsent[: os.write(self._write_fd, self._unsent)]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self.open = False

    def flush(self, seconds: float) -> None:
        """Gives what is unsent that long to go, before the process ends."""
        select.select([], [self._write_fd], [], seconds)
        self.write(b"")


def sync_folder(folder: Path) -> None:
    """Makes a change to its list of files outlive a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def open_to_append(path: Path) -> int:
    # Without O_NONBLOCK, a FIFO that nobody reads would hang it.
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND | os.O_NONBLOCK, 0o644)
    os.set_blocking(descriptor, True)
    return descriptor


def new_server_loop() -> "AbstractEventLoop":
    """One that can hold MOST_CONNECTIONS."""
    import asyncio

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 < allowed < _OPEN_FILES:
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, most))
    return asyncio.new_event_loop()


def has_desktop() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, _DESKTOP_VARIABLES))


def show_message(title: str, words: str, *, is_question: bool = False) -> bool:
    """In a window, until it is closed. Returns whether a question was answered with yes."""
    import subprocess

    kind = "--question" if is_question else "--error"
    command = ["zenity", kind, "--no-markup", "--width=480", f"--title={title}", f"--text={words}"]
    with suppress(FileNotFoundError):  # a Mac has none, but its launcher shows a terminal
        return subprocess.run(command).returncode == 0 and is_question
    return False


def add_launcher(name: str, command: list[str], icon: Path) -> Path:
    """Makes something to click, and returns its file. Raises Fault or OSError."""
    from . import launchers

    add = launchers.add_to_linux_menu if sys.platform == "linux" else launchers.add_to_mac_desktop
    return add(name, command, icon)


def is_port_name(name: str) -> bool:
    return os.path.realpath(name).startswith("/dev/")


def lasting_port_name(name: str) -> str:
    """The name to remember a port by: /dev/ttyUSB0 may come back as /dev/ttyUSB1."""
    device = os.path.realpath(name)
    try:
        names = sorted(_LASTING_PORT_NAMES.iterdir())
    except OSError:  # the folder exists only while a USB port does
        names = []
    return str(next((n for n in names if os.path.realpath(n) == device), Path(name).absolute()))


def next_byte(port: "Serial") -> bytes:
    """Or none, once the port's own time limit is over."""
    return port.read()


def port_has_gone(name: str) -> bool:
    """Some drivers go on reading nothing from a port that has been unplugged."""
    return not Path(name).exists()


def port_error_code(error: Exception) -> int | None:
    """The `errno` of pyserial's failure to open a port."""
    return getattr(error, "errno", None)


def how_to_get_port(name: str) -> str:
    """The cure for a port that this user may not open."""
    if sys.platform != "linux":
        return "Allow the adapter's driver in System Settings, under Privacy & Security."
    group = "root"
    with suppress(OSError, KeyError):
        group = Path(name).group()
    group = "dialout" if group == "root" else group
    return f"Run 'sudo usermod -aG {group} $USER', and restart the computer."


class VirtualPort:
    """The far end of a serial port that pyserial can open by `name`: here, a pseudo-terminal."""

    def __init__(self) -> None:
        self._far_end, self._near_end = pty.openpty()
        tty.setraw(self._near_end)
        os.set_blocking(self._far_end, False)
        self.name = os.ttyname(self._near_end)

    def read(self) -> bytes:
        """Waits for bytes, or for `interrupt`."""
        select.select([self._far_end], [], [])
        with suppress(BlockingIOError):
            return os.read(self._far_end, _READ_BYTES)
        return b""

    def write(self, data: bytes) -> None:
        with suppress(BlockingIOError):  # the port is full of what nobody has read
            os.write(self._far_end, data)

    def interrupt(self) -> None:
        os.write(self._near_end, b"\n")

    def close(self) -> None:
        os.close(self._far_end)
        os.close(self._near_end)
