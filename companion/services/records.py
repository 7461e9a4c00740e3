"""Stored games for others to read: as a list, a record, a log that replays, and CSV."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import msgspec
from msgspec import Struct, structs

from companion.api.games import GameDetail, GameList, ListedGame, Standing
from companion.api.weigh_in import weigh_in_sheet
from companion.base.errors import Damaged
from companion.base.sides import Side
from companion.files.sheets.writing import write_csv
from companion.game.history.log import write_log
from companion.game.history.sequence import GameRecord
from companion.game.reports.report import GameReport, GameSummary, report
from companion.store.archive import LARGEST_ID, Archive, StoredGame
from companion.table.kept_weigh_ins import EMPTY, WeighInRecord, weigh_ins_of
from companion.weighin.weight import Limit

_COLUMNS = ("Period", "Ball", "Situation", "Play", "Ending", "Yards", "Points", "What happened")


class _WeightSettings(Struct):
    weight_limit_grams: Decimal = Limit.grams
    round_weights: bool = False


def game_list(archive: Archive, most: int | None = None, before: int = LARGEST_ID) -> GameList:
    found = archive.games(-1 if most is None else most + 1, before)
    games = [
        ListedGame(id=game_id, played_on=played_on, **_summary_fields(summary))
        for game_id, played_on, summary in found[:most]
        if summary
    ]
    damaged = [game.id for game in found[:most] if game.summary is None]
    return GameList(games, most is not None and len(found) > most, damaged)


def standings(games: Iterable[GameSummary]) -> list[Standing]:
    """Each team's record in the finished games, best first."""
    rows: dict[str, Standing] = {}
    for game in (game for game in games if game.winner):
        for side in Side:
            name, scored, allowed = game.teams[side].name, game.score[side], game.score[side.other]
            row = rows.setdefault(name.casefold(), Standing(name))
            row.team = name  # the oldest game comes last, so the first spelling stays
            row.played += 1
            row.won += scored > allowed
            row.lost += scored < allowed
            row.tied += scored == allowed
            row.points_for += scored
            row.points_against += allowed
    return sorted(rows.values(), key=_rank)


def unsaved(game: GameRecord) -> StoredGame:
    """A game as it will be stored, for when the disk is behind."""
    log = [(t, msgspec.to_builtins(command)) for t, command, _ in game.history.log]
    return StoredGame(game.id, None, report(game.history.steps), log, weigh_ins_of(game))


def as_detail(game: StoredGame) -> GameDetail:
    """Raises Damaged; so do the other forms."""
    sheet = damage = None
    if game.weigh_ins is None or game.log is None:
        damage = f"This game's {'log' if game.log is None else 'weigh-in'} is damaged on the disk."
    elif game.weigh_ins.own != EMPTY:
        settings = msgspec.convert(game.log[0][1]["set"], _WeightSettings)
        sheet = weigh_in_sheet(game.weigh_ins.own, Limit(*structs.astuple(settings)))
    fields = structs.asdict(_report_of(game))
    return GameDetail(id=game.id, played_on=game.played_on, weigh_in=sheet, damage=damage, **fields)


def as_log(game: StoredGame) -> bytes:
    if game.log is None:
        raise Damaged(f"The log of game {game.id} is damaged on the disk. A backup may have it.")
    opening, *rest = game.log
    if game.weigh_ins and game.weigh_ins.own != EMPTY:
        rest.insert(0, (0.0, msgspec.to_builtins(WeighInRecord(game.weigh_ins.own))))
    return write_log([opening, *rest]).encode()


def as_csv(game: StoredGame) -> bytes:
    told = _report_of(game)
    rows = (
        (
            *(play.period, told.teams[play.possession].name if play.possession else None),
            *(play.situation, play.play, play.ending, play.yards, play.points, play.words),
            *(play.score.home, play.score.away),
        )
        for play in told.plays
    )
    return write_csv([(*_COLUMNS, told.teams.home.name, told.teams.away.name), *rows])


def _report_of(game: StoredGame) -> GameReport:
    if game.report is None:
        raise Damaged(f"Game {game.id} is damaged on the disk. A backup may have it.")
    return game.report


def _summary_fields(summary: GameSummary) -> dict[str, Any]:
    return {name: getattr(summary, name) for name in GameSummary.__struct_fields__}


def _rank(row: Standing) -> tuple[float, int, int, str]:
    share = (row.won + row.tied / 2) / row.played
    return -share, -row.won, row.points_against - row.points_for, row.team
