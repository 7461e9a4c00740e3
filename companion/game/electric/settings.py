"""Electric football's settings."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, field

from companion.game.model.field import LENGTH
from companion.game.model.rulebook import (
    GameSettings,
    Periods,
    PeriodSeconds,
    Seconds,
    SettingGroup,
    TrackBall,
)

from .foul_costs import FoulCost, check_foul_names

LIGHTEST_LIMIT_GRAMS, HEAVIEST_LIMIT_GRAMS = Decimal("0.1"), Decimal(100)

Plays = Annotated[int, Meta(ge=1, le=999)]
Yards = Annotated[int, Meta(ge=1, le=LENGTH - 1)]

WarningSeconds = Annotated[int, Meta(ge=1, le=3600)]

GAME, CLOCKS, KICKS, FOULS, OVERTIME, WEIGH_IN = SettingGroup


class ElectricSettings(GameSettings, frozen=True, kw_only=True):
    game = "electric"

    periods: Periods = 4
    plays_per_period: Annotated[Plays, GAME.about("Counted plays in a period")] = 12
    period_seconds: Annotated[
        PeriodSeconds | None, GAME.about("Length of a timed period; if not set, plays are counted")
    ] = None
    possessions_per_side: Annotated[
        Annotated[int, Meta(ge=1, le=20)] | None,
        GAME.about("Possessions for each side; if set, the game has these in place of periods"),
    ] = None
    possession_yard_line: Annotated[
        Yards, GAME.about("Own yard line where those possessions start")
    ] = 20
    track_ball: TrackBall = True
    sack_yards: Annotated[int, Meta(ge=0, le=50), GAME.about("Loss on a sack")] = 10
    sack_at_spot: Annotated[bool, GAME.about("A sack is dead at its spot instead")] = False
    change_ends: Annotated[
        bool, GAME.about("Once a goal is picked, change ends after each period")
    ] = True
    solitaire: Annotated[bool, GAME.about("The center switch runs every play")] = False

    setup_clocks: Annotated[bool, CLOCKS.about("Time the coaches' set-up")] = True
    offense_setup_seconds: Annotated[
        Seconds, CLOCKS.about("Set-up time for the side with the ball")
    ] = 60
    defense_setup_seconds: Annotated[Seconds, CLOCKS.about("Set-up time for the other side")] = 90
    auto_start_clocks: Annotated[
        bool, CLOCKS.about("At the box, entering a result starts the next set-up")
    ] = False
    pass_seconds: Annotated[
        Seconds | None, CLOCKS.about("Time to pass, once the offense stops the board")
    ] = None
    adjust_seconds: Annotated[
        Seconds | None, CLOCKS.about("Time to adjust figures, at any other stop in a play")
    ] = None
    timeouts_per_half: Annotated[
        int, Meta(ge=0, le=20), CLOCKS.about("Time-outs a half, each side")
    ] = 3
    timeout_seconds: Annotated[Seconds, CLOCKS.about("Length of a time-out")] = 35
    timeout_adds_play: Annotated[bool, CLOCKS.about("A time-out adds a play to its period")] = True
    timeout_extends_added_plays: Annotated[
        bool, CLOCKS.about("A time-out before an added play adds another")
    ] = True
    half_warning_seconds: Annotated[
        WarningSeconds | None, CLOCKS.about("The game clock stops with this long left to half-time")
    ] = None
    final_warning_seconds: Annotated[
        WarningSeconds | None, CLOCKS.about("The game clock stops with this long left in the game")
    ] = None
    timeout_stops_game_clock: Annotated[
        bool, CLOCKS.about("After a time-out, the game clock waits for the snap")
    ] = False
    score_stops_game_clock: Annotated[
        bool, CLOCKS.about("A score stops the game clock until the kickoff")
    ] = False
    incomplete_stops_game_clock: Annotated[
        bool, CLOCKS.about("An incomplete pass stops the game clock until the snap")
    ] = False
    out_of_bounds_stops_game_clock: Annotated[
        bool, CLOCKS.about("Going out of bounds stops the game clock until the snap")
    ] = False

    coverage_seconds: Annotated[
        float, Meta(ge=0.1, le=30), KICKS.about("Coverage time on a kick")
    ] = 3
    kickoff_yard_line: Annotated[Yards, KICKS.about("Own yard line for a kickoff")] = 45
    kickoff_touchback_yard_line: Annotated[
        Yards, KICKS.about("Own yard line after a kickoff's touchback")
    ] = 20
    touchback_yard_line: Annotated[
        Yards, KICKS.about("Own yard line after any other touchback")
    ] = 20
    free_kick_yard_line: Annotated[
        Yards, KICKS.about("Own yard line for the free kick after a safety")
    ] = 20
    free_kick_yards: Annotated[Yards, KICKS.about("Length of a free kick")] = 60
    punt_yards: Annotated[Yards, KICKS.about("Length of a punt")] = 45
    forced_punt: Annotated[bool, KICKS.about("Punt on fourth down unless across midfield")] = True
    longest_field_goal_yards: Annotated[
        int, Meta(ge=19, le=117), KICKS.about("Longest field goal, from the kicker to the posts")
    ] = 63
    kicker_depth_yards: Annotated[
        int, Meta(ge=0, le=20), KICKS.about("How far behind the line a field goal is kicked")
    ] = 8
    extra_point_seconds: Annotated[Seconds, KICKS.about("Time to kick the extra point")] = 20
    extra_point_yard_line: Annotated[
        Yards, KICKS.about("Opponents' yard line for the extra point")
    ] = 10
    two_point_yard_line: Annotated[
        Yards, KICKS.about("Opponents' yard line for a two-point try")
    ] = 2

    delay_stops_game_clock: Annotated[
        bool, FOULS.about("A delay of game stops the game clock until the next set-up")
    ] = False
    fouls: Annotated[dict[str, FoulCost], FOULS.about("Your own fouls, beside the usual eight")] = (
        field(default_factory=dict)
    )

    overtime: Annotated[bool, OVERTIME.about("Play overtime after a tie")] = True
    overtime_format: Annotated[
        Literal["sudden_death", "possessions"], OVERTIME.about("How overtime is played")
    ] = "sudden_death"
    overtime_periods: Annotated[
        int,
        Meta(ge=0, le=20),
        OVERTIME.about("Periods or rounds before a tie stands; 0 plays on until someone wins"),
    ] = 1
    overtime_plays: Annotated[
        Plays | None, OVERTIME.about("Counted plays in sudden death; if not set, as in any period")
    ] = None
    overtime_seconds: Annotated[
        PeriodSeconds | None,
        OVERTIME.about("Length of timed sudden death; if not set, as in any period"),
    ] = None
    overtime_yard_line: Annotated[
        Yards, OVERTIME.about("Where an overtime possession starts, counted from the own goal line")
    ] = 75

    weight_limit_grams: Annotated[Decimal, WEIGH_IN.about("Heaviest figure, with its base")] = (
        Decimal(3)
    )
    round_weights: Annotated[bool, WEIGH_IN.about("Round a weight to 0.1 g before judging it")] = (
        False
    )
    figures_per_side: Annotated[
        int, Meta(ge=1, le=99), WEIGH_IN.about("Figures that must pass to clear a team")
    ] = 11
    announce_not_cleared: Annotated[
        bool, WEIGH_IN.about("At the toss, say who has not passed the weigh-in")
    ] = True

    def __post_init__(self) -> None:
        limit = self.weight_limit_grams
        if not (limit.is_finite() and LIGHTEST_LIMIT_GRAMS <= limit <= HEAVIEST_LIMIT_GRAMS):
            raise ValueError(
                f"weight_limit_grams: expected {LIGHTEST_LIMIT_GRAMS} to {HEAVIEST_LIMIT_GRAMS}"
            )
        check_foul_names(self.fouls)
