"""A game's figures as a post's tables."""

from collections.abc import Iterator

from companion.base.sides import Side
from companion.base.wording import counted
from companion.game.model.players import player_label
from companion.game.reports.glossary import GROUPS, TEAM_STATISTICS, Group, Statistic
from companion.game.reports.leaders import merits
from companion.game.reports.player_lines import PlayerLine

from .document import Block, Lines, Paragraph, Table
from .recap.story import Story

# A reader of a forum wants a few. The game's page has them all.
_TEAM_FIGURES = (
    *("plays", "yards", "first_downs", "turnovers", "penalties", "penalty_yards"),
    *("rushing_yards", "passing_yards", "times_sacked", "kicks_blocked", "punts"),
)
_GROUPS_IN_SHORT = GROUPS[:4]
ASSUMED = "*"


def line_score(story: Story) -> Table:
    game, names = story.game, story.game.names
    periods = {side: [str(getattr(each, side)) for each in story.periods] for side in Side}
    return Table(
        ["Team", *(each.period for each in story.periods), "Final" if game.winner else "Total"],
        [[names[side], *periods[side], str(game.score[side])] for side in Side],
        Lines(
            "", [f"{names[side]}: {'-'.join(periods[side])}, {game.score[side]}" for side in Side]
        ),
    )


def box_score(story: Story) -> list[Block]:
    tables = [*_team_totals(story), *(t for group in GROUPS for t in _players(story, group))]
    is_marked = any(c.endswith(ASSUMED) for t in tables for row in t.rows for c in row[1:])
    note = Paragraph(
        f"{ASSUMED} Estimated, since the spot of a catch or a fumble was not recorded."
    )
    return [*tables, note] if is_marked else [*tables]


def short_box_score(story: Story) -> Iterator[Block]:
    """For one game among a round's: the line score, and each team's totals and leaders."""
    if story.periods:
        yield line_score(story)
    for side in Side:
        totals = story.game.totals[side]
        counts = {"yard": totals.yards, "first down": totals.first_downs}
        counts["turnover"] = totals.turnovers
        lines = [", ".join(counted(count, noun) for noun, count in counts.items() if count)]
        for group in _GROUPS_IN_SHORT:
            for line in _best_first(story, side, group)[:1]:
                player = player_label(line.number, line.name)
                lines.append(f"{group.title}: {player}, {_in_words(story, line, group)}")
        if any(lines):
            yield Lines(story.game.names[side], [*filter(None, lines)])


def _team_totals(story: Story) -> Iterator[Table]:
    totals, names = story.game.totals, story.game.names
    rows = [
        [each.title, *(cell_of(totals[s], each, each.name in totals[s].assumed) for s in Side)]
        for each in TEAM_STATISTICS
        if each.name in _TEAM_FIGURES and any(getattr(totals[side], each.name) for side in Side)
    ]
    if rows:
        lines = [f"{title}: {home} / {away}" for title, home, away in rows]
        title = f"{names.home} / {names.away}"
        yield Table(["Team totals", names.home, names.away], rows, Lines(title, lines))


def _players(story: Story, group: Group) -> Iterator[Table]:
    if group.name == "returns" and story.game.halves:  # it has each kind of return apart as well
        return
    players = [
        (f"{player_label(line.number, line.name)} ({story.game.names[side]})", line)
        for side in Side
        for line in _best_first(story, side, group)
    ]
    if shown := _worth_showing(story, [line for _, line in players], group):
        rows = [[name, *(_own_cell(line, group, e) for e in shown)] for name, line in players]
        lines = [f"{name}: {_in_words(story, line, group)}" for name, line in players]
        yield Table([group.title, *(e.short for e in shown)], rows, Lines(group.title, lines))


def _best_first(story: Story, side: Side, group: Group) -> list[PlayerLine]:
    own = (line for line in story.game.players[side] if getattr(line, group.name))
    return sorted(own, key=lambda line: rank_in(line, group), reverse=True)


def _worth_showing(story: Story, lines: list[PlayerLine], group: Group) -> list[Statistic]:
    known = (e for e in group.statistics if e.short and (story.has_yards or not e.needs_spots))
    figures = [getattr(line, group.name) for line in lines]
    return [e for e in known if any(getattr(each, e.out_of or e.name) for each in figures)]


def _in_words(story: Story, line: PlayerLine, group: Group) -> str:
    """As leagues publish it, if every figure of that wording is known."""
    if group.name == "fumbles" and (own := line.fumbles):
        others = {"lost": own.lost, "recovered": own.recovered, "TD": own.touchdowns}
        parts = [counted(own.fumbles, "fumble")] * bool(own.fumbles)
        return ", ".join((*parts, *(f"{n} {word}" for word, n in others.items() if n))) or "0"
    if story.game.plays and story.has_yards:
        for name, _, words in merits(line):
            if name == group.name and words:
                return words + ASSUMED * (group.name in line.assumed)
    shown = _worth_showing(story, [line], group)
    return ", ".join(f"{each.short} {_own_cell(line, group, each)}" for each in shown) or "0"


def _own_cell(line: PlayerLine, group: Group, statistic: Statistic) -> str:
    is_assumed = statistic.needs_spots and group.name in line.assumed
    return cell_of(getattr(line, group.name), statistic, is_assumed)


def rank_in(line: PlayerLine, group: Group) -> list[int]:
    return [getattr(getattr(line, group.name), field) for field in group.ranked_by]


def cell_of(figures: object, statistic: Statistic, is_assumed: bool) -> str:
    if (value := getattr(figures, statistic.name)) is None:
        return ""
    out_of = f"/{getattr(figures, statistic.out_of)}" if statistic.out_of else ""
    return f"{value}{out_of}{ASSUMED * is_assumed}"
