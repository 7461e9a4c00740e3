"""A competition as a workbook: its standings, each stage's matchups, and its leaders."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.base.sides import Side
from companion.game.model.players import player_label
from companion.game.reports.glossary import GROUPS
from companion.sheets.writing import Cell, write_workbook

from .api import CompetitionDetail, MatchupDetail, StandingRow
from .dates import day_and_time
from .exports import standing_note, standings_tables, team_and_points
from .leaders import LeadingPlayers
from .words import STANDINGS


class _Table(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


def as_workbook(detail: CompetitionDetail, leading: LeadingPlayers) -> bytes:
    standings = (_standings(title, rows, detail) for title, rows in standings_tables(detail))
    sheets = [(STANDINGS, _stacked(standings))]
    sheets += [(each.title, [each.header, *each.rows]) for each in _schedules(detail)]
    if lines := _stacked(_leaders(leading)):
        sheets.append(("Leaders", lines))
    return write_workbook(sheets)


def _stacked(found: Iterator[_Table]) -> list[Sequence[Cell]]:
    rows: list[Sequence[Cell]] = []
    for table in found:
        rows += [*([(table.title,)] if table.title else []), table.header, *table.rows, ()]
    return rows


def _schedules(detail: CompetitionDetail) -> Iterator[_Table]:
    """One for each stage, in the form that an import reads."""
    has_dates = any(each.when for each in detail.matchups)
    header = ("Round", "Home", "Home score", "Away", "Away score", "Winner", "Note")
    for number, stage in enumerate(detail.stages):
        rows: list[tuple[Cell, ...]] = [
            _matchup_row(each) + (day_and_time(each.when or "") if has_dates else ())
            for each in detail.matchups
            if each.stage == number
        ]
        if rows:
            yield _Table(stage.name, header + ("Date", "Time") * has_dates, rows)


def _leaders(leading: LeadingPlayers) -> Iterator[_Table]:
    for group in GROUPS:
        if players := getattr(leading, group.name, None):
            rows: list[tuple[Cell, ...]] = [
                (player_label(each.number, each.name), each.team, each.words) for each in players
            ]
            yield _Table(group.title, ("Player", "Team", "Line"), rows)


def _matchup_row(matchup: MatchupDetail) -> tuple[Cell, ...]:
    sides = (cell for side in Side for cell in team_and_points(matchup, side))
    winner = getattr(matchup, matchup.winner) if matchup.winner else None
    return matchup.round_name, *sides, winner, matchup.note


def _standings(title: str, rows: list[StandingRow], detail: CompetitionDetail) -> _Table:
    by_points = any(row.points is not None for row in rows)
    worth = "Points" if by_points else "Share"
    return _Table(
        title,
        ("Team", "Won", "Lost", "Tied", worth, "Points for", "Points against", "Note"),
        [
            (
                *(row.team, row.wins, row.losses, row.ties, row.points if by_points else row.share),
                *(row.points_for, row.points_against),
                standing_note(row, detail) or None,
            )
            for row in rows
        ],
    )
