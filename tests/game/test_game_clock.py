"""The house rules that stop the game clock."""

import random

import pytest

from companion.game.model.commands import (
    Call,
    Choice,
    Choose,
    Correct,
    Credit,
    EndPeriod,
    Foul,
    Outcome,
    Pause,
    Penalty,
    Play,
    Redo,
    Result,
    Resume,
    Snap,
    StartClocks,
    Timeout,
    Undo,
)
from companion.game.model.players import PlayKind
from tests.game.harness import AWAY, HOME, Game
from tests.game.random_play import play_a_game

STOPS = ("timeout", "score", "incomplete", "out_of_bounds")
EVERY_RULE = {f"{each}_stops_game_clock": True for each in STOPS}
WARNINGS = {"half_warning_seconds": 60, "final_warning_seconds": 120}
INCOMPLETE = Result(kind=PlayKind.INCOMPLETE)
CAUSES = {
    "timeout": Timeout(HOME),
    "score": Result(spot=0),
    "incomplete": INCOMPLETE,
    "out_of_bounds": Result(spot=25, out_of_bounds=True),
}


def timed(**settings):
    return Game(period_seconds=600, **settings).to_first_down()


def in_period(period, seconds, **settings):
    """With the clock running."""
    game = timed(**WARNINGS, **settings).do(Correct(period=period, game_clock=seconds))
    return game.do(Result(spot=21))


@pytest.mark.parametrize("stop", STOPS)
def test_each_rule_stops_the_clock_until_the_snap(stop):
    game = timed(**{f"{stop}_stops_game_clock": True}).wait(10).do(CAUSES[stop])
    assert game.wait(50).to_set().wait(5).clock("game") == 590
    assert game.shown.clock_stopped_by == stop
    assert game.do(Snap()).wait(4).clock("game") == 586
    assert game.shown.clock_stopped_by is None


@pytest.mark.parametrize("stop", STOPS)
def test_no_other_rule_stops_it(stop):
    game = timed(**EVERY_RULE | {f"{stop}_stops_game_clock": False})
    assert "game" in game.do(CAUSES[stop]).wait(50).running


def test_a_result_stands_in_for_a_snap_that_nobody_reported():
    game = timed(**EVERY_RULE).do(INCOMPLETE).wait(30).do(Result(spot=24))
    assert game.wait(5).clock("game") == 595


def test_neither_a_flag_nor_the_end_of_a_timeout_or_pause_starts_it():
    game = timed(**EVERY_RULE, delay_stops_game_clock=True).do(Timeout(AWAY), Resume())
    game.do(Pause()).wait(5).do(Resume(), Penalty(Foul.DELAY_OF_GAME, HOME), StartClocks())
    assert game.wait(20).clock("game") == 600


def test_a_try_is_not_timed_even_if_it_fails():
    game = timed(score_stops_game_clock=True).do(Result(spot=100), Call(Play.TWO_POINT))
    game.to_live().wait(9).do(Result()).wait(9)
    assert (game.clock("game"), game.next) == (600, Play.KICKOFF)
    assert game.to_live().wait(3).clock("game") == 597


def test_a_missed_field_goal_is_no_score():
    game = timed(**EVERY_RULE).place(HOME, 80).do(Call(Play.FIELD_GOAL))
    assert "game" in game.do(Result(outcome=Outcome.NO_GOOD)).running


@pytest.mark.parametrize(("period", "left"), [(1, 0), (2, 60), (3, 0), (4, 120), (5, 0)])
def test_the_warnings_come_before_half_time_and_the_end(period, left):
    assert in_period(period, 200).wait(500).clock("game") == left


def test_a_game_of_halves_has_both_warnings():
    game = timed(periods=2, **WARNINGS).wait(900)
    assert game.clock("game") == 60
    assert game.do(EndPeriod(), Choose(Choice.KICK), Result()).wait(900).clock("game") == 120


def test_a_warning_comes_once_and_the_play_under_way_does_not_end_it():
    game = in_period(4, 125).to_live().wait(20).do(Result(spot=30)).wait(20)
    assert (game.clock("game"), game.spot) == (120, 30)
    assert game.shown.words.clock == "The clock has stopped for the warning, until the next snap."
    assert game.to_live().wait(200).clock("game") == 0


def test_a_timeout_only_puts_the_warning_off():
    game = in_period(4, 125).do(Timeout(HOME))
    assert [game.wait(seconds).clock("game") for seconds in (36, 100)] == [124, 120]


def test_a_correction_keeps_the_stop_and_can_bring_the_warning_back():
    game = in_period(4, 125).wait(10).do(Correct(game_clock=130)).to_set().wait(10)
    assert game.clock("game") == 130
    assert game.do(Snap()).wait(60).clock("game") == 120
    assert in_period(4, 125).do(Correct(game_clock=100)).wait(30).clock("game") == 70


def test_undo_gives_the_clock_that_the_log_would():
    game = timed(**EVERY_RULE).do(INCOMPLETE).wait(10)
    assert (game.do(Undo()).clock("game"), game.do(Redo()).clock("game")) == (590, 600)
    assert game.to_live().wait(5).do(Undo()).wait(5).clock("game") == 600


def test_saying_what_the_last_play_was_stops_or_starts_the_clock_from_then_on():
    game = timed(**EVERY_RULE).do(Result()).wait(4).do(Credit(kind=PlayKind.INCOMPLETE))
    assert game.wait(10).do(Credit(passer=12)).wait(10).clock("game") == 596
    assert game.do(Credit(kind=PlayKind.RUN)).wait(6).clock("game") == 590
    assert "game" in game.do(Result(spot=22), Credit(play=2, kind=PlayKind.INCOMPLETE)).running


def test_a_stop_does_not_carry_into_the_next_period():
    game = timed(**EVERY_RULE).wait(600).do(INCOMPLETE, StartClocks())
    assert (game.period, game.wait(5).clock("game")) == (2, 595)


def test_a_game_that_counts_plays_is_offered_nothing_more():
    assert Game(**EVERY_RULE).to_first_down().labels == Game().to_first_down().labels


def test_a_whole_game_under_every_rule_never_runs_its_clock_backward():
    game = Game(period_seconds=200, **EVERY_RULE, **WARNINGS)

    def check(before):
        if before.period == game.period and before.left("game") is not None:
            assert game.clock("game") <= before.left("game")
        assert not (game.shown.clock_stopped_by and "game" in game.running)

    assert play_a_game(game, random.Random(3), check, runs_board=True).winner
