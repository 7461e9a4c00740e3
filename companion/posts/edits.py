"""What a coach adds to a post. The rest is written afresh each time, so it follows a correction.

These are stored, so a new field needs a default.
"""

import re

from msgspec import Struct
from msgspec.structs import replace

from companion.base.errors import Reason, Refusal

LONGEST_WORDS = 8_000
LONGEST_CAPTION = 200
MOST_PHOTOS = 30


class Photo(Struct, frozen=True):
    file: str
    play: int | None = None  # its number, which an undo and a correction leave as it is
    caption: str = ""


class MvpChoice(Struct, frozen=True, forbid_unknown_fields=True):
    """With neither, the post names no MVP."""

    player: str | None = None  # a candidate's key
    name: str = ""  # of somebody who has no line, or of that player in case he loses his


class PostEdits(Struct, frozen=True, omit_defaults=True):
    words: str = ""
    mvp: MvpChoice | None = None  # None takes the suggestion
    photos: tuple[Photo, ...] = ()

    def with_words(self, words: str, were: str | None) -> "PostEdits":
        """`were` is what their writer began from. What another has written since then stays."""
        if were is not None and were != self.words:
            words = _merged(paragraphs_of(were), paragraphs_of(self.words), paragraphs_of(words))
        if len(words) > LONGEST_WORDS:
            raise Refusal(f"A post takes {LONGEST_WORDS:,} characters of your own.", Reason.FULL)
        return replace(self, words=words)

    def with_photo(self, photo: Photo) -> "PostEdits":
        """The same one again is a retry, and changes only what it says."""
        if known := next((each for each in self.photos if each.file == photo.file), None):
            play, caption = photo.play or known.play, photo.caption or known.caption
            return self.replacing(known, Photo(photo.file, play, caption))
        if len(self.photos) >= MOST_PHOTOS:
            raise Refusal(f"A post takes {MOST_PHOTOS} photos. Remove one first.", Reason.FULL)
        return replace(self, photos=(*self.photos, photo))

    def photo(self, file: str) -> Photo:
        if found := next((each for each in self.photos if each.file == file), None):
            return found
        raise Refusal("That photo is no longer in the post.", Reason.NO_SUCH_ENTRY)

    def replacing(self, old: Photo, new: Photo | None) -> "PostEdits":
        photos = (new if each == old else each for each in self.photos)
        return replace(self, photos=tuple(filter(None, photos)))


def game_key(game_id: int) -> str:
    """What a post's edits are stored under."""
    return f"game {game_id}"


def round_key(competition_id: str, stage: int, number: int) -> str:
    return f"round {competition_id} {stage} {number}"


def paragraphs_of(words: str) -> list[str]:
    return [each.strip() for each in re.split(r"\n\s*\n", words) if each.strip()]


def _merged(began_from: list[str], stored: list[str], sent: list[str]) -> str:
    """The paragraphs that were sent, with those that another has written or changed meanwhile."""
    merged = [each for each in sent if each in stored or each not in began_from]
    for place, each in enumerate(stored):
        # A save whose reply was lost leaves the start of a paragraph that has since grown.
        if each not in began_from and not any(own.startswith(each) for own in merged):
            merged.insert(place, each)
    return "\n\n".join(merged)
