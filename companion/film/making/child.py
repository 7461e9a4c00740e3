"""The process that makes one film. `messages.py` says how it is told to."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from msgspec import json

from companion.base.errors import Fault
from companion.system import host

from .messages import Failed, Order, Progress, Report

MOST_MEMORY_BYTES = 440 * 10**6  # threads' stacks count in this, and leave 50 MB of it untouched
SECONDS_BETWEEN_REPORTS = 0.1  # so it pauses within that


class Daemon:
    """The other end of this process's input and output."""

    def __init__(self) -> None:
        self.order = json.decode(sys.stdin.buffer.readline(), type=Order)
        self._report_at = 0.0

    def tell(self, report: Report) -> None:
        with suppress(OSError):  # it has gone, as its next answer will show
            os.write(sys.stdout.fileno(), json.encode(report) + b"\n")

    def ask_to_go_on(self, share: float) -> None:
        if host.monotonic() >= self._report_at:
            self.tell(Progress(share))
            if not sys.stdin.buffer.readline():
                sys.exit()
            self._report_at = host.monotonic() + SECONDS_BETWEEN_REPORTS


def main() -> None:
    host.give_way(MOST_MEMORY_BYTES)
    daemon = Daemon()
    try:
        daemon.ask_to_go_on(0.0)
        from .rendering import Rendering  # only now, since it takes a Pi a while to load

        daemon.tell(Rendering(daemon.order, daemon.ask_to_go_on).write())
    except SystemExit:
        Path(daemon.order.draft).unlink(missing_ok=True)
    except Fault as error:
        daemon.tell(Failed(str(error)))
    except OSError as error:
        daemon.tell(Failed.on_the_disk(error))


if __name__ == "__main__":
    main()
