import msgspec

from companion.game.model.commands import (
    Call,
    Carrier,
    Correct,
    Foul,
    LooseBall,
    Outcome,
    Penalty,
    Play,
    Ready,
    Result,
    Snap,
    StartClocks,
    Undo,
)
from companion.game.reports.report import report
from tests.game.harness import AWAY, HOME


def test_a_box_score_matches_totals_worked_out_by_hand(game):
    game.do(StartClocks()).wait(20).do(Ready(HOME)).wait(15).do(Ready(AWAY), Result(27))  # +7
    game.do(Result(99), Undo(), Penalty(Foul.OFFSIDE, AWAY))  # a first down by penalty, at the 32
    game.do(Result(outcome=Outcome.SACK), Result(62), Result(100))  # -10, +40, +38
    game.do(Result(outcome=Outcome.GOOD), Result(70))
    game.do(StartClocks()).wait(100).do(Snap(), Result(58))  # Lions +12
    game.do(Penalty(Foul.ILLEGAL_PROCEDURE, AWAY))
    game.to_live().do(LooseBall(), Carrier(HOME), Result(70), Correct(period=2))
    game.do(Result(74), Call(Play.FIELD_GOAL), Result(outcome=Outcome.GOOD))  # +4
    game.do(Result(possession=HOME, spot=85))  # the Lions fumble the kickoff

    record = msgspec.to_builtins(report(game.history.steps))
    columns = ("plays", "yards", "first_downs", "turnovers", "penalties", "penalty_yards")
    totals = {side: [record["totals"][side][key] for key in columns] for side in (HOME, AWAY)}
    assert totals == {HOME: [5, 79, 3, 0, 0, 0], AWAY: [2, 12, 1, 2, 2, 15]}
    assert [record["totals"][side]["setup_seconds"] for side in (HOME, AWAY)] == [110, 95]
    assert [period["home"] for period in record["line_score"]] == [7, 3, 0, 0]
    assert [play["words"] for play in record["scoring"]] == [
        "Touchdown, Bears, from 38 yards out! Bears 6, Lions 0.",
        "Bears extra point is good. Bears 7, Lions 0.",
        "Bears field goal is good from 44 yards. Bears 10, Lions 0.",
    ]
    keys = ("side", "start", "end", "plays", "yards", "result")
    assert [tuple(drive[key] for key in keys) for drive in record["drives"]] == [
        (HOME, 20, 100, 4, 80, "Touchdown"),
        (AWAY, 70, 68, 2, 2, "Fumble"),
        (HOME, 70, 74, 1, 4, "Field goal"),
    ]
