"""The games that there are, their named rule sets, and how a `new_game` command becomes a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, get_args

import msgspec

from companion.base.commands import Command
from companion.base.copying import replace
from companion.base.errors import BadInput, errors_prefixed
from companion.base.sides import PerSide
from companion.base.validation import convert, unknown

from .electric.foul_costs import FoulCost, check_foul_costs
from .electric.rulebook import Electric
from .electric.settings import ElectricSettings
from .football import periods
from .model.commands import Call, FootballCommand, NewGame, Result
from .model.events import CommandEvent
from .model.old_rules import RULES_VERSION
from .model.rulebook import GameSettings, Rulebook
from .model.state import State
from .tabletop.commands import Flip, RunPlay, Slide, TableTopCommand
from .tabletop.rulebook import TableTop
from .tabletop.settings import TableTopSettings
from .tabletop.state import Remarked

DEFAULT_RULE_SET = "league"
DEFAULT_COLORS = PerSide("#d8342c", "#1f6fd6")


class CalledPlay(Command, tag="called_play", frozen=True):
    """A call and its play, which are accepted together or not at all, and undone together."""

    call: Call
    play: Result | Slide | RunPlay | Flip


GameCommand = FootballCommand | TableTopCommand | CalledPlay
GAME_COMMANDS: tuple[type[GameCommand], ...] = get_args(GameCommand)
StoredEvent = CommandEvent | Remarked
RULEBOOKS: dict[type[GameSettings], Callable[[Any], Rulebook]] = {
    ElectricSettings: Electric,
    TableTopSettings: TableTop,
}


@dataclass(frozen=True, slots=True)
class RuleSet:
    settings: GameSettings
    description: str = ""


# What the league chooses differently goes here. The defaults are for games that lack a key.
LEAGUE = ElectricSettings()
PRO_FOULS = {
    "false_start": FoulCost(5),
    "holding": FoulCost(10),
    "pass_interference": FoulCost(10, first_down=True),
    "personal_foul": FoulCost(15, first_down=True),
}

SHIPPED: Mapping[str, RuleSet] = {
    "league": RuleSet(LEAGUE, "Electric football: four quarters of 12 plays"),
    "timed": RuleSet(
        replace(LEAGUE, periods=2, period_seconds=30 * 60),
        "Electric football: two 30-minute halves",
    ),
    "quick": RuleSet(
        replace(
            LEAGUE,
            plays_per_period=5,
            offense_setup_seconds=30,
            defense_setup_seconds=45,
            timeouts_per_half=1,
            timeout_seconds=20,
            forced_punt=False,
            announce_not_cleared=False,
        ),
        "Electric football for children: short quarters and clocks",
    ),
    "solitaire": RuleSet(
        replace(LEAGUE, setup_clocks=False, solitaire=True, announce_not_cleared=False),
        "Electric football alone: no set-up clocks, and one switch",
    ),
    "tabletop": RuleSet(TableTopSettings(), "Table Top Football: two 15-minute halves"),
    "tournament": RuleSet(
        replace(
            LEAGUE,
            periods=2,
            period_seconds=30 * 60,
            defense_setup_seconds=70,
            pass_seconds=30,
            adjust_seconds=15,
            kickoff_yard_line=30,
            sack_at_spot=True,
            delay_stops_game_clock=True,
            forced_punt=False,
        ),
        "Electric football against the clock: timed halves, passes and adjustments",
    ),
    "club": RuleSet(
        replace(
            LEAGUE,
            plays_per_period=15,
            timeout_adds_play=False,
            adjust_seconds=10,
            weight_limit_grams=Decimal("4.0"),
        ),
        "Electric football: four quarters of 15 plays, and figures of up to 4 g",
    ),
    "shootout": RuleSet(
        replace(LEAGUE, possessions_per_side=1, overtime_format="possessions", overtime_periods=0),
        "Electric football: one possession a side, and more until someone wins",
    ),
    "pro": RuleSet(
        replace(
            LEAGUE,
            kickoff_yard_line=35,
            kickoff_touchback_yard_line=25,
            extra_point_yard_line=15,
            sack_at_spot=True,
            forced_punt=False,
            fouls=PRO_FOULS,
        ),
        "Electric football with the professionals' kicks and fouls",
    ),
}
# Any other shipped set gives way to a user's own of the same name.
RESERVED_NAMES = ("league", "timed", "quick", "solitaire", "tabletop")
USUAL_RULE_SETS = {ElectricSettings.game: DEFAULT_RULE_SET, TableTopSettings.game: "tabletop"}


def as_fields(settings: GameSettings) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(settings)
    return fields


def changed(settings: GameSettings, changes: Mapping[str, Any]) -> GameSettings:
    check_foul_costs(changes.get("fouls"))
    return convert(as_fields(settings) | dict(changes), type(settings))


def with_defaults(request: NewGame, rule_sets: Mapping[str, RuleSet]) -> NewGame:
    """`request` with every setting in it, so that it begins the same game on any box."""
    name = request.rules or DEFAULT_RULE_SET
    if request.game is not None:
        base = _default_settings(request.game)
        name = request.rules or default_rule_set_for(base)
    elif name in rule_sets:
        base = rule_sets[name].settings
    else:
        raise BadInput(f"rules: {unknown('rule set', name, rule_sets)}")
    with errors_prefixed("set"):
        settings = changed(base, request.set)
    team_names = RULEBOOKS[type(settings)](settings).terms.team_names
    return NewGame(
        rules=name,
        home=(request.home or "").strip() or team_names.home,
        away=(request.away or "").strip() or team_names.away,
        home_color=request.home_color or DEFAULT_COLORS.home,
        away_color=request.away_color or DEFAULT_COLORS.away,
        set=as_fields(settings),
        matchup=request.matchup,
        game=settings.game,
        format=request.format or RULES_VERSION,
    )


def rulebook_for(game: NewGame) -> Rulebook:
    """For a game that has been `with_defaults`, perhaps by a release with settings that we lack."""
    plain = _default_settings(game.game or "")
    known = {key: value for key, value in game.set.items() if key in plain.__struct_fields__}
    return RULEBOOKS[type(plain)](changed(plain, known))


def opening_state(game: NewGame, rulebook: Rulebook) -> State:
    """The state at the toss of a game that has been `with_defaults`."""
    assert game.format and game.rules and game.home and game.away
    names = PerSide(game.home, game.away)
    colors = PerSide(game.home_color or DEFAULT_COLORS.home, game.away_color or DEFAULT_COLORS.away)
    state = rulebook.state_type(game.format, rulebook.terms, game.rules, names, colors)
    return periods.open_game(state)


def default_rule_set_for(settings: GameSettings) -> str:
    """The shipped set that is this game as it is usually played."""
    return USUAL_RULE_SETS[settings.game]


def _default_settings(game: str) -> GameSettings:
    kinds = {kind.game: kind for kind in RULEBOOKS}
    if game not in kinds:
        raise BadInput(f"game: {unknown('game', game, kinds)}")
    return kinds[game]()
