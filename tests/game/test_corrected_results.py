"""A corrected score decides the game afresh, and overturns the play that made it."""

import msgspec
import pytest

from companion.game.model.commands import (
    Call,
    Choice,
    Choose,
    Correct,
    Counts,
    Credit,
    EndPeriod,
    Outcome,
    Play,
    Result,
    Toss,
    Undo,
)
from companion.game.reports.leaders import sack_words
from companion.game.reports.narration import latest_words
from companion.game.reports.report import GameReport, report
from tests.game.harness import AWAY, HOME, Game

GOOD, NO_GOOD = (Result(outcome=each, kicker=3) for each in (Outcome.GOOD, Outcome.NO_GOOD))
RECEIVE = (Toss(HOME), Choose(Choice.RECEIVE))


def score(home, away, **more):
    return Correct(score=Counts(home, away), **more)


def regulation(home, away, game=None):
    game = (game or Game()).to_first_down()
    return game.do(score(home, away, period=4, plays_run=11), Result())


def record(game):
    return report(game.history.steps)


def drives(game):
    return [(drive.plays, drive.yards, drive.result) for drive in record(game).drives]


def runners(game):
    lines = (line for line in record(game).players.home if line.rushing)
    return {line.number: (line.rushing.yards, line.rushing.touchdowns) for line in lines}


def kicks(game):
    """Field goals made and tried, and then extra points."""
    (line,) = (line.kicking for line in record(game).players.home if line.kicking)
    return msgspec.structs.astuple(line)[:4]


@pytest.mark.parametrize("overtime_format", ["sudden_death", "possessions"])
@pytest.mark.parametrize("so_far", [(), RECEIVE[:1], RECEIVE, (*RECEIVE, Result(), Result())])
@pytest.mark.parametrize("period", [None, 4])
def test_an_overtime_that_was_not_due_ends_the_game(overtime_format, so_far, period):
    game = regulation(7, 7, Game(overtime_format=overtime_format)).do(*so_far)
    game.do(score(7, 6, period=period))
    assert (game.winner, game.period, game.choosing) == ("home", 4, None)
    assert [each.period for each in record(game).line_score] == ["1", "2", "3", "4"]
    assert game.said.endswith("Final: Bears 7, Lions 6.")
    assert (game.do(score(7, 7)).phase, game.period, game.plays_run) == ("toss", 5, 0)


def test_a_final_that_is_corrected_to_a_tie_goes_to_overtime():
    game = regulation(7, 6).do(score(7, 7))
    assert game.labels == ["Bears won the toss", "Lions won the toss"]
    assert game.do(Undo()).winner == "home"
    assert game.do(score(7, 7), *RECEIVE, Result(100)).points == (13, 7)
    assert game.winner == "home"


def test_a_tie_stands_where_no_overtime_is_left_or_it_is_told_to():
    assert regulation(7, 6, Game(overtime=False)).do(score(7, 7)).winner == "tie"
    game = regulation(7, 6).do(score(7, 7, tie_stands=True))
    assert (game.winner, record(game).overtime_is_owed) == ("tie", True)
    game.do(score(7, 7), *RECEIVE, Result(), Correct(plays_run=11), Result())
    assert (game.do(score(7, 6), score(7, 7)).winner, game.period) == ("tie", 5)
    assert not record(game).overtime_is_owed


def test_a_timed_game_gets_a_whole_overtime():
    game = Game("timed").to_first_down().do(score(7, 7, period=2), EndPeriod(), score(7, 6))
    assert (game.winner, game.period) == ("home", 2)
    assert (game.do(score(7, 7)).period, game.clock("game")) == (3, 1800)


def test_sudden_death_ends_with_any_lead_and_goes_on_without_one():
    game = regulation(7, 7).do(*RECEIVE, Result(), Result(25), score(9, 7))
    assert (game.winner, game.period) == ("home", 5)
    assert (game.do(score(7, 7)).phase, game.chains) == ("between", (HOME, 25, 2, 5))
    game.do(Result(100), score(7, 7))
    assert (game.phase, game.period, game.plays_run) == ("toss", 5, 2)
    assert game.do(Correct(possession=HOME, spot=99), Result(100)).winner == "home"
    assert drives(game)[-1] == (2, 75, "Touchdown")


def test_points_added_in_a_round_leave_the_other_side_its_turn():
    game = regulation(7, 7, Game(overtime_format="possessions")).do(*RECEIVE, Result())
    assert game.do(score(10, 7)).phase == "between"


