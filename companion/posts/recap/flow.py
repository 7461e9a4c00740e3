"""How the lead changed, and the drive that decided it."""

from collections.abc import Iterator
from itertools import groupby

from companion.base.sides import PerSide, Side
from companion.base.wording import counted
from companion.game.model.commands import DOWNS
from companion.game.model.field import yard_line

from .grammar import period_in_words, sentence, spelled, with_article
from .scoring_words import all_described, described
from .story import ONE_SCORE, ROUT, ScoringPlay, Story, score_for

MOST_RUNS_A_HALF = 5

Run = list[ScoringPlay]  # one side's scores in a row

_LAST_PLAY = " on the last play"
_TAKEAWAYS = {
    "Interception": "an interception",
    "Fumble": "a fumble",
    "Turnover": "a turnover",
    "Blocked punt": "a blocked punt",
    "Blocked field goal": "a blocked field goal",
}
_LAST_CHANCES = {
    **{result: f"ended in {words}" for result, words in _TAKEAWAYS.items()},
    "Downs": "ended on downs",
    "Missed field goal": "ended in a missed field goal",
}


def flow(story: Story) -> list[str]:
    """A paragraph for each half."""
    if not story.scores:
        return [_by_periods(story)]
    half = story.first_half
    first = [*_told(story, [each for each in story.scores if each.line.period <= half])]
    second = [*_told(story, [each for each in story.scores if each.line.period > half])]
    if half and not story.is_half_time and len(story.scores) > 1:
        first = _with_half_time(story, first)
        second = second or ["Neither team scored in the second half."] * story.is_over
    halves = first, [*second, *_last_chance(story)]
    if min(map(len, halves)) < 2:
        return [" ".join(halves[0] + halves[1])]
    return [" ".join(each) for each in halves]


def _told(story: Story, scores: list[ScoringPlay]) -> Iterator[str]:
    """Of a half with very many scores, only the first, the deciding one and the last few."""

    def key(each: ScoringPlay) -> object:
        is_apart = each is story.decider and (each.lead_before <= 0 or _has_a_drive(each))
        is_apart = is_apart and (each is not story.scores[0] or _has_a_drive(each))
        return each.side, is_apart, each.line.period > story.regular_periods

    runs = [[*run] for _, run in groupby(scores, key)]
    deciding = (number for number, run in enumerate(runs) if story.decider in run)
    resumed = min(len(runs) - MOST_RUNS_A_HALF + 2, *deciding, len(runs))
    told: ScoringPlay | None = None
    for run in [runs[0], *runs[resumed:]] if resumed > 2 else runs:
        is_resumed = told is not None and told.after != run[0].before
        if is_resumed:
            yield sentence(f"the teams traded scores until {_standing(story, run[0].before)}")
        if run[0] is story.decider and _has_a_drive(run[0]):
            yield _deciding_drive(story, run[0], told)
        elif len(run) > 1:
            yield sentence(_run(story, run, _when(story, run, told), is_resumed))
        else:
            yield sentence(_score(story, run[0], _when(story, run, told)))
        told = run[-1]


