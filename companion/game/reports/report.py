"""The record of a game: line score, scoring, totals, players, drives and play-by-play.

These are stored, so a new field needs a default.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import UNSET, Struct, UnsetType, field, structs

from companion.base.copying import replace
from companion.base.sides import PerSide, Side, per_side
from companion.base.wording import counted
from companion.game.football import crediting, drives, fumbles, overtime, scores, words
from companion.game.football.corrections import was_declared
from companion.game.football.scores import standing_scores
from companion.game.football.yardage import yardage_in
from companion.game.model import old_rules
from companion.game.model.commands import Play
from companion.game.model.events import Corrected, Ending, PlayEnded
from companion.game.model.players import NO_ROSTERS, Players, PlayKind, Rosters, SpotName
from companion.game.model.state import Drive, Phase, State, Step, Winner

from . import possession
from .halves import Half, halves
from .narration import headline, is_newsworthy, narrate
from .player_lines import PlayerLines, summed
from .statistics import Totals, summed_totals
from .typed_lines import typed_players, typed_totals


class PeriodScore(Struct, frozen=True):
    period: str
    home: int
    away: int


def period_on_record(step: Step, last: State) -> int:
    """The period that a step's points belong to, in a game that now stands at `last`."""
    period = step.before.period
    if old_rules.CORRECTIONS_COUNT_WHEN_MADE.holds_in(last.format):
        return period
    if step.before.phase is Phase.TOSS:  # nothing has been played in the new period
        period = max(period - 1, 1)
    return min(period, max(last.terms.periods, last.period))


def line_score(steps: Sequence[Step]) -> list[PeriodScore]:
    last, scores = steps[-1].after, standing_scores(steps)
    regular, reached = last.terms.periods, last.period
    if old_rules.CORRECTIONS_COUNT_WHEN_MADE.holds_in(last.format):
        reached = max(step.after.period for step in steps)

    def points_in(period: int, side: Side) -> int:
        return sum(
            points for step, points in scores[side] if period_on_record(step, last) == period
        )

    return [
        PeriodScore(_heading(period, regular), *(points_in(period, side) for side in Side))
        for period in range(1, max(regular, reached) + 1)
    ]


def _heading(period: int, regular: int) -> str:
    if period <= regular:
        return str(period)
    return "OT" if period == regular + 1 else f"{period - regular}OT"


class TeamLabel(Struct, frozen=True):
    name: str
    color: str


class GameSummary(Struct, frozen=True, kw_only=True):
    rules: str
    teams: PerSide[TeamLabel]
    score: PerSide[int]
    winner: Winner | None
    status: str
    forfeit: Side | None = None

    @property
    def names(self) -> PerSide[str]:
        return PerSide(self.teams.home.name, self.teams.away.name)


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
    # A line of format 1 has neither of these, and nor has a time-out.
    number: int | UnsetType = UNSET  # by which `credit` knows the play
    kind: PlayKind | UnsetType | None = UNSET
    kick_yards: int | None = None  # the length of a punt, or of a field goal, good or not
    return_yards: int | None = None  # of a kick or an interception
    missing: tuple[SpotName, ...] = ()  # the spots that its yards had to assume
    players: Players = Players()  # those who count
    fumble_ended_carry: bool = False  # so whoever had the ball at the end had recovered it


class GameReport(GameSummary, frozen=True, kw_only=True):
    line_score: list[PeriodScore]
    scoring: list[PlayLine]
    totals: PerSide[Totals]
    drives: list[Drive]
    plays: list[PlayLine]
    players: PlayerLines = field(default_factory=lambda: PlayerLines([], []))
    overtime_is_owed: bool = False  # its final was corrected to a tie
    halves: list[Half] = []  # so far; none in a report that an earlier release stored
    is_timed: bool = False  # so its seconds are the game clock's, and not the time at the table

    def __post_init__(self) -> None:
        """A report that was stored with no sack yards has them in its plays."""
        for side in Side if self.line_score else ():
            if (totals := self.totals[side]).lacks_sack_yards:
                passes = (p for p in self.plays if p.kind is PlayKind.PASS and p.possession is side)
                totals.sack_yards = sum(each.yards or 0 for each in passes) - totals.passing_yards


class GameStatistics(Struct, frozen=True):
    """The part of a report that adds up over many games."""

    totals: PerSide[Totals]
    players: PlayerLines = field(default_factory=lambda: PlayerLines([], []))


def team_labels(state: State) -> PerSide[TeamLabel]:
    return per_side(lambda side: TeamLabel(state.names[side], state.colors[side]))