def test_a_try_that_comes_to_matter_is_played():
    game = Game("shootout").to_kickoff().do(*[Result()] * 4, Result(0))
    assert game.winner == "away"
    assert (game.do(score(6, 6)).next, game.possession, game.winner) == ("extra_point", AWAY, None)
    assert game.do(GOOD).winner == "away"


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_logs_correction_is_only_a_number(version):
    game = regulation(7, 7, Game().under_version(version))
    assert game.do(score(7, 6)).phase == "toss"
    assert game.do(Undo(), score(7, 6, format=3)).winner == "home"


@pytest.mark.parametrize(
    "slip",
    [
        (score(0, 0, spot=99),),
        (score(0, 0), Correct(spot=99)),
        (Correct(spot=99), score(0, 0)),
        (GOOD, score(0, 0, spot=99)),
        (NO_GOOD, score(0, 0, spot=98), Correct(spot=99)),
    ],
)
def test_a_touchdown_that_was_short_counts_to_where_it_was_stopped(game, slip):
    game.do(Result(100, runner=22), *slip)
    assert (game.shown.drive.plays, game.shown.drive.yards) == (1, 79)
    game.do(Result(100, runner=33), GOOD)
    assert runners(game) == {"22": (79, 0), "33": (1, 1)}
    assert (drives(game), kicks(game)) == ([(2, 80, "Touchdown")], (0, 0, 1, 1))
    told = record(game)
    assert (told.totals.home.yards, told.totals.home.first_downs) == (80, 2)
    assert told.scoring[0].words.endswith("Overturned by a correction.")
    assert sum(line.points for line in told.scoring) == 7


def test_a_touchdown_that_is_taken_away_after_the_game_keeps_its_yards(game):
    game.do(Result(100), GOOD, Result(), Correct(period=4, plays_run=11), Result(), score(0, 3))
    assert (runners(game.do(Credit(play=2, runner=22))), drives(game)[0]) == (
        {"22": (80, 0)},
        (1, 80, "Correction"),
    )
    assert runners(game.do(score(7, 3))) == {"22": (80, 1)}
    assert record(game).line_score[0].home == 7


def test_a_kickers_point_follows_the_score(game):
    assert kicks(game.do(Result(100), GOOD, score(6, 0))) == (0, 0, 0, 1)
    assert kicks(game.do(score(7, 0))) == (0, 0, 1, 1)
    assert kicks(game.place(HOME, 90).do(Result(100), NO_GOOD, score(14, 0))) == (0, 0, 2, 2)
    assert kicks(game.do(score(13, 0))) == (0, 0, 1, 2)


def test_a_field_goal_that_is_taken_away_was_missed_or_is_taken_again(game):
    game.do(Result(80), Call(Play.FIELD_GOAL), GOOD, score(0, 0))
    assert (kicks(game), drives(game)) == ((0, 1, 0, 0), [(1, 60, "Missed field goal")])
    game.place(HOME, 80).do(Call(Play.FIELD_GOAL), GOOD)
    assert (kicks(game), drives(game)) == ((1, 1, 0, 0), [(1, 60, "Field goal")])


def test_a_drive_is_as_long_as_the_ground_that_it_covered(game):
    assert drives(game.do(Result(29), Correct(spot=25), Result(100))) == [(2, 80, "Touchdown")]


@pytest.mark.parametrize(("version", "counted"), [(None, (80, 1)), (3, (79, 0))])
def test_only_a_new_correction_overturns_a_play_of_an_old_game(version, counted):
    game = Game().under_version(2).to_first_down()
    game.do(Result(100, runner=22), score(0, 0, spot=99, format=version))
    assert runners(game) == {"22": counted}


def test_the_last_plays_note_gives_way_to_a_corrected_score():
    def note():
        return latest_words(game.history.latest_play, game.state)

    game = regulation(7, 3)
    assert note().endswith("Final: Bears 7, Lions 3.")
    game.do(score(7, 6))
    assert note() == "Final, as corrected: Bears 7, Lions 6."
    game.do(score(7, 3, spot=50))
    assert note() == "Corrected: Bears 7, Lions 3."


def test_sack_yards_lie_between_the_passers_and_the_team_also_in_an_old_report(game):
    game.do(Result(45, passer=12, receiver=80), Result(outcome=Outcome.SACK, passer=12))
    told = record(game)
    assert (told.players.home[0].passing.yards, told.totals.home.sack_yards) == (25, 10)
    assert sack_words(told.totals.home) == "Sacked 1 time, losing 10 yards. Net passing: 15 yards."
    stored = msgspec.to_builtins(told)
    del stored["totals"]["home"]["sack_yards"]
    assert msgspec.convert(stored, GameReport) == told
