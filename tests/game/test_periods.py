import pytest

from companion.base.errors import Refusal
from companion.game.football.periods import is_last_play
from companion.game.model.commands import (
    Call,
    Choice,
    Choose,
    Correct,
    Counts,
    EndPeriod,
    Foul,
    Outcome,
    Pause,
    Penalty,
    Play,
    Result,
    Resume,
    StartClocks,
    Timeout,
    Toss,
)
from tests.game.harness import AWAY, HOME, Game

TOUCHDOWN, GOOD = Result(outcome=Outcome.TOUCHDOWN), Result(outcome=Outcome.GOOD)


def at_last_play(game, period):
    return game.do(Correct(period=period, plays_run=game.plays_in_period - 1))


@pytest.mark.parametrize(
    ("choices", "kickers", "chooses_at_half_time"),
    [
        (["receive"], AWAY, AWAY),
        (["kick"], HOME, AWAY),
        (["goal", "receive"], HOME, AWAY),
        (["defer", "kick"], AWAY, HOME),
        (["defer", "goal", "receive"], AWAY, HOME),
    ],
)
def test_the_toss_settles_both_halves(choices, kickers, chooses_at_half_time):
    game = Game().do(Toss(HOME), *(Choose(Choice(choice)) for choice in choices))
    assert (game.possession, game.next) == (kickers, "kickoff")
    at_last_play(game.do(Result()), period=2).do(Result())
    assert (game.phase, game.period, game.choosing) == ("toss", 3, chooses_at_half_time)
    assert Choice.DEFER not in game.choices


def test_nothing_is_played_before_the_toss_is_settled():
    game = Game()
    with pytest.raises(Refusal, match="toss comes first"):
        game.do(StartClocks())
    with pytest.raises(Refusal, match="after a toss"):
        game.do(Choose(Choice.KICK))
    game.do(Toss(AWAY))
    with pytest.raises(Refusal, match="Lions to choose"):
        game.do(Toss(HOME))
    with pytest.raises(Refusal, match="Lions must choose"):
        game.do(Timeout(HOME))


def test_only_downs_and_field_goals_are_counted(game):
    game.do(Result(spot=60), Call(Play.FIELD_GOAL), GOOD)
    game.do(Result(), Call(Play.PUNT), Result(), TOUCHDOWN, GOOD)
    assert game.plays_run == 3


def test_the_drive_carries_over_a_quarter(game):
    at_last_play(game, period=3).do(Result(spot=26))
    assert (game.period, game.plays_run, game.chains) == (4, 0, (HOME, 26, 2, 4))
    assert game.said.endswith("End of the 3rd quarter.")


def test_a_kick_owed_carries_over_a_quarter_but_not_a_half(game):
    at_last_play(game, period=1).do(TOUCHDOWN)
    assert game.period == 1
    assert (game.do(GOOD).period, game.next) == (2, "kickoff")
    at_last_play(game.do(Result()), period=2).do(Result(outcome=Outcome.SAFETY))
    assert game.phase == "toss"


def test_the_last_play_is_called_only_at_the_end_of_a_half(game):
    assert not is_last_play(at_last_play(game, period=1).state)
    assert is_last_play(at_last_play(game, period=2).state)
    assert not is_last_play(game.do(TOUCHDOWN).state)


def test_a_timeout_adds_a_play_to_the_quarter(game):
    game.do(Timeout(HOME))
    assert game.plays_in_period == 13
    assert game.timeouts[HOME] == 2


@pytest.mark.parametrize(("extends", "plays"), [(True, 14), (False, 13)])
def test_a_timeout_before_an_added_play(extends, plays):
    game = Game(timeout_extends_added_plays=extends).to_first_down()
    at_last_play(game, period=2).do(Timeout(HOME), Result(), Timeout(HOME))
    assert (game.plays_in_period, game.timeouts[HOME]) == (plays, 1)


