"""How a site arranges what it shows. Its templates call these."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.base.sides import Side
from companion.game.model.players import player_label
from companion.game.reports.glossary import GROUPS
from companion.league.competitions.api import CompetitionDetail, MatchupDetail, StandingRow
from companion.league.competitions.bracket import BracketPart
from companion.league.competitions.dates import in_words
from companion.league.competitions.exports import (
    departure,
    standing_note,
    standings_tables,
    team_and_points,
)
from companion.league.competitions.leaders import LeadingPlayer, LeadingPlayers
from companion.league.competitions.matchups import MatchupStatus
from companion.league.teams.careers import Career
from companion.posts.box_score import cell_of, rank_in
from companion.posts.recap.standings import WinsAndLosses

__all__ = ["departure", "in_words", "player_label", "standing_note", "standings_tables"]

SPANS = {"game": "In a game", "season": "In a season", "career": "In a career"}
GAMES_ON_THE_FRONT = 6
_TREES = {
    BracketPart.THIRD_PLACE: "Third place",
    BracketPart.LOSERS: "Losers' bracket",
    BracketPart.CONSOLATION: "Consolation",
}

Rounds = list[tuple[str, list[MatchupDetail]]]


class TeamInGame(NamedTuple):
    name: str  # or where it is to come from
    points: int | str | None
    has_won: bool
    seed: int | None


class PlayerTable(NamedTuple):
    title: str
    headings: list[tuple[str, str]]  # each in short and in full
    rows: list[tuple[str, list[str]]]


def sections(detail: CompetitionDetail) -> dict[str, str]:
    """The pages in the navigation, by their files' names."""
    bracket = {"bracket": "Bracket"} if any(each.part for each in detail.matchups) else {}
    later = {"leaders": "Leaders", "records": "Records", "teams": "Teams"}
    return {"index": "Standings", "schedule": "Schedule", **bracket, **later}


def was_played(matchup: MatchupDetail) -> bool:
    """Whether its game on record is over, and tells its result."""
    return bool(matchup.score and not matchup.overruled)


def sides(matchup: MatchupDetail) -> Iterator[TeamInGame]:
    for side in Side:
        seed = matchup.slots[side].seed if matchup.slots else None
        yield TeamInGame(*team_and_points(matchup, side), matchup.winner is side, seed)


def rounds(matchups: Iterable[MatchupDetail]) -> Rounds:
    return [(name, [*own]) for name, own in groupby(matchups, lambda each: each.round_name)]


def stages(detail: CompetitionDetail) -> Iterator[tuple[str, Rounds]]:
    for number, own in groupby(detail.matchups, lambda each: each.stage):
        yield detail.stages[number].name, rounds(own)


def trees(detail: CompetitionDetail) -> dict[str, Rounds]:
    found: dict[str, list[MatchupDetail]] = {"Bracket": []}
    for each in detail.matchups:
        if each.part:
            found.setdefault(_TREES.get(each.part, "Bracket"), []).append(each)
    return {title: rounds(own) for title, own in found.items() if own}


def latest(detail: CompetitionDetail) -> list[MatchupDetail]:
    over = [each for each in detail.matchups if each.status is MatchupStatus.FINAL]
    return over[::-1][:GAMES_ON_THE_FRONT]


def coming(detail: CompetitionDetail) -> list[MatchupDetail]:
    ready = (e for e in detail.matchups if e.status in (MatchupStatus.READY, MatchupStatus.PLAYING))
    return sorted(ready, key=lambda each: (not each.when, each.when or ""))[:GAMES_ON_THE_FRONT]


def games_of(team: str, detail: CompetitionDetail) -> list[MatchupDetail]:
    return [each for each in detail.matchups if team in (each.home, each.away)]


def record_of(team: str, matchups: Sequence[MatchupDetail]) -> WinsAndLosses:
    over = (each for each in matchups if each.status is MatchupStatus.FINAL)
    return WinsAndLosses.of(
        e.winner is (Side.HOME if e.home == team else Side.AWAY) if e.winner or e.forfeit else None
        for e in over
    )


def leaders(leading: LeadingPlayers) -> Iterator[tuple[str, list[LeadingPlayer]]]:
    return ((e.title, own) for e in GROUPS if (own := getattr(leading, e.name, None)))


def worth(row: StandingRow) -> str:
    return f"{row.share:.3f}".removeprefix("0") if row.points is None else f"{row.points:g}"


def player_tables(career: Career) -> Iterator[PlayerTable]:
    for group in GROUPS:
        shown = [
            e for e in group.statistics if e.short and (career.totals.yards or not e.needs_spots)
        ]
        lines = (line for line in career.players if getattr(line, group.name))
        rows = []
        for line in sorted(lines, key=lambda each: rank_in(each, group), reverse=True):
            part, is_assumed = getattr(line, group.name), group.name in line.assumed
            cells = [cell_of(part, each, is_assumed and each.needs_spots) for each in shown]
            rows.append((player_label(line.number, line.name), cells))
        if rows:
            yield PlayerTable(group.title, [(each.short, each.title) for each in shown], rows)
