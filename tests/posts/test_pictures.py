"""Scaling what is sent, and drawing a result. The routes run the same in a child process."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageChops

from companion.base.errors import BadInput
from companion.drawing import lettering
from companion.drawing.card_pictures import MARGIN, draw
from companion.drawing.cards import CardTeam, GameCard, RoundCard
from companion.posts.pictures.scaling import as_logo, as_photo
from tests.posts.pictures import opened, picture


def claiming(width, height):
    """A small PNG that says it is this large."""
    content = picture(kind="PNG")
    head = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + head + struct.pack(">I", zlib.crc32(head)) + content[33:]


@pytest.mark.parametrize("scaled", [as_photo, as_logo])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_upright_and_loses_its_place(scaled, kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"Elm Street"}
    sideways = Image.new("RGB", (200, 100), "blue")
    sideways.paste("red", (0, 0, 100, 100))
    sideways.save(sent := BytesIO(), kind, exif=exif, comment="Elm Street", xmp=b"Elm Street")
    kept = opened(content := scaled(sent))
    assert kept.size == (100, 200) and kept.getpixel((50, 20))[0] > 200
    assert b"Elm Street" in sent.getvalue() and b"Elm Street" not in content
    assert not kept.getexif()


@pytest.mark.parametrize(
    ("sent", "size", "red"),
    [
        (lambda: picture((2600, 1300)), (1280, 640), 254),
        (lambda: picture((3000, 1), kind="PNG"), (1280, 1), 254),
        (lambda: picture(mode="CMYK", color=(0, 255, 255, 0)), (64, 48), 254),
        (lambda: picture(kind="GIF"), (64, 48), 254),
        (lambda: picture(kind="PNG", mode="RGBA", color=(0, 0, 0, 0)), (64, 48), 255),
        (lambda: picture(kind="PNG", mode="I;16", color=100 * 256), (64, 48), 100),
    ],
)
def test_any_usual_picture_becomes_a_jpeg_that_looks_the_same(sent, size, red):
    kept = opened(as_photo(BytesIO(sent())))
    assert (kept.format, kept.size) == ("JPEG", size) and abs(kept.getpixel((0, 0))[0] - red) < 3


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (b"", "no picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "no picture"),
        (b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"),
        (picture((900, 900))[:2000], "cut short"),
        (claiming(60_000, 60_000), "60,000 by 60,000 pixels"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_is_no_picture_or_too_large_is_refused_by_its_cause(sent, cause):
    with pytest.raises(BadInput, match=cause):
        as_photo(BytesIO(sent))


def test_a_camera_that_writes_an_odd_tag_is_still_understood():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "maker"
    as_text = exif.tobytes().replace(b"\x01\x0f\0\x02", b"\x01\x1a\0\x02")  # its resolution
    assert opened(as_photo(BytesIO(picture(exif=as_text)))).size == (48, 64)


def test_the_fonts_that_come_along_write_most_scripts_and_never_a_box():
    for name in ("Łódź Żubry", "Đà Nẵng", "Спартак", "Αθήνα", "東京", "서울", "نسور", "אריות"):
        assert lettering.legible(name, "Home") == name
    assert lettering.legible("Lions 🦁", "Home") == "Lions"
    assert lettering.legible("ช้างศึก FC", "Home") == lettering.legible("🦁", "Home") == "Home"


def test_arabic_is_joined_and_runs_from_the_right():
    [(_, drawn)] = lettering._runs("\u0633\u0644\u0627\u0645")
    assert drawn == "\ufee1\ufefc\ufeb3"


@pytest.mark.release
def test_the_longest_names_stay_inside_the_picture(tmp_path):
    team = CardTeam("W" * 40, "Home", "#ffffff", "lost.png", "999", False)
    footer = ("MVP", "東" * 80, "x" * 200)
    game = GameCard("W" * 200, "Final", (team, team), [("OT", 7, 14)] * 12, footer)
    for card in (game, RoundCard("W" * 200, "W" * 80, [(team, team)] * 3, footer)):
        drawn = opened(draw(card, tmp_path))
        edge = drawn.crop((drawn.width - MARGIN + 2, 0, drawn.width, drawn.height - 20))
        plain = Image.new("RGB", edge.size, drawn.getpixel((0, 0)))
        assert ImageChops.difference(edge, plain).getbbox() is None
