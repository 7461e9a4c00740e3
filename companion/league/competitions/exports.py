"""What a competition's stored games add to it, and the forms in which it is published."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from companion.base.sides import Side
from companion.league.teams.careers import Career
from companion.league.teams.directory import Team
from companion.league.teams.histories import Histories
from companion.sheets.writing import Cell, write_workbook

from . import plain_tables
from .api import CompetitionDetail, MatchupDetail
from .bracket import BracketPart
from .draw import Draw
from .leaders import LeadingPlayers, leading_players
from .plain_tables import PlainTable
from .words import STANDINGS


def leaders(draw: Draw, histories: Histories) -> LeadingPlayers:
    """From the games that were played for its matchups, and still count."""
    return leading_players(
        {team.name: career for team, career in careers_in(draw, histories).items()}
    )


def careers_in(draw: Draw, histories: Histories) -> dict[Team, Career]:
    """What each of its teams has done in it."""
    ids = {e.game_id for e in draw.matchups if e.game_id and e.result and e.result.score}
    teams = (histories.league.teams.get(each.team_id) for each in draw.competition.entrants)
    return {team: histories.of(team).career(ids) for team in teams if team and ids}


def as_workbook(detail: CompetitionDetail, leading: LeadingPlayers) -> bytes:
    sheets = [(STANDINGS, _stacked(plain_tables.standings(detail)))]
    sheets += [(each.title, [each.header, *each.rows]) for each in plain_tables.schedules(detail)]
    if lines := _stacked(plain_tables.leaders(leading)):
        sheets.append(("Leaders", lines))
    return write_workbook(sheets)


def _stacked(found: Iterator[PlainTable]) -> list[Sequence[Cell]]:
    rows: list[Sequence[Cell]] = []
    for table in found:
        rows += [*([(table.title,)] if table.title else []), table.header, *table.rows, ()]
    return rows


def as_page(detail: CompetitionDetail, leading: LeadingPlayers) -> bytes:
    from jinja2 import Environment, PackageLoader

    loader = PackageLoader("companion.league.competitions", "")
    pages = Environment(loader=loader, autoescape=True, trim_blocks=True, finalize=_as_text)
    brackets = {"Bracket": _rounds(detail, False), "Losers' bracket": _rounds(detail, True)}
    page = pages.get_template("page.html.jinja").render(
        detail=detail, leading=leading, brackets=brackets, tables=plain_tables, sides=Side
    )
    return page.encode()


def _rounds(detail: CompetitionDetail, of_losers: bool) -> list[tuple[str, list[MatchupDetail]]]:
    games = (e for e in detail.matchups if e.part and (e.part is BracketPart.LOSERS) is of_losers)
    return [(name, [*own]) for name, own in groupby(games, lambda each: each.round_name)]


def _as_text(value: object) -> object:
    return "" if value is None else f"{value:g}" if isinstance(value, float) else value
