"""Reads a schedule, with or without results, as a league or a sports site keeps it."""

import dataclasses
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial

from msgspec.structs import asdict, replace

from companion.base.errors import BadInput, errors_prefixed
from companion.base.names import is_placeholder_name, name_key
from companion.base.sheet_changes import Imported
from companion.base.sides import Side
from companion.base.validation import quoted
from companion.game.model.commands import LONGEST_NAME
from companion.sheets.importing import Importer, SheetPreview, SheetUpload
from companion.sheets.reading import Row, Sheet, plain
from companion.sheets.writing import worksheet_titles

from . import schedule_cells as cells
from . import schedule_dates, words
from .draw import Draw, EntrantNames
from .model import CANCELLED, Competition, MatchupResult
from .schedule_columns import schedule_kind
from .schedules import ScheduleRow, is_of_playoffs
from .sheet_import import with_sheet
from .stages import MOST_ENTRANTS

_SUMS = re.compile(r"\b(?:totals?|averages?)\b")
_FLAG_IS_OFF = ("", "0", "0 0", "no", "n", "false", "na")
_BOTH_SCORES = {"score": 1, "reversed_score": -1}  # and which way each runs
_PAIRS = (("home_score", "away_score"), ("winner_score", "loser_score"))


class SchedulePreview(SheetPreview, frozen=True):
    new_teams: list[str]  # the sheet names them, and is refused until they have been added


def schedule_importer(draw: Draw, names: EntrantNames) -> Importer[Competition]:
    reader = ScheduleReader(draw.competition, names)

    def work_out(sheet: Sheet) -> Imported[Competition]:
        rows, left_out = reader.rows_of(sheet)
        competition, changes, warnings = with_sheet(draw, names, rows)
        return Imported(competition, changes, (*left_out, *warnings))

    return Importer(reader.kind, work_out)


def schedule_preview(draw: Draw, names: EntrantNames, upload: SheetUpload) -> SchedulePreview:
    importer, reader = schedule_importer(draw, names), ScheduleReader(draw.competition, names)
    preview, new = importer.previewed(upload), dict[str, str]()
    if preview.problem:
        with suppress(BadInput):  # then the problem is another
            rows, _ = reader.rows_of(importer.read(upload))
            written = (team for row in rows for team in (row.home, row.away))
            for team in filter(partial(_could_be_added, names), written):
                new.setdefault(name_key(team), team)
    return SchedulePreview(**asdict(preview), new_teams=[*new.values()][:MOST_ENTRANTS])


def _could_be_added(names: EntrantNames, team: str) -> bool:
    is_a_name = len(team) <= LONGEST_NAME and not (
        is_placeholder_name(team) or cells.is_undecided(team)
    )
    return is_a_name and names.find(team) is None


