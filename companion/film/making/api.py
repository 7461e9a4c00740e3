"""A game's film, as programs and pages see it."""

from typing import ClassVar, Literal

from msgspec import Struct

Plays = Literal["all", "highlights", "touchdowns"]


class FilmRequest(Struct, frozen=True, forbid_unknown_fields=True):
    MAY_BE_LEFT_OUT: ClassVar[bool] = True

    plays: Plays = "all"


class FilmProgress(Struct, frozen=True):
    plays: Plays
    progress: float = 0.0  # from 0 to 1
    is_paused: bool = False  # while the board runs


class LeftOutClip(Struct, frozen=True):
    play: int
    file: str
    reason: str


class MadeFilm(Struct, frozen=True):
    version: str  # it differs for each film
    plays: Plays
    seconds: float
    size_bytes: int
    left_out: list[LeftOutClip]
    outdated: str | None  # why


class FilmState(Struct, frozen=True):
    filmed: dict[Plays, int]  # how many plays each kind of film would have
    making: FilmProgress | None
    made: MadeFilm | None
    failure: str | None  # of the last try
    how_to_get: str | None  # if PyAV is not installed
