"""Stored games for others to read: as a list, a record, a log that replays, and CSV."""

from dataclasses import replace
from typing import Any

import msgspec
from msgspec import structs

from companion.base.errors import Damaged
from companion.base.sides import PerSide, Side, per_side
from companion.game.history.log import as_entries, content_uid, write_log
from companion.game.history.sequence import GameRecord, TeamIds
from companion.game.model.old_rules import SHORT_ROSTER_CLEARS
from companion.game.model.players import SpotName
from companion.game.reports.exports import players_csv, totals_csv
from companion.game.reports.report import GameReport, GameSummary, report, with_notes
from companion.league.teams.directory import TeamDirectory
from companion.sheets.writing import write_csv
from companion.weighin.api import challenge_lines, weigh_in_sheet
from companion.weighin.exports import weigh_in_csv
from companion.weighin.game_copy import WeighInRecord, limit_in, weigh_in_of
from companion.weighin.open_weigh_ins import NamedWeighIn
from companion.weighin.team_weigh_in import NO_WEIGH_INS

from .api import EarlierRevision, GameDetail, GameList, ListedGame
from .archive import Archive, GameHeading, StoredGame

_COLUMNS = ("Period", "Ball", "Situation", "Play", "Ending", "Yards", "Points", "What happened")
_LENGTHS = ("Kick yards", "Return yards", "Not known")
_SPOTS = {SpotName.CAUGHT_AT: "where it was caught", SpotName.LOST_AT: "where it was fumbled"}


def game_list(archive: Archive, most: int | None = None, before: int | None = None) -> GameList:
    found = archive.games(-1 if most is None else most + 1, before)
    teams = archive.teams()
    games = [listed(heading, summary, teams) for heading, summary in found[:most] if summary]
    damaged = [heading.id for heading, summary in found[:most] if summary is None]
    return GameList(games, most is not None and len(found) > most, damaged)


def listed(heading: GameHeading, summary: GameSummary, teams: TeamDirectory) -> ListedGame:
    fields = {name: getattr(summary, name) for name in GameSummary.__struct_fields__}
    return ListedGame(**_heading_fields(heading, teams), **fields)


def unsaved(game: GameRecord) -> StoredGame:
    """A game as it will be stored, for when the disk is behind."""
    heading = GameHeading(
        game.id, game.played_on, game.uid, game.teams, game.void, game.dispute, game.matchup
    )
    told = report(game.history.steps, game.rosters)
    revisions = [(None, each) for each in game.revisions]
    return StoredGame(heading, told, as_entries(game.history), weigh_in_of(game), [*revisions])


def as_detail(game: StoredGame, teams: TeamDirectory) -> GameDetail:
    """Raises Damaged; so do the other forms."""
    sheet = damage = None
    if game.weigh_in is None or game.log is None:
        damage = f"This game's {'log' if game.log is None else 'weigh-in'} is damaged on the disk."
    elif game.weigh_in.own != NO_WEIGH_INS:
        sheet = weigh_in_sheet(_weigh_in_of(game))
    revisions = [
        EarlierRevision(**structs.asdict(each), revision=number, replaced_on=replaced_on)
        for number, (replaced_on, each) in enumerate(game.revisions, 1)
        if each
    ]
    return GameDetail(
        **_heading_fields(game.heading, teams),
        **structs.asdict(_report_with_challenges(game)),
        matchup=game.heading.matchup,
        revision=len(game.revisions) + 1,
        revisions=revisions,
        weigh_in=sheet,
        damage=damage,
        dispute=game.heading.dispute.words if game.heading.dispute else None,
    )


def as_log(game: StoredGame) -> bytes:
    heading = game.heading
    if game.log is None:
        raise Damaged(f"The log of game {heading.id} is damaged on the disk. A backup may have it.")
    (_, opening), *rest = game.log
    opening = {key: value for key, value in opening.items() if key != "void"}
    opening |= structs.asdict(game.report.names) if game.report else {}
    # A game of format 1 is known by its content, and its log stays as that release wrote it.
    if heading.void or heading.uid != content_uid([(0.0, opening), *rest]):
        identity = {"uid": heading.uid, "played_on": heading.played_on, "void": heading.void}
        opening |= {key: value for key, value in identity.items() if value}
    if game.weigh_in and game.weigh_in.own != NO_WEIGH_INS:
        rest.insert(0, (0.0, msgspec.to_builtins(WeighInRecord(game.weigh_in.own))))
    return write_log([(0.0, opening), *rest]).encode()


def as_weigh_in_csv(game: StoredGame) -> bytes:
    sides = _weigh_in_of(game)
    return weigh_in_csv((sides.home, sides.away))


def as_csv(game: StoredGame) -> bytes:
    told = _report_with_challenges(game)
    rows = (
        (
            *(play.period, told.teams[play.possession].name if play.possession else None),
            *(play.situation, play.play, play.ending, play.yards, play.points, play.words),
            *(play.score.home, play.score.away, play.kick_yards, play.return_yards),
            ", ".join(_SPOTS[name] for name in play.missing),
        )
        for play in told.plays
    )
    return write_csv([(*_COLUMNS, told.teams.home.name, told.teams.away.name, *_LENGTHS), *rows])


def as_players_csv(game: StoredGame) -> bytes:
    told = _report_of(game)
    return players_csv((told.names[side], told.players[side]) for side in Side)


def as_totals_csv(game: StoredGame) -> bytes:
    told = _report_of(game)
    teams = ((told.names[side], 1, told.totals[side]) for side in Side)
    return totals_csv(teams, is_old=bool(told.drives and not told.halves))


def _report_of(game: StoredGame) -> GameReport:
    if game.report is None:
        raise Damaged(f"Game {game.heading.id} is damaged on the disk. A backup may have it.")
    return game.report


def _report_with_challenges(game: StoredGame) -> GameReport:
    if game.weigh_in is None or game.log is None:
        return _report_of(game)
    lines = challenge_lines(_weigh_in_of(game))
    return with_notes(_report_of(game), [(line.after_play, line.words) for line in lines])


def _weigh_in_of(game: StoredGame) -> PerSide[NamedWeighIn]:
    if game.weigh_in is None or game.log is None:
        raise Damaged(f"The weigh-in of game {game.heading.id} cannot be read from the disk.")
    own, names, opening = game.weigh_in.own, _report_of(game).names, game.log[0][1]
    under_old_rule = SHORT_ROSTER_CLEARS.holds_in(opening["format"]) and bool(
        game.heading.played_on
    )
    limit = replace(limit_in(opening["set"]), short_roster_clears=under_old_rule)
    return per_side(lambda side: NamedWeighIn(own[side], names[side], side, limit))


def _heading_fields(heading: GameHeading, teams: TeamDirectory) -> dict[str, Any]:
    found = per_side(lambda side: teams.get(heading.teams[side]))
    team_ids: TeamIds = per_side(lambda side: team.id if (team := found[side]) else None)
    fields = {name: getattr(heading, name) for name in ("id", "uid", "played_on", "void")}
    return fields | {"team_ids": team_ids}
