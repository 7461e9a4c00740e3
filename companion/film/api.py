"""The camera and its clips, as programs and pages see them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.game.model.commands import Uid

ClipType = Literal["video/webm", "video/mp4"]
CameraStatus = Literal["off", "filming", "lost", "full", "failing"]  # its last clip was no good

LONGEST_CLIP_SECONDS = 120
SecondsIntoClip = Annotated[float, Meta(ge=0, le=LONGEST_CLIP_SECONDS)]


class Clip(Struct, frozen=True):
    """One run of the board, with what came just before and after."""

    game: int
    play: int  # its number, which an undo and a correction leave as it is
    file: str
    type: ClipType
    size_bytes: int
    run_start_seconds: float
    run_end_seconds: float


class GameClips(Struct, frozen=True):
    clips: list[Clip]


class LatestRun(Struct, frozen=True):
    id: str  # which its clip is sent with
    started_seconds_ago: float
    stopped_seconds_ago: float | None


class ClipFrames(Struct, frozen=True):
    seconds: list[float]  # at which each begins


class ReplayRequest(Struct, frozen=True, forbid_unknown_fields=True):
    play: int


class AskedReplay(Struct, frozen=True):
    serial: int  # it differs each time
    game: int
    play: int


class CameraState(Struct, frozen=True):
    status: CameraStatus
    clips: int  # it changes whenever one is stored or removed
    run: LatestRun | None
    replay: AskedReplay | None  # the latest


class CameraReport(Struct, frozen=True, forbid_unknown_fields=True):
    status: CameraStatus


class ClipLabel(Struct, frozen=True):
    """What a camera says of the clip that it sends."""

    run: str
    type: ClipType
    start: SecondsIntoClip
    end: SecondsIntoClip

    def __post_init__(self) -> None:
        if self.end < self.start:
            raise ValueError("the run cannot end before it starts")


class CameraLink(Struct, frozen=True):
    link: str
    qr_code: str  # as a data URL


class GameSpace(Struct, frozen=True):
    uid: str
    size_bytes: int
    game: int | None = None  # None if a restore has taken it off the record
    title: str = ""
    played_on: str | None = None


class ClipSpace(Struct, frozen=True):
    size_bytes: int
    share_bytes: int  # the most that they may take
    games: list[GameSpace]


class ClipRemoval(Struct, frozen=True, forbid_unknown_fields=True):
    uid: Uid
