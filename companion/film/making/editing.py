"""Which clips a film has, what is written over them, and when it is out of date."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from companion.base.sides import PerSide, Side
from companion.drawing.cards import GameCard
from companion.film.api import Clip
from companion.game.football import crediting, scores, words
from companion.game.history.sequence import GameRecord
from companion.game.model.events import Ending, PlayEnded
from companion.game.model.state import Step
from companion.game.reports.highlights import is_highlight
from companion.game.reports.play_words import PlayWords

from .api import Plays
from .script import Banner, Script, Shot

LEAD_SECONDS, TAIL_SECONDS = 0.5, 1.0  # around a run
SECONDS_TO_READ = 2.0  # after a play's last run
SLOW_SPEED = 0.5
SLOW_SECONDS, SLOW_TAIL_SECONDS = 4.0, 0.25  # of a score's run, and after it

GONE_ON = "The game has gone on since this film was made."
CHANGED = "The game's record has been changed since this film was made."
MORE_CLIPS = "More clips have come since this film was made."


def scripts_for(game: GameRecord, clips: Sequence[Clip], ending: GameCard) -> dict[Plays, Script]:
    """`clips` are in the order of their plays. A play that is still under way is left out."""
    steps = crediting.as_credited(game.history.steps)
    overturned, score = scores.overturned_plays(steps), PerSide(0, 0)
    by_play = {play: list(own) for play, own in groupby(clips, lambda clip: clip.play)}
    shots: dict[Plays, list[Shot]] = {"all": [], "highlights": [], "touchdowns": []}
    for step, points in zip(steps, _points_by_step(steps), strict=True):
        was, score = score, PerSide(score.home + points.home, score.away + points.away)
        number, ended = step.after.plays_ended, step.event(PlayEnded)
        if not (ended and number in by_play):
            continue
        has_scored = score != was
        told = [*ended.remarks, *PlayWords(step.before, ended, game.rosters).sentences()]
        told += ["Overturned by a correction."] * (number in overturned)
        period, offense = words.period_name(step.before), step.before.names[ended.offense]
        situation = f"{offense}: {words.situation(step.before)}"
        before, after = Banner(was, period, situation), Banner(score, period, " ".join(told))
        own = [*_shots(by_play[number], before, after, has_scored)]
        shots["all"] += own
        shots["highlights"] += own if has_scored or is_highlight(step.before, ended) else []
        shots["touchdowns"] += own if has_scored and ended.ending is Ending.TOUCHDOWN else []
    return {
        plays: Script(plays, _title(ending, plays), own, ending, game.state.plays_ended)
        for plays, own in shots.items()
    }


def why_outdated(made: Script, now: Script) -> str | None:
    is_undone = now.plays_ended < made.plays_ended
    if is_undone or made.title != now.title or not {*made.shots} <= {*now.shots}:
        return CHANGED
    if now.plays_ended > made.plays_ended or now.ending.status != made.ending.status:
        return GONE_ON
    if now.ending != made.ending:
        return CHANGED
    return MORE_CLIPS if now.shots != made.shots else None


def _points_by_step(steps: Sequence[Step]) -> Iterator[PerSide[int]]:
    """As corrections have left them, so that the score bar ends on the final."""
    standing = scores.standing_scores(steps)
    for step in steps:
        yield PerSide(*(sum(e.points for e in standing[side] if e.step is step) for side in Side))


def _shots(clips: list[Clip], before: Banner, after: Banner, has_scored: bool) -> Iterator[Shot]:
    for clip in clips:
        is_last, started, ended = clip is clips[-1], clip.run_start_seconds, clip.run_end_seconds
        times = max(0.0, started - LEAD_SECONDS), ended, ended + TAIL_SECONDS
        shot = Shot(clip.play, clip.file, clip.type, *times, before, before)
        yield replace(shot, end=ended + SECONDS_TO_READ, after=after) if is_last else shot
        if is_last and has_scored:
            start, end = max(started, ended - SLOW_SECONDS), ended + SLOW_TAIL_SECONDS
            again = replace(after, status="Replay")
            yield replace(shot, start=start, end=end, during=again, after=again, speed=SLOW_SPEED)


def _title(ending: GameCard, plays: Plays) -> GameCard:
    """It gives nothing away."""
    home, away = (replace(team, points="", has_lost=False) for team in ending.teams)
    status = "Every play" if plays == "all" else plays
    return GameCard(ending.occasion, status, (home, away), [], ())
