"""Whether a file is framed as a whole WebM or MP4. No picture in it is looked at."""

import struct
from typing import IO

from companion.base.errors import BadInput

from .api import ClipType

MOST_PARTS = 50_000  # of a file; the longest clip has under half as many

EBML, SEGMENT, CLUSTER = 0x1A45DFA3, 0x18538067, 0x1F43B675
BLOCK_GROUP, SIMPLE_BLOCK = 0xA0, 0xA3
_CUT = "The clip is cut short or damaged."


def check_container(file: IO[bytes], size_bytes: int, kind: ClipType) -> None:
    """Raises BadInput or OSError."""
    file.seek(0)
    opening = file.read(64)
    if kind == "video/webm" and opening.startswith(EBML.to_bytes(4)) and b"webm" in opening:
        is_whole = _is_whole_webm(file, size_bytes)
    elif kind == "video/mp4" and opening[4:8] == b"ftyp":
        is_whole = _is_whole_mp4(file, size_bytes)
    else:
        raise BadInput(f"The clip is sent as {kind}, but is something else.")
    if not is_whole:
        raise BadInput(_CUT)


def _is_whole_webm(file: IO[bytes], size_bytes: int) -> bool:
    """A recorder leaves the size of a segment or a cluster unknown, so this steps into them."""
    at, has_block, last = 0, False, 0
    for _ in range(MOST_PARTS):
        if at >= size_bytes:
            return at == size_bytes and has_block and last != CLUSTER
        file.seek(at)
        last, _ = ebml_number(file)
        marked_size, marker = ebml_number(file)
        size, at = marked_size - marker, file.tell()
        if last not in (SEGMENT, CLUSTER):
            at += size
        elif size != marker - 1 and at + size > size_bytes:  # all ones means unknown
            return False
        has_block = has_block or last in (BLOCK_GROUP, SIMPLE_BLOCK)
    return False


def ebml_number(file: IO[bytes]) -> tuple[int, int]:
    """One of EBML's, and the bit in it that marks its length (RFC 8794, section 4)."""
    first = file.read(1)
    length = 9 - int.from_bytes(first).bit_length()
    if length > 8 or len(whole := first + file.read(length - 1)) < length:
        raise BadInput(_CUT)
    return int.from_bytes(whole), 1 << 7 * length


def _is_whole_mp4(file: IO[bytes], size_bytes: int) -> bool:
    """Its boxes must fill it exactly, and a fragment's heading must have its data after it."""
    at, boxes = 0, list[bytes]()
    while at < size_bytes and len(boxes) < MOST_PARTS:
        file.seek(at)
        size, box, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\xff"))
        size = long_size if size == 1 else size or size_bytes - at
        if size < 8:
            return False
        at += size
        boxes.append(box)
    return at == size_bytes and {b"moov", b"mdat"} <= set(boxes) and boxes[-1] != b"moof"
