"""Runs the daemon from a terminal."""

import asyncio
import logging
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from platformdirs import user_documents_path

from companion.base.errors import BadInput, Fault
from companion.daemon.backups import destinations
from companion.daemon.backups.restoring import finish_interrupted_restore
from companion.daemon.backups.service import BackupTarget
from companion.daemon.parts import Addition, BoxKind, RunOptions
from companion.daemon.run import OnStarted, ReadOptions, RunningDaemon, run
from companion.daemon.settings import load_settings, settings_path
from companion.system import browser
from companion.system.host import lasting_port_name
from companion.system.log_file import log_uncaught
from companion.weighin.scale.choice import ScaleChoice, load_choice

from ._options import HUB_SERVICE_FOLDER, SERVICE_FOLDER, with_home

HOME_BUILT_PROFILE = "mt-sics"

log = logging.getLogger(__name__)


def run_options(
    folder: Path, config: Path | None, *, box: BoxKind, host: str | None, port: int | None
) -> RunOptions:
    logging.basicConfig(format="%(message)s")
    finish_interrupted_restore(folder)
    settings = load_settings(config, folder)
    host = host or settings.server.host or ("127.0.0.1" if box is BoxKind.SIMULATED else "0.0.0.0")
    port = settings.server.port if port is None else port
    path = settings_path(config, folder)
    return RunOptions(folder, settings, path, host, port, box, load_additions=additions)


def additions() -> list[Addition]:
    """What every table and hub gets from the packages above the daemon."""
    from companion.daemon.awake import staying_awake
    from companion.install import routes as checks
    from companion.install.card import box_routes
    from companion.install.card import routes as new_box

    return [
        Addition(checks.routes, checks.services),
        Addition(box_routes.routes, box_routes.services),
        Addition(new_box.routes, new_box.services),
        Addition((), staying_awake),
    ]


def with_choices(
    options: RunOptions,
    data_dir: Path | None = None,
    backup_dir: Path | None = None,
    scale: str | None = None,
    scale_profile: str | None = None,
) -> RunOptions:
    """With the place for backups and the scale: those that are asked for, or the usual ones."""
    return replace(
        options,
        backup_target=backup_target(options, backup_dir, data_dir),
        scale=_scale_to_use(options.folder, scale, scale_profile),
    )


def backup_target(
    options: RunOptions, backup_dir: Path | None, data_dir: Path | None
) -> BackupTarget | None:
    """The option comes first, then the setting. Only a person's usual folder goes to Documents."""
    if backup_dir:
        return BackupTarget("chosen", with_home(backup_dir).absolute())
    if named := options.settings.backups.folder:
        return BackupTarget("chosen", options.settings_path.parent.absolute() / with_home(named))
    if data_dir or options.folder in (SERVICE_FOLDER, HUB_SERVICE_FOLDER):
        return None
    return BackupTarget("documents", user_documents_path() / destinations.FOLDER_NAME)


def _scale_to_use(folder: Path, port: str | None, profile: str | None) -> ScaleChoice | None:
    """The options come first, then the choice that was remembered."""
    if port and profile:
        return ScaleChoice(port, profile)
    try:
        remembered = load_choice(folder)
    except (BadInput, Fault) as error:
        log.warning("%s", error)  # no reason to stop a game
        remembered = None
    if port:
        same = remembered and lasting_port_name(port) == remembered.port
        return remembered if same else ScaleChoice(port, HOME_BUILT_PROFILE)
    if profile and not remembered:
        raise BadInput("--scale-profile needs --scale PORT too")
    return ScaleChoice(remembered.port, profile) if remembered and profile else remembered


def greet(
    started: RunningDaemon,
    *,
    is_kept: bool = True,
    open_page: Callable[[str], None] = browser.open_page,
) -> None:
    box = started.console.latest.status
    what = "hub" if box.is_hub else "table"
    print(f"The {'simulated ' if box.simulated else ''}{what} is at {box.address}")
    print(f"Passcode: {started.passcode}")
    has_box = bool(started.console.table and started.console.table.box)
    if box.simulated or not has_box:
        verb = "organize" if box.is_hub else "play"
        print(f"Open this link to {verb}, signed in: {started.signed_in_link}")
    if box.address.startswith("http://127."):
        print("No phone can reach it. To let phones in, start it with --host 0.0.0.0")
    elif sys.stdout.isatty():
        import segno

        segno.make(box.address, micro=False).terminal(compact=True, border=2)
    if not has_box:
        fate = "loses nothing" if is_kept else "keeps nothing"
        print(f"Leave this window open. Ctrl-C stops the {what}, and {fate}.")
        open_page(started.signed_in_link)
    sys.stdout.flush()


def serve(read_options: ReadOptions, on_started: OnStarted = greet) -> None:
    threading.excepthook = log_uncaught
    with suppress(KeyboardInterrupt):
        asyncio.run(run(read_options, on_started))
