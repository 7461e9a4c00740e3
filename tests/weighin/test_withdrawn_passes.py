"""A figure that passed, and then read too heavy on the pan."""

import pytest

from companion.base.errors import Refusal
from companion.weighin import team_weigh_in


def test_a_creep_over_the_limit_turns_the_same_entry_into_a_fail(table):
    table.weigh("3.00")
    table.hold("3.01")
    assert table.home("id", "verdict") == [(1, "fail")]
    assert table.station.verdict(table.results[-1]) == "fail"


@pytest.mark.parametrize("meanwhile", [("weigh_in", {"side": "away"}), ("end_weigh_in", {})])
def test_a_pass_is_withdrawn_from_its_own_team_whoever_is_weighed_by_then(table, meanwhile):
    table.weigh(*["2.80"] * 11)
    table.do(meanwhile[0], **meanwhile[1])
    assert table.live["cleared"]["home"] and table.snapshot.pass_on_pan
    table.hold("3.30")
    assert (table.standing, table.view["away"]) == ("not cleared: 1 over the limit", [])
    assert table.says[0] == "3.30 +0.30"
    assert table.live["withdrawal"] == (
        "A pass for the home team is withdrawn. 3.30 g fails, 0.30 g over."
    )
    assert not table.snapshot.pass_on_pan
    assert b"2.80 g (withdrawn)" in table.csv


def test_back_does_not_bring_a_withdrawn_pass_back(table):
    table.weigh("2.80")
    table.hold("3.30")
    table.do("drop_reading")
    assert (table.home("grams"), table.live["withdrawal"]) == ([], None)
    table.do("restore_entry", entry=1)
    assert table.home("grams", "verdict") == [("3.30", "fail")]


def test_a_pass_that_was_dropped_before_it_was_belied_is_restored_as_a_fail(table):
    table.weigh("2.80")
    table.do("drop_reading")
    table.hold("3.30")
    assert (table.home("grams"), table.weights) == ([], ["2.80"])
    table.do("restore_entry", entry=1)
    assert table.home("verdict") == ["fail"]


def test_a_weight_typed_over_a_pass_is_the_referees_word(table):
    table.weigh("2.80")
    table.do("type_weight", side="home", grams="2.9", entry=1)
    table.hold("3.30")
    assert (table.home("grams"), table.says[0]) == (["2.9"], "LIFT OFF")
    table.do("drop_reading")
    assert table.home("grams") == []


def test_a_full_entry_loses_its_pass_too(table, mocker):
    mocker.patch.object(team_weigh_in, "MAX_WEIGHINGS", 1)
    table.weigh("2.80")
    table.hold("3.30")
    assert table.home("verdict") == ["fail"]


def test_an_exempt_figure_gets_its_whole_weight_and_stays_exempt(rostered):
    rostered.weigh("1.20")
    rostered.hold("3.60")
    assert rostered.home("grams", "verdict") == [("3.60", "exempt")]
    assert rostered.live["withdrawal"] is None


def test_a_pass_that_gives_way_to_doubt_leaves_the_figure_to_be_weighed(rostered):
    rostered.do("call_figure", side="home", figure=2)
    rostered.weigh("2.80")
    rostered.send(*["3.00", "3.01"] * 20)
    assert (rostered.home("grams"), rostered.says[0]) == ([], "LIFT OFF")
    assert "#30 Al Twin: It grew heavier" in rostered.live["withdrawal"]
    assert b",2.80,3,withdrawn," in rostered.csv.replace(b'"', b"")
    with pytest.raises(Refusal, match="withdrawn"):
        rostered.do("restore_entry", entry=1)
    rostered.weigh("2.95")
    assert (rostered.home("name"), rostered.live["withdrawal"]) == (["Al Twin"], None)


@pytest.mark.parametrize(
    ("grams", "empty", "stands"),
    [("3.00", "-0.01", False), ("2.99", "-0.01", True), ("2.80", "-0.30", False)],
)
def test_a_pass_is_withdrawn_if_the_zero_sank_by_enough_to_hide_a_fail(table, grams, empty, stands):
    table.weigh(grams)
    table.hold(empty)
    assert table.home("grams") == [grams] * stands
    assert ("read below zero" in (table.live["withdrawal"] or "")) is not stands
