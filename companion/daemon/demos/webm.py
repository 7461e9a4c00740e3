"""Pictures as a WebM, with no video library: a lossy WebP holds one key frame of VP8."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

WEBP_HEADING_BYTES = 20  # RIFF's, and its one chunk's (RFC 9649, section 2.5)


def key_frame(picture: Image.Image) -> bytes:
    picture.save(webp := BytesIO(), "WEBP", quality=70, method=0)
    return webp.getvalue()[WEBP_HEADING_BYTES:]


def webm(frames: Sequence[bytes], size: tuple[int, int], frames_a_second: int) -> bytes:
    """The elements are those of RFC 9559, section 5.1. Times are in milliseconds."""
    heading = _element(0x1A45DFA3, _element(0x4282, b"webm"))
    info = _element(0x1549A966, _element(0x2AD7B1, 1_000_000))
    picture = _element(0xE0, _element(0xB0, size[0]) + _element(0xBA, size[1]))
    track = _element(0xD7, 1) + _element(0x83, 1) + _element(0x86, b"V_VP8") + picture
    in_track_1_at_once_and_key = b"\x81\x00\x00\x80"
    clusters = b"".join(
        _element(
            0x1F43B675,
            _element(0xE7, place * 1000 // frames_a_second)
            + _element(0xA3, in_track_1_at_once_and_key + frame),
        )
        for place, frame in enumerate(frames)
    )
    tracks = _element(0x1654AE6B, _element(0xAE, track))
    return heading + _element(0x18538067, info + tracks + clusters)


def _element(number: int, content: bytes | int) -> bytes:
    if isinstance(content, int):
        content = content.to_bytes(4)
    size = (1 << 28 | len(content)).to_bytes(4)
    return number.to_bytes((number.bit_length() + 7) // 8) + size + content
