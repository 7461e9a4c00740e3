"""Puts together the post of a competition's round."""

from collections.abc import Iterator, Mapping, Sequence

from companion.base.sides import Side
from companion.drawing.cards import CardTeam, RoundCard
from companion.league.competitions.api import CompetitionDetail, GroupStandings, MatchupDetail
from companion.league.competitions.bracket import BracketPart
from companion.league.competitions.matchups import MatchupStatus

from .box_score import short_box_score
from .document import Block, Heading, Lines, PlacedPhoto, Post, Table, paragraphs
from .edits import PostEdits, paragraphs_of
from .game_post import card_footer
from .mvp import ballot
from .recap import standings
from .recap.grammar import TeamName, listed, sentence, spelled
from .recap.opening import headline, lead_sentence
from .recap.story import ONE_SCORE, Story

MOST_NAMED = 4
NO_COLOR = "#2c3a55"


def round_post(
    detail: CompetitionDetail,
    matchups: Sequence[MatchupDetail],
    stories: Sequence[Story],
    looks: Mapping[str, CardTeam],
    edits: PostEdits,
) -> Post:
    """`stories` are of the games that stand for its matchups. `looks` are by the teams' names."""
    name = " and ".join(dict.fromkeys(each.round_name for each in matchups))
    mvp, tables = ballot(stories, edits.mvp), _tables(detail, matchups[0])
    results = [standings.result_line(e) + (f" ({e.note})" if e.note else "") for e in matchups]
    recap = " ".join(_margins(matchups)), " ".join(_meaning(detail, matchups, tables))
    blocks: list[Block] = [
        Lines("", results),
        *paragraphs([*recap, *paragraphs_of(edits.words)]),
        *(PlacedPhoto(each.file, n, each.caption) for n, each in enumerate(edits.photos, 1)),
    ]
    for story in stories:
        blocks += [Heading(headline(story)), *paragraphs([lead_sentence(story)])]
        blocks += short_box_score(story)
    if tables:
        blocks += [Heading("Standings"), *map(_standings_table, tables)]
    if citation := mvp.citation():
        blocks += [Heading("MVP"), *paragraphs([citation])]
    games = [(_team(each, Side.HOME, looks), _team(each, Side.AWAY, looks)) for each in matchups]
    return Post(
        headline=f"{detail.name}: {name}",
        dateline="",
        blocks=blocks,
        words=edits.words,
        photos=edits.photos,
        mvp=mvp,
        card=RoundCard(detail.name, name, games, card_footer(mvp)),
    )


def _tables(detail: CompetitionDetail, matchup: MatchupDetail) -> list[GroupStandings]:
    """The standings are today's, so they go only with the latest round that has a result."""
    own = (each for each in detail.matchups if each.stage == matchup.stage)
    played = (each.round for each in own if each.score)
    return detail.stages[matchup.stage].tables if max(played, default=-1) == matchup.round else []


def _margins(matchups: Sequence[MatchupDetail]) -> Iterator[str]:
    wins = [(abs(e.score.home - e.score.away), e) for e in matchups if e.score and not e.forfeit]
    wins = sorted((pair for pair in wins if pair[0] and not pair[1].note), key=lambda pair: pair[0])

    def teams(matchup: MatchupDetail) -> tuple[TeamName, TeamName]:
        side = matchup.winner or Side.HOME
        return TeamName(getattr(matchup, side)), TeamName(getattr(matchup, side.other))

    if len(wins) > 1 and wins[-1][0] > max(wins[-2][0], ONE_SCORE):
        winner, loser = teams(wins[-1][1])
        points = spelled(wins[-1][0], "point")
        yield sentence(f"{winner} had the biggest win of the round, by {points} over {loser}")
    if len(wins) > 2 and wins[0][0] < min(wins[1][0], ONE_SCORE):
        winner, loser = teams(wins[0][1])
        points = spelled(wins[0][0], "point")
        yield sentence(f"the narrowest win went to {winner}, by {points} over {loser}")
    left = sum(e.status not in (MatchupStatus.FINAL, MatchupStatus.CANCELLED) for e in matchups)
    if 0 < left < len(matchups):
        count = spelled(left, "game is", "games are").capitalize()
        yield f"{count} still to be decided."


def _meaning(
    detail: CompetitionDetail, matchups: Sequence[MatchupDetail], tables: list[GroupStandings]
) -> Iterator[str]:
    is_last_stage = matchups[0].stage == len(detail.stages) - 1
    winners = [str(TeamName(getattr(e, e.winner))) for e in matchups if e.winner]
    if tables and detail.champion and is_last_stage:
        yield standings.champion_sentence(detail)
    elif 0 < len(tables) <= MOST_NAMED:
        yield from (standings.leaders_sentence(each) for each in tables)
    elif matchups[0].part and sum(e.part is not BracketPart.THIRD_PLACE for e in matchups) <= 1:
        yield from filter(None, (standings.in_competition(detail, each) for each in matchups))
    elif matchups[0].part and 0 < len(winners) <= MOST_NAMED:
        yield sentence(f"{listed(winners)} advanced")


def _standings_table(table: GroupStandings) -> Table:
    by_points = table.rows[0].points is not None
    rows, lines = [], []
    for place, row in enumerate(table.rows, 1):
        record = str(standings.WinsAndLosses(row.wins, row.losses, row.ties))
        points = [f"{row.points:g}"] if by_points else []
        rows.append([row.team, record, *points, str(row.points_for), str(row.points_against)])
        lines.append(f"{place}. {row.team}: {', '.join([record, *(f'{e} pts' for e in points)])}")
    header = [table.name or "Team", "Record", *["Points"] * by_points, "For", "Against"]
    return Table(header, rows, Lines(table.name, lines))


def _team(matchup: MatchupDetail, side: Side, looks: Mapping[str, CardTeam]) -> CardTeam:
    name = getattr(matchup, side) or (matchup.slots[side].words if matchup.slots else "")
    look = looks.get(name) or CardTeam(name, name, NO_COLOR, None, "", False)
    points = str(getattr(matchup.score, side, ""))
    if matchup.forfeit:
        points = "W" if matchup.winner is side else "L"
    has_lost = matchup.winner is side.other or matchup.forfeit == "both"
    return CardTeam(name, look.stand_in, look.color, look.logo, points, has_lost)
