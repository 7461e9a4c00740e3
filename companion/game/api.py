"""A game's state, as programs and pages see it."""

from typing import Literal

from msgspec import Struct

from companion.base.sides import PerSide, Side

from .football import drives, engine, game_clock, periods, words
from .football.periods import left_end
from .history.steps import GameHistory
from .model.clocks import ClockName, Stoppage
from .model.commands import Play
from .model.events import PlayEnded
from .model.field import forward
from .model.state import IN_PLAY, Drive, Phase, State, Winner
from .reports.report import TeamLabel, team_labels
from .tabletop.state import Awaiting, TableTopAction


class SituationWords(Struct, frozen=True):
    period: str
    down: str | None
    spot: str | None
    reminder: str | None
    clock: str | None


class GameState(Struct, frozen=True, kw_only=True):
    rules: str
    game: str
    teams: PerSide[TeamLabel]
    phase: Phase
    paused: bool
    choosing: Side | None
    period: int
    periods: int
    plays_run: int
    plays_in_period: int | None
    possession_in_round: Literal[1, 2] | None
    last_play: bool
    play_ends_half: bool
    score: PerSide[int]
    timeouts: PerSide[int]
    timeouts_per_half: int
    possession: Side | None
    next: Play | None
    spot: int | None
    down: int | None
    to_go: int | None
    line_of_scrimmage: int | None
    line_to_gain: int | None
    left_end: Side | None
    carrier: Side | None
    switch: Literal["home", "away", "referee"] | None
    clocks: dict[ClockName, float | None]
    running: list[ClockName]
    clock_stopped_by: Stoppage | None
    ready: list[Side]
    late: list[Side]
    awaiting: Awaiting | None
    news: str | None
    drive: Drive | None
    winner: Winner | None
    words: SituationWords


def game_state(state: State, history: GameHistory) -> GameState:
    in_play, action, rulebook = state.phase in IN_PLAY, state.action, history.rulebook
    (possession, spot), switch = state.ball, rulebook.switch(state)
    stoppage = game_clock.stopped_by(state)
    return GameState(
        rules=state.rule_set,
        game=rulebook.settings.game,
        teams=team_labels(state),
        phase=state.phase,
        paused=state.paused,
        choosing=state.choosing,
        period=state.period,
        periods=state.terms.periods,
        plays_run=state.plays_run,
        plays_in_period=state.plays_in_period,
        possession_in_round=_possession_in_round(state) if in_play else None,
        last_play=periods.is_last_play(state),
        play_ends_half=periods.play_ends_half(state),
        score=state.score,
        timeouts=state.timeouts,
        timeouts_per_half=state.terms.timeouts_per_half,
        possession=possession if in_play else None,
        next=state.next if in_play else None,
        spot=spot if in_play else None,
        down=state.down if in_play else None,
        to_go=state.to_go if in_play else None,
        line_of_scrimmage=state.spot if in_play else None,
        line_to_gain=_line_to_gain(state) if in_play else None,
        left_end=left_end(state),
        carrier=None if action.loose else action.carrier,
        switch=switch.value if isinstance(switch, Side) else switch,
        clocks={name: None if state.winner else state.left(name) for name in ClockName},
        running=state.running,
        clock_stopped_by=stoppage,
        ready=engine.ready_sides(state),
        late=engine.late_sides(state),
        awaiting=action.awaiting if isinstance(action, TableTopAction) else None,
        news=_latest_remark(state, history),
        drive=drives.drive_in_hand(state),
        winner=state.winner,
        words=SituationWords(
            period="Half-time" if periods.is_half_time(state) else words.period_name(state),
            down=words.down_and_distance(state) if in_play else None,
            spot=words.spot_name(state, spot) if in_play and spot is not None else None,
            reminder=rulebook.reminder(state) if in_play else None,
            clock=stoppage and words.clock_stop(stoppage),
        ),
    )


def _possession_in_round(state: State) -> Literal[1, 2] | None:
    if state.round is None:
        return None
    return 2 if state.round.is_in_last_turn else 1


def _line_to_gain(state: State) -> int | None:
    if state.spot is None or state.to_go is None:
        return None
    return forward(state.possession, state.spot, state.to_go)


def _latest_remark(state: State, history: GameHistory) -> str | None:
    """The last slide or flip, with its arithmetic."""
    if isinstance(state.action, TableTopAction) and state.action.remarks:
        return state.action.remarks[-1]
    ended = step.event(PlayEnded) if (step := history.latest_play) else None
    return ended.remarks[-1] if ended and ended.remarks else None