def _run(story: Story, run: Run, when: str, is_resumed: bool) -> str:
    first, last, team = run[0], run[-1], story.teams[run[0].side]
    plays = all_described(story, run)
    if first is story.scores[0]:
        return (
            f"{team} built {with_article(score_for(last.side, last.after))} lead{when} on {plays}"
        )
    earlier = _before(story, first)
    answers = "answered with", "responded with", "followed with"
    verb = answers[len(earlier) // 2 % len(answers)]
    if is_resumed or earlier[-1].side is first.side:  # so the reader knows of nothing to answer
        verb = "added" if first.lead_before > 0 else "then got"
    return f"{team} {verb} {plays}{when} to {_outcome(first, last)}"


def _score(story: Story, score: ScoringPlay, when: str) -> str:
    team, play, to = story.teams[score.side], described(story, score), _after(score)
    if len(story.scores) == 1:
        return f"the only points{'' if story.is_over else ' so far'} came{when}, on {play}"
    if score is story.scores[0]:
        return f"{team} {story.one_of('went in front', 'opened the scoring')}{when} on {play}"
    if score is story.decider and score.lead_before <= 0:
        if story.is_last_play(score):
            return f"{team} won it{when} with {play}"
        return f"{team} went ahead for good{when}, {to}, on {play}"
    # Scores of one kind take its wordings in turn.
    alike = sum(_effect(each) == _effect(score) for each in _before(story, score))
    wordings = _wordings(story, score, when)
    missed = score.attempt and not score.attempt.points and -2 <= score.lead <= 0
    wording = wordings[(story.game_id + alike) % len(wordings)]
    wording = wording.replace(f"{_LAST_PLAY} on ", f"{_LAST_PLAY} with ")
    return wording + ", but the try failed" * bool(missed)


def _effect(score: ScoringPlay) -> str:
    if score.lead > 0:
        return "stretches" if score.lead_before > 0 else "leads"
    return "narrows" if score.lead else "ties"


def _wordings(story: Story, score: ScoringPlay, when: str) -> tuple[str, ...]:
    side, team, play = score.side, story.teams[score.side], described(story, score)
    to, gap = _after(score), spelled(-score.lead, "point")
    match _effect(score):
        case "leads":
            again = any(each.side is side and each.lead > 0 for each in _before(story, score))
            return (
                f"{team} {'regained' if again else 'took'} the lead{when}, {to}, on {play}",
                f"{play}{when} put {team} {'back ' * again}in front, {to}",
            )
        case "ties":
            return (
                f"{team} tied it at {score.after[side]}{when} on {play}",
                f"{play}{when} drew {team} even at {score.after[side]}",
            )
        case "stretches" if _before(story, score)[-1].side is side:
            return (f"{play}{when} made it {to}",)
        case "stretches":
            return (
                f"{team} stretched the lead to {to}{when} with {play}",
                f"{play}{when} made it {to} for {team}",
                f"{team} went up {to}{when} on {play}",
            )
    if not score.before[side] and score.lead < -ONE_SCORE:
        return (f"{team} got on the board{when} with {play}",)
    return (
        f"{team} cut it to {to}{when} on {play}",
        f"{play}{when} brought {team} within {gap}",
        f"{team} closed to {to}{when} with {play}",
    )


def _after(score: ScoringPlay) -> str:
    """The higher figure is said first."""
    return score_for(score.side if score.lead > 0 else score.side.other, score.after)


def _outcome(first: ScoringPlay, last: ScoringPlay) -> str:
    score = _after(last)
    if last.lead > 0:
        return f"make it {score}" if first.lead_before > 0 else f"go ahead {score}"
    if last.lead == 0:
        return f"tie it at {last.after.home}"
    return f"cut it to {score}"


def _has_a_drive(score: ScoringPlay) -> bool:
    """One that is worth telling."""
    return score.drive is not None and score.drive.plays > 1


def _deciding_drive(story: Story, score: ScoringPlay, told: ScoringPlay | None) -> str:
    drive, team, play = score.drive, story.teams[score.side], described(story, score)
    assert drive
    when, to = _when(story, [score], told, of_drive=True), _after(score)
    plays = spelled(drive.plays, "play")
    went = f"drove {counted(drive.yards, 'yard')} in {plays}" if drive.yards > 9 else f"ran {plays}"
    earlier = story.game.drives[drive.number - 2] if drive.number > 1 else None
    is_taken = earlier and earlier.side is not drive.side and earlier.period == drive.period
    gift = _TAKEAWAYS.get(earlier.result or "") if earlier and is_taken else None
    march = f"{f'after {gift}, ' if gift else ''}{team} {went}"
    if score is story.scores[0]:
        points = "only" if len(story.scores) == 1 else "first"
        opening, ending = f"The {points} points came{when}.", f"scored on {play}"
    elif score.lead_before > 0 and story.margin > ONE_SCORE:
        length = f"{drive.yards}-yard " if drive.yards > 9 else ""
        return sentence(f"{play} capped {with_article(length + 'drive')}{when} and made it {to}")
    elif score.lead_before > 0:
        opening = f"What proved to be the winning points came{when or ' next'}."
        ending = f"made it {to} on {play}"
    elif story.margin >= ROUT:  # which no one drive decided
        return sentence(f"{march}{when} and went ahead for good, {to}, on {play}")
    else:
        name = "winning" if score.line.period >= story.regular_periods else "deciding"
        opening = f"The {name} drive came{when}." if when else f"Then came the {name} drive."
        is_last = story.is_last_play(score)
        ending = f"won it on {play}" if is_last else f"went ahead {to} on {play}"
    return f"{opening} {sentence(f'{march} and {ending}')}"


def _when(story: Story, run: Run, told: ScoringPlay | None, *, of_drive: bool = False) -> str:
    """Empty if it is the period of the sentence before, or if the run spans two."""
    line = run[0].line
    is_in_regulation = line.period <= story.regular_periods
    if len(run) == 1 and is_in_regulation and not of_drive and story.is_last_play(run[0]):
        return _LAST_PLAY
    if run[-1].line.period != line.period:
        is_second_half = story.first_half and story.first_half < line.period and is_in_regulation
        return " in the second half" if is_second_half and not told else ""
    if told and told.line.period == line.period:
        return ""
    words = period_in_words(line.period_name)
    return f" in {words.removesuffix(' quarter') if told else words}"


def _before(story: Story, score: ScoringPlay) -> list[ScoringPlay]:
    return story.scores[: story.scores.index(score)]


def _with_half_time(story: Story, sentences: list[str]) -> list[str]:
    if not sentences:
        return ["The first half was scoreless."]
    score = story.score_after(story.first_half)
    figures = f"{max(score.home, score.away)}-{min(score.home, score.away)}"
    if score.home != score.away and figures not in sentences[-1]:
        return [*sentences, f"It was {figures} at the half."]
    stood = story.one_of("That was the score at the half.", "It stayed that way until half-time.")
    return [*sentences, stood]


def _last_chance(story: Story) -> Iterator[str]:
    """The loser's last drive, if a score would have saved the game."""
    side, last = story.ahead.other, story.scores[-1]
    drives = story.game.drives
    if not (story.decider and story.margin <= ONE_SCORE and drives and drives[-1].side is side):
        return
    drive, team = drives[-1], story.teams[side]
    plays = story.game.plays
    if not any(each.play in DOWNS for each in plays[plays.index(last.line) + 1 :]):
        return  # that drive came before the last score
    if ending := _LAST_CHANCES.get(drive.result or ""):
        yield sentence(f"the last chance for {team} {ending}")
    elif drive.result == "End of game" and drive.end is not None:
        half, yards = yard_line(drive.end)
        if half is side.other and drive.yards > 0:
            yield sentence(f"{team} reached the {yards}-yard line before time ran out")


def _by_periods(story: Story) -> str:
    """For a score that has been corrected: the line score still says how the lead went."""
    if not (half := story.first_half) or story.is_half_time or story.game.score == PerSide(0, 0):
        return ""
    at_half, score, side = story.score_after(half), story.game.score, story.ahead
    since = PerSide(score.home - at_half.home, score.away - at_half.away)
    opening = sentence(f"{_standing(story, at_half)} at half-time")
    if since[side] <= since[side.other]:
        return opening
    rest = f"outscored {story.teams[side.other]} {score_for(side, since)} after the break"
    return f"{opening} {sentence(f'{story.teams[side]} {rest}')}"


def _standing(story: Story, score: PerSide[int]) -> str:
    side = max(Side, key=score.__getitem__)
    if score.home == score.away:
        return f"the game was tied at {score.home}" if score.home else "the game was scoreless"
    return f"{story.teams[side]} led {score_for(side, score)}"
