"""The record of a game: line score, scoring summary, team totals, drives and play-by-play.

These are stored, so a new field needs a default.
"""

from collections.abc import Sequence

from msgspec import Struct, structs

from companion.base.sides import PerSide, Side, per_side
from companion.game.football import words
from companion.game.model.commands import Play
from companion.game.model.events import Corrected, Ending, PlayEnded
from companion.game.model.state import Drive, Phase, State, Step, Winner
from companion.game.reports.narration import headline, is_newsworthy, narrate
from companion.game.reports.statistics import Totals, team_totals


class TeamLabel(Struct, frozen=True):
    name: str
    color: str


class GameSummary(Struct, frozen=True, kw_only=True):
    rules: str
    teams: PerSide[TeamLabel]
    score: PerSide[int]
    winner: Winner | None
    status: str


class PeriodScore(Struct, frozen=True):
    period: str
    home: int
    away: int


class PlayLine(Struct, frozen=True, kw_only=True):
    """A line of the play-by-play. A time-out or the like has no `play`."""

    period: int
    period_name: str
    possession: Side | None = None
    situation: str | None = None
    play: Play | None = None
    ending: Ending | None = None
    yards: int | None = None
    scorer: Side | None = None
    points: int = 0
    score: PerSide[int]
    words: str


class GameReport(GameSummary, frozen=True, kw_only=True):
    line_score: list[PeriodScore]
    scoring: list[PlayLine]
    totals: PerSide[Totals]
    drives: list[Drive]
    plays: list[PlayLine]


def team_labels(state: State) -> PerSide[TeamLabel]:
    return per_side(lambda side: TeamLabel(state.names[side], state.colors[side]))


def summary(state: State) -> GameSummary:
    return GameSummary(
        rules=state.rule_set,
        teams=team_labels(state),
        score=state.score,
        winner=state.winner,
        status="Final" if state.phase is Phase.FINAL else words.period_name(state),
    )


def report(steps: Sequence[Step]) -> GameReport:
    plays = [(step, ended) for step in steps if (ended := step.event(PlayEnded))]
    drives = {step.after.drive.number: step.after.drive for step in steps if step.after.drive}
    return GameReport(
        **structs.asdict(summary(steps[-1].after)),
        line_score=_line_score(steps),
        scoring=[_line(step, headline(step)) for step, ended in plays if ended.points],
        totals=team_totals(plays),
        drives=list(drives.values()),
        plays=[_line(step, narrate(step)) for step in steps[1:] if is_newsworthy(step)],
    )


def _line_score(steps: Sequence[Step]) -> list[PeriodScore]:
    regular = steps[-1].after.terms.periods
    periods = range(1, max(regular, *(step.after.period for step in steps)) + 1)
    points = {period: dict.fromkeys(Side, 0) for period in periods}
    for step in steps:
        scored = points[step.before.period]
        if (ended := step.event(PlayEnded)) and ended.scorer:
            scored[ended.scorer] += ended.points
        if corrected := step.event(Corrected):
            for side in Side:
                scored[side] += corrected.points[side]
    return [
        PeriodScore("OT" if period > regular else str(period), *scored.values())
        for period, scored in points.items()
    ]


def _line(step: Step, telling: str) -> PlayLine:
    before = step.before
    line = PlayLine(
        period=before.period,
        period_name=words.period_name(before),
        score=step.after.score,
        words=telling,
    )
    if (ended := step.event(PlayEnded)) is None:
        return line
    return structs.replace(
        line,
        possession=ended.offense,
        situation=words.situation(before),
        play=ended.play,
        ending=ended.ending,
        yards=ended.yards,
        scorer=ended.scorer,
        points=ended.points,
    )
