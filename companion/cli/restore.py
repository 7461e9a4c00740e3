"""`companion restore`"""

from pathlib import Path
from typing import Annotated

import typer

from companion.base.errors import Fault
from companion.base.wording import counted

from ._options import (
    HUB_SERVICE_FOLDER,
    SERVICE_FOLDER,
    DataDir,
    data_folder,
    hub_folder,
)


def command(
    backup: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    data_dir: DataDir = None,
) -> None:
    """Put a backup in place of this box's games, and keep those. Stop the box first."""
    from companion.daemon.backups.restoring import restore, role_of
    from companion.system.data_folder import AlreadyRunning

    folder = hub_folder(data_dir) if role_of(backup) == "hub" else data_folder(data_dir)
    try:
        games, replaced, has_new_wiring, missing_photos = restore(backup, folder)
    except AlreadyRunning:
        cure = "stop it first"
        if folder in (SERVICE_FOLDER, HUB_SERVICE_FOLDER):
            cure += f", with `sudo systemctl stop {folder.name}`"
        raise Fault(f"a companion is already running on {folder}; {cure}") from None
    print(f"Restored {games} {'game' if games == 1 else 'games'} to {folder}")
    if replaced:
        print(f"What was there before is kept in {replaced}")
    if has_new_wiring:
        print("The backup's [hardware] settings now apply. On a Pi, run: sudo companion install")
    if missing_photos:
        lacks = counted(missing_photos, "photo")
        print(f"It lacks {lacks}. If its folder of photos is beside it, a restore takes them.")
