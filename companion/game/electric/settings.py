"""Electric football's settings, with the league's values, and its fixed distances."""

from decimal import Decimal
from typing import Annotated

from msgspec import Meta

from companion.game.model.rulebook import (
    GameSettings,
    Periods,
    PeriodSeconds,
    Seconds,
    TrackBall,
    about,
)

KICKOFF_YARD_LINE = 45
EXTRA_POINT_YARDS = 10
TWO_POINT_YARDS = 2
PUNT_YARDS = 45
FREE_KICK_YARDS = 60
SACK_YARDS = 10
KICKER_YARDS_BACK = 8
END_ZONE_YARDS = 10
LIGHTEST_LIMIT_GRAMS, HEAVIEST_LIMIT_GRAMS = Decimal("0.1"), Decimal(100)


class ElectricSettings(GameSettings, frozen=True, kw_only=True):
    game = "electric"

    periods: Periods = 4
    plays_per_period: Annotated[int, Meta(ge=1, le=999), about("Counted plays in a period")] = 12
    period_seconds: Annotated[
        PeriodSeconds | None, about("Length of a timed period; if not set, plays are counted")
    ] = None
    overtime: Annotated[bool, about("Play a sudden-death period after a tie")] = True
    track_ball: TrackBall = True
    setup_clocks: Annotated[bool, about("Time the coaches' set-up")] = True
    offense_setup_seconds: Annotated[Seconds, about("Set-up time for the side with the ball")] = 60
    defense_setup_seconds: Annotated[Seconds, about("Set-up time for the other side")] = 90
    coverage_seconds: Annotated[float, Meta(ge=0.1, le=30), about("Coverage time on a kick")] = 3
    extra_point_seconds: Annotated[Seconds, about("Time to kick the extra point")] = 20
    timeouts_per_half: Annotated[int, Meta(ge=0, le=20), about("Time-outs a half, each side")] = 3
    timeout_seconds: Annotated[Seconds, about("Length of a time-out")] = 35
    timeout_extends_added_plays: Annotated[
        bool, about("A time-out before an added play adds another")
    ] = True
    forced_punt: Annotated[bool, about("Punt on fourth down unless across midfield")] = True
    longest_field_goal_yards: Annotated[
        int, Meta(ge=19, le=117), about("Longest field goal, from the kicker to the posts")
    ] = 63
    solitaire: Annotated[bool, about("The center switch runs every play")] = False
    weight_limit_grams: Annotated[Decimal, about("Heaviest figure, with its base")] = Decimal(3)
    round_weights: Annotated[bool, about("Round a weight to 0.1 g before judging it")] = False
    announce_not_cleared: Annotated[
        bool, about("At the toss, say who has not passed the weigh-in")
    ] = True

    def __post_init__(self) -> None:
        limit = self.weight_limit_grams
        if not (limit.is_finite() and LIGHTEST_LIMIT_GRAMS <= limit <= HEAVIEST_LIMIT_GRAMS):
            raise ValueError(
                f"weight_limit_grams: expected {LIGHTEST_LIMIT_GRAMS} to {HEAVIEST_LIMIT_GRAMS}"
            )
