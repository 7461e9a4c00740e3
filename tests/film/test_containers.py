from io import BytesIO

import pytest

from companion.base.errors import BadInput
from companion.film.containers import MOST_PARTS, check_container
from tests.film.cameras import framed
from tests.film.footage import clip


def complaint(content, kind):
    try:
        return check_container(BytesIO(content), len(content), kind)
    except BadInput as error:
        return str(error)


@pytest.mark.parametrize(
    ("kind", "other"), [("video/webm", "video/mp4"), ("video/mp4", "video/webm")]
)
def test_a_clip_passes_only_whole_and_as_what_it_is(kind, other):
    whole = clip(kind, uneven=True)
    assert complaint(whole, kind) is None
    assert complaint(whole, other) == f"The clip is sent as {other}, but is something else."
    assert complaint(b"#EXTM3U\nclip.ts\n", kind) and complaint(b"", kind)
    # What is cut just between two of its parts is a shorter clip, and sound.
    passing = [size for size in range(0, len(whole), 7) if not complaint(whole[:size], kind)]
    assert len(passing) <= 2


def test_a_file_of_endless_small_parts_is_given_up_on():
    assert complaint(clip() + b"\xec\x80" * MOST_PARTS, "video/webm")
    assert complaint(framed() + b"\0\0\0\x08free" * MOST_PARTS, "video/mp4")
