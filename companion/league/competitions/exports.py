"""What a competition's stored games add to it, and what its workbook and its site both show."""

from collections.abc import Iterator

from companion.base.sides import Side
from companion.league.teams.careers import Career
from companion.league.teams.directory import Team
from companion.league.teams.histories import Histories

from .api import CompetitionDetail, EntrantDetail, MatchupDetail, StandingRow
from .draw import Draw
from .leaders import LeadingPlayers, leading_players
from .matchups import MatchupStatus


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


def standings_tables(detail: CompetitionDetail) -> Iterator[tuple[str, list[StandingRow]]]:
    """Each with its title, which may be empty."""
    ranked = [stage for stage in detail.stages if stage.tables]
    for stage in ranked:
        for table in stage.tables:
            parts = (stage.name if len(ranked) > 1 else "", table.name)
            yield ": ".join(filter(None, parts)), table.rows
    if not ranked:
        yield "", detail.standings


def standing_note(row: StandingRow, detail: CompetitionDetail) -> str:
    team = next(each for each in detail.teams if each.name == row.team)
    return ". ".join(filter(None, (departure(team), row.why)))


def departure(team: EntrantDetail) -> str:
    """Empty for a team that has stayed."""
    return f"Replaced by {team.replaced_by}" if team.replaced_by else "Withdrew" * team.withdrawn


def team_and_points(matchup: MatchupDetail, side: Side) -> tuple[str, int | str | None]:
    team = getattr(matchup, side) or (matchup.slots[side].words if matchup.slots else "")
    if matchup.status is MatchupStatus.CANCELLED:
        return team, "Cancelled"
    if matchup.forfeit in (side, "both"):
        return team, "Forfeit"
    return team, getattr(matchup.score, side, None)
