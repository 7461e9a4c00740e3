"""The best that has been done in each statistic: first within a team, and then between teams."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, get_args

from companion.game.reports.glossary import GROUPS, TEAM_STATISTICS, Combines, Group, Statistic
from companion.game.reports.player_lines import PlayerLine
from companion.game.reports.statistics import summed_totals
from companion.league.teams.careers import (
    Appearance,
    Season,
    TeamHistory,
    career_line,
    season_lines,
)
from companion.league.teams.directory import TeamDirectory
from companion.league.teams.identity import Shirt

from .api import Best, Holder, RecordGroup, Span, StatisticRecords

HOLDERS_SHOWN = 3
FEWEST_PASSES: dict[Span, int] = {"game": 5, "season": 20, "career": 50}  # for a rating to count

POINTS = Statistic("points", "Points")
TEAMS = Group(
    "teams",
    "Teams",
    (),
    (Statistic("wins", "Wins"), POINTS, Statistic("margin", "Widest win"), *TEAM_STATISTICS),
)
_FEATS = {group.name: [e for e in group.statistics if e.is_feat] for group in (*GROUPS, TEAMS)}

Key = tuple[str, str, Span]  # a group's name, a statistic's, and a span


class Feat(NamedTuple):
    """Who did it, and when."""

    team_id: str
    player: Shirt | None
    season: Season | None
    reached_on: tuple[str, int]  # the date and the id of its last game
    opponent_id: str | None
    assumed: bool = False


class Bests:
    def __init__(self) -> None:
        self.values: dict[Key, float] = {}
        self.feats: dict[Key, list[Feat]] = {}  # all that reach the value
        self.rivals: Counter[Key] = Counter()  # how many were in the running

    @classmethod
    def among(cls, teams: Iterable["Bests"]) -> "Bests":
        whole = cls()
        for team in teams:
            whole.rivals.update(team.rivals)
            for key, value in team.values.items():
                whole._enter(key, value, team.feats[key])
        return whole

    @classmethod
    def of(cls, history: TeamHistory) -> "Bests":
        bests, team_id = cls(), history.team.id

        def feat(shirt: Shirt | None, span: Span, last: Appearance) -> Feat:
            season = None if span == "career" else last.season
            return Feat(team_id, shirt, season, (last.played_on, last.game_id), last.opponent_id)

        for player, lines in history.lines.items():
            name = player.shirt.name
            for game, line in lines:
                bests._offer_line(line, "game", feat(Shirt(line.number, name), "game", game))
            last_of = {each.game.season: each.game for each in lines}
            for each in season_lines(player, lines):
                done = feat(Shirt(each.line.number, name), "season", last_of[each.season])
                bests._offer_line(each.line, "season", done)
            done = feat(player.shirt, "career", lines[-1].game)
            bests._offer_line(career_line(player, lines), "career", done)
        for span, games in _spans_of([each for each in history.games if each.opponent_id]):
            bests._offer_games(games, span, feat(None, span, games[-1]))
        return bests

    def as_groups(self, teams: TeamDirectory) -> list[RecordGroup]:
        """Only what has been done is listed."""
        groups = []
        for group in (*GROUPS, TEAMS):
            records = [
                StatisticRecords(each.name, each.title, *bests)
                for each in _FEATS[group.name]
                if any(bests := [self.best((group.name, each.name, s), teams) for s in _SPANS])
            ]
            groups += [RecordGroup(group.name, group.title, records)] if records else []
        return groups

    def best(self, key: Key, teams: TeamDirectory) -> Best | None:
        if not (feats := sorted(self.feats.get(key, ()), key=lambda each: each.reached_on)):
            return None
        holders = [_holder(each, key[2], teams) for each in feats[:HOLDERS_SHOWN]]
        return Best(self.values[key], holders, len(feats))

    def _offer_line(self, line: PlayerLine, span: Span, feat: Feat) -> None:
        for group in GROUPS:
            if part := getattr(line, group.name):
                for each in _FEATS[group.name]:
                    if (
                        each.combines is not Combines.DERIVED
                        or part.attempts >= FEWEST_PASSES[span]
                    ):
                        assumed = each.needs_spots and group.name in line.assumed
                        key = group.name, each.name, span
                        self._offer(key, getattr(part, each.name), feat, assumed)

    def _offer_games(self, games: Sequence[Appearance], span: Span, feat: Feat) -> None:
        first = games[0]
        values = {"points": sum(each.points for each in games)}
        if span == "game":
            totals, values["margin"] = first.totals, first.points - first.points_against
        else:
            totals = summed_totals([each.totals for each in games if each.totals])
            values["wins"] = sum(each.has_won for each in games)
        for each in _FEATS[TEAMS.name]:
            value = values.get(each.name) or getattr(totals, each.name, 0)
            assumed = totals is not None and each.name in totals.assumed
            self._offer((TEAMS.name, each.name, span), value, feat, assumed)

    def _offer(self, key: Key, value: float | None, feat: Feat, assumed: bool) -> None:
        if value and value > 0:
            self.rivals[key] += 1
            self._enter(key, value, [feat._replace(assumed=True) if assumed else feat])

    def _enter(self, key: Key, value: float, feats: list[Feat]) -> None:
        if value > (best := self.values.get(key, 0)):
            self.values[key], self.feats[key] = value, [*feats]
        elif value == best:
            self.feats[key] += feats


_SPANS: tuple[Span, ...] = get_args(Span)


def _spans_of(games: Sequence[Appearance]) -> Iterator[tuple[Span, Sequence[Appearance]]]:
    by_season: dict[Season, list[Appearance]] = {}
    for game in games:
        yield "game", [game]
        by_season.setdefault(game.season, []).append(game)
    for own in by_season.values():
        yield "season", own
    if games:
        yield "career", games


def _holder(feat: Feat, span: Span, teams: TeamDirectory) -> Holder:
    who = feat.team_id, teams.by_id[feat.team_id].name, feat.player, feat.season
    if span != "game":
        return Holder(*who, assumed=feat.assumed)
    (played_on, game_id), opponent = feat.reached_on, teams.get(feat.opponent_id)
    return Holder(*who, game_id, played_on, opponent.name if opponent else None, feat.assumed)