@pytest.mark.parametrize(("period", "plays_next"), [(1, 13), (2, 12), (3, 13)])
def test_a_timeout_before_a_closing_try_adds_its_play_to_the_next_quarter(game, period, plays_next):
    at_last_play(game, period).do(TOUCHDOWN, Timeout(AWAY))
    assert (game.plays_in_period, game.timeouts[AWAY]) == (12, 2)
    assert (game.do(GOOD).period, game.plays_in_period) == (period + 1, plays_next)


def test_timeouts_run_out_and_come_back_at_half_time(game):
    game.do(Timeout(HOME), Timeout(HOME), Timeout(HOME))
    with pytest.raises(Refusal, match="No time-outs are left for Bears"):
        game.do(Timeout(HOME))
    assert at_last_play(game, period=2).do(Result()).timeouts[HOME] == 3


@pytest.fixture
def overtime(game):
    at_last_play(game.do(Timeout(HOME)), period=4).do(Result())
    return game.do(Toss(HOME), Choose(Choice.RECEIVE), Result())


@pytest.mark.parametrize(
    ("commands", "points"),
    [
        ([TOUCHDOWN], (6, 0)),
        ([Result(spot=0)], (0, 2)),
        ([Result(spot=70), Call(Play.FIELD_GOAL), GOOD], (3, 0)),
    ],
)
def test_any_score_wins_overtime(overtime, commands, points):
    assert (overtime.do(*commands).phase, overtime.points) == ("final", points)


def test_overtime_keeps_the_timeouts_left_and_may_end_in_a_tie(overtime):
    assert (overtime.period, overtime.timeouts[HOME]) == (5, 2)
    assert at_last_play(overtime, period=5).do(Result()).winner == "tie"


def test_without_overtime_a_tie_stands():
    game = at_last_play(Game(overtime=False).to_first_down(), period=4).do(Result())
    assert game.winner == "tie"
    with pytest.raises(Refusal, match="game is over"):
        game.do(Result())


@pytest.fixture
def timed():
    return Game(periods=2, period_seconds=600).to_kickoff()


def test_the_game_clock_waits_for_the_first_play_and_stops_for_pauses_and_timeouts(timed):
    assert timed.wait(50).clock("game") == 600
    timed.do(Result()).wait(10).do(Timeout(HOME)).wait(45)
    timed.do(Pause()).wait(500).do(Resume())
    assert (timed.clock("game"), timed.plays_in_period) == (580, None)


def test_at_zero_the_play_in_hand_is_finished(timed):
    timed.do(Result()).wait(700).do(Penalty(Foul.OFFSIDE, AWAY))
    assert (timed.period, is_last_play(timed.state)) == (1, True)
    assert timed.do(TOUCHDOWN).period == 1
    assert (timed.do(GOOD).period, timed.clock("game")) == (2, 600)


def test_only_a_timed_period_can_be_ended_by_hand(timed, game):
    assert timed.do(EndPeriod()).period == 2
    with pytest.raises(Refusal, match="counts plays"):
        game.do(EndPeriod())


def test_a_correction_sets_only_what_it_names(game):
    game.to_set().do(Correct(score=Counts(away=9), timeouts=Counts(home=0)))
    assert (game.points, game.timeouts[HOME], game.timeouts[AWAY]) == ((0, 9), 0, 3)
    assert game.phase == "set"
    game.do(Correct(spot=96))
    assert (game.phase, game.chains) == ("between", (HOME, 96, 1, 4))


def test_a_correction_can_change_the_winner_or_reopen_the_game(game):
    at_last_play(game.do(Correct(score=Counts(home=3))), period=4).do(Result())
    assert game.do(Correct(score=Counts(away=7))).winner == AWAY
    assert game.do(Correct(plays_run=11, down=3)).phase == "between"


@pytest.mark.parametrize(
    "fix", [Correct(), Correct(period=6), Correct(plays_run=13), Correct(spot=0), Correct(spot=100)]
)
def test_an_impossible_correction_is_refused(game, fix):
    with pytest.raises(Refusal):
        game.do(fix)
