"""Reads a clip, which may hold anything.

FFmpeg gets only its bytes, as the one format that it was sent as, with no protocol allowed. So no
playlist or reference inside it can open a file or an address.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import av
from av.container import InputContainer

from companion.base.errors import BadInput
from companion.film.api import ClipType
from companion.film.containers import check_container
from companion.film.room import LARGEST_CLIP_BYTES

MOST_PIXELS = 2_500_000  # of a frame; 1920 by 1080 fits
SAMPLE_BYTES = 2
SOUND_SLIP_SECONDS = 0.02  # sound that is further than this from its time is moved there

_FORMATS = {"video/webm": "matroska", "video/mp4": "mov"}
_DECODER_LIMITS = {
    "max_pixels": str(MOST_PIXELS),
    "codec_whitelist": "h264,hevc,vp8,vp9,libdav1d,aac,opus,vorbis",
}


class Footage:
    """Its methods raise BadInput. Times are seconds from its beginning."""

    def __init__(self, path: Path, kind: ClipType) -> None:
        """Raises OSError too. The file is closed at once, or Windows could not remove it."""
        with path.open("rb") as file:
            self._content, self._format = file.read(LARGEST_CLIP_BYTES + 1), _FORMATS[kind]
        if len(self._content) > LARGEST_CLIP_BYTES:
            raise BadInput("The clip is too large.")
        check_container(BytesIO(self._content), len(self._content), kind)

    def pictures(self) -> Iterator[tuple[float, av.VideoFrame]]:
        with self._opened() as container:
            if not container.streams.video:
                raise BadInput("The clip has no picture.")
            codec = container.streams.video[0].codec_context
            if codec.width * codec.height > MOST_PIXELS:
                raise BadInput("The clip's picture is too large.")
            codec.thread_type, codec.thread_count = "AUTO", 2
            for frame in container.decode(video=0):
                yield _time_of(frame, container), frame

    def sound(self, start: float, end: float, rate: int) -> bytes:
        """In one channel of 16 bits, with silence wherever the clip has none."""

        def place(seconds: float) -> int:
            return max(round(seconds * rate), 0) * SAMPLE_BYTES

        samples, resampler = bytearray(), av.AudioResampler("s16", "mono", rate)
        with self._opened() as container:
            for frame in container.decode(audio=0) if container.streams.audio else ():
                at = place(_time_of(frame, container))
                if max(at, len(samples)) >= place(end):
                    break
                if abs(at - len(samples)) > place(SOUND_SLIP_SECONDS):
                    samples = samples[:at].ljust(at, b"\0")
                for each in resampler.resample(frame):
                    samples += bytes(each.planes[0])[: each.samples * SAMPLE_BYTES]
        return bytes(samples.ljust(place(end), b"\0")[place(start) : place(end)])

    @contextmanager
    def _opened(self) -> Iterator[InputContainer]:
        options = {"protocol_whitelist": "none", **_DECODER_LIMITS}
        content = BytesIO(self._content)
        try:
            with av.open(content, "r", self._format, options) as opened:
                for stream in (*opened.streams.video, *opened.streams.audio):
                    if stream.codec_context is None:
                        raise BadInput("The clip is in a format that no camera's page records.")
                    stream.codec_context.options = dict(_DECODER_LIMITS)
                yield opened
        except (av.FFmpegError, ValueError):  # the second, if its sound changes format midway
            raise BadInput("The clip cannot be played.") from None


def _time_of(frame: av.VideoFrame | av.AudioFrame, container: InputContainer) -> float:
    if frame.time is None:
        raise BadInput("The clip has a frame with no time.")
    return frame.time - (container.start_time or 0) / av.time_base