class ScheduleReader:
    """It knows the competition's teams and stages, which help it to tell what is written."""

    def __init__(self, competition: Competition, names: EntrantNames) -> None:
        self._find = cache(names.find)
        stages = [words.stage_name(competition, n) for n in range(len(competition.stages))]
        self._stages = {plain(name): n for n, name in enumerate(stages)}
        exported = worksheet_titles([words.STANDINGS, *stages])[1:]
        self._worksheets = {title: n for n, title in enumerate(exported)}
        self.kind = schedule_kind(self._is_team, self._is_round_or_stage)

    def rows_of(self, sheet: Sheet) -> tuple[list[ScheduleRow], list[str]]:
        """With a warning for each row that is no matchup. Raises BadInput, which names a row."""
        _check_columns(sheet)
        rows, warnings = [], _doubts_about_dates(sheet)
        for row, round_words, stage_words in self._in_their_rounds(_with_dates_filled(sheet)):
            with errors_prefixed(row.place):
                if self._is_a_note(row):
                    text = quoted(" ".join(filter(None, row.written)))
                    warnings.append(f"{row.place}: left out, since {text} is not a matchup")
                elif found := self._matchup(sheet, row, round_words, stage_words):
                    rows.append(_with_its_date(found, row, warnings))
                    if row.cells.get("winner") and not (found.result or "loser" in row.cells):
                        warnings.append(f"{row.place}: has a winner but no score, so no result")
        if not rows:
            raise BadInput("has no matchups below its header")
        return rows, warnings

    def _is_team(self, name: str) -> bool:
        return self._find(self._spelt(name)) is not None

    def _spelt(self, name: str) -> str:
        return name if self._find(name) is not None else cells.without_rank(name)

    def _is_round_or_stage(self, text: str) -> bool:
        is_stage = text in self._worksheets or plain(text) in self._stages
        return is_stage or bool(cells.ROUND.fullmatch(text)) or is_of_playoffs(text)

    def _in_their_rounds(self, sheet: Sheet) -> Iterator[tuple[Row, str, str]]:
        """Each row with its round and stage. A round that is left empty is the one above, as under
        a merged cell. A title on a row of its own, or on a worksheet, may also give either."""
        round_words = stage_words = ""
        worksheet = None
        titles = [row for row in sheet.above if row.is_title]
        for row in [*titles, *sheet.rows]:
            if row.worksheet != worksheet:
                worksheet = row.worksheet
                round_words, stage_words = self._under(worksheet, "", "")
            first, *others = filter(None, row.written)
            if not (others or self._is_team(first)) and self._is_round_or_stage(first):
                round_words, stage_words = self._under(first, round_words, stage_words)
            elif row not in titles:
                own_stage = _stage_in(sheet, row)
                if is_of_playoffs(own_stage) and not row.cells.get("round"):
                    round_words = own_stage
                round_words = row.cells.get("round") or round_words
                yield row, round_words, own_stage or stage_words

    def _under(self, title: str, round_words: str, stage_words: str) -> tuple[str, str]:
        """The round and the stage of the rows below a title."""
        if title in self._worksheets or plain(title) in self._stages:
            return "", title
        if is_of_playoffs(title):
            return title, title
        is_a_year = title.isdecimal() and len(title) > 3
        return (
            title if cells.ROUND.fullmatch(title) and not is_a_year else round_words
        ), stage_words

    def _is_a_note(self, row: Row) -> bool:
        """It names no team of the competition, and is not meant to."""
        if "matchup" in row.cells and not _team_columns(row):
            return sum(map(bool, row.written)) == 1 < len(row.cells) and not (
                cells.MATCHUP.fullmatch(row.cells["matchup"])
            )
        teams = [row.cells[key] for key in _team_columns(row)]
        if any(map(self._is_team, teams)) or any(map(cells.is_bye, teams)):
            return False
        if any(_SUMS.search(plain(cell)) for cell in row.written):
            return True
        has_a_score = any(cell for key, cell in row.cells.items() if "score" in key)
        return not (all(teams) or has_a_score)

    def _matchup(
        self, sheet: Sheet, row: Row, round_words: str, stage_words: str
    ) -> ScheduleRow | None:
        """None for a bye, and for a matchup whose teams are not known yet."""
        row.check_width()
        row.check_cells(passing_over=("date", "day_first_date", "time"))
        if (teams := self._teams(sheet, row)) is None:
            return None
        home, away, sides = teams
        strangers = [team for team in (home, away) if not self._is_team(team)]
        if any(map(cells.is_bye, strangers)):
            return None
        if not (home and away):
            raise BadInput(f"has no {'away' if home else 'home'} team; for a bye, write Bye")
        result = self._result(row, home, away, sides)
        is_unplayable = any(map(cells.is_undecided, strangers)) or home == away
        if is_unplayable and (result == CANCELLED or (strangers and not result)):
            return None
        number, round_name = cells.round_in(round_words)
        stage = self._worksheets.get(stage_words, self._stages.get(plain(stage_words)))
        return ScheduleRow(
            *(row.place, number, self._spelt(home), self._spelt(away), result, round_name),
            stage=stage,
            in_playoffs=is_of_playoffs(stage_words),
        )

    def _teams(self, sheet: Sheet, row: Row) -> tuple[str, str, dict[str, Side]] | None:
        """Home, away, and the side that each team's column turns out to hold, the first first."""
        if keys := _team_columns(row):
            in_the_sheet = sorted(keys, key=lambda key: sheet.found[key].index)
            first, second = keys if "winner" in keys else in_the_sheet
            written = {key: row.cells[key] for key in (first, second)}
            is_away_first = cells.is_at(row.cells["at"]) if "at" in row.cells else first == "away"
        elif found := cells.teams_in(cell := row.cells["matchup"], self._is_team):
            is_away_first = cells.is_at(found[1])
            order = ("away", "home") if is_away_first else ("home", "away")
            written = dict(zip(order, (found[0], found[2]), strict=True))
        elif cell and "bye" not in plain(cell).split():
            raise BadInput(f"write {quoted(cell)} as Bears v Lions, or Lions at Bears")
        else:
            return None
        in_order = (Side.AWAY, Side.HOME) if is_away_first else (Side.HOME, Side.AWAY)
        by_side = dict(zip(in_order, written.values(), strict=True))
        return by_side[Side.HOME], by_side[Side.AWAY], dict(zip(written, in_order, strict=True))

    def _result(
        self, row: Row, home: str, away: str, sides: dict[str, Side]
    ) -> MatchupResult | None:
        winner = sides.get("winner") or self._side_named(row.cells.get("winner", ""), home, away)
        if both := next((key for key in _BOTH_SCORES if key in row.cells), None):
            written = cells.two_scores(row.cells[both])[:: _BOTH_SCORES[both]]
            scores = dict(zip(sides.values(), written, strict=True))
        elif "winner_score" in row.cells:
            won, lost = row.cells["winner_score"], row.cells["loser_score"]
            if winner is None and won != lost:
                raise BadInput("has a winner's score, and names neither team as the winner")
            scores = {winner or Side.HOME: won, (winner or Side.HOME).other: lost}
        else:
            scores = {sides.get(side, side): row.cells.get(f"{side}_score", "") for side in Side}
        result = cells.result_of(scores[Side.HOME], scores[Side.AWAY], row.cells.get("status", ""))
        if not (result and result.score and winner) or "loser" in row.cells:
            return result
        if result.winner is winner.other and both:  # the winner's is written first
            return result.swapped()
        return result if result.winner else replace(result, named_winner=winner)

    def _side_named(self, name: str, home: str, away: str) -> Side | None:
        places = {
            self._find(self._spelt(each)): side
            for side, each in zip(Side, (home, away), strict=True)
        }
        return places.get(self._find(self._spelt(name))) if self._is_team(name) else None


