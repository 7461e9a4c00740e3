import pytest

from companion.base.errors import Refusal
from companion.game.model.commands import NewGame, Redo, Resume, Undo
from companion.table.messages import ZeroScale
from companion.weighin.commands import EndWeighIn, StartWeighIn, TypeWeight
from companion.weighin.game_copy import weigh_in_of
from tests.game.harness import AWAY, HOME
from tests.table.panel.rig import Rig
from tests.table.panel.weighing import REMATCH, finish, load, weigh, weights


def test_a_weigh_in_from_the_menu_needs_no_page():
    box = Rig().menu("WEIGH-IN")
    assert (weigh(box, "3.00").display, box.heard[-1]) == ("3.00 PASS", "PASS")
    assert (weigh(box, "3.01").display, box.heard[-1]) == ("3.01 +0.01", "FAIL")
    weigh(box.tap("back", "next"), "2.50").menu("ZERO").menu("DONE")
    assert (weights(box), weights(box, AWAY)) == (["3.00"], ["2.50"])
    assert ZeroScale() in box.asked
    assert box.tap("home_call").choosing == HOME


@pytest.mark.parametrize(
    ("meanwhile", "display"),
    [([], "3.30 +0.30"), ([StartWeighIn(side=AWAY)], "H FAILS"), ([EndWeighIn()], "H FAILS")],
)
def test_a_withdrawn_pass_is_heard_seen_and_kept(meanwhile, display):
    box = weigh(Rig().do(*[TypeWeight("2.9", side=HOME)] * 10, StartWeighIn(side=HOME)), "2.80")
    assert box.do(*meanwhile).view["weigh_in"]["not_cleared"] == [AWAY]
    box.asked.clear()
    load(box, "3.30")
    assert (box.heard[-2:], box.display) == (["PASS", "FAIL"], display)
    assert box.view["weigh_in"]["not_cleared"] == [HOME, AWAY]
    [save] = box.asked
    assert str(weigh_in_of(save.games[0]).own.home.counted[-1].grams) == "3.30"


def test_a_pass_is_withdrawn_after_the_toss_and_stops_no_play():
    box = weigh(Rig().menu("WEIGH-IN"), "2.80").to_first_down().to_set().press("home_switch")
    load(box, "3.30")
    assert (weights(box), box.heard[-1], box.guard.relay) == (["3.30"], "FAIL", True)


def test_a_pass_that_gives_way_to_doubt_sounds_as_a_fail():
    box = weigh(Rig().menu("WEIGH-IN"), "2.80")
    for grams in ["3.00", "3.01"] * 20:
        load(box, grams, frames=1)
    assert (weights(box), box.heard[-1], box.display) == ([], "FAIL", "H VOID")
    assert weigh(box, "2.90").display == "2.90 PASS"


def test_the_zero_is_kept_when_the_next_games_weigh_in_begins(box):
    load(finish(box.do(TypeWeight("2.1", side=HOME))), "0.00").do(StartWeighIn(side=HOME))
    assert weights(load(box, "2.50")) == ["2.50"]


def test_the_toss_says_who_is_not_cleared_and_blocks_nothing():
    box = Rig().do(*[TypeWeight("2.9", side=HOME)] * 11)
    assert {box.wait(2).display for _ in range(3)} == {"TOSS", "A NOT OK"}
    assert "cleared by the weigh-in: Lions." in box.hint
    assert box.to_kickoff().phase == "between"
    assert Rig(announce_not_cleared=False).view["weigh_in"]["not_cleared"] == []


def test_a_weigh_in_in_mid_game_pauses_it_and_keeps_the_board_off(box):
    weigh(box.to_set().menu("WEIGH-IN"), "2.90").hold("home_switch")
    assert (box.paused, box.runs) == (True, [])
    with pytest.raises(Refusal, match="End the weigh-in"):
        box.do(Resume())
    box.hold("back").tap("back").hold("home_switch")
    assert (box.phase, len(box.runs), weights(box)) == ("live", 1, ["2.90"])


def test_starting_the_game_ends_the_weigh_in():
    assert Rig().do(StartWeighIn(side=HOME)).to_kickoff().view["weigh_in"]["side"] is None


def test_a_weigh_in_before_the_toss_carries_into_the_new_game_and_its_limit():
    lower = {"weight_limit_grams": "2.8"}
    box = Rig().do(TypeWeight("2.9", side=HOME), NewGame(home="Bears", set=lower))
    assert box.view["weigh_in"]["last"]["verdict"] == "fail"


def test_a_weigh_in_after_the_final_is_for_the_next_game(box):
    finish(box.do(TypeWeight("2.1", side=HOME))).do(TypeWeight("2.2", side=HOME))
    finished = box.snapshot.game
    assert weights(box.do(REMATCH)) == ["2.2"]
    assert [str(entry.grams) for entry in weigh_in_of(finished).own.home.counted] == ["2.1"]


def test_a_played_games_weigh_in_clears_nobody_for_the_next(box):
    assert weights(finish(box.do(TypeWeight("2.1", side=HOME))).do(REMATCH)) == []


def test_undo_never_removes_a_weight():
    box = Rig().do(TypeWeight("2.1", side=HOME), REMATCH, TypeWeight("2.2", side=HOME), Undo())
    assert weights(box) == ["2.1", "2.2"]
    assert weights(box.do(TypeWeight("2.3", side=HOME), Redo())) == ["2.1", "2.2", "2.3"]
    assert len(weights(box.to_first_down().do(Undo(), Undo(), Undo()))) == 3


def test_table_top_has_no_weigh_in():
    with pytest.raises(Refusal, match="no weigh-in"):
        Rig("tabletop").do(StartWeighIn(side=HOME))


def test_weights_follow_an_undo_back_through_several_games(box):
    box.do(NewGame()).to_kickoff().do(NewGame(), TypeWeight("2.2", side=HOME), *[Undo()] * 4)
    assert weights(box.do(NewGame())) == ["2.2"]


def test_back_in_mid_game_drops_only_what_has_just_been_weighed():
    box = weigh(Rig().do(TypeWeight("2.1", side=HOME)).to_first_down().menu("WEIGH-IN"), "2.50")
    assert (box.tap("back").display, box.tap("back").display) == ("DROPPED", "NOTHING")
    assert weights(box) == ["2.1"]
    assert weights(box.menu("RESTORE")) == ["2.1", "2.50"]


def test_a_failed_figure_can_be_reweighed_from_the_menu():
    box = weigh(weigh(Rig().menu("WEIGH-IN"), "3.10"), "2.50").menu("RE 3.10")
    assert weights(weigh(box, "2.95")) == ["2.95", "2.50"]


def test_the_next_weights_of_a_side_with_no_name_do_not_bear_the_finished_games(box):
    assert finish(box.do(NewGame()).to_first_down()).view["weigh_in"]["names"][HOME] == "Home"
    assert box.do(StartWeighIn(side=HOME)).view["weigh_in"]["names"][HOME] == "Next home team"
