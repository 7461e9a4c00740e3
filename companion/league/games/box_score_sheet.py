"""Reads a box score from a CSV or xlsx file, with a row for each player."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from companion.base.errors import BadInput, errors_prefixed
from companion.base.names import name_key
from companion.base.numbers import as_number
from companion.base.sheet_changes import ChangeKind, Imported, SheetChange
from companion.base.sides import PerSide, Side
from companion.base.validation import convert, quoted
from companion.game.model.box_score import MOST_TYPED_LINES, BoxScore, TypedLine
from companion.game.model.players import player_label
from companion.game.reports.player_lines import PlayerLine, PlayerLines
from companion.game.reports.typed_lines import TYPABLE, as_player_line, check_counts
from companion.sheets.importing import Importer
from companion.sheets.reading import Row, Sheet, plain

from .box_score_columns import BOX_SCORE

_NUMBER = re.compile(r"'?(?:#|no\.?)? ?([0-9]{1,3})(?:[.,]0*)?", re.IGNORECASE)
_NUMBER_AND_NAME = re.compile(r"#?([0-9]{1,3})[ .]+(\D.*)")
_COUNT = re.compile(r"'?([+-]?[0-9]{1,4})(?:[.,]0{1,2})?t?", re.IGNORECASE)  # "80t" was a touchdown
_MADE_AND_TRIED = re.compile(r"'?([0-9]{1,4}) ?(?:/|-|of|for) ?([0-9]{1,4})")
_SUM = re.compile(r"(?:\w+ )*totals?|sum|team")
_BLANK = {"", "-", "--", "?", "n/a"}
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "---")


def box_score_importer(
    names: PerSide[str], side_named: Callable[[str], Side | None], present: PlayerLines
) -> Importer[BoxScore]:
    """For a game between teams of these `names`. A team that has no row keeps its lines."""

    def work_out(sheet: Sheet) -> Imported[BoxScore]:
        if "team" not in sheet.found:
            raise BadInput("needs a column that gives each player's team")
        warnings: list[str] = []
        rows: dict[Side, list[Row]] = {}
        team = ""
        for row in sheet.rows:
            team = row.cells["team"] or team  # it may be written only above its first player
            if is_a_player(row, warnings):
                if (side := side_named(team)) is None:
                    both = f"neither {names.home} nor {names.away}"
                    raise BadInput(f"{row.place}: the team {quoted(team)} is {both}")
                rows.setdefault(side, []).append(row)
        check_has_players(sheet, bool(rows))
        lines = {side: lines_in(own) for side, own in rows.items()}
        changes = (e for side in lines for e in changes_to(names[side], present[side], lines[side]))
        score = BoxScore(lines.get(Side.HOME), lines.get(Side.AWAY))
        return Imported(score, tuple(changes), tuple(warnings))

    return Importer(BOX_SCORE, work_out)


def check_has_players(sheet: Sheet, has_players: bool) -> None:
    if not sheet.found.keys() & {"number", "name"}:
        raise BadInput("needs a header row with a column called number or name")
    if not sheet.found.keys() & TYPABLE.keys():
        raise BadInput("needs a column of a statistic, such as rushing yards")
    if not has_players:
        raise BadInput("has no players below its header")


def is_a_player(row: Row, warnings: list[str]) -> bool:
    """If not, and the row has any statistic, it adds a warning."""
    who = f"{row.cells.get('number', '')} {row.cells.get('name', '')}".strip()
    has_counts = any(cell not in _BLANK for key, cell in row.cells.items() if key in TYPABLE)
    is_a_sum = _SUM.fullmatch(plain(who)) or _SUM.fullmatch(plain(row.cells.get("played_on", "")))
    if has_counts and (not who or is_a_sum):
        warnings.append(f"{row.place}: left out, since it names no player")
        return False
    return has_counts


def lines_in(rows: Sequence[Row]) -> tuple[TypedLine, ...]:
    """One team's. A player may have a row for his runs, and another for his catches."""
    lines: dict[tuple[object, str], TypedLine] = {}
    for row in rows:
        with errors_prefixed(row.place):
            row.check_width()
            row.check_cells()
            read = convert({**_player_in(row), "counts": _counts_in(row)}, TypedLine)
            line = lines.setdefault((read.number, name_key(read.name)), read)
            for key in line.counts.keys() & read.counts.keys() if line is not read else ():
                who = player_label(line.number or "", line.name)
                raise BadInput(f"gives {who} his {TYPABLE[key][1].title.lower()} a second time")
            line.counts.update(read.counts)
            check_counts(line.counts)
            if len(lines) > MOST_TYPED_LINES:
                raise BadInput(f"a team has at most {MOST_TYPED_LINES} players in a game")
    return tuple(each for each in lines.values() if each.counts)


def changes_to(
    team: str, present: Sequence[PlayerLine], lines: Sequence[TypedLine]
) -> Iterator[SheetChange]:
    was = {player_label(each.number, each.name): each for each in present}
    now = {player_label(each.number, each.name): each for each in map(as_player_line, lines)}
    for who, line in now.items():
        if who not in was:
            yield SheetChange(ChangeKind.ADDED, f"{team}, {who}: {_told(line)}")
        elif line != was[who]:
            words = f"{team}, {who}: {_told(line)}. It was: {_told(was[who])}"
            yield SheetChange(ChangeKind.CHANGED, words)
    for who in (each for each in was if each not in now):
        yield SheetChange(ChangeKind.REMOVED, f"{team}, {who}: {_told(was[who])}")


def count_in(cell: str, title: str) -> int:
    if not (found := _COUNT.fullmatch(_evened(cell))):
        raise BadInput(f"{quoted(cell)} under {title.lower()} is not a whole number")
    return int(found[1])


def _told(line: PlayerLine) -> str:
    counts = ((e.title, getattr(getattr(line, g.name), e.name, 0)) for g, e in TYPABLE.values())
    return ", ".join(f"{title.lower()} {count}" for title, count in counts if count)


def _player_in(row: Row) -> dict[str, object]:
    number, name = _evened(row.cells.get("number", "")), row.cells.get("name", "")
    if number in _BLANK and (both := _NUMBER_AND_NAME.fullmatch(name)):
        number, name = both.groups()
    elif number in _BLANK and _NUMBER.fullmatch(name):
        number, name = name, ""
    if number in _BLANK:
        return {"name": name}
    if not (found := _NUMBER.fullmatch(number)):
        raise BadInput(f"{quoted(number)} is not a uniform number, such as 12")
    return {"number": as_number(found[1]), "name": name}


def _counts_in(row: Row) -> dict[str, int]:
    counts: dict[str, int] = {}
    for key, cell in row.cells.items():
        if key in TYPABLE and _evened(cell) not in _BLANK:
            group, statistic = TYPABLE[key]
            if statistic.out_of and (pair := _MADE_AND_TRIED.fullmatch(_evened(cell))):
                counts |= {key: int(pair[1]), f"{group.name}_{statistic.out_of}": int(pair[2])}
            else:
                counts[key] = count_in(cell, statistic.title)
    return {key: count for key, count in counts.items() if count}


def _evened(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).translate(_DASHES).lower()
