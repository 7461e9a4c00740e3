import pytest

from companion.base.errors import Refusal
from companion.game.football.engine import late_sides
from companion.game.model.commands import (
    Call,
    Carrier,
    Covered,
    Foul,
    LooseBall,
    Outcome,
    Pause,
    Penalty,
    Play,
    Ready,
    Result,
    Resume,
    Snap,
    StartClocks,
    Timeout,
    Undo,
    Whistle,
)
from tests.game.harness import AWAY, HOME, Game


def test_the_switch_comes_alive_when_both_clocks_have_stopped(game):
    game.do(StartClocks()).wait(59.75)
    assert (game.clock("home"), game.clock("away"), game.switch) == (0.25, 30.25, None)
    game.wait(10)
    assert (game.running, late_sides(game.state), game.switch) == (["away"], [HOME], None)
    game.do(Ready(AWAY)).wait(100)
    assert (game.clock("away"), game.switch, game.spot) == (20.25, HOME, 20)


def test_a_fraction_of_a_second_runs_out_exactly():
    game = Game(offense_setup_seconds=0.2, defense_setup_seconds=0.2).to_first_down()
    game.wait(0.1).do(StartClocks()).time = 0.3
    assert game.phase == "set"


def test_a_coach_is_set_only_once(game):
    with pytest.raises(Refusal, match="not been started"):
        game.do(Ready(HOME))
    with pytest.raises(Refusal, match="already stopped"):
        game.do(StartClocks(), Ready(HOME), Ready(HOME))


def test_with_the_clocks_off_the_switch_comes_alive_at_once():
    game = Game(setup_clocks=False).to_first_down().do(StartClocks())
    assert (game.switch, game.clock("home")) == (HOME, None)


def test_a_timeout_freezes_running_clocks_and_the_switch(game):
    game.do(StartClocks()).wait(10).do(Timeout(AWAY)).wait(34)
    assert (game.clock("home"), game.running) == (50, ["timeout"])
    game.do(Ready(HOME), Ready(AWAY))
    assert (game.phase, game.switch) == ("set", None)
    with pytest.raises(Refusal, match="time-out is not over"):
        game.do(Snap())
    assert game.wait(1).switch == HOME


def test_clocks_started_in_a_timeout_wait_for_its_end(game):
    game.do(Timeout(HOME)).wait(5).do(StartClocks()).wait(40)
    assert game.clock("home") == 50


@pytest.mark.parametrize("command", [Resume(), Result(), Penalty(Foul.OFFSIDE, HOME)])
def test_a_timeout_can_end_early(game, command):
    assert game.do(Timeout(HOME)).wait(5).do(command).clock("timeout") is None


def test_a_pause_freezes_a_timeout_and_ends_before_it(game):
    game.do(StartClocks(), Timeout(HOME)).wait(5).do(Pause()).wait(100).do(Resume())
    assert game.clock("timeout") == 30
    assert game.do(Resume()).wait(1).clock("home") == 59


def test_a_pause_refuses_only_the_snap(game):
    game.do(Pause()).to_set()
    with pytest.raises(Refusal, match="paused"):
        game.do(Snap())
    with pytest.raises(Refusal, match="already paused"):
        game.do(Pause())
    assert game.do(Result(25)).paused


def test_the_switch_follows_the_ball(game):
    game.to_live()
    commands = [Carrier(HOME), LooseBall(), Carrier(AWAY), Whistle(), Carrier(HOME)]
    assert [game.do(command).switch for command in commands] == [AWAY, "referee", HOME, None, None]


def test_in_solitaire_the_referee_runs_every_play():
    game = Game(solitaire=True).to_first_down().to_live()
    assert game.switch == game.do(Carrier(HOME)).switch == "referee"


def test_nobody_has_the_switch_for_a_field_goal(game):
    game.place(HOME, 70).do(Call(Play.FIELD_GOAL)).to_set()
    assert (game.phase, game.switch) == ("set", None)
    with pytest.raises(Refusal, match="board stays off"):
        game.do(Snap())


def test_the_extra_point_has_20_seconds_and_expiry_awards_nothing(game):
    game.do(Result(outcome=Outcome.TOUCHDOWN)).wait(25)
    assert (game.clock("extra_point"), game.next) == (0, "extra_point")
    assert game.do(Call(Play.TWO_POINT)).clock("extra_point") is None
    assert (game.do(Call(Play.EXTRA_POINT)).clock("extra_point"), game.spot) == (20, 90)


def test_coverage_is_owed_until_it_has_run_and_again_if_the_kick_is_undone():
    game = Game().to_kickoff().to_live().do(Carrier(HOME))

    def owed():
        return game.rulebook.coverage_owed(game.state)

    assert owed() == 3
    game.do(Covered(), Undo())
    assert (game.phase, owed()) == ("live", None)
    game.do(Undo())
    assert (game.phase, owed()) == ("set", 3)
