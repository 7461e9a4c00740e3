"""Takes in clips, and removes them. None is ever in memory, and the disk rests during a run."""

import asyncio
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ParamSpec, TypeVar

from companion.base.errors import BadInput
from companion.game.storage.service import GameLibrary
from companion.system.text_files import MIB
from companion.web.errors import HttpError
from companion.web.routing import LargeUpload

from . import clips, room
from .api import ClipLabel
from .containers import check_container
from .mp4_boxes import clear_track_durations
from .runs import RunId

P = ParamSpec("P")
T = TypeVar("T")

LOOK_SECONDS = 0.05  # between looks at a board that is running
DRAFT_NAME = "clip.part"  # always the same, so that power cuts leave no more than one


class ClipKeeper:
    """It belongs to the web's loop. Its methods raise OSError."""

    def __init__(self, folder: Path, library: GameLibrary, is_running: Callable[[], bool]) -> None:
        """`is_running` says whether the board is."""
        self._folder, self._library, self._is_running = folder, library, is_running
        self._one_at_a_time = asyncio.Lock()

    async def receive(self, upload: LargeUpload, label: ClipLabel) -> bool:
        """Says whether it was new: a run keeps its first clip. Raises BadInput or Refusal."""
        if upload.size_bytes > room.LARGEST_CLIP_BYTES:
            words = f"A clip may take {room.LARGEST_CLIP_BYTES // MIB} MiB at most."
            raise HttpError(413, "too_large", words)
        run, draft = RunId.read(label.run), self._folder / DRAFT_NAME
        async with self._one_at_a_time:
            if not await self._between_runs(self._is_wanted, run, upload.size_bytes):
                return False
            try:
                with await self._between_runs(draft.open, "w+b") as file:
                    async for chunk in upload.chunks:
                        await self._between_runs(file.write, chunk)
                    await self._between_runs(check_container, file, upload.size_bytes, label.type)
                    if label.type == "video/mp4":
                        await self._between_runs(clear_track_durations, file)
                said = label.type, label.start, label.end
                await self._between_runs(clips.keep, self._folder, run, *said, draft)
            finally:
                await asyncio.to_thread(draft.unlink, missing_ok=True)
        return True

    async def remove(self, uid: str) -> None:
        """All of a game's."""
        async with self._one_at_a_time:
            with suppress(FileNotFoundError):
                await self._between_runs(shutil.rmtree, self._folder / clips.FOLDER_NAME / uid)

    def _is_wanted(self, run: RunId, size_bytes: int) -> bool:
        if run in clips.names_by_run(self._folder, run.game_uid):
            return False
        game = self._library.find_by_uid(run.game_uid)
        if not (game and run.could_be_of(game)):
            raise BadInput("The clip is of no run that the box has on record.")
        room.check_room(self._folder, size_bytes)
        return True

    async def _between_runs(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        while self._is_running():
            await asyncio.sleep(LOOK_SECONDS)
        return await asyncio.to_thread(work, *args, **kwargs)
