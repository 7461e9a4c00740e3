"""Which runs a play keeps, through undos."""

import pytest

from companion.film.runs import RunId, runs_that_count
from companion.game.model.commands import (
    Choice,
    Choose,
    Pause,
    Redo,
    Result,
    Resume,
    Snap,
    StartClocks,
    Toss,
    Undo,
)
from tests.game.harness import HOME, Game


class FilmedGame(Game):
    def __init__(self):
        super().__init__(setup_clocks=False)
        self.runs = {}
        self.then(Toss(HOME), Choose(choice=Choice.RECEIVE), Result())

    def then(self, *commands):
        for command in commands:
            self.wait(1).do(command)
        return self

    def run(self, name, *commands):
        self.then(*commands)
        self.runs[RunId.in_game(self.games.current, self.time)] = name
        return self.wait(1)

    def play(self, name, spot):
        return self.run(name, StartClocks(), Snap()).then(Result(spot=spot))

    @property
    def filmed(self):
        counting = runs_that_count(self.runs, self.games.current)
        return [f"{run.play}{self.runs[run]}" for run in counting]


@pytest.fixture
def game():
    return FilmedGame()


def test_a_play_has_all_its_runs_from_before_its_result(game):
    game.run("a", StartClocks(), Snap()).run("b", Pause(), Resume()).run("c")
    assert game.filmed == ["2a", "2b", "2c"]
    assert game.then(Result(spot=25), Undo(), Result(spot=26)).filmed == ["2a", "2b", "2c"]


def test_plays_that_are_undone_and_entered_again_keep_their_runs(game):
    game.play("a", 22).play("b", 24).then(*[Undo()] * 6)
    assert game.filmed == ["2a"]
    assert game.then(*[Redo()] * 3).filmed == ["2a", "3b"]
    assert game.then(*[Undo()] * 3, Result(spot=23), Result(spot=24)).filmed == ["2a", "3b"]


def test_a_play_that_is_undone_and_run_again_has_only_its_last_try(game):
    game.run("a", StartClocks(), Snap()).then(Undo()).run("b", Snap()).run("c")
    assert game.filmed == ["2b", "2c"]
    assert game.then(Undo(), Undo(), Result(spot=30)).filmed == ["2b", "2c"]


def test_a_run_that_a_restore_took_out_of_the_log_gives_way(game):
    lost = FilmedGame().wait(100).play("lost", 22)
    game.runs = lost.runs
    assert game.play("a", 23).filmed == ["2a"]


@pytest.mark.parametrize("told", [[Result(spot=25)], [StartClocks(), Snap()]])
def test_runs_that_were_heard_before_any_snap_give_way_too(game, told):
    game.run("a").run("b").then(*told, Undo(), Redo())
    assert game.filmed == ["2a", "2b"]
    assert game.then(Undo(), told[-1], Undo()).filmed == ["2a", "2b"]
    assert game.run("c").filmed == ["2c"]
    assert game.run("d").then(Result(spot=26)).filmed == ["2c", "2d"]


def test_a_play_whose_result_alone_is_undone_can_run_on(game):
    assert game.play("a", 22).run("b", Undo()).filmed == ["2a", "2b"]


def test_an_undone_run_is_not_given_to_the_play_that_takes_its_number(game):
    game.play("a", 22).play("b", 24).then(*[Undo()] * 6)
    assert game.play("touchdown", 100).filmed == ["2touchdown"]
    assert game.then(*[Undo()] * 3, Result(spot=100)).filmed == ["2touchdown"]


def test_runs_that_a_restore_took_out_count_only_if_their_plays_are_entered_by_hand(game):
    game.runs = FilmedGame().wait(100).play("lost", 22).play("lost", 24).runs
    assert game.then(Result(spot=22)).filmed == ["2lost", "3lost"]
    assert game.then(Undo()).play("touchdown", 100).filmed == ["2touchdown"]
