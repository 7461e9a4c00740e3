"""When each frame of a clip begins, read from its container's headings alone.

A browser's camera gives frames unevenly, and a browser's player cannot step from one to the next.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from os import SEEK_CUR
from pathlib import Path
from typing import IO

from companion.base.errors import BadInput

from .containers import BLOCK_GROUP, CLUSTER, MOST_PARTS, SEGMENT, SIMPLE_BLOCK, ebml_number
from .mp4_boxes import boxes, read_fields
from .room import LARGEST_CLIP_BYTES

# Matroska's elements (RFC 9559, section 5.1)
_INFO, _TIMESTAMP_SCALE = 0x1549A966, 0x2AD7B1
_TRACKS, _TRACK_ENTRY, _TRACK_NUMBER, _TRACK_TYPE = 0x1654AE6B, 0xAE, 0xD7, 0x83
_TIMESTAMP, _BLOCK = 0xE7, 0xA1
_WEBM_PARENTS = (SEGMENT, _INFO, _TRACKS, _TRACK_ENTRY, CLUSTER, BLOCK_GROUP)
_VIDEO_TYPE = 1

# The flags of a fragmented MP4 (ISO/IEC 14496-12, section 8.8)
_BASE_OFFSET, _DESCRIPTION, _DEFAULT_DURATION = 0x1, 0x2, 0x8
_DATA_OFFSET, _FIRST_FLAGS = 0x1, 0x4
_DURATION, _SIZE, _FLAGS, _COMPOSITION_OFFSET = 0x100, 0x200, 0x400, 0x800


def frame_seconds(path: Path) -> list[float]:
    """In order, as far as the file can be read. Raises OSError.

    An MP4 that is not in fragments, as a browser records it, has none.
    """
    times: list[float] = []
    read = _webm_times if path.suffix == ".webm" else _mp4_times
    with path.open("rb") as file, suppress(BadInput, struct.error, LookupError, ArithmeticError):
        times.extend(islice(read(file), MOST_PARTS))
    return sorted({round(time, 6) for time in times})


def _webm_times(file: IO[bytes]) -> Iterator[float]:
    """Its end raises BadInput, like any place where no element begins."""
    latest, video = {_TIMESTAMP_SCALE: 1_000_000}, None
    for _ in range(2 * MOST_PARTS):
        element, _ = ebml_number(file)
        size, at = _unmarked_number(file), file.tell()
        if element in (_TRACK_ENTRY, CLUSTER):  # each ends the entry before it
            is_video = latest.pop(_TRACK_TYPE, None) == _VIDEO_TYPE
            video = video or (latest[_TRACK_NUMBER] if is_video else None)
        if element in _WEBM_PARENTS:
            continue
        if element in (_TIMESTAMP_SCALE, _TRACK_NUMBER, _TRACK_TYPE, _TIMESTAMP):
            latest[element] = int.from_bytes(file.read(min(size, 8)))
        elif element in (SIMPLE_BLOCK, _BLOCK) and _unmarked_number(file) == video:
            yield (latest[_TIMESTAMP] + read_fields(file, "h")[0]) * latest[_TIMESTAMP_SCALE] / 1e9
        file.seek(min(at + size, LARGEST_CLIP_BYTES))


def _unmarked_number(file: IO[bytes]) -> int:
    number, marker = ebml_number(file)
    return number - marker


def _mp4_times(file: IO[bytes]) -> Iterator[float]:
    video, ticks_a_second = _video_track(file)
    track = decoded_at = duration = usual_duration = 0
    for box, version, flags in boxes(file):
        if box in (b"trex", b"tfhd"):
            track = read_fields(file, "I")[0]
        if track != video:
            continue
        if box == b"trex":
            usual_duration = read_fields(file, "II")[1]
        elif box == b"tfhd":
            file.seek(8 * bool(flags & _BASE_OFFSET) + 4 * bool(flags & _DESCRIPTION), SEEK_CUR)
            duration = read_fields(file, "I")[0] if flags & _DEFAULT_DURATION else usual_duration
        elif box == b"tfdt":
            decoded_at = read_fields(file, "Q" if version else "I")[0]
        elif box == b"trun":
            for sample in _samples(file, flags):
                yield (decoded_at + sample.get(_COMPOSITION_OFFSET, 0)) / ticks_a_second
                decoded_at += sample.get(_DURATION, duration)


def _video_track(file: IO[bytes]) -> tuple[int, int]:
    """Its number, and its ticks in a second."""
    third_fields = {}
    for box, version, _ in boxes(file):
        if box in (b"tkhd", b"mdhd"):
            third_fields[box] = read_fields(file, "QQI" if version else "III")[2]
        elif box == b"hdlr" and file.read(8).endswith(b"vide"):
            break
    return third_fields[b"tkhd"], third_fields[b"mdhd"]


def _samples(file: IO[bytes], flags: int) -> Iterator[dict[int, int]]:
    """Of a track run: the fields of each, by the flags that say it has them."""
    count = read_fields(file, "I")[0]
    file.seek(4 * bool(flags & _DATA_OFFSET) + 4 * bool(flags & _FIRST_FLAGS), SEEK_CUR)
    fields = [each for each in (_DURATION, _SIZE, _FLAGS, _COMPOSITION_OFFSET) if flags & each]
    for _ in range(count):
        yield dict(zip(fields, read_fields(file, "i" * len(fields)), strict=True))
