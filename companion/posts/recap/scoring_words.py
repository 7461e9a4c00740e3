"""A score as a noun: "a 12-yard run by Reed"."""

import re
from collections import Counter
from collections.abc import Sequence

from companion.game.football.words import PLAY_NAMES
from companion.game.model.commands import KICKOFFS, KICKS, TRIES, Play
from companion.game.model.events import Ending
from companion.game.model.players import PlayKind

from .grammar import listed, some, with_article
from .story import ScoringPlay, Story

_WITH_LENGTH = re.compile(r"an? (?P<yards>\d+)-yard (?P<noun>.+?)(?P<who>| (?:by|from|to) .+)")


def kind_of(score: ScoringPlay) -> str:
    if score.line.play in TRIES:
        return "returned try" if score.side is not score.line.possession else "try"
    if score.line.ending is Ending.GOOD:
        return "field goal"
    return "safety" if score.line.ending is Ending.SAFETY else "touchdown"


def all_described(story: Story, scores: Sequence[ScoringPlay]) -> str:
    """Two are each told. More are counted, as in "two touchdowns and a field goal"."""
    if len(scores) == len(plays := dict.fromkeys(_play(story, each) for each in scores)) == 2:
        one, other = map(_WITH_LENGTH.fullmatch, plays)
        if one and other and one.group("noun", "who") == other.group("noun", "who"):
            nouns = "passes" if one["noun"] == "pass" else f"{one['noun']}s"
            return f"{nouns} of {one['yards']} and {other['yards']} yards{one['who']}"
        return listed(plays)
    counts = Counter(map(kind_of, scores)).most_common()
    return listed(some(n, kind, kind[:-1] + "ies" if kind[-1] == "y" else "") for kind, n in counts)


def described(story: Story, score: ScoringPlay) -> str:
    """With its try, where that was a two-pointer that counted."""
    has_two = score.attempt and score.attempt.play is Play.TWO_POINT and score.attempt.points
    return _play(story, score) + (" and a two-point conversion" if has_two else "")


def _play(story: Story, score: ScoringPlay) -> str:
    line, players = score.line, score.line.players

    def phrase(noun: str, yards: int | None, *named: tuple[str, object]) -> str:
        length = f"{yards}-yard " if yards and yards > 0 else ""
        names = ((lead_in, story.player(score.side, number)) for lead_in, number in named)
        return with_article(length + noun) + "".join(f" {to} {who}" for to, who in names if who)

    if (kind := kind_of(score)) == "field goal":
        return phrase(kind, line.kick_yards, ("by", players.kicker))
    if kind != "touchdown":
        return with_article(kind)
    if loose := _loose_ball(score):
        return phrase(loose[0], None, (loose[1], players.recoverer))
    if score.side is not line.possession:
        noun, number = _return(score)
        return phrase(noun, None if line.missing else line.return_yards, ("by", number))
    if line.play is not Play.SCRIMMAGE:
        return "a kick recovered for a touchdown"
    if line.yards is not None or not story.has_yards:
        if line.kind is PlayKind.RUN:
            return phrase(_scoring("run", line.yards), line.yards, ("by", players.runner))
        if line.kind is PlayKind.PASS:
            named = ("from", players.passer), ("to", players.receiver)
            return phrase(_scoring("pass", line.yards), line.yards, *named)
    return phrase("touchdown", line.yards)


def _scoring(noun: str, yards: int | None) -> str:
    """A run reads as a score only with its length."""
    return noun if yards else f"touchdown {noun}"


def _loose_ball(score: ScoringPlay) -> tuple[str, str] | None:
    """A touchdown by whoever recovered the ball: its noun, and what leads in to his name."""
    line = score.line
    if line.fumble_ended_carry:
        was_run_back = line.play in KICKS or line.kind is PlayKind.INTERCEPTION
        is_own = (score.side is line.possession) != was_run_back
        return f"fumble {'recovery' if is_own else 'return'}", "by"
    if line.play and " is blocked" in line.words:  # an earlier release stored only the words
        return f"blocked {PLAY_NAMES[line.play]}", "recovered by"
    return None


def _return(score: ScoringPlay) -> tuple[str, object]:
    """What the side without the ball scored on, and who ran it in."""
    line, players = score.line, score.line.players
    if line.play in KICKOFFS:
        return "kickoff return", players.returner
    if line.play is Play.FIELD_GOAL:
        return "blocked kick", None
    if line.play is Play.PUNT:
        return "punt return", players.returner
    if line.kind is PlayKind.INTERCEPTION:
        return "interception return", players.interceptor
    return ("fumble return", None) if line.kind else ("defensive touchdown", None)
