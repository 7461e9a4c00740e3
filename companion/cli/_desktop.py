"""The program on a laptop: a table with no box, whose first page can start a hub too.

It is mostly started by a double click, so it may have no terminal to say anything in.
"""

import time
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from companion.base.errors import Fault
from companion.daemon.backups import restoring, series
from companion.daemon.parts import Addition, BoxKind, RunOptions
from companion.daemon.run import ReadOptions, RunningDaemon
from companion.daemon.settings import load_settings
from companion.hub.member.api import HUB_PORT
from companion.store.database import DamagedDatabase
from companion.system import browser, data_folder, host
from companion.system.network import address_on_this_machine, port_to_be_had, reply_from

from . import _message_box, _serving
from ._options import hub_folder

LOCK = "desktop-lock"  # the folder's own is let go of in a restart
PORT_FILE = "desktop-port"
PATIENCE_SECONDS = 60.0  # for another that is starting or stopping
LOOK_SECONDS = 0.2


def start_or_open(folder: Path) -> None:
    """Runs the table until it is quit; or if it is running already, opens its page."""
    deadline = host.monotonic() + PATIENCE_SECONDS
    while host.monotonic() < deadline:
        with suppress(data_folder.AlreadyRunning), data_folder.claimed(folder, LOCK):
            (folder / PORT_FILE).unlink(missing_ok=True)
            try:
                return _run(folder)
            except data_folder.AlreadyRunning:  # `companion run` has the folder
                _note_port(folder, load_settings(None, folder).server.port)
        if link := _link_to_the_running_one(folder):
            return _open(link)
        time.sleep(LOOK_SECONDS)
    raise Fault("it is running already, but does not answer; restart the computer")


def usual_options(folder: Path, box: BoxKind) -> RunOptions:
    return _serving.with_choices(_serving.run_options(folder, None, box=box, host=None, port=None))


def _run(folder: Path) -> None:
    def read_options() -> RunOptions:
        options = usual_options(folder, BoxKind.NONE)
        return replace(options, port=port_to_be_had(options.host, options.port))

    def greet(started: RunningDaemon) -> None:
        _note_port(folder, started.port)
        _serving.greet(started, open_page=partial(browser.open_page, otherwise=_ask_to_open))

    try:
        _serving.serve(with_a_hub_on_request(read_options, None), greet)
    except DamagedDatabase:
        if not _message_box.is_needed():
            raise
        _offer_a_restore(folder)
        _run(folder)


def _note_port(folder: Path, port: int) -> None:
    with suppress(OSError):  # a full disk is no reason to stop a game
        (folder / PORT_FILE).write_text(str(port))


def _link_to_the_running_one(folder: Path) -> str | None:
    """It signs the browser in. None unless the table has just taken its key."""
    from companion.web.access import Access

    try:
        port = int((folder / PORT_FILE).read_text())
    except (OSError, ValueError):  # it has yet to start
        return None
    listening_on = load_settings(None, folder).server.host or "0.0.0.0"
    key = Access(data_folder.passcode(folder), data_folder.cookie_key(folder)).new_token()
    link = f"{address_on_this_machine(listening_on, port)}?key={key}"
    headers = reply_from(link)
    return link if headers and "Set-Cookie" in headers else None


def _open(link: str) -> None:
    print(f"It is running already. Open this link to play, signed in: {link}")
    browser.open_page_and_wait(link, otherwise=_ask_to_open)


def _ask_to_open(link: str) -> None:
    _message_box.tell(f"The companion is running, but no browser would open. Go to:\n\n{link}")


def _offer_a_restore(folder: Path) -> None:
    """The page that restores needs a table that starts. Raises BadInput or Fault."""
    backups = (folder / series.FOLDER_NAME).glob("*.zip")
    if newest := max(backups, key=lambda each: each.stat().st_mtime, default=None):
        made = time.strftime("%d %B %Y, at %H:%M", time.localtime(newest.stat().st_mtime))
        question = (
            f"The file of your games is damaged. Go back to the backup of {made}? "
            "The damaged file will be kept too."
        )
        if _message_box.ask(question):
            restoring.restore(newest, folder)
            return
    raise Fault(
        f"the file of your games is damaged, and has not been changed. To start afresh, move the "
        f"files called games out of {folder}. You can then restore a backup under Settings"
    )


def with_a_hub_on_request(read_table: ReadOptions, data_dir: Path | None) -> ReadOptions:
    """The hub has its usual folder, or one inside a data folder that was asked for."""

    def read_hub() -> RunOptions:
        from companion.hub.broker.service import OwnBroker
        from companion.hub.run import BROKER_PORT

        table, folder = read_table(), hub_folder(data_dir and data_dir / "hub")
        any_port = table.port == 0
        port = 0 if any_port else port_to_be_had(table.host, HUB_PORT)
        hub = _serving.run_options(folder, None, box=BoxKind.NONE, host=table.host, port=port)
        target = hub.settings.backups.folder and _serving.backup_target(hub, None, None)
        return replace(
            _serving.with_choices(hub),
            backup_target=target or table.backup_target,
            broker=OwnBroker(0 if any_port else port_to_be_had(table.host, BROKER_PORT)),
            is_desktop=True,
        )

    @cache  # so that the hub outlasts a restart of the table
    def additions() -> list[Addition]:
        from companion.daemon.hub_on_request import HubOnRequest, routes

        return [*_serving.additions(), Addition(routes, HubOnRequest(read_hub).services)]

    return lambda: replace(read_table(), is_desktop=True, load_additions=additions)
