"""The facts of a game that a recap is written from."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from companion.base.caching import cached
from companion.base.sides import PerSide, Side, per_side
from companion.game.model.commands import DOWNS, TRIES, Play
from companion.game.model.events import Ending
from companion.game.model.state import Drive
from companion.game.reports.report import GameReport, PeriodScore, PlayLine

from .grammar import TeamName, player_in_words

T = TypeVar("T")

ONE_SCORE = 8
ROUT = 21


@dataclass(frozen=True)
class ScoringPlay:
    """A touchdown takes in its try."""

    line: PlayLine
    side: Side
    before: PerSide[int]
    after: PerSide[int]
    attempt: PlayLine | None = None  # the try
    drive: Drive | None = None

    @property
    def lead_before(self) -> int:
        """Of the side that scored."""
        return self.before[self.side] - self.before[self.side.other]

    @property
    def lead(self) -> int:
        return self.after[self.side] - self.after[self.side.other]


@dataclass(frozen=True)
class Story:
    game: GameReport
    game_id: int
    is_half_time: bool = False

    def one_of(self, *choices: T) -> T:
        """Games differ in their wording, and each keeps its own."""
        return choices[self.game_id % len(choices)]

    @cached
    def teams(self) -> PerSide[TeamName]:
        return per_side(lambda side: TeamName(self.game.names[side]))

    @property
    def is_over(self) -> bool:
        return self.game.winner is not None

    @property
    def ahead(self) -> Side:
        """The winner or the leader. If the game is level, the home side."""
        score, forfeit = self.game.score, self.game.forfeit
        return forfeit.other if forfeit else max(Side, key=score.__getitem__)

    @property
    def margin(self) -> int:
        return abs(self.game.score.home - self.game.score.away)

    @property
    def score(self) -> str:
        return score_for(self.ahead, self.game.score)

    @property
    def regular_periods(self) -> int:
        return sum(each.period.isdigit() for each in self.game.line_score)

    @property
    def overtimes(self) -> int:
        return len(self.game.line_score) - self.regular_periods

    @property
    def periods(self) -> list[PeriodScore]:
        """The line score, as far as the game has got."""
        reached = max((each.period for each in self.game.plays if each.play), default=0)
        return self.game.line_score[: None if self.is_over else reached]

    @cached
    def period_names(self) -> dict[int, str]:
        return {line.period: line.period_name for line in self.game.plays}

    @property
    def first_half(self) -> int:
        """Its last period. A game of rounds has none, and nor has one that is still in it."""
        half = self.regular_periods // 2
        is_in_rounds = self.period_names.get(1, "").startswith("Round")
        return half if max(self.period_names, default=0) > half and not is_in_rounds else 0

    def score_after(self, period: int) -> PerSide[int]:
        periods = self.game.line_score[:period]
        return per_side(lambda side: sum(getattr(each, side) for each in periods))

    @cached
    def has_yards(self) -> bool:
        """Not if the ball was never tracked, which leaves every yardage at 0."""
        lengths = (n for e in self.game.plays for n in (e.yards, e.kick_yards, e.return_yards))
        return not self.game.plays or any(each is not None for each in lengths)

    def player(self, side: Side, number: object) -> str:
        """Empty if nobody was named."""
        names = (line.name for line in self.game.players[side] if line.number == str(number))
        return "" if number is None else player_in_words(number, next(names, ""))

    @cached
    def scores(self) -> list[ScoringPlay]:
        """None at all if a correction has changed the score, since their order is then unsure."""
        plays = [line for line in self.game.plays if line.play and line.ending != Ending.PENALTY]
        found: list[ScoringPlay] = []
        score = PerSide(0, 0)
        for previous, line in zip([None, *plays], plays, strict=False):
            side, before = line.scorer or line.possession, score
            if side:
                score = score.having(side, score[side] + line.points)
            if score != line.score:
                return []
            is_try = line.play in TRIES and found and found[-1].line is previous
            if is_try and side is found[-1].side:
                found[-1] = replace(found[-1], after=score, attempt=line)
            elif side and line.points:
                found.append(ScoringPlay(line, side, before, score))
        return _with_drives(found, self.game.drives) if score == self.game.score else []

    @cached
    def decider(self) -> ScoringPlay | None:
        """What put the winner ahead for good; or if he led throughout, beyond the loser's total."""
        if not (self.is_over and self.margin and self.scores) or self.game.forfeit:
            return None
        own = [each for each in self.scores if each.side is self.ahead]
        go_ahead = [each for each in own if each.lead_before <= 0][-1]
        if go_ahead is not self.scores[0]:
            return go_ahead
        return next(e for e in own if e.after[e.side] > self.game.score[e.side.other])

    def biggest_lead(self, side: Side) -> int:
        return max([0, *(each.lead for each in self.scores if each.side is side)])

    @property
    def lead_changes(self) -> int:
        leaders = [each.side for each in self.scores if each.lead > 0]
        return sum(one is not other for one, other in pairwise(leaders))

    def is_last_play(self, score: ScoringPlay) -> bool:
        """A try may have followed it."""
        plays = [each for each in self.game.plays if each.play and each.play not in TRIES]
        return self.is_over and plays[-1] is score.line


def score_for(side: Side, score: PerSide[int]) -> str:
    return f"{score[side]}-{score[side.other]}"


def _with_drives(scores: list[ScoringPlay], drives: list[Drive]) -> list[ScoringPlay]:
    """The offense's scores come in the order of the drives that ended in one."""
    own = [
        each
        for each in scores
        if each.line.play in DOWNS and each.side is each.line.possession and _drive_result(each)
    ]
    scoring = [each for each in drives if each.result in ("Touchdown", "Field goal")]
    if [(e.side, _drive_result(e)) for e in own] != [(e.side, e.result) for e in scoring]:
        return scores
    drive_of = {id(score): drive for score, drive in zip(own, scoring, strict=True)}
    return [replace(each, drive=drive_of.get(id(each))) for each in scores]


def _drive_result(score: ScoringPlay) -> str | None:
    if score.line.ending is Ending.TOUCHDOWN:
        return None if score.line.play is Play.PUNT else "Touchdown"
    return "Field goal" if score.line.ending is Ending.GOOD else None
