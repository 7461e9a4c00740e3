"""The headings within an MP4 (ISO/IEC 14496-12)."""

import struct
from collections.abc import Iterator
from os import SEEK_END
from typing import IO

from .containers import MOST_PARTS

_PARENTS = (b"moov", b"trak", b"mdia", b"mvex", b"moof", b"traf")


def boxes(file: IO[bytes]) -> Iterator[tuple[bytes, int, int]]:
    """Each box that holds no others, with its version and flags, and the file just after those."""
    at, end = 0, file.seek(0, SEEK_END)
    for _ in range(MOST_PARTS):
        if at + 16 > end:
            return
        file.seek(at)
        size, box = *read_fields(file, "I"), file.read(4)
        size = read_fields(file, "Q")[0] if size == 1 else size or end
        if box in _PARENTS:
            at = file.tell()
        else:
            yield box, *divmod(int.from_bytes(file.read(4)), 1 << 24)
            at += size


def read_fields(file: IO[bytes], layout: str) -> tuple[int, ...]:
    """Raises struct.error."""
    return struct.unpack(f">{layout}", file.read(struct.calcsize(f">{layout}")))


def clear_track_durations(file: IO[bytes]) -> None:
    """Of an MP4 in fragments, which give the length themselves.

    Chromium writes them in the wrong unit, and Firefox will not seek past so short an end.
    """
    durations = []
    for box, version, _ in boxes(file):
        if box == b"mdhd":
            durations.append((file.tell() + 20, 8) if version else (file.tell() + 12, 4))
        elif box == b"tfhd":
            for at, size in durations:
                file.seek(at)
                file.write(bytes(size))
            return
