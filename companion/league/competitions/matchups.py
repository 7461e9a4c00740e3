"""A matchup as it stands now."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from msgspec import Struct

from companion.base.sides import Side

from .bracket import BracketPart, Source
from .model import (
    BOTH_FORFEIT,
    CANCELLED,
    Competition,
    MatchupResult,
    Meeting,
)
from .stages import Pair


class MatchupStatus(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    PLAYING = "playing"
    FINAL = "final"
    CANCELLED = "cancelled"


class Matchup(Struct, frozen=True, gc=False):
    key: str
    stage: int
    round: int
    round_name: str
    group: str
    teams: tuple[int | None, int | None]
    status: MatchupStatus
    result: MatchupResult | None = None
    meeting: Meeting | None = None
    # In a bracket only.
    part: BracketPart | None = None
    sources: tuple[Source, Source] | None = None

    @property
    def pair(self) -> Pair | None:
        home, away = self.teams
        return None if home is None or away is None else (home, away)

    @property
    def is_open(self) -> bool:
        return self.status not in (MatchupStatus.FINAL, MatchupStatus.CANCELLED)

    @property
    def needs_winner(self) -> bool:
        """An elimination game has ended level."""
        return self.is_open and self.result is not None

    @property
    def game_id(self) -> int | None:
        return self.meeting.game_id if self.meeting else None


def forfeiting(
    withdrawn: Sequence[int], teams: Pair, played_on: Callable[[int], bool]
) -> list[int]:
    """Those of a matchup's teams that have withdrawn. Of two, the second to leave keeps its win
    by forfeit if it `played_on` after this matchup, since it was then still there."""
    gone = [team for team in withdrawn if team in teams]
    return gone[:1] if len(gone) == 2 and played_on(gone[1]) else gone


def status_and_result(
    teams: Pair, meeting: Meeting | None, gone: Sequence[int], *, eliminates: bool
) -> tuple[MatchupStatus, MatchupResult | None]:
    """`gone` are those of its teams that have withdrawn. They forfeit it, if it has no result."""
    result = meeting.result if meeting else None
    if teams[0] == teams[1]:
        result = CANCELLED
    elif result is None and len(gone) == 2:
        result = BOTH_FORFEIT
    elif result is None and gone:
        result = MatchupResult(forfeit=Side.HOME if gone[0] == teams[0] else Side.AWAY)
    if result is None:
        return MatchupStatus.PLAYING if meeting else MatchupStatus.READY, None
    if result == CANCELLED:
        return MatchupStatus.CANCELLED, result
    is_undecided = eliminates and result.score is not None and result.winner is None
    return MatchupStatus.PLAYING if is_undecided else MatchupStatus.FINAL, result


def is_overruled(competition: Competition, matchup: Matchup) -> bool:
    """Whether its game on record ended otherwise than it now stands."""
    heard = competition.games.get(matchup.game_id) if matchup.game_id else None
    if not (heard and (played := heard.news.result) and matchup.result):
        return False
    stands = competition.as_in_game(heard.news.game_id, matchup.teams[0], matchup.result)
    return not stands.ends_like(played)
