"""The best lines of a game in words, and what each is worth in choosing an MVP."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.base.sides import Side
from companion.base.wording import counted
from companion.game.reports.player_lines import Defense, Passing, PlayerLine

from .grammar import in_words, listed, player_in_words, sentence, some, spelled, times, with_article
from .story import Story

TOUCHDOWN = 6.0
WORTH_A_SENTENCE = 4.0
AND_ALSO = ", and "  # between two feats


class Feat(NamedTuple):
    worth: float  # in something like points
    words: str  # what follows his name


def feats(line: PlayerLine, has_yards: bool) -> list[Feat]:
    """The best first."""
    return sorted(
        (*_on_offense(line, has_yards), *_on_defense(line), *_otherwise(line)), reverse=True
    )


def worth_of(line: PlayerLine) -> float:
    lost = line.fumbles.lost if line.fumbles else 0
    return sum(each.worth for each in feats(line, has_yards=True)) - 2 * lost


def deeds(line: PlayerLine, has_yards: bool) -> str:
    """Such as "ran for 62 yards on five carries". A second feat is told if it is a large one."""
    best, *others = feats(line, has_yards) or [Feat(0, "")]
    second = [each.words for each in others[:1] if each.worth >= WORTH_A_SENTENCE]
    return AND_ALSO.join(AND_ALSO.join((best.words, *second)).split(AND_ALSO)[:2])


def best_lines(story: Story) -> str:
    """The leader's best two and the other side's best, and then the teams' own figures."""
    sentences: list[str] = []
    for side, most in ((story.ahead, 2), (story.ahead.other, 1)):
        lines = sorted(story.game.players[side], key=worth_of, reverse=True)[:most]
        for place, line in enumerate(e for e in lines if worth_of(e) >= WORTH_A_SENTENCE):
            best, *second = deeds(line, story.has_yards).partition(AND_ALSO)
            text = f"{player_in_words(line.number, line.name)} {best}"
            if place == 0 and sentences:
                text = f"For {story.teams[side]}, {text}"
            elif place == 0:
                text = f"{text} to lead {story.teams[side]}"
            sentences.append(sentence("".join((text, *second))))
    return " ".join((*sentences, *_team_figures(story, is_all=not sentences)))


def _team_figures(story: Story, *, is_all: bool) -> Iterator[str]:
    """`is_all` if no player has a line to tell."""
    totals, teams = story.game.totals, story.teams
    more = max(Side, key=lambda side: totals[side].yards)
    most, least = totals[more].yards, totals[more.other].yards
    is_behind = story.margin > 0 and more is not story.ahead
    careless = max(Side, key=lambda side: totals[side].turnovers)
    lost, taken = totals[careless].turnovers, totals[careless.other].turnovers
    gave_away = f"turned the ball over {times(lost)}" if lost - taken >= 2 else ""
    if story.game.plays and least > 0 and most - least >= (20 if is_all or is_behind else 100):
        outgained = f"{teams[more]} outgained {teams[more.other]} {most} yards to {least}"
        if gave_away:
            rest = (
                f"but {gave_away}"
                if careless is more
                else f"and forced {spelled(lost, 'turnover')}"
            )
            yield sentence(f"{outgained} {rest}")
        else:
            yield sentence(outgained + " in defeat" * (is_behind and story.is_over))
    elif gave_away:
        yield sentence(f"{teams[careless]} {gave_away}")


def _on_offense(line: PlayerLine, has_yards: bool) -> Iterator[Feat]:
    """A line from an old notebook may have yards and no count of plays."""

    def told(opening: str, yards: int, touchdowns: int, one_play: str = "") -> str:
        if one_play and has_yards and yards > 0:
            verb, noun = one_play.split()
            return f"{verb} {with_article(f'{yards}-yard')} {'touchdown ' * touchdowns}{noun}"
        parts = [counted(yards, "yard")] * (has_yards and yards > 0)
        parts += [some(touchdowns, "touchdown")] * bool(touchdowns)
        return f"{opening} for {listed(parts)}" if parts else opening

    if (passing := line.passing) and (passing.completions or passing.yards or passing.touchdowns):
        worth = passing.yards / 15 + 5 * passing.touchdowns - 3 * passing.interceptions
        words = told(_thrown(passing), passing.yards, passing.touchdowns)
        yield Feat(worth + passing.completions / 4, words)
    if rushing := line.rushing:
        runs, gains = rushing.attempts, (rushing.yards, rushing.touchdowns)
        words = told(f"carried {times(runs)}" if runs else "ran", *gains, "had run" * (runs == 1))
        yield Feat(rushing.yards / 10 + TOUCHDOWN * rushing.touchdowns + runs / 8, words)
    if receiving := line.receiving:
        catches, gains = receiving.receptions, (receiving.yards, receiving.touchdowns)
        caught = f"caught {spelled(catches, 'pass', 'passes') if catches else 'passes'}"
        words = told(caught, *gains, "caught pass" * (catches == 1))
        yield Feat(receiving.yards / 12 + TOUCHDOWN * receiving.touchdowns, words)


def _thrown(passing: Passing) -> str:
    if not 0 < passing.completions <= passing.attempts:
        return "threw"
    if passing.completions < passing.attempts:
        return f"completed {passing.completions} of {passing.attempts} passes"
    few = {1: "his only pass", 2: "both of his passes"}
    return (
        f"completed {few.get(passing.attempts, f'all {in_words(passing.attempts)} of his passes')}"
    )


def _on_defense(line: PlayerLine) -> Iterator[Feat]:
    """An interception that he scored on is told once, and a sack is not told as a tackle too."""
    defense = line.defense or Defense()
    scores = line.interception_returns.touchdowns if line.interception_returns else 0
    has_more = defense.interceptions > scores
    counts = {
        "tackle": defense.tackles * (defense.tackles > defense.sacks),
        "sack": defense.sacks,
        "blocked kick": defense.kicks_blocked,
        "interception": defense.interceptions * has_more,
    }
    made = [some(count, noun) for noun, count in counts.items() if count]
    parts = [f"had {listed(made)}"] if made else []
    if scores and has_more:
        parts.append(_returned(in_words(scores), scores))
    elif scores:
        parts.insert(0, _returned(some(scores, "interception"), scores))
    takeaways = defense.interceptions + defense.kicks_blocked
    worth = 0.6 * defense.tackles + 2 * defense.sacks + 4 * takeaways + TOUCHDOWN * scores
    if parts:
        yield Feat(worth, AND_ALSO.join(parts))


def _otherwise(line: PlayerLine) -> Iterator[Feat]:
    if (kicking := line.kicking) and (made_goals := kicking.field_goals_made):
        yield Feat(3.0 * made_goals, f"kicked {some(made_goals, 'field goal')}")
    scores_by_noun = {
        "kick": line.returns.touchdowns if line.returns else 0,
        "fumble": line.fumbles.touchdowns if line.fumbles else 0,
        "blocked kick": line.defense.blocked_kick_touchdowns if line.defense else 0,
    }
    for noun, scores in scores_by_noun.items():
        if scores:
            yield Feat(TOUCHDOWN * scores, _returned(some(scores, noun), scores))


def _returned(what: str, scores: int) -> str:
    return f"returned {what} for {'a touchdown' if scores == 1 else 'touchdowns'}"
