"""What happened, as the rules say it. Sounds, notices, drives and reports all read these."""

from enum import StrEnum

from msgspec import Struct

from companion.base.sides import PerSide, Side

from .clocks import ClockName
from .commands import Play
from .players import Players, PlayKind


class Event(Struct, frozen=True, tag_field="event", omit_defaults=True):
    """Events are stored, so a tag, a field's name and its default must never change."""


class Ending(StrEnum):
    DOWN = "down"  # dead in the field of play
    TOUCHBACK = "touchback"
    TOUCHDOWN = "touchdown"
    SAFETY = "safety"
    GOOD = "good"
    NO_GOOD = "no_good"
    PENALTY = "penalty"


class PlayEnded(Event, tag="play_ended", frozen=True):
    """A play is over, or a penalty has been marked off."""

    play: Play
    offense: Side
    ending: Ending
    holder: Side  # the side that ended with the ball, before any turnover on downs
    spot: int | None = None
    yards: int | None = None  # what the offense gained, if it never lost the ball
    scorer: Side | None = None
    points: int = 0
    first_down: bool = False
    on_downs: bool = False
    sacked: bool = False
    returned: bool = True  # false for a kick that nobody ran back
    fumbled: bool = False
    intercepted: bool = False
    changed_hands: bool = False  # the defense had the ball at some time in the play
    foul: str | None = None
    offender: Side | None = None
    remarks: tuple[str, ...] = ()  # the game's own sentences on how the play went
    kind: PlayKind | None = None  # of a scrimmage down, if it is known and was no sack
    players: Players = Players()
    landed_at: int | None = None  # where a kick came down, by the rules or by Table Top's slide
    blocked: bool = False
    out_of_bounds: bool = False
    caught_at: int | None = None  # of a kick or an interception, if somebody has said
    lost_at: int | None = None  # of a fumble, likewise
    onside: bool = False
    kick_yards: int | None = None  # of a field goal, from the kicker to the posts

    @property
    def lost_ball(self) -> bool:
        return self.holder is not self.offense


class Credited(Event, tag="credited", frozen=True):
    """An earlier play's kind, players or spots have been changed."""

    play: int  # its number, as `State.plays_ended` counts
    ended: PlayEnded  # as it now stands


class BallTaken(Event, tag="ball_taken", frozen=True):
    """A side has taken the ball from the other, and the play goes on."""

    side: Side


class PossessionChanged(Event, tag="possession_changed", frozen=True):
    """After a play, the other side has the ball."""

    side: Side


class PossessionBegan(Event, tag="possession_began", frozen=True):
    """In a round of possessions, a side has been given the ball at the starting line."""

    side: Side


class TimeoutCalled(Event, tag="timeout_called", frozen=True):
    side: Side


class LastPlayIsNext(Event, tag="last_play_is_next", frozen=True):
    pass


class PeriodEnded(Event, tag="period_ended", frozen=True):
    """Any period but the game's last."""

    closes_half: bool


class GameEnded(Event, tag="game_ended", frozen=True):
    pass


class Corrected(Event, tag="corrected", frozen=True):
    points: PerSide[int]  # added to the score; negative if taken away
    changed_possession: bool = False
    closed_half: bool = False


CommandEvent = (
    PlayEnded | BallTaken | PossessionChanged | TimeoutCalled | LastPlayIsNext | PeriodEnded
    | GameEnded | Corrected | Credited | PossessionBegan
)  # fmt: skip


# These are worked out from a game's corrections, and are not stored.


class Overturned(Event, tag="overturned", frozen=True):
    """A correction has taken away the score of the play that has just ended."""


class DriveResumed(Event, tag="drive_resumed", frozen=True):
    """The offense has the ball back, after its score was overturned."""


# These come with the passing of time, and are not stored.


class ClockRanLow(Event, tag="clock_ran_low", frozen=True):
    clock: ClockName


class WarningReached(Event, tag="warning_reached", frozen=True):
    """The game clock has stopped at its warning."""


class ClockRanOut(Event, tag="clock_ran_out", frozen=True):
    clock: ClockName
