"""Turns what a person sends upright, scales it, and keeps nothing of it but its pixels."""

from io import BytesIO
from typing import IO

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from companion.base.errors import BadInput

PHOTO_PIXELS = 1280  # on the longer side
LOGO_PIXELS = 256
# A JPEG is decoded at an eighth of its size if need be. Any other picture is decoded whole.
MOST_JPEG_MEGAPIXELS = 210
MOST_OTHER_MEGAPIXELS = 16
LARGEST_PROFILE_BYTES = 16 * 1024
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
_HEIF_BRANDS = (b"ftyphei", b"ftypmif")

Image.MAX_IMAGE_PIXELS = None  # the limits here are checked in its place


def as_photo(file: IO[bytes]) -> bytes:
    """Raises BadInput."""
    picture, profile = _read(file, PHOTO_PIXELS)
    photo = Image.new("RGB", picture.size, "white")
    photo.paste(picture, mask=picture)
    photo.save(written := BytesIO(), "JPEG", quality=82, optimize=True, icc_profile=profile)
    return written.getvalue()


def as_logo(file: IO[bytes]) -> bytes:
    """It keeps what is transparent. Raises BadInput."""
    picture, profile = _read(file, LOGO_PIXELS)
    picture.save(written := BytesIO(), "PNG", icc_profile=profile)
    return written.getvalue()


def _read(file: IO[bytes], longest_side: int) -> tuple[Image.Image, bytes | None]:
    """With its color profile, without which an iPhone's photo looks dull."""
    try:
        picture: Image.Image = Image.open(file, formats=_FORMATS)
        _check_size(picture)
        profile = picture.info.get("icc_profile") if picture.mode.startswith("RGB") else None
        scale = min(longest_side / max(picture.size), 1)
        width, height = (max(round(side * scale), 1) for side in picture.size)
        picture.draft(None, (width, height))
        scaled = _in_full_color(picture).resize((width, height), reducing_gap=2).convert("RGBA")
        orientation = picture.getexif().get(ExifTags.Base.Orientation)
    except UnidentifiedImageError:
        file.seek(4)
        if file.read(7) in _HEIF_BRANDS:
            raise BadInput("is a HEIC picture, which the box cannot read; send a JPEG") from None
        raise BadInput("is no picture that the box can read; send a JPEG or a PNG") from None
    except MemoryError:
        raise BadInput("takes more memory than the box has; send a smaller copy") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise BadInput("is cut short or damaged, or too large to unpack") from None
    scaled.info = {}  # first, since Pillow would write the tags again, and fail on an odd one
    scaled.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(scaled, in_place=True)
    return scaled, profile if profile and len(profile) <= LARGEST_PROFILE_BYTES else None


def _check_size(picture: Image.Image) -> None:
    is_plain_jpeg = picture.format in ("JPEG", "MPO") and not picture.info.get("progressive")
    most = MOST_JPEG_MEGAPIXELS if is_plain_jpeg else MOST_OTHER_MEGAPIXELS
    if picture.width * picture.height > most * 2**20:
        size = f"{picture.width:,} by {picture.height:,} pixels"
        raise BadInput(f"is {size}, and the limit for its kind is {most} megapixels")


def _in_full_color(picture: Image.Image) -> Image.Image:
    """A palette cannot be scaled smoothly, and 16 bits of gray would all come out white."""
    if picture.mode == "I;16":
        picture = picture.point(lambda gray: gray / 256)
    return picture if picture.mode in ("RGB", "RGBA") else picture.convert("RGBA")
