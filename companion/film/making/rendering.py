"""Follows a script, from its title to its ending."""

import gc
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import av

from companion.base.errors import BadInput, Fault
from companion.drawing.cards import GameCard

from . import graphics
from .api import LeftOutClip
from .encoder import SAMPLE_RATE, Encoder
from .footage import Footage
from .framing import BT709, WIDE, FrameFormat, Framer
from .messages import Finished, Order
from .script import ENDING_SECONDS, FRAMES_A_SECOND, TITLE_SECONDS, Shot

CLIPS_SAMPLED = 7  # to choose the film's shape
MISSING_SECONDS = 1.0  # a clip that ends longer than this before its run does is cut short
CUT_SHORT = "The clip ends before its run does."


class Rendering:
    def __init__(self, order: Order, on_progress: Callable[[float], None]) -> None:
        """`on_progress` is told the share that is done at each frame, and may take its time."""
        self._order, self._script, self._on_progress = order, order.script, on_progress
        self._frames_done, self._frames = 0, order.script.seconds * FRAMES_A_SECOND
        self._format = self._commonest_format()

    def write(self) -> Finished:
        """Raises Fault or OSError."""
        script, left_out = self._script, dict[str, LeftOutClip]()
        with Path(self._order.draft).open("wb") as file:
            encoder = Encoder(file, self._format, script.seconds)
            encoder.add(self._card(script.title, TITLE_SECONDS))
            for shot in script.shots:
                done = self._frames_done + shot.frames
                try:
                    if shot.file not in left_out:
                        self._add(shot, encoder)
                except BadInput as error:
                    left_out[shot.file] = LeftOutClip(shot.play, shot.file, str(error))
                self._frames_done = done
                gc.collect()  # PyAV's decoders and filters hold their frames until then
            if left_out.keys() == {shot.file for shot in script.shots}:
                first = next(iter(left_out.values()))
                raise Fault(
                    f"No clip could be used. Play {first.play}, {first.file}: {first.reason}"
                )
            encoder.add(self._card(script.ending, ENDING_SECONDS))
            encoder.finish()
        return Finished(round(encoder.seconds, 2), [*left_out.values()])

    def _commonest_format(self) -> FrameFormat:
        """The film is upright if most of its clips are."""
        shots, formats = self._script.shots, Counter[FrameFormat]()
        for shot in shots[:: max(len(shots) // CLIPS_SAMPLED, 1)]:
            self._advance(0)
            with suppress(BadInput, StopIteration):
                formats[FrameFormat.suiting(next(self._footage(shot).pictures())[1])] += 1
        return max(formats, key=formats.__getitem__, default=FrameFormat(WIDE, BT709))

    def _card(self, card: GameCard, seconds: float) -> Iterator[av.VideoFrame]:
        picture = graphics.whole_frame(card, Path(self._order.logos_folder), self._format.size)
        drawn = av.VideoFrame.from_bytes(picture.convert("RGBA").tobytes(), *picture.size)
        frame = Framer(self._format).framed(drawn)
        for _ in range(round(seconds * FRAMES_A_SECOND)):
            self._advance(1)
            yield frame

    def _add(self, shot: Shot, encoder: Encoder) -> None:
        footage = self._footage(shot)
        # Slow sound is deeper too, as a tape's is.
        sound = footage.sound(shot.start, shot.end, round(SAMPLE_RATE / shot.speed))
        encoder.add(self._with_banners(shot, footage), sound)

    def _with_banners(self, shot: Shot, footage: Footage) -> Iterator[av.VideoFrame]:
        teams, width = self._script.title.teams, self._format.size[0]
        during, after = (
            Framer(self._format, graphics.strip(banner, teams, width))
            for banner in (shot.during, shot.after)
        )
        last: tuple[Framer, av.VideoFrame] | None = None
        for at, picture in self._at_an_even_rate(shot, footage):
            framer = during if at < shot.run_end else after
            if (framer, picture) != last:
                try:
                    last, frame = (framer, picture), framer.framed(picture)
                except av.FFmpegError:
                    raise BadInput("The clip's picture cannot be fitted to the film.") from None
            self._advance(1)
            yield frame

    def _at_an_even_rate(
        self, shot: Shot, footage: Footage
    ) -> Iterator[tuple[float, av.VideoFrame]]:
        """Each of the film's frames has the picture that was showing at its time."""
        step = shot.speed / FRAMES_A_SECOND
        pictures = footage.pictures()
        showing = coming = next(pictures, None)
        for number in range(shot.frames):
            at = shot.start + number * step
            while coming and coming[0] < at + step / 2:
                self._advance(0)
                showing, coming = coming, next(pictures, None)
            if not showing or (not coming and showing[0] < shot.run_end - MISSING_SECONDS):
                raise BadInput(CUT_SHORT)
            yield at, showing[1]

    def _footage(self, shot: Shot) -> Footage:
        return Footage(Path(self._order.clips_folder, shot.file), shot.type)

    def _advance(self, frames: int) -> None:
        self._frames_done += frames
        self._on_progress(self._frames_done / self._frames)
