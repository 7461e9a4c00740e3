"""The best lines of a game in words, and what each is worth in choosing an MVP."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.base.sides import Side
from companion.base.wording import counted
from companion.game.reports.player_lines import PlayerLine

from .grammar import in_words, listed, player_in_words, sentence, some, spelled, times, with_article
from .story import Story

TOUCHDOWN = 6.0
WORTH_A_SENTENCE = 4.0


class Feat(NamedTuple):
    worth: float  # in something like points
    words: str  # what follows his name


def feats(line: PlayerLine, has_yards: bool) -> list[Feat]:
    """The best first."""
    return sorted((*_on_offense(line, has_yards), *_otherwise(line)), reverse=True)


def worth_of(line: PlayerLine) -> float:
    lost = line.fumbles.lost if line.fumbles else 0
    return sum(each.worth for each in feats(line, has_yards=True)) - 2 * lost


def deeds(line: PlayerLine, has_yards: bool) -> str:
    """Such as "ran for 62 yards on five carries". A second feat is told if it is a large one."""
    best, *others = feats(line, has_yards) or [Feat(0, "")]
    second = [each.words for each in others[:1] if each.worth >= WORTH_A_SENTENCE]
    return ", and ".join((best.words, *second))


def best_lines(story: Story) -> str:
    """The leader's best two and the other side's best, and then the teams' own figures."""
    sentences: list[str] = []
    for side, most in ((story.ahead, 2), (story.ahead.other, 1)):
        lines = sorted(story.game.players[side], key=worth_of, reverse=True)[:most]
        for place, line in enumerate(e for e in lines if worth_of(e) >= WORTH_A_SENTENCE):
            text = f"{player_in_words(line.number, line.name)} {deeds(line, story.has_yards)}"
            if place == 0 and sentences:
                text = f"For {story.teams[side]}, {text}"
            elif place == 0:
                link = "to lead" if side is story.ahead and story.margin else "for"
                text = f"{text} {link} {story.teams[side]}"
            sentences.append(sentence(text))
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
    def gains(yards: int, touchdowns: int) -> str:
        parts = [counted(yards, "yard")] * (has_yards and yards > 0)
        parts += [some(touchdowns, "touchdown")] * bool(touchdowns)
        return f" for {listed(parts)}" if parts else ""

    def one_play(yards: int, touchdowns: int, noun: str) -> str:
        return with_article(f"{yards}-yard {'touchdown ' * touchdowns}{noun}")

    if (passing := line.passing) and passing.completions:
        thrown = f"{passing.completions} of {passing.attempts} passes"
        if passing.completions == passing.attempts:
            few = {1: "his only pass", 2: "both of his passes"}
            thrown = few.get(passing.attempts, f"all {in_words(passing.attempts)} of his passes")
        words = f"completed {thrown}{gains(passing.yards, passing.touchdowns)}"
        worth = passing.yards / 15 + 5 * passing.touchdowns - 3 * passing.interceptions
        yield Feat(worth + passing.completions / 4, words)
    if rushing := line.rushing:
        words = f"carried {times(rushing.attempts)}{gains(rushing.yards, rushing.touchdowns)}"
        if rushing.attempts == 1 and has_yards and rushing.yards > 0:
            words = f"had {one_play(rushing.yards, rushing.touchdowns, 'run')}"
        yield Feat(
            rushing.yards / 10 + TOUCHDOWN * rushing.touchdowns + rushing.attempts / 8, words
        )
    if receiving := line.receiving:
        caught = spelled(receiving.receptions, "pass", "passes")
        words = f"caught {caught}{gains(receiving.yards, receiving.touchdowns)}"
        if receiving.receptions == 1 and has_yards and receiving.yards > 0:
            words = f"caught {one_play(receiving.yards, receiving.touchdowns, 'pass')}"
        yield Feat(receiving.yards / 12 + TOUCHDOWN * receiving.touchdowns, words)


def _otherwise(line: PlayerLine) -> Iterator[Feat]:
    if defense := line.defense:
        counts = (
            (defense.tackles, "tackle", 0.6),
            (defense.sacks, "sack", 2.0),
            (defense.interceptions, "interception", 4.0),
            (defense.kicks_blocked, "blocked kick", 4.0),
        )
        if made := [some(count, noun) for count, noun, _ in counts if count]:
            yield Feat(sum(count * worth for count, _, worth in counts), f"had {listed(made)}")
    if (kicking := line.kicking) and (made_goals := kicking.field_goals_made):
        yield Feat(3.0 * made_goals, f"kicked {some(made_goals, 'field goal')}")
    run_back = ("kick", line.returns), ("interception", line.interception_returns)
    for noun, returns in (*run_back, ("fumble", line.fumbles)):
        if returns and (scores := returns.touchdowns):
            ending = "a touchdown" if scores == 1 else "touchdowns"
            yield Feat(TOUCHDOWN * scores, f"returned {some(scores, noun)} for {ending}")
