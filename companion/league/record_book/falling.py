"""The records that a game takes from all the others. None is stored, so undo takes it back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.base.sides import PerSide, Side
from companion.game.model.players import player_label
from companion.game.reports.glossary import GROUPS, Combines, Statistic
from companion.game.reports.player_lines import PlayerLine
from companion.game.reports.report import GameReport
from companion.league.teams.careers import Season, TeamHistory, career_line, season_lines
from companion.league.teams.directory import TeamDirectory
from companion.league.teams.identity import Shirt

from .api import FallenRecord, Span
from .bests import POINTS, TEAMS, Bests, Key

FEWEST_RIVALS = 10  # a statistic is news only once it has been counted in so many game lines

# No news: attempts that are only shown beside their successes, ratings, which may drop again, and
# returns, which are told by their kinds.
_NEWS = [
    (group.name, each)
    for group in GROUPS
    for each in group.statistics
    if each.is_feat
    and each.short
    and each.combines is not Combines.DERIVED
    and group.name != "returns"
]

_SoFar = dict[Span, PlayerLine]  # a player's season and career, before this game


class _Claim(NamedTuple):
    key: Key
    statistic: Statistic
    side: Side
    who: str
    before: int
    value: int


class RecordWatch:
    """Made once for a game, from all the others, and asked after each play."""

    def __init__(
        self,
        bests: Bests,
        teams: TeamDirectory,
        season: Season,
        histories: PerSide[TeamHistory | None],
    ) -> None:
        """A side that is no team, or that plays itself, has no history and sets no record."""
        self._bests, self._teams, self._season = bests, teams, season
        self._so_far = {side: _so_far(own, season) for side in Side if (own := histories[side])}

    def fallen_in(self, game: GameReport) -> list[FallenRecord]:
        best_first = sorted(self._claims(game), key=lambda each: -each.value)
        taken: dict[Key, _Claim] = {}
        for claim in filter(self._is_news, best_first):
            taken.setdefault(claim.key, claim)
        return [self._told(each) for each in taken.values()]

    def _claims(self, game: GameReport) -> Iterator[_Claim]:
        for side, so_far in self._so_far.items():
            if side.other in self._so_far:
                key: Key = TEAMS.name, POINTS.name, "game"
                yield _Claim(key, POINTS, side, game.names[side], 0, game.score[side])
            for line in game.players[side]:
                yield from _claims_of(line, so_far.get(Shirt(line.number, line.name).key, {}), side)

    def _is_news(self, claim: _Claim) -> bool:
        """It is none to add to one's own career record, or to lead a season that has the record."""
        bests, (group, name, span) = self._bests, claim.key
        record, feats = bests.values.get(claim.key, 0), bests.feats.get(claim.key, [])
        if claim.value <= record or bests.rivals[group, name, "game"] < FEWEST_RIVALS:
            return False
        if span == "season":
            return any(each.season != self._season for each in feats)
        return claim.before < record or len(feats) > 1

    def _told(self, claim: _Claim) -> FallenRecord:
        best, span = self._bests.best(claim.key, self._teams), claim.key[2]
        assert best
        first = best.holders[0]
        holder = (
            player_label(first.player.number, first.player.name) if first.player else first.team
        )
        within = "" if claim.statistic.combines is Combines.MAX else f" in a {span}"
        return FallenRecord(
            " ".join((*claim.key, claim.side, claim.who)),
            claim.side,
            claim.who,
            span,
            claim.value,
            f"{claim.statistic.title}{within}: {claim.value}",
            f"{best.value:.12g}, by {holder}",
        )


def _so_far(history: TeamHistory, season: Season) -> dict[tuple[str, str], _SoFar]:
    """By each shirt's key. A bare number finds only a player who has never had a name."""
    found: dict[tuple[str, str], _SoFar] = {}
    for player, lines in history.lines.items():
        so_far: _SoFar = {"career": career_line(player, lines)}
        for each in season_lines(player, (e for e in lines if e.game.season == season)):
            so_far["season"] = each.line
        found |= {key: so_far for key in player.shirts if key[1] or not player.shirt.name}
    return found


def _claims_of(line: PlayerLine, so_far: _SoFar, side: Side) -> Iterator[_Claim]:
    who = player_label(line.number, line.name)
    for group, each in _NEWS:
        today = _count(line, group, each)
        spans: Sequence[Span] = ("game", "season", "career")
        for span in spans[: 1 if each.combines is Combines.MAX else None] if today else ():
            before = _count(so_far.get(span), group, each)
            yield _Claim((group, each.name, span), each, side, who, before, before + today)


def _count(line: PlayerLine | None, group: str, statistic: Statistic) -> int:
    return getattr(getattr(line, group, None), statistic.name, 0)
