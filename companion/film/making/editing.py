"""Which clips a film has, what is written over them, and when it is out of date."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from companion.base.sides import PerSide, Side, per_side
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

LEAD_SECONDS = 0.5
SECONDS_BETWEEN_RUNS, SECONDS_TO_READ = 1.0, 2.0  # shown after a run, and after a play's last
SLOW_SPEED = 0.5
SLOW_SECONDS, SLOW_TAIL_SECONDS = 4.0, 0.25  # of a score's run, and after it

GONE_ON = "The game has gone on since this film was made."
CHANGED = "The game's record has been changed since this film was made."
MORE_CLIPS = "More clips have come since this film was made."


def scripts_for(game: GameRecord, clips: Sequence[Clip], ending: GameCard) -> dict[Plays, Script]:
    """`clips` are in the order of their plays. A play that is still under way is left out."""
    steps = crediting.as_credited(game.history.steps)
    standing, overturned = scores.standing_scores(steps), scores.overturned_plays(steps)
    by_play = {play: list(own) for play, own in groupby(clips, lambda clip: clip.play)}
    shots: dict[Plays, list[Shot]] = {"all": [], "highlights": [], "touchdowns": []}
    for step in steps:
        number, ended = step.after.plays_ended, step.event(PlayEnded)
        if not (ended and number in by_play):
            continue
        has_scored = any(each.step is step for side in Side for each in standing[side])
        told = [*ended.remarks, *PlayWords(step.before, ended, game.rosters).sentences()]
        told += ["Overturned by a correction."] * (number in overturned)
        period, offense = words.period_name(step.before), step.before.names[ended.offense]
        situation = f"{offense}: {words.situation(step.before)}"
        before = Banner(_score_after(standing, number - 1, step), period, situation)
        after = Banner(_score_after(standing, number, step), period, " ".join(told))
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


def _score_after(
    standing: PerSide[list[scores.StandingScore]], plays: int, shown: Step
) -> PerSide[int]:
    """As the record now has it. A correction that came after the play `shown` does not count yet."""

    def counts(step: Step) -> bool:
        is_later = step.after.plays_ended == shown.after.plays_ended and step is not shown
        return step.after.plays_ended <= plays and not is_later

    return per_side(lambda side: sum(points for step, points in standing[side] if counts(step)))


def _shots(clips: list[Clip], before: Banner, after: Banner, has_scored: bool) -> Iterator[Shot]:
    *earlier, last = clips
    for clip in earlier:
        yield Shot.of(
            clip, _lead(clip), clip.run_end_seconds + SECONDS_BETWEEN_RUNS, before, before
        )
    yield Shot.of(last, _lead(last), last.run_end_seconds + SECONDS_TO_READ, before, after)
    if has_scored:
        start = max(last.run_start_seconds, last.run_end_seconds - SLOW_SECONDS)
        again = replace(after, status="Replay")
        yield Shot.of(
            last, start, last.run_end_seconds + SLOW_TAIL_SECONDS, again, again, SLOW_SPEED
        )


def _lead(clip: Clip) -> float:
    return max(0.0, clip.run_start_seconds - LEAD_SECONDS)


def _title(ending: GameCard, plays: Plays) -> GameCard:
    """It gives nothing away."""
    home, away = (replace(team, points="", has_lost=False) for team in ending.teams)
    return GameCard(
        ending.occasion, "Every play" if plays == "all" else plays, (home, away), [], ()
    )
