"""A result's history and appeals, and the games that are offered to a competition."""

from msgspec import Struct

from companion.base.text import Remark

from .model import HistoryKind


class HistoryLine(Struct, frozen=True):
    on: str  # UTC
    matchup: str
    kind: HistoryKind
    words: str
    remark: str  # the reason, the appeal or the ruling, as it was typed


class History(Struct, frozen=True):
    history: list[HistoryLine]  # newest first


class AppealOrRuling(Struct, frozen=True, forbid_unknown_fields=True):
    matchup: str
    appeal: Remark = ""
    ruling: Remark = ""

    def __post_init__(self) -> None:
        if bool(self.appeal.strip()) == bool(self.ruling.strip()):
            raise ValueError("give the words of either the 'appeal' or the 'ruling'")


class GameOffer(Struct, frozen=True):
    game_id: int
    result: str  # in words
    played_on: str | None
    rules: str
    competition_id: str
    competition: str
    matchup: str | None  # null in an open league, which would add one
    fits: str  # that matchup, in words
    is_new: bool  # the organizer has yet to answer, and is asked to


class GameOffers(Struct, frozen=True):
    offers: list[GameOffer]


class OfferAnswer(Struct, frozen=True, forbid_unknown_fields=True):
    game_id: int
    counts: bool = True
    matchup: str | None = None  # by default the one that it fits best
