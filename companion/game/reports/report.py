"""The record of a game: line score, scoring summary, team totals, drives and play-by-play."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import msgspec

from companion.api.game_state import Json, teams_view
from companion.game.football import words
from companion.game.history.steps import Step
from companion.game.model.clocks import SETUP_CLOCK
from companion.game.model.commands import KICKS, Play
from companion.game.model.field import Side
from companion.game.model.state import Ending, Phase, Recap, State
from companion.game.reports.narration import ends_a_play, headline, is_newsworthy, narrate


@dataclass(slots=True)
class Totals:
    plays: int = 0  # from scrimmage; kicks and tries are left out
    yards: int = 0  # on those plays, without penalties
    first_downs: int = 0
    turnovers: int = 0  # fumbles lost and interceptions, not on downs
    penalties: int = 0
    penalty_yards: int = 0
    setup_seconds: float = 0.0


def summary(steps: Sequence[Step]) -> Json:
    state = steps[-1].after
    return {
        "rules": state.rule_set,
        "teams": teams_view(state),
        "score": {side: state.score[side] for side in Side},
        "winner": state.winner,
        "status": "Final" if state.phase is Phase.FINAL else words.period_name(state),
    }


def report(steps: Sequence[Step]) -> Json:
    plays = [step for step in steps if ends_a_play(step)]
    scores = [step for step in plays if step.after.recap and step.after.recap.points]
    drives = {step.after.drive.number: step.after.drive for step in steps if step.after.drive}
    return summary(steps) | {
        "line_score": _line_score(steps),
        "scoring": [_told(step, headline(step)) for step in scores],
        "totals": {side: asdict(totals) for side, totals in _totals(plays).items()},
        "drives": msgspec.to_builtins(list(drives.values())),
        "plays": [_told(step, narrate(step)) for step in steps[1:] if is_newsworthy(step)],
    }


def _line_score(steps: Sequence[Step]) -> list[Json]:
    last = steps[-1].after
    periods = max(last.terms.periods, *(step.after.period for step in steps))
    line: list[Json] = [
        {"period": "OT" if period > last.terms.periods else str(period), "home": 0, "away": 0}
        for period in range(1, periods + 1)
    ]
    for step in steps:
        for side in Side:
            line[step.before.period - 1][side] += step.after.score[side] - step.before.score[side]
    return line


def _told(step: Step, telling: str) -> Json:
    before, after = step.before, step.after
    recap = after.recap if ends_a_play(step) else None
    return {
        "period": before.period,
        "period_name": words.period_name(before),
        "possession": before.possession if recap else None,
        "situation": words.situation(before) if recap else None,
        "play": before.next if recap else None,
        "ending": recap.ending if recap else None,
        "yards": recap.yards if recap else None,
        "scorer": recap.scorer if recap else None,
        "points": recap.points if recap else 0,
        "score": {side: after.score[side] for side in Side},
        "words": telling,
    }


def _totals(plays: Sequence[Step]) -> dict[Side, Totals]:
    totals = {side: Totals() for side in Side}
    for step in plays:
        before, recap = step.before, step.after.recap
        assert recap
        _count(totals, before, recap)
        for side, name in SETUP_CLOCK.items():
            if clock := before.clocks.get(name):
                used = totals[side].setup_seconds + clock.length - clock.left(before.now)
                totals[side].setup_seconds = round(used, 3)
    return totals


def _count(totals: dict[Side, Totals], before: State, recap: Recap) -> None:
    offense = totals[before.possession]
    offense.first_downs += recap.first_down
    if recap.ending is Ending.PENALTY and recap.offender:
        totals[recap.offender].penalties += 1
        totals[recap.offender].penalty_yards += abs(recap.yards or 0)
    elif before.next is Play.SCRIMMAGE:
        offense.plays += 1
        offense.yards += recap.yards or 0
        offense.turnovers += recap.holder is before.defense
    elif before.next in KICKS:
        totals[before.defense].turnovers += recap.holder is before.possession
