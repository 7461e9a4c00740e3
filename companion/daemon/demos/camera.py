"""The demo's camera, which draws a clip of each run."""

import asyncio
from pathlib import Path

from companion.film import clips
from companion.film.camera import SILENCE_SECONDS, Camera
from companion.film.runs import RunId

from .drawn_board import SIZE, DrawnBoard
from .webm import key_frame, webm

FRAMES_A_SECOND = 20
BEFORE_SECONDS, AFTER_SECONDS = 0.5, 1.0


class DrawingCamera:
    def __init__(self, camera: Camera, folder: Path, board: DrawnBoard) -> None:
        self._camera, self._folder, self._board = camera, folder, board

    async def stay_on(self) -> None:
        try:
            while True:
                await self._camera.hear("filming")
                await asyncio.sleep(SILENCE_SECONDS / 3)
        finally:
            await self._camera.hear("off")

    async def film_the_last_run(self, ball_to: int | None = None) -> None:
        run, times = self._camera.latest.run, self._camera.latest.times
        if run and times and times.stopped_at is not None:
            await asyncio.to_thread(self._keep, run, times.stopped_at - times.started_at, ball_to)
            await self._camera.clips_changed()

    def _keep(self, run: RunId, seconds: float, ball_to: int | None) -> None:
        moving = [key_frame(each) for each in self._board.run(_frames(seconds), ball_to)]
        frames = moving[:1] * _frames(BEFORE_SECONDS) + moving
        frames += moving[-1:] * _frames(AFTER_SECONDS)
        draft = self._folder / "drawn.part"
        draft.write_bytes(webm(frames, SIZE, FRAMES_A_SECOND))
        clips.keep(self._folder, run, "video/webm", BEFORE_SECONDS, BEFORE_SECONDS + seconds, draft)


def _frames(seconds: float) -> int:
    return round(seconds * FRAMES_A_SECOND)