def _check_columns(sheet: Sheet) -> None:
    found = sheet.found.keys()
    if not ("matchup" in found or {"home", "away"} <= found or {"winner", "loser"} <= found):
        raise BadInput("needs columns for the home and away teams")
    if any(len(found & set(pair)) == 1 for pair in _PAIRS):
        raise BadInput("has a column for one team's score, and none for the other's")
    if len(found & {*_BOTH_SCORES, "home_score", "winner_score"}) > 1:
        raise BadInput("has its scores in more than one way; pass the others over")
    seasons = {
        row.cells["season"] for row in sheet.rows if row.cells.get("season", "")[:4].isdecimal()
    }
    if len(seasons) > 1:
        raise BadInput(f"holds {len(seasons)} seasons; keep the rows of one")


def _with_dates_filled(sheet: Sheet) -> Sheet:
    """If dates stand only beside the names of rounds, as in merged cells, each is its round's."""
    key = "date" if "date" in sheet.found else "day_first_date"
    dated = [row for row in sheet.rows if row.cells.get(key)]
    if not (dated and all(row.cells.get("round") for row in dated)):
        return sheet
    rows, first = [], sheet.rows[0]
    for row in sheet.rows:
        is_a_title = sum(map(bool, row.written)) == 1
        if row.cells["round"] or is_a_title or row.worksheet != first.worksheet:
            first = row
        rows.append(dataclasses.replace(row, cells=row.cells | {key: first.cells[key]}))
    return dataclasses.replace(sheet, rows=rows)


def _with_its_date(found: ScheduleRow, row: Row, warnings: list[str]) -> ScheduleRow:
    """A date that cannot be read holds up no result."""
    try:
        return found._replace(when=schedule_dates.when_in(row.cells))
    except BadInput as error:
        warnings.append(f"{row.place}: its date is left out, since {error}")
        return found


def _doubts_about_dates(sheet: Sheet) -> list[str]:
    column = sheet.found.get("date")
    if column and schedule_dates.could_have_the_day_first(column.cells):
        return [f"the dates in the column {column.label} were read with the month first"]
    return [
        f"the column {each.label} is passed over, since it has no dates such as 2026-03-14"
        for each in sheet.columns
        if plain(each.title) == "date"
        and each.cells
        and each not in sheet.found.values()
        and not each.mostly(schedule_dates.is_date)
    ]


def _team_columns(row: Row) -> tuple[str, ...]:
    pairs = (("home", "away"), ("winner", "loser"))
    return next((pair for pair in pairs if set(pair) <= row.cells.keys()), ())


def _stage_in(sheet: Sheet, row: Row) -> str:
    """A column called "Playoff" may hold only yes or no."""
    if not (cell := row.cells.get("stage", "")) or not is_of_playoffs(sheet.found["stage"].title):
        return cell
    return "" if plain(cell) in _FLAG_IS_OFF else "Playoffs"
