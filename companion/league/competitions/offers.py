"""Games between two entrants that were begun for no matchup here, and the matchup that each fits.

One may be a friendly, or have come as a log from a coach's home. None counts unless the organizer
says so.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from companion.base.errors import Reason, Refusal
from companion.game.reports.report import GameSummary

from . import schedules
from .draw import Draw, EntrantNames
from .matchups import Matchup, MatchupStatus
from .model import Competition, MatchupResult, Meeting, game_ids_of
from .typed_results import has_typed_result


class FreeGame(NamedTuple):
    """It counts for no matchup."""

    id: int
    played_on: str | None
    summary: GameSummary
    is_of_the_past: bool  # it is out of an old notebook, or was once another competition's


class Offer(NamedTuple):
    game: FreeGame
    played: Meeting
    matchup: Matchup | None  # None in an open league, which would add one
    is_new: bool  # so the organizer is asked about it, and not only shown it


def offers(draw: Draw, names: EntrantNames, games: Iterable[FreeGame]) -> Iterator[Offer]:
    """Two new games between the same teams get two matchups."""
    competition, free = draw.competition, _free_matchups(draw)
    answered = _answered(competition)
    for game in games:
        if (played := _as_meeting(game.summary, names)) is None:
            continue
        fitting = free.get(frozenset(competition.holders(played.teams)), [])
        best = _best_fit(draw, played, fitting)
        is_recent = game.id > competition.last_game_before and not game.is_of_the_past
        is_new = is_recent and game.id not in answered
        if best:
            is_new = is_new and not _differs(draw, played, best)
            if is_new:
                fitting.remove(best)
        if best or _takes_any(draw, played):
            yield Offer(game, played, best, is_new)


def declining(competition: Competition, game_id: int) -> Competition:
    return replace(competition, declined_games=competition.declined_games | {game_id})


def making_room(
    draw: Draw, names: EntrantNames, game_id: int, game: GameSummary, key: str | None
) -> tuple[Competition, str]:
    """The competition, ready to hear of the game, and its matchup's key. Raises Refusal."""
    if (played := _as_meeting(game, names)) is None:
        raise Refusal("Only a finished game between two of its teams can count.")
    fitting = _free_matchups(draw).get(frozenset(draw.competition.holders(played.teams)), [])
    if best := _best_fit(draw, played, [each for each in fitting if key in (None, each.key)]):
        competition, key = draw.competition, best.key
    elif key is None and _takes_any(draw, played):
        competition, key = schedules.with_matchup(draw, names, played.teams)
    else:
        raise Refusal("That game fits no matchup that is free.", Reason.STALE_VERSION)
    return forgetting(competition, game_id), key


def forgetting(competition: Competition, game_id: int) -> Competition:
    others = {each: heard for each, heard in competition.games.items() if each != game_id}
    return replace(competition, games=others)


def _answered(competition: Competition) -> set[int]:
    """The games that the organizer has turned down, or has taken from a matchup."""
    told = (meeting for each in competition.history for meeting in (each.before, each.after))
    return game_ids_of(told) | competition.declined_games


def _free_matchups(draw: Draw) -> dict[frozenset[int], list[Matchup]]:
    """By their teams. One with a typed result is free, since the log often follows the score."""
    competition, free = draw.competition, dict[frozenset[int], list[Matchup]]()
    for each in draw.matchups:
        is_free = each.status is MatchupStatus.READY or has_typed_result(competition, each.meeting)
        if each.pair and is_free and each.key not in competition.held:
            free.setdefault(frozenset(competition.holders(each.pair)), []).append(each)
    return free


def _best_fit(draw: Draw, played: Meeting, matchups: list[Matchup]) -> Matchup | None:
    """A typed result that agrees, or else none at all; then the same team at home."""

    def misfit(matchup: Matchup) -> tuple[bool, bool, bool]:
        differs, is_swapped = _differs(draw, played, matchup), _is_swapped(draw, played, matchup)
        return differs, matchup.result is None, is_swapped

    best = min(matchups, key=misfit, default=None)
    return None if best and _differs(draw, played, best) and _takes_any(draw, played) else best


def _differs(draw: Draw, played: Meeting, matchup: Matchup) -> bool:
    """Whether the matchup has a result, and another than the game's."""
    if not (matchup.result and (result := played.result)):
        return False
    return not matchup.result.ends_like(
        result.swapped() if _is_swapped(draw, played, matchup) else result
    )


def _is_swapped(draw: Draw, played: Meeting, matchup: Matchup) -> bool:
    holders = draw.competition.holders
    return matchup.pair is not None and holders(matchup.pair) != holders(played.teams)


def _takes_any(draw: Draw, played: Meeting) -> bool:
    stage, withdrawn = draw.last_opened, draw.competition.withdrawn
    if not draw.takes_any_pairing(stage):
        return False
    return set(played.teams) <= set(draw.teams_of(stage)).difference(withdrawn)


def _as_meeting(game: GameSummary, names: EntrantNames) -> Meeting | None:
    home, away = names.find(game.names.home), names.find(game.names.away)
    if game.winner is None or home is None or away is None or home == away:
        return None
    score = None if game.forfeit else (game.score.home, game.score.away)
    return Meeting((home, away), MatchupResult(score, game.forfeit))
