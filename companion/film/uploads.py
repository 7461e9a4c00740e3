"""Takes in a clip. It is never in the daemon's memory, and waits while the board runs."""

import asyncio
from asyncio import to_thread
from collections.abc import Callable
from pathlib import Path

from companion.web.routing import LargeUpload

from . import clips, room
from .api import ClipLabel
from .runs import RunId

LOOK_SECONDS = 0.05


class ClipReceiver:
    """It belongs to the web's loop."""

    def __init__(self, folder: Path, board_is_running: Callable[[], bool]) -> None:
        self._folder, self._board_is_running = folder, board_is_running
        self._one_at_a_time = asyncio.Lock()

    async def receive(self, upload: LargeUpload, run: RunId, label: ClipLabel) -> None:
        draft = self._folder / "clip.part"
        async with self._one_at_a_time:
            if run in await to_thread(clips.names_by_run, self._folder, run.game_uid):
                return
            await to_thread(room.check_room, self._folder, upload.size_bytes)
            with draft.open("wb") as file:
                async for chunk in upload.chunks:
                    await to_thread(file.write, chunk)
            await to_thread(
                clips.keep, self._folder, run, label.type, label.start, label.end, draft
            )