def summary(state: State) -> GameSummary:
    return GameSummary(
        rules=state.rule_set,
        teams=team_labels(state),
        score=state.score,
        winner=state.winner,
        status="Final" if state.phase is Phase.FINAL else words.period_name(state),
        forfeit=state.forfeit,
    )


def report(steps: Sequence[Step], rosters: Rosters = NO_ROSTERS) -> GameReport:
    steps = crediting.as_credited(steps)
    recounted, overturned = scores.as_counted(steps), scores.overturned_plays(steps)
    spent = list(possession.stretches(recounted))
    parts = halves(recounted, spent, rosters)
    news = (step for step in steps[1:] if is_newsworthy(step))
    told = GameReport(
        **structs.asdict(summary(steps[-1].after)),
        line_score=[] if was_declared(steps) else line_score(steps),
        scoring=list(_scoring(steps, rosters, overturned)),
        totals=per_side(lambda side: summed_totals([half.totals[side] for half in parts])),
        drives=possession.with_seconds(drives.drives_of(recounted), spent),
        plays=[_marked(step, narrate(step, rosters), overturned) for step in news],
        players=PlayerLines(*(summed(e for half in parts for e in half.players[s]) for s in Side)),
        overtime_is_owed=overtime.is_owed(steps[-1].after),
        halves=parts,
        is_timed=possession.is_timed(steps[-1].after),
    )
    if was_declared(steps) and (typed := typed_players(steps)):
        totals = per_side(lambda side: typed_totals(typed[side]))
        return structs.replace(told, players=typed, totals=totals)
    return told


def with_notes(told: GameReport, notes: Sequence[tuple[int, str]]) -> GameReport:
    """With more lines in its play-by-play. Each comes after that many plays had ended."""
    lines = list(told.plays)
    for plays_ended, note in notes if lines else ():
        plays = [place for place, line in enumerate(lines) if line.play]
        place = plays[plays_ended] if plays_ended < len(plays) else len(lines)
        beside, score = lines[min(place, len(lines) - 1)], lines[max(place - 1, 0)].score
        line = PlayLine(
            period=beside.period, period_name=beside.period_name, score=score, words=note
        )
        lines.insert(place, line)
    return structs.replace(told, plays=lines)


def _scoring(steps: Sequence[Step], rosters: Rosters, overturned: set[int]) -> Iterator[PlayLine]:
    last = steps[-1].after
    lists_corrections = not old_rules.CORRECTIONS_COUNT_WHEN_MADE.holds_in(last.format)
    for step in steps:
        lines: Iterable[PlayLine] = ()
        if (ended := step.event(PlayEnded)) and ended.points:
            lines = [_marked(step, headline(step, rosters), overturned)]
        elif (corrected := step.event(Corrected)) and lists_corrections:
            lines = _corrections(step, corrected)
        for line in lines:
            period = period_on_record(step, last)
            name = words.period_name(replace(last, period=period))
            yield replace(line, period=period, period_name=name)


def _corrections(step: Step, corrected: Corrected) -> Iterator[PlayLine]:
    """A line for each side whose score it changed."""
    state = step.before
    for side in Side:
        if points := corrected.points[side]:
            state = replace(state, score=state.score.having(side, step.after.score[side]))
            change = counted(abs(points), "point")
            change += f" {'added to' if points > 0 else 'taken from'} {state.names[side]}"
            line = _line(step, f"Correction: {change}. {words.score_line(state)}.")
            yield replace(line, scorer=side, points=points, score=state.score)


def _marked(step: Step, telling: str, overturned: set[int]) -> PlayLine:
    """A play stays in the story as it was called, so that its correction's line makes sense."""
    is_overturned = step.event(PlayEnded) and step.after.plays_ended in overturned
    return _line(step, f"{telling} Overturned by a correction." if is_overturned else telling)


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
    if not old_rules.PLAYS_HAVE_NO_KIND.holds_in(before.format):
        line = replace(line, number=step.after.plays_ended, kind=ended.kind)
    gain, kick, run_back, assumed = yardage_in(before, ended)
    return structs.replace(
        line,
        possession=ended.offense,
        situation=words.situation(before),
        play=ended.play,
        ending=ended.ending,
        yards=gain.yards if gain and (gain.yards or ended.lost_at is not None) else ended.yards,
        kick_yards=kick.yards if kick else None,
        return_yards=run_back.yards if run_back else None,
        missing=tuple(assumed),
        players=Players(**{role.value: n for role, n in crediting.credited(ended).items()}),
        fumble_ended_carry=fumbles.ended_the_carry(ended),
        scorer=ended.scorer,
        points=ended.points,
    )
