"""A post as its page has it, and the changes that a coach makes to it."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from companion.base.text import has_controls
from companion.game.model.commands import LONGEST_NAME

from .edits import LONGEST_CAPTION, MvpChoice, Photo
from .mvp import MvpBallot

PlayNumber = Annotated[int, Meta(ge=1, le=999_999)]
Caption = Annotated[str, Meta(max_length=LONGEST_CAPTION)]
LONGEST_MVP = 2 * LONGEST_NAME  # a player's name has his number with it


class PostDraft(Struct, frozen=True):
    headline: str
    html: str  # its photos are at addresses relative to the page's
    bbcode: str
    text: str
    words: str
    mvp: MvpBallot
    photos: tuple[Photo, ...]
    picture_version: str  # it differs whenever report.png does


class PostChanges(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    words: str | UnsetType = UNSET
    words_were: str | None = None  # when he began, so that what another wrote since is kept
    mvp: MvpChoice | UnsetType | None = UNSET  # null takes the suggestion

    def __post_init__(self) -> None:
        if self.words and has_controls("".join(self.words.split())):
            raise ValueError("words: cannot hold control characters")
        if self.mvp:
            _check_line("mvp", self.mvp.name)
            if max(len(self.mvp.name), len(self.mvp.player or "")) > LONGEST_MVP:
                raise ValueError(f"mvp: a name has at most {LONGEST_MVP} characters")


class PhotoChanges(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    caption: Caption | UnsetType = UNSET
    play: PlayNumber | UnsetType | None = UNSET  # null gives it to the game as a whole
    remove: bool = False

    def __post_init__(self) -> None:
        _check_line("caption", self.caption or "")


class PostSaved(Struct, frozen=True):
    words: str
    photos: tuple[Photo, ...]
    saved: bool


class TeamLogo(Struct, frozen=True):
    logo: str | None  # its file


class LogoSaved(TeamLogo, frozen=True):
    saved: bool


class GameLogos(Struct, frozen=True):
    home: str | None
    away: str | None


def _check_line(key: str, text: str) -> None:
    if has_controls(text):
        raise ValueError(f"{key}: cannot hold line breaks or control characters")
