"""A typed box score as players' lines, and the team's totals that follow from those."""

from collections.abc import Mapping, Sequence
from typing import get_args, get_type_hints

from companion.base.errors import BadInput, errors_prefixed
from companion.base.sides import Side
from companion.base.validation import unknown
from companion.game.model.box_score import BoxScore, TypedLine
from companion.game.model.players import player_label
from companion.game.model.state import Step

from .glossary import GROUPS, Combines, Group, Statistic
from .player_lines import PlayerLine, PlayerLines, combined
from .statistics import Totals

# What can be typed, by its key in a line's `counts`.
TYPABLE: dict[str, tuple[Group, Statistic]] = {
    f"{group.name}_{each.name}": (group, each)
    for group in GROUPS
    for each in group.statistics
    if each.combines is not Combines.DERIVED
}
_KIND_OF = {group.name: get_args(get_type_hints(PlayerLine)[group.name])[0] for group in GROUPS}


def typed_players(steps: Sequence[Step]) -> PlayerLines | None:
    """None unless the game has been given a box score."""
    given = [step.command for step in steps if isinstance(step.command, BoxScore)]

    def latest(side: Side) -> list[PlayerLine]:
        found = (lines for each in reversed(given) if (lines := getattr(each, side)) is not None)
        return [as_player_line(each) for each in next(found, ()) if any(each.counts.values())]

    return PlayerLines(latest(Side.HOME), latest(Side.AWAY)) if given else None


def as_player_line(typed: TypedLine) -> PlayerLine:
    counts: dict[str, dict[str, int]] = {}
    for key, count in typed.counts.items():
        if count and key in TYPABLE:
            group, statistic = TYPABLE[key]
            own = counts.setdefault(group.name, {})
            own[statistic.name] = count
            if statistic.out_of:  # a notebook may have only the kicks that were made
                own.setdefault(statistic.out_of, count)
    groups = {name: _KIND_OF[name](**own) for name, own in counts.items()}
    number = str(typed.number or "")
    # As in a game that is played, `returns` are those of kicks and of punts together.
    apart = [groups[name] for name in ("kick_returns", "punt_returns") if name in groups]
    if apart:
        groups.pop("returns", None)
    together = [PlayerLine(number, returns=each) for each in apart]
    return combined([*together, PlayerLine(number, typed.name, **groups)])


def typed_totals(lines: Sequence[PlayerLine]) -> Totals:
    def total(group: str, name: str) -> int:
        return sum(getattr(getattr(line, group), name, 0) for line in lines)

    runs, rushing_yards = total("rushing", "attempts"), total("rushing", "yards")
    passes, sacks = total("passing", "attempts"), total("passing", "sacks")
    passing_yards = total("passing", "yards") or total("receiving", "yards")
    intercepted, lost = total("passing", "interceptions"), total("fumbles", "lost")
    return Totals(
        plays=runs + passes + sacks,
        yards=rushing_yards + passing_yards,
        turnovers=intercepted + lost,
        runs=runs,
        rushing_yards=rushing_yards,
        pass_attempts=passes,
        completions=total("passing", "completions"),
        passing_yards=passing_yards,
        interceptions_thrown=intercepted,
        times_sacked=sacks,
        kicks_blocked=total("defense", "kicks_blocked"),
        fumbles=total("fumbles", "fumbles"),
        fumbles_lost=lost,
        punts=total("punting", "punts"),
        punt_yards=total("punting", "yards"),
        kick_returns=total("kick_returns", "returns"),
        kick_return_yards=total("kick_returns", "yards"),
        punt_returns=total("punt_returns", "returns"),
        punt_return_yards=total("punt_returns", "yards"),
        interception_return_yards=total("interception_returns", "yards"),
        field_goals_made=total("kicking", "field_goals_made"),
        field_goals_tried=total("kicking", "field_goals_tried"),
    )


def check_lines(lines: Sequence[TypedLine]) -> None:
    """Raises BadInput, which names the player."""
    labels = [player_label(each.number or "", each.name) for each in lines]
    for label, line in zip(labels, lines, strict=True):
        with errors_prefixed(label):
            if labels.count(label) > 1:
                raise BadInput("has two lines; make them one")
            check_counts(line.counts)


def check_counts(counts: Mapping[str, int]) -> None:
    for key, count in counts.items():
        if key not in TYPABLE:
            raise BadInput(unknown("statistic", key, TYPABLE))
        group, statistic = TYPABLE[key]
        if count < 0 and not statistic.needs_spots:
            raise BadInput(f"{statistic.title.lower()} cannot be fewer than none")
        whole = f"{group.name}_{statistic.out_of}"
        is_optional = group.name == "kicking" and not counts.get(whole)
        if statistic.out_of and count > counts.get(whole, 0) and not is_optional:
            tried = f"{TYPABLE[whole][1].title.lower()} ({counts.get(whole, 0)})"
            raise BadInput(f"has more {statistic.title.lower()} ({count}) than {tried}")
