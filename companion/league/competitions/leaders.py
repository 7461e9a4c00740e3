"""A competition's leading players."""

from collections.abc import Mapping

from msgspec import Struct

from companion.game.reports.leaders import merits
from companion.game.reports.player_lines import PlayerLine
from companion.league.teams.careers import Career

LEADERS_SHOWN = 10


class LeadingPlayer(Struct, frozen=True):
    team: str
    number: str
    name: str
    words: str  # such as "6 of 8, 175 yards"
    line: PlayerLine


class LeadingPlayers(Struct, frozen=True):
    """Best first: by yards; in defense by tackles and big plays together; in kicking by points."""

    passing: list[LeadingPlayer]
    rushing: list[LeadingPlayer]
    receiving: list[LeadingPlayer]
    defense: list[LeadingPlayer]
    kicking: list[LeadingPlayer]
    punting: list[LeadingPlayer]
    kick_returns: list[LeadingPlayer]
    punt_returns: list[LeadingPlayer]
    interception_returns: list[LeadingPlayer]


def leading_players(careers: Mapping[str, Career]) -> LeadingPlayers:
    """`careers` is by the teams' names."""
    found = [
        (merit, group, LeadingPlayer(team, line.number, line.name, words, line))
        for team, career in careers.items()
        for line in career.players
        for group, merit, words in merits(line)
    ]
    found.sort(key=lambda each: each[0], reverse=True)
    return LeadingPlayers(
        *(
            [player for _, its_group, player in found if its_group == group][:LEADERS_SHOWN]
            for group in LeadingPlayers.__struct_fields__
        )
    )
