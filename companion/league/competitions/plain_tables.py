"""A competition as plain tables, which a workbook and a page both show."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from companion.base.sides import Side
from companion.sheets.writing import Cell

from .api import CompetitionDetail, MatchupDetail, StandingRow
from .dates import day_and_time
from .leaders import LeadingPlayers
from .matchups import MatchupStatus


class PlainTable(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


def standings(detail: CompetitionDetail) -> Iterator[PlainTable]:
    ranked = [stage for stage in detail.stages if stage.tables]
    withdrawn = {team.name for team in detail.teams if team.withdrawn}
    for stage in ranked:
        for table in stage.tables:
            parts = (stage.name if len(ranked) > 1 else "", table.name)
            yield _standings(": ".join(filter(None, parts)), table.rows, withdrawn)
    if not ranked:
        yield _standings("", detail.standings, withdrawn)


def schedules(detail: CompetitionDetail) -> Iterator[PlainTable]:
    """One for each stage, in the form that an import reads."""
    header: tuple[str, ...] = (
        "Round",
        "Home",
        "Home score",
        "Away",
        "Away score",
        "Winner",
        "Note",
    )
    if has_dates := any(each.when for each in detail.matchups):
        header += ("Date", "Time")
    for number, stage in enumerate(detail.stages):
        rows: list[tuple[Cell, ...]] = [
            _matchup_row(each) + (day_and_time(each.when or "") if has_dates else ())
            for each in detail.matchups
            if each.stage == number
        ]
        if rows:
            yield PlainTable(stage.name, header, rows)


def leaders(leading: LeadingPlayers) -> Iterator[PlainTable]:
    for group in LeadingPlayers.__struct_fields__:
        if players := getattr(leading, group):
            rows: list[tuple[Cell, ...]] = [
                (f"#{each.number} {each.name}".strip(), each.team, each.words) for each in players
            ]
            yield PlainTable(group.capitalize(), ("Player", "Team", "Line"), rows)


def team_and_points(matchup: MatchupDetail, side: Side) -> tuple[str, int | str | None]:
    team = getattr(matchup, side) or (matchup.slots[side].words if matchup.slots else "")
    if matchup.status is MatchupStatus.CANCELLED:
        return team, "Cancelled"
    if matchup.forfeit in (side, "both"):
        return team, "Forfeit"
    return team, getattr(matchup.score, side, None)


def _matchup_row(matchup: MatchupDetail) -> tuple[Cell, ...]:
    sides = (cell for side in Side for cell in team_and_points(matchup, side))
    winner = getattr(matchup, matchup.winner) if matchup.winner else None
    return matchup.round_name, *sides, winner, matchup.note


def _standings(title: str, rows: list[StandingRow], withdrawn: Set[str]) -> PlainTable:
    by_points = any(row.points is not None for row in rows)
    worth = "Points" if by_points else "Share"
    return PlainTable(
        title,
        ("Team", "Won", "Lost", "Tied", worth, "Points for", "Points against", "Note"),
        [
            (
                *(row.team, row.wins, row.losses, row.ties, row.points if by_points else row.share),
                *(row.points_for, row.points_against),
                ". ".join(filter(None, ("Withdrew" * (row.team in withdrawn), row.why))) or None,
            )
            for row in rows
        ],
    )
