"""Photos and clips, which reach the box as a phone sends them."""

from functools import cache
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from companion.film.containers import check_container
from companion.film.making.footage import SAMPLE_BYTES, Footage
from companion.film.mp4_boxes import clear_track_durations
from companion.posts.pictures.scaling import LOGO_PIXELS, PHOTO_PIXELS, as_logo, as_photo
from tests.film.footage import clip
from tests.fuzz.damage import cut_short, damaged, flipped, fuzz, refused_clearly, slow_fuzz
from tests.posts.pictures import opened, picture

PLACE = "Where I live"
KINDS = [
    *(("JPEG", mode) for mode in ("RGB", "L", "CMYK")),
    *(("PNG", mode) for mode in ("RGBA", "P", "LA", "I;16", "1")),
    *(("WEBP", "RGB"), ("GIF", "P"), ("BMP", "RGB")),
]
clip_types = st.sampled_from(["video/webm", "video/mp4"])


@cache
def short_clip(kind):
    return clip(kind, seconds=0.2, size=(32, 32))


def harmed(sample):
    return flipped(sample) | damaged(sample) | cut_short(sample)


@pytest.mark.filterwarnings("ignore::UserWarning")  # Pillow's, of the damage
@fuzz
@given(st.sampled_from(KINDS), st.data())
def test_a_picture_is_refused_or_comes_out_small_and_without_its_tags(kind, data):
    tags = Image.Exif()
    tags.update({ExifTags.Base.Orientation: 6, ExifTags.Base.ImageDescription: PLACE})
    content = data.draw(harmed(picture((8, 6), 1, *kind, exif=tags.tobytes())))
    for scale, longest in ((as_photo, PHOTO_PIXELS), (as_logo, LOGO_PIXELS)):
        if kept := refused_clearly(scale, BytesIO(content)):
            assert max(opened(kept).convert("RGB").size) <= longest and PLACE.encode() not in kept


@fuzz
@given(clip_types, st.data())
def test_a_clip_that_is_taken_keeps_its_size_and_nearly_every_byte(kind, data):
    file = BytesIO(content := data.draw(harmed(short_clip(kind))))
    if refused_clearly(lambda: check_container(file, len(content), kind) or True):
        if kind == "video/mp4":
            clear_track_durations(file)
        assert sum(a != b for a, b in zip(file.getvalue(), content, strict=True)) <= 16


@slow_fuzz
@given(clip_types, st.data())
def test_a_clip_is_refused_or_gives_a_film_what_it_asks_for(tmp_path, kind, data):
    (path := tmp_path / "clip").write_bytes(data.draw(flipped(short_clip(kind))))
    if footage := refused_clearly(Footage, path, kind):
        frames = refused_clearly(list, footage.pictures()) or []
        assert all(frame.width and frame.height for _, frame in frames)
        sound = refused_clearly(footage.sound, 0.0, 0.25, 8000)
        assert sound is None or len(sound) == 2000 * SAMPLE_BYTES
