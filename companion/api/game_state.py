"""The state as programs and pages see it."""

from typing import Any

import msgspec

from companion.game.football import drives, engine, periods, results, words
from companion.game.model.clocks import ClockName
from companion.game.model.field import Side, forward
from companion.game.model.rulebook import Offer
from companion.game.model.state import IN_PLAY, Phase, State

Json = dict[str, Any]


def state_view(state: State) -> Json:
    in_play = state.phase in IN_PLAY
    final = state.phase is Phase.FINAL
    action = state.action
    possession, spot = state.ball
    return {
        "rules": state.rule_set,
        "game": state.rulebook.rules.game,
        "teams": teams_view(state),
        "phase": state.phase,
        "paused": state.paused,
        "choosing": state.choosing,
        "period": state.period,
        "periods": state.terms.periods,
        "plays_run": state.plays_run,
        "plays_in_period": state.plays_in_period,
        "last_play": periods.is_last_play(state),
        "score": {side: state.score[side] for side in Side},
        "timeouts": {side: state.timeouts[side] for side in Side},
        "timeouts_per_half": state.terms.timeouts_per_half,
        "possession": possession if in_play else None,
        "next": state.next if in_play else None,
        "spot": spot if in_play else None,
        "down": state.down if in_play else None,
        "to_go": state.to_go if in_play else None,
        "line_of_scrimmage": state.spot if in_play else None,
        "line_to_gain": _line_to_gain(state) if in_play else None,
        "carrier": None if action.loose else action.carrier,
        "switch": state.switch,
        "clocks": {name: None if final else state.left(name) for name in ClockName},
        "running": state.running,
        "ready": engine.ready_sides(state),
        "late": engine.late_sides(state),
        "awaiting": action.awaiting,
        "news": _news(state),
        "drive": msgspec.to_builtins(drives.drive_in_hand(state)),
        "winner": state.winner,
        "words": {
            "period": words.period_name(state),
            "down": words.down_and_distance(state) if in_play else None,
            "spot": words.spot_name(state, spot) if in_play and spot is not None else None,
            "reminder": state.rulebook.reminder(state) if in_play else None,
        },
    }


def teams_view(state: State) -> Json:
    return {side: {"name": state.names[side], "color": state.colors[side]} for side in Side}


def offer_view(state: State, offer: Offer) -> Json:
    view = {
        "group": offer.group,
        "label": offer.label,
        "command": msgspec.to_builtins(offer.command),
    }
    if offer.asks:
        view["asks"] = offer.asks
    if offer.spot is not None:
        gains_for = results.attacking_side(state)
        view |= {"spot": offer.spot, "gains_for": gains_for, "holder": results.likely_holder(state)}
    return view


def _line_to_gain(state: State) -> int | None:
    if state.spot is None or state.to_go is None:
        return None
    return forward(state.possession, state.spot, state.to_go)


def _news(state: State) -> str | None:
    """The last slide or flip, with its arithmetic."""
    story = state.action.story or (state.recap.action.story if state.recap else ())
    return story[-1] if story else None
