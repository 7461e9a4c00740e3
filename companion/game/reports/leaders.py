"""A side's leading players, with their lines as leagues publish them: "6 of 8, 175 yards"."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from companion.base.wording import counted

from .player_lines import PlayerLine
from .statistics import Totals


class Leader(Struct, frozen=True):
    group: str  # a field of PlayerLine
    number: str
    name: str
    words: str


def leaders(lines: Sequence[PlayerLine]) -> list[Leader]:
    """The best in each group that `merits` ranks, if anybody has a line there."""
    best: dict[str, tuple[tuple[int, int], Leader]] = {}
    for line in lines:
        for group, merit, words in merits(line):
            if group not in best or merit > best[group][0]:
                best[group] = merit, Leader(group, line.number, line.name, words)
    return [best[group][1] for group in PlayerLine.__struct_fields__ if group in best]


def merits(line: PlayerLine) -> Iterator[tuple[str, tuple[int, int], str]]:
    """Each group that the player has a line in, what ranks him there, and the line in words."""
    for group, merit, parts in (*_in_words(line), *_kicks_in_words(line)):
        yield group, merit, ", ".join(filter(None, parts))


def sack_words(totals: Totals) -> str:
    """What lies between the passers' yards and their team's."""
    sacks = f"Sacked {counted(totals.times_sacked, 'time')}"
    if not totals.sack_yards:
        return f"{sacks}."
    net = counted(totals.passing_yards, "yard")
    return f"{sacks}, losing {counted(totals.sack_yards, 'yard')}. Net passing: {net}."


def _in_words(line: PlayerLine) -> Iterator[tuple[str, tuple[int, int], list[str]]]:
    if (passing := line.passing) and passing.attempts:
        parts = [f"{passing.completions} of {passing.attempts}", _yards(line, "passing")]
        parts += [_if_any(passing.touchdowns, "TD"), _if_any(passing.interceptions, "INT")]
        yield "passing", (passing.yards, passing.attempts), parts
    if rushing := line.rushing:
        parts = [counted(rushing.attempts, "run"), _yards(line, "rushing")]
        parts += [_if_any(rushing.touchdowns, "TD")]
        yield "rushing", (rushing.yards, rushing.attempts), parts
    if receiving := line.receiving:
        parts = [counted(receiving.receptions, "catch", "catches"), _yards(line, "receiving")]
        parts += [_if_any(receiving.touchdowns, "TD")]
        yield "receiving", (receiving.yards, receiving.receptions), parts
    if defense := line.defense:
        counts = (
            (defense.tackles, "tackle"),
            (defense.sacks, "sack"),
            (defense.kicks_blocked, "blocked kick"),
        )
        parts = [counted(count, noun) for count, noun in counts if count]
        scores = defense.blocked_kick_touchdowns
        parts += [_if_any(defense.interceptions, "INT"), _if_any(scores, "TD")]
        big_plays = defense.sacks + defense.interceptions + defense.kicks_blocked + scores
        yield "defense", (defense.tackles + big_plays, big_plays), parts


def _kicks_in_words(line: PlayerLine) -> Iterator[tuple[str, tuple[int, int], list[str]]]:
    if kicking := line.kicking:
        made, extra = kicking.field_goals_made, kicking.extra_points_made
        parts = [_out_of(made, kicking.field_goals_tried, "FG"), _longest(kicking.longest)]
        parts += [_out_of(extra, kicking.extra_points_tried, "XP")]
        yield "kicking", (3 * made + extra, kicking.longest), parts
    if punting := line.punting:
        parts = [counted(punting.punts, "punt"), _yards(line, "punting")]
        parts += [_longest(punting.longest)] if punting.punts > 1 else []
        yield "punting", (punting.yards, punting.punts), parts
    for group in ("kick_returns", "punt_returns", "interception_returns"):
        # An interception that was not run back is in the defense's line.
        if (run := getattr(line, group)) and (run.yards or group != "interception_returns"):
            parts = [counted(run.returns, "return"), _yards(line, group)]
            yield group, (run.yards, run.returns), [*parts, _if_any(run.touchdowns, "TD")]


def _yards(line: PlayerLine, group: str) -> str:
    """Yards that rest on an assumed spot say so."""
    return "about " * (group in line.assumed) + counted(getattr(line, group).yards, "yard")


def _out_of(made: int, tried: int, abbreviation: str) -> str:
    return f"{made} of {tried} {abbreviation}" if tried else ""


def _longest(yards: int) -> str:
    return f"longest {yards}" if yards else ""


def _if_any(count: int, abbreviation: str) -> str:
    return f"{count} {abbreviation}" if count else ""
