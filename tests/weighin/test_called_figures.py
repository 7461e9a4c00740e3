"""A roster at the station: who is called, skipped and exempt."""

import pytest

from companion.weighin.weight_limit import Limit
from tests.weighin.station_rig import ROSTER


def test_a_roster_is_called_in_order_and_its_stand_still_quarterback_is_exempt(rostered):
    assert rostered.says == ("H NO 9", "Set #9 Ray Still on the pan, on his stationary base.")
    assert rostered.standing == "not cleared: 11 still to weigh"
    rostered.weigh("3.60", "2.50", "2.60")
    assert rostered.home("name", "verdict") == [
        ("Ray Still", "exempt"),
        ("=Bo Dash", "pass"),
        ("Al Twin", "pass"),
    ]


def test_a_short_roster_does_not_clear_a_team(rostered):
    rostered.weigh("3.60", "2.50", "2.60")
    assert rostered.standing == "not cleared: 8 still to weigh"
    rostered.weigh(*["2.50"] * 8)
    assert rostered.standing == "cleared"


def test_a_rosters_figure_that_fails_is_called_until_it_passes(rostered):
    rostered.weigh("3.60", "3.20", "3.05")
    rostered.hold("0.00")
    assert rostered.says == ("H NO 30", "Set #30 =Bo Dash on the pan again.")
    rostered.weigh("2.95")
    assert rostered.home("name", "grams")[1:] == [("=Bo Dash", "2.95")]
    assert rostered.live["next"]["name"] == "Al Twin"


def test_a_figure_that_fails_and_is_skipped_still_fails(rostered):
    rostered.weigh("3.60", "3.20")
    rostered.do("skip_figure", side="home")
    rostered.weigh(*["2.50"] * 10)
    assert rostered.home("name")[2] == "Al Twin"
    assert rostered.standing == "not cleared: 1 over the limit"


def test_a_weight_typed_under_the_called_figures_number_is_that_figures(rostered):
    rostered.weigh("3.60", "3.20")
    rostered.do("type_weight", side="home", grams="2.9", number=30)
    assert rostered.home("name", "grams")[1:] == [("=Bo Dash", "2.9")]


@pytest.mark.parametrize(
    ("number", "warnings"),
    [
        (9, []),
        (60, ["exempt, but does not wear a quarterback's number"]),
        (None, ["exempt, but has no number to show that it is a quarterback"]),
    ],
)
def test_an_exemption_that_looks_wrong_has_a_warning(table, number, warnings):
    table.do("type_weight", side="home", grams="3.5", number=number)
    table.do("exempt_entry", entry=1)
    assert table.home("warnings") == [warnings]


def test_a_second_exemption_has_a_warning(rostered):
    rostered.weigh("3.60")
    rostered.do("type_weight", side="home", grams="3.5", number=12)
    rostered.do("exempt_entry", entry=2)
    warning = "one of 2 exempt figures; only one may be on the board"
    assert [texts[-1] for texts in rostered.home("warnings")] == [warning] * 2


def test_00_is_not_0(table):
    table.do("load_roster", side="home", figures=[{"number": 0}, {"number": "00", "name": "Zed"}])
    table.do("type_weight", side="home", grams="2.5", number="00")
    assert table.home("number", "name") == [("00", "Zed")]
    assert table.live["next"]["number"] == "0"


def test_an_exemption_goes_with_the_number_unless_the_referee_has_spoken(rostered):
    rostered.weigh("3.60")
    rostered.do("number_entry", entry=1, number=30)
    assert rostered.home("verdict") == ["fail"]
    rostered.do("exempt_entry", entry=1)
    assert rostered.live["next"]["number"] == "9"
    assert rostered.home("verdict", "warnings") == [("exempt", ["exempt, but not a quarterback"])]
    rostered.do("number_entry", entry=1, number=9)
    rostered.do("exempt_entry", entry=1, exempt=False)
    assert rostered.home("verdict") == ["fail"]


def test_a_figure_can_be_skipped_and_called_later(rostered):
    rostered.limit = Limit(figures=3)
    rostered.do("skip_figure", side="home")
    rostered.weigh("2.50", "2.60")
    assert rostered.standing == "not cleared: 1 still to weigh"
    rostered.do("call_figure", side="home", figure=0)
    rostered.weigh("3.60")
    assert (rostered.home("number"), rostered.standing) == (["30", "30", "9"], "cleared")


def test_a_long_roster_is_cleared_once_the_rest_are_skipped(table):
    table.do("load_roster", side="home", figures=[{"number": n} for n in range(1, 13)])
    table.weigh(*["2.50"] * 11)
    assert not table.live["cleared"]["home"]
    table.do("skip_figure", side="home")
    assert table.live["cleared"]["home"]


def test_a_dropped_figure_is_called_again_even_out_of_turn(rostered):
    rostered.do("call_figure", side="home", figure=2)
    rostered.weigh("2.50")
    rostered.do("drop_reading")
    assert rostered.live["next"]["name"] == "Al Twin"


def test_entries_find_their_figures_in_a_new_roster(rostered):
    rostered.weigh("3.60", "2.50", "2.60")
    rostered.do("load_roster", side="home", figures=ROSTER[::-1])
    assert rostered.home("name") == ["Ray Still", "=Bo Dash", "Al Twin"]
    rostered.do("clear_roster", side="home")
    assert rostered.home("number", "verdict") == [("9", "fail"), ("30", "pass"), ("30", "pass")]


@pytest.mark.parametrize(
    "mistake", [("clear_roster", {}), ("load_roster", {"figures": [{"name": "Di"}]})]
)
def test_a_restored_roster_is_matched_and_skipped_as_it_was(table, mistake):
    table.do("load_roster", side="home", figures=[{"name": "Al"}, {"name": "Bo"}, *ROSTER[1:]])
    table.do("skip_figure", side="home")
    table.weigh("2.50")
    table.do("call_figure", side="home", figure=3)
    table.weigh("2.60")
    before = table.view
    table.do(mistake[0], side="home", **mistake[1])
    table.do("restore_roster", side="home")
    assert table.view["home"] == before["home"]
    assert table.view["teams"]["home"]["roster"] == before["teams"]["home"]["roster"]


def test_wrong_and_repeated_numbers_are_only_warnings(table):
    for number in (0, 7, 7, *range(20, 28)):
        table.do("type_weight", side="home", grams="2.5", number=number)
    first_words = [[text.split()[0] for text in texts] for texts in table.home("warnings")]
    assert first_words[:4] == [["wrong"], ["repeated"], ["repeated"], []]
    assert table.standing == "cleared"
