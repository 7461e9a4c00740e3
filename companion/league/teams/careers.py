"""What a team and each of its players have done, game by game and season by season."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.game.reports.player_lines import PlayerLine, combined
from companion.game.reports.statistics import Totals, summed_totals

from .directory import Team
from .identity import Player, Ruling, Shirt, Squad, players_in


class Season(Struct, frozen=True):
    """A competition; or for the games that are in none, a calendar year."""

    id: str
    name: str


class Appearance(NamedTuple):
    """A team's side of a finished game."""

    game_id: int
    played_on: str
    season: Season
    opponent_id: str | None
    points: int
    points_against: int
    has_won: bool
    totals: Totals | None  # None for a bare result
    lines: Sequence[PlayerLine]


class Career(Struct, frozen=True):
    games: int  # those with plays or a box score
    totals: Totals
    players: list[PlayerLine]  # each under his latest number and name


class SeasonLine(Struct, frozen=True):
    season: Season
    games: int
    line: PlayerLine  # under the number that he last wore in it


class PlayerCareer(Struct, frozen=True):
    line: PlayerLine
    games: int  # in which he has a line
    seasons: list[SeasonLine]  # the latest first
    also: list[Shirt]  # the other numbers and spellings that he has had


class GameLine(NamedTuple):
    game: Appearance
    line: PlayerLine


class TeamHistory:
    def __init__(
        self,
        team: Team,
        games: Sequence[Appearance],
        rosters: Sequence[Squad],
        rulings: Sequence[Ruling],
    ) -> None:
        """All three are given oldest first."""
        self.team, self.games = team, games
        self.lines: dict[Player, list[GameLine]] = {}
        squads = [Squad(g.played_on, [Shirt(e.number, e.name) for e in g.lines]) for g in games]
        for game, wearers in zip(games, players_in(squads, rosters, rulings), strict=True):
            for player, line in zip(wearers, game.lines, strict=True):
                own = self.lines.setdefault(player, [])
                if own and own[-1].game is game:  # under two shirts, which a person has joined
                    line = combined([own.pop().line, line])
                own.append(GameLine(game, line))

    def career(self, game_ids: Container[int] | None = None) -> Career:
        """Over all its games, or only these. Then each player has the number of those days."""
        if game_ids is None:
            players = [career_line(*each) for each in self.lines.items()]
        else:
            own = (
                (player, [each for each in lines if each.game.game_id in game_ids])
                for player, lines in self.lines.items()
            )
            players = [_line_of(player, lines) for player, lines in own if lines]
        games = (each for each in self.games if game_ids is None or each.game_id in game_ids)
        totals = [each.totals for each in games if each.totals]
        return Career(len(totals), summed_totals(totals), sorted(players, key=_by_number))

    def player_careers(self) -> list[PlayerCareer]:
        found = (
            PlayerCareer(
                career_line(player, lines),
                len(lines),
                season_lines(player, lines)[::-1],
                [each for each in player.shirts.values() if each is not player.shirt],
            )
            for player, lines in self.lines.items()
        )
        return sorted(found, key=lambda each: _by_number(each.line))

    def seasons(self) -> list[Season]:
        """Those in which a player has a line, the latest first."""
        return [*dict.fromkeys(each.season for each in reversed(self.games) if each.lines)]


def career_line(player: Player, lines: Iterable[GameLine]) -> PlayerLine:
    shirt = player.shirt
    return replace(combined([each.line for each in lines]), number=shirt.number, name=shirt.name)


def season_lines(player: Player, lines: Iterable[GameLine]) -> list[SeasonLine]:
    by_season: dict[Season, list[GameLine]] = {}
    for each in lines:
        by_season.setdefault(each.game.season, []).append(each)
    return [
        SeasonLine(season, len(own), _line_of(player, own)) for season, own in by_season.items()
    ]


def _line_of(player: Player, lines: Sequence[GameLine]) -> PlayerLine:
    line = combined([each.line for each in lines])
    return replace(line, number=line.number or player.shirt.number, name=player.shirt.name)


def _by_number(line: PlayerLine) -> tuple[bool, int, str, str]:
    return not line.number, int(line.number or 0), line.number, line.name
