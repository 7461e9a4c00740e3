"""What the stored games add up to: the standings, the totals, and a team's own page."""

from msgspec import structs

from companion.game.reports.exports import players_csv, totals_csv
from companion.game.reports.report import GameSummary
from companion.league.games.archive import Archive, GameHeading
from companion.league.games.exports import listed
from companion.sheets.writing import write_csv
from companion.weighin.api import team_sheet
from companion.weighin.open_weigh_ins import NamedWeighIn

from .api import TeamDetail, listed_team, roster_figure
from .directory import Team, TeamDirectory
from .histories import Histories
from .standings import GameResult, Standing, StandingsTable

_Games = list[tuple[GameHeading, GameSummary | None]]
_COLUMNS = ("Team", "Played", "Won", "Lost", "Tied", "Points for", "Points against")


class StandingsReader:
    """For one thread. Each reading takes only the games that have changed since the last."""

    def __init__(self) -> None:
        self._table, self._mark = StandingsTable(TeamDirectory()), 0

    def read(self, archive: Archive) -> list[Standing]:
        self._table.follow(archive.teams())
        self._mark, games = archive.written_since(self._mark)
        return _with_games(self._table, games).best_first()


def standings_csv(standings: list[Standing]) -> bytes:
    rows = ((row.team, *structs.astuple(row)[2:]) for row in standings)
    return write_csv([_COLUMNS, *rows])


def all_totals_csv(histories: Histories) -> bytes:
    careers = ((team.name, histories.of(team).career()) for team in histories.league.teams.listed)
    return totals_csv((name, each.games, each.totals) for name, each in careers if each.games)


def career_csv(histories: Histories, team: Team, season_id: str | None) -> bytes:
    history = histories.of(team)
    ids = {each.game_id for each in history.games if each.season.id == season_id}
    return players_csv([(team.name, history.career(ids if season_id else None).players)])


def team_detail(histories: Histories, team: Team, weighed: NamedWeighIn) -> TeamDetail:
    archive, teams, history = histories.archive, histories.league.teams, histories.of(team)
    ids = teams.ids_of(team)
    games = archive.games(of_teams=ids)
    standings = _with_games(StandingsTable(teams), games).best_first()
    return TeamDetail(
        **structs.asdict(listed_team(team)),
        merged=[listed_team(teams.by_id[each]) for each in ids if each != team.id],
        record=next((row for row in standings if row.id == team.id), Standing(team.name, team.id)),
        games=[listed(heading, summary, teams) for heading, summary in games if summary],
        career=history.career(),
        seasons=history.seasons(),
        players=history.player_careers(),
        former_coaches=[each.name for each in team.former_coaches],
        roster=[roster_figure(figure) for figure in weighed.team.roster],
        weigh_in=team_sheet(weighed),
    )


def _with_games(table: StandingsTable, games: _Games) -> StandingsTable:
    for heading, summary in games:
        table.put(heading.id, _result(heading, summary))
    return table


def _result(heading: GameHeading, summary: GameSummary | None) -> GameResult | None:
    if heading.void or summary is None or summary.winner is None:
        return None
    return GameResult(heading.teams, summary.score, summary.winner)
