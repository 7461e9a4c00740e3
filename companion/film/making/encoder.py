"""Writes an MP4 that any phone plays, one shot at a time."""

import os
from collections.abc import Iterable
from fractions import Fraction
from typing import IO

import av
from av.video.codeccontext import VideoCodecContext
from av.video.frame import PictureType

from .footage import SAMPLE_BYTES
from .framing import FrameFormat
from .script import FRAMES_A_SECOND, MOST_BITS_A_SECOND

SAMPLE_RATE, SOUND_BITS_A_SECOND = 48_000, 96_000
THREADS = 4  # each takes memory, so not one for every core
X264 = {
    "preset": "veryfast",
    "profile": "main",
    "level": "3.1",
    "crf": "23",
    "maxrate": str(MOST_BITS_A_SECOND),
    "bufsize": str(MOST_BITS_A_SECOND),
    "g": str(2 * FRAMES_A_SECOND),
    "x264-params": "stitchable=1",  # so that every shot can share the file's one header
}
# The index has at most 32 bytes for a frame, and a second has 30 of picture and 47 of sound.
INDEX_BYTES_A_SECOND, INDEX_HEAD_BYTES = 2500, 4096

_TICK = Fraction(1, FRAMES_A_SECOND)
_BT709_PRIMARIES = _BT709_TRANSFER = _LIMITED_RANGE = 1


class Encoder:
    def __init__(self, file: IO[bytes], wanted: FrameFormat, most_seconds: float) -> None:
        # Room is left for the index at the front. To move it there afterwards could not be paused.
        index_bytes = INDEX_HEAD_BYTES + round(most_seconds * INDEX_BYTES_A_SECOND)
        self._output = av.open(file, "w", "mp4", {"moov_size": str(index_bytes)})
        self._file, self._wanted, self._frames = file, wanted, 0
        self._video = self._output.add_stream("libx264", FRAMES_A_SECOND)
        self._set_up(self._video.codec_context, threads=1)  # it only makes the header
        self._audio = self._output.add_stream(
            "aac", SAMPLE_RATE, {"aac_coder": "fast"}, layout="mono", bit_rate=SOUND_BITS_A_SECOND
        )

    @property
    def seconds(self) -> float:
        return self._frames / FRAMES_A_SECOND

    def add(self, frames: Iterable[av.VideoFrame], sound: bytes = b"") -> None:
        """If `frames` raises, the film is as it was: each shot has an encoder of its own."""
        codec, packets, count = av.CodecContext.create("libx264", "w"), [], 0
        self._set_up(codec, THREADS)
        for count, frame in enumerate(frames, 1):
            frame.pts, frame.time_base = self._frames + count - 1, _TICK
            frame.pict_type = PictureType.NONE  # or it would copy the clip's choice of key frames
            packets += codec.encode(frame)
        packets += codec.encode(None)
        for packet in packets:
            packet.stream, packet.duration = self._video, 1
        both = [*packets, *self._audio.encode(self._as_frame(sound, count))]
        self._output.mux(sorted(both, key=lambda packet: (packet.dts or 0) * packet.time_base))
        self._frames += count
        self._sync()  # a little at a time, so that a game's own writes never queue behind much

    def finish(self) -> None:
        self._output.mux(self._audio.encode(None))
        self._output.close()
        self._sync()

    def _set_up(self, codec: VideoCodecContext, threads: int) -> None:
        (codec.width, codec.height), codec.colorspace = self._wanted
        codec.color_primaries, codec.color_trc = _BT709_PRIMARIES, _BT709_TRANSFER
        codec.pix_fmt, codec.color_range = "yuv420p", _LIMITED_RANGE
        codec.time_base, codec.framerate = _TICK, 1 / _TICK
        codec.thread_type, codec.thread_count = "FRAME", threads
        codec.options = {**X264, "flags": "+global_header"}

    def _as_frame(self, sound: bytes, frames: int) -> av.AudioFrame:
        """Exactly as long as so many frames, so that the two can never drift apart."""
        samples_a_frame = SAMPLE_RATE // FRAMES_A_SECOND
        frame = av.AudioFrame("s16", "mono", frames * samples_a_frame)
        size_bytes = frame.samples * SAMPLE_BYTES
        frame.planes[0].update(sound[:size_bytes].ljust(size_bytes, b"\0"))
        frame.sample_rate, frame.pts = SAMPLE_RATE, self._frames * samples_a_frame
        return frame

    def _sync(self) -> None:
        self._file.flush()
        os.fsync(self._file.fileno())
