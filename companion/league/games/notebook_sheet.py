"""Reads many games from a CSV or xlsx file, with a row for each player in each game."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from companion.base.errors import BadInput, errors_prefixed
from companion.base.names import is_placeholder_name, name_key
from companion.base.sheet_changes import ChangeKind, Imported, SheetChange
from companion.base.sides import PerSide, Side
from companion.base.validation import convert
from companion.game.model.commands import Score
from companion.game.reports.player_lines import PlayerLines
from companion.game.reports.report import GameReport, GameSummary
from companion.league.teams.directory import TeamDirectory
from companion.sheets.days import could_have_the_day_first, day_reader
from companion.sheets.importing import Importer
from companion.sheets.reading import Row, Sheet

from .api import GameElsewhere, TypedBoxScore
from .archive import GameHeading
from .box_score_columns import NOTEBOOK
from .box_score_sheet import changes_to, check_has_players, count_in, is_a_player, lines_in

MOST_GAMES_IN_A_SHEET = 300

_OF_THE_GAME = ("played_on", "team", "opponent", "points", "points_against")
_NEEDED = {"played_on": "date", "team": "team", "opponent": "opponent", "points": "score"}
_POINTS = {"points": "the score", "points_against": "the opponent's points"}
_SCORE = re.compile(r"'?(?:[WLT] ?)?([0-9]{1,4}) ?(?:[-\N{EN DASH}:]|to) ?([0-9]{1,4})")
_OPPONENT = re.compile(r"(?:(@|at )|vs?\.? )? ?(.*)", re.IGNORECASE)

# A game is known by its day, and by each of its teams with its points.
_GameKey = tuple[str, frozenset[tuple[str, int]]]


class NotebookGame(NamedTuple):
    game_id: int | None  # None if it is not on record yet
    game: GameElsewhere


class _Written(NamedTuple):
    day: str
    names: PerSide[str]
    score: PerSide[int]
    rows: dict[str, list[Row]]  # by the team's key


def notebook_importer(
    teams: TeamDirectory,
    on_record: Sequence[tuple[GameHeading, GameSummary | None]],
    report_of: Callable[[int], GameReport | None],
) -> Importer[list[NotebookGame]]:
    """A game that is on record with the same day, teams and score is given the sheet's lines."""

    def team_key(name: str) -> str:
        return team.id if (team := teams.find(name)) else name_key(name)

    known = {
        _key_of((each.played_on or "")[:10], told.names, told.score, team_key): each.id
        for each, told in on_record
        if told and told.winner
    }
    met = {(day, frozenset(team for team, _ in sides)) for day, sides in known}

    def work_out(sheet: Sheet) -> Imported[list[NotebookGame]]:
        games, changes, warnings = list[NotebookGame](), list[SheetChange](), list[str]()
        for key, (day, names, score, rows) in _games_in(sheet, team_key, warnings).items():
            title = f"{day}, {names.home} {score.home}, {names.away} {score.away}"
            told = report_of(known[key]) if key in known else None
            if told and told.line_score:
                warnings.append(f"{title}: left out, since that game is on record with its plays")
                continue
            if told is None:
                changes.append(SheetChange(ChangeKind.RESULT, title))
                if (day, frozenset(team for team, _ in key[1])) in met:
                    warnings.append(f"{title}: they have another game on record for that day")
            else:
                names, score = told.names, told.score
            present = told.players if told else PlayerLines([], [])
            lines = {s: lines_in(own) for s in Side if (own := rows.get(team_key(names[s])))}
            found = [
                e for s in lines for e in changes_to(f"{day}, {names[s]}", present[s], lines[s])
            ]
            if found or told is None:
                box_score = TypedBoxScore(lines.get(Side.HOME), lines.get(Side.AWAY))
                game = GameElsewhere(
                    names.home, names.away, Score(score.home, score.away), day, box_score=box_score
                )
                games.append(NotebookGame(known[key] if told else None, game))
                changes += found
        named = (name for each in games for name in (each.game.home, each.game.away))
        new = {name_key(name): name for name in named if not teams.find(name)}
        warnings += (f"{name} will be a new team" for name in new.values())
        return Imported(games, tuple(changes), tuple(warnings))

    return Importer(NOTEBOOK, work_out)


def _games_in(
    sheet: Sheet, team_key: Callable[[str], str], warnings: list[str]
) -> dict[_GameKey, _Written]:
    if missing := [words for meaning, words in _NEEDED.items() if meaning not in sheet.found]:
        cure = "One game's box score is loaded on that game's page"
        raise BadInput(f"needs a column for each game's {' and '.join(missing)}. {cure}")
    games: dict[_GameKey, _Written] = {}
    day_in = day_reader(written := [row.cells["played_on"] for row in sheet.rows])
    if could_have_the_day_first(written):
        warnings.append("its dates were read with the month first")
    cells: dict[str, str] = {}
    for row in sheet.rows:
        # A game may be written only beside its first player.
        given = {key: row.cells.get(key, "") for key in _OF_THE_GAME}
        if any(given.values()) or not cells:
            cells = given | {"played_on": given["played_on"] or cells.get("played_on", "")}
        if not (is_player := is_a_player(row, warnings)) and not given["opponent"]:
            continue
        with errors_prefixed(row.place):
            row.check_cells()
            names, score = _result_in(cells)
            if team_key(names.home) == team_key(names.away):
                raise BadInput(f"{names.home} cannot play itself")
            day = day_in(cells["played_on"])
        key = _key_of(day, names, score, team_key)
        game = games.setdefault(key, _Written(day, names, score, {}))
        if is_player:
            game.rows.setdefault(team_key(cells["team"]), []).append(row)
        if len(games) > MOST_GAMES_IN_A_SHEET:
            raise BadInput(f"has more than {MOST_GAMES_IN_A_SHEET} games; import it in parts")
    check_has_players(sheet, any(each.rows for each in games.values()))
    return games


def _result_in(cells: Mapping[str, str]) -> tuple[PerSide[str], PerSide[int]]:
    """The row's team is at home, unless its opponent is written as "at Lions"."""
    written = _OPPONENT.fullmatch(cells["opponent"])
    assert written
    names = [cells["team"], written[2]]
    if any(map(is_placeholder_name, names)) or not cells["points"]:
        raise BadInput("give the team, its opponent and the score")
    if both := _SCORE.fullmatch(cells["points"]):
        points = [int(both[1]), int(both[2])]
    else:
        points = [count_in(cells[e], words) for e, words in _POINTS.items()]
    if written[1]:
        names, points = names[::-1], points[::-1]
    score = {"home": points[0], "away": points[1]}
    convert({"home": names[0], "away": names[1], "score": score}, GameElsewhere)
    return PerSide(*names), PerSide(*points)


def _key_of(
    day: str, names: PerSide[str], score: PerSide[int], team_key: Callable[[str], str]
) -> _GameKey:
    return day, frozenset((team_key(names[side]), score[side]) for side in Side)
