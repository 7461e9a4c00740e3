"""Players' lines and teams' totals as spreadsheets, under headings in words."""

from collections.abc import Iterable, Iterator

from companion.game.model.players import player_label
from companion.sheets.writing import Cell, write_csv

from .glossary import GROUPS, TEAM_STATISTICS
from .player_lines import PlayerLine
from .statistics import Totals

_ASSUMED = "Rests on an assumed spot"
_FIRST_NEW_TOTAL = "fumbles"


def players_csv(teams: Iterable[tuple[str, list[PlayerLine]]]) -> bytes:
    """Each team is given by its name."""
    titles = (each.title for group in GROUPS for each in group.statistics)
    rows: Iterable[tuple[Cell, ...]] = (
        (team, player_label(line.number, ""), line.name, *_cells(line))  # 00 would become 0
        for team, lines in teams
        for line in lines
    )
    return write_csv([("Team", "Number", "Name", *titles, "Field goal lengths", _ASSUMED), *rows])


def totals_csv(teams: Iterable[tuple[str, int, Totals]], *, is_old: bool = False) -> bytes:
    """Each team is given by its name, and with how many games its totals are of.

    What an old report did not count is left empty, since a zero would misreport it.
    """
    titles = (each.title for each in TEAM_STATISTICS)
    rows: Iterable[tuple[Cell, ...]] = (
        (team, games, *_totals_cells(totals, is_old)) for team, games, totals in teams
    )
    return write_csv([("Team", "Games", *titles, _ASSUMED), *rows])


def _totals_cells(totals: Totals, is_old: bool) -> Iterator[Cell]:
    names = [each.name for each in TEAM_STATISTICS]
    uncounted = names[names.index(_FIRST_NEW_TOTAL) :] if is_old else []
    yield from (None if name in uncounted else getattr(totals, name) for name in names)
    yield ", ".join(each.title for each in TEAM_STATISTICS if each.name in totals.assumed)


def _cells(line: PlayerLine) -> Iterator[Cell]:
    for group in GROUPS:
        yield from (getattr(getattr(line, group.name), e.name, None) for e in group.statistics)
    yield ", ".join(map(str, line.kicking.lengths if line.kicking else ()))
    yield ", ".join(group.title for group in GROUPS if group.name in line.assumed)
