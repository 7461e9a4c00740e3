import pytest

from companion.game.model.events import PlayEnded
from companion.game.reports.highlights import is_highlight
from companion.game.typed.parser import parse_typed
from tests.game.harness import HOME


def ends_in_a_highlight(game, typed):
    game.do(parse_typed(typed, game.rulebook, game.state))
    step = game.history.latest_play
    return is_highlight(step.before, step.event(PlayEnded))


@pytest.mark.parametrize("typed", ["20", "td", "sf", "x 24 h30 h25", "22 3 f 55", "k b 55 h12"])
def test_a_score_a_turnover_and_a_long_gain_are_highlights(game, typed):
    assert ends_in_a_highlight(game, typed)


@pytest.mark.parametrize("typed", ["19", "i", "22 3 f own", "k", "k 22 39", "fl a off"])
def test_other_plays_are_not(game, typed):
    assert not ends_in_a_highlight(game, typed)


def test_so_are_a_long_return_and_a_fourth_down_that_fails(game):
    assert ends_in_a_highlight(game, "k 22 40")
    assert ends_in_a_highlight(game.place(HOME, 50, down=4), "go 2")
