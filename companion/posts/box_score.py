"""A game's figures as a post's tables."""

from collections.abc import Iterator

from companion.base.sides import Side
from companion.base.wording import counted
from companion.game.model.players import player_label
from companion.game.reports.glossary import GROUPS, TEAM_STATISTICS, Group, Statistic
from companion.game.reports.leaders import leaders, merits
from companion.game.reports.player_lines import PlayerLine
from companion.game.reports.report import GameReport

from .document import Block, Lines, Paragraph, Table
from .recap.story import Story

# A reader of a forum wants a few. The game's page has them all.
_TEAM_FIGURES = (
    *("plays", "yards", "first_downs", "turnovers", "penalties", "penalty_yards"),
    *("rushing_yards", "passing_yards", "times_sacked", "kicks_blocked", "punts"),
)
ASSUMED = "*"


def line_score(game: GameReport) -> Table:
    periods = {side: [str(getattr(each, side)) for each in game.line_score] for side in Side}
    total = "Final" if game.winner else "Total"
    return Table(
        ["Team", *(each.period for each in game.line_score), total],
        [[game.names[side], *periods[side], str(game.score[side])] for side in Side],
        Lines("", [f"{game.names[s]}: {'-'.join(periods[s])}, {game.score[s]}" for s in Side]),
    )


def box_score(story: Story) -> list[Block]:
    tables = [*_team_totals(story), *(t for group in GROUPS for t in _players(story, group))]
    is_marked = any(c.endswith(ASSUMED) for t in tables for row in t.rows for c in row[1:])
    note = Paragraph(f"{ASSUMED} From a spot that was assumed.")
    return [*tables, note] if is_marked else [*tables]


def short_box_score(story: Story) -> Iterator[Block]:
    """For one game among a round's: the line score, and each team's totals and leaders."""
    game = story.game
    if game.line_score:
        yield line_score(game)
    for side in Side:
        totals = game.totals[side]
        counts = ((totals.yards, "yard"), (totals.first_downs, "first down"))
        own = [counted(*each) for each in (*counts, (totals.turnovers, "turnover")) if each[0]]
        lines = [", ".join(own)] * bool(own) + [
            f"{each.group.capitalize()}: {player_label(each.number, each.name)}, {each.words}"
            for each in leaders(game.players[side])
            if story.has_yards
        ]
        if lines:
            yield Lines(game.names[side], lines)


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
    game = story.game
    if group.name == "returns" and game.halves:  # which has each kind of return apart as well
        return
    everybody = [getattr(line, group.name) for side in Side for line in game.players[side]]
    shown = [
        each
        for each in group.statistics
        if each.short
        and (story.has_yards or not each.needs_spots)
        and any(getattr(figures, each.out_of or each.name, 0) for figures in everybody)
    ]
    rows, lines = [], []
    for side in Side:
        own = (line for line in game.players[side] if getattr(line, group.name))
        for line in sorted(own, key=lambda each: rank_in(each, group), reverse=True):
            figures, is_assumed = getattr(line, group.name), group.name in line.assumed
            player = f"{player_label(line.number, line.name)} ({game.names[side]})"
            cells = [cell_of(figures, each, is_assumed and each.needs_spots) for each in shown]
            pairs = zip(shown, cells, strict=True)
            in_short = ", ".join(f"{e.short} {cell}" for e, cell in pairs if cell.strip("0/*"))
            in_words = {name: words for name, _, words in merits(line) if story.has_yards}
            rows.append([player, *cells])
            lines.append(f"{player}: {(not is_assumed and in_words.get(group.name)) or in_short}")
    if rows and shown:
        yield Table([group.title, *(e.short for e in shown)], rows, Lines(group.title, lines))


def rank_in(line: PlayerLine, group: Group) -> list[int]:
    return [getattr(getattr(line, group.name), field) for field in group.ranked_by]


def cell_of(figures: object, statistic: Statistic, is_assumed: bool) -> str:
    if (value := getattr(figures, statistic.name)) is None:
        return ""
    out_of = f"/{getattr(figures, statistic.out_of)}" if statistic.out_of else ""
    return f"{value}{out_of}{ASSUMED * is_assumed}"
