"""Verdicts, and the entries that they make."""

import subprocess
import sys
from decimal import Decimal

import msgspec
import pytest

from companion.base.errors import BadInput, Refusal
from companion.base.sides import Side
from companion.weighin import team_weigh_in
from companion.weighin.api import team_sheet
from companion.weighin.open_weigh_ins import NamedWeighIn
from companion.weighin.team_weigh_in import WeighIn
from companion.weighin.weight_limit import Limit


@pytest.mark.parametrize(
    ("grams", "display", "hint"),
    [
        ("3.00", "3.00 PASS", "3.00 g passes."),
        ("3.01", "3.01 +0.01", "3.01 g fails, 0.01 g over."),
        ("3.001", "3.01 +0.01", "3.001 g fails, 0.001 g over."),
        ("2.999531", "3.00 PASS", "3.000 g passes."),
        ("123.45", "124 FAIL", "123.45 g fails, 120.45 g over."),
    ],
)
def test_a_verdict_is_shown_while_the_figure_lies_on_the_pan(table, grams, display, hint):
    table.weigh(grams)
    assert table.says == (display, f"{hint} Lift the figure off.")
    assert table.live["on_pan"]
    table.hold("0.00")
    assert table.says == ("H 1/11", "Set home figure 2 of 11 on the pan.")
    assert (table.live["on_pan"], table.live["last"]["grams"]) == (False, grams)


def test_verdicts_follow_the_limit_that_is_passed_in(table):
    table.weigh("3.04", "3.05")
    assert table.home("verdict") == ["fail", "fail"]
    table.limit = Limit(Decimal(3), round_first=True)
    assert table.home("verdict", "over") == [("pass", None), ("fail", "0.1")]
    table.limit = Limit(Decimal("3.2"))
    assert table.home("verdict") == ["pass", "pass"]


def test_eleven_passes_clear_a_team_and_a_challenge_can_undo_that(table):
    table.weigh(*["2.80"] * 10)
    assert table.standing == "not cleared: 1 still to weigh"
    table.weigh("2.80")
    table.hold("0.00")
    assert table.says == ("HOME OK", "The home team is cleared.")
    assert table.live["cleared"] == {"home": True, "away": False}
    table.weigh("3.20")
    table.hold("0.00")
    assert table.says == ("H 1 OVER", "The home team is not cleared: 1 over the limit.")


def test_nothing_is_recorded_between_weigh_ins_and_no_old_verdict_shows(table):
    table.weigh("2.80")
    table.do("end_weigh_in")
    table.weigh("3.50")
    table.do("weigh_in", side="away")
    table.hold("3.50")
    assert (table.weights, table.says[0]) == (["2.80"], "LIFT OFF")


def test_a_reweighed_figure_keeps_its_id_and_its_earlier_readings(table):
    table.weigh("3.10")
    table.do("end_weigh_in")
    table.do("reweigh", entry=1)
    table.weigh("2.95", "2.50")
    marks = dict.fromkeys(("typed", "dropped", "withdrawn", "challenge"), False)
    earlier = [{"grams": "3.10", **marks}]
    assert table.home("id", "grams", "earlier") == [(1, "2.95", earlier), (2, "2.50", [])]


def test_a_typed_pass_is_not_shown_for_the_figure_on_the_pan(table):
    table.weigh("3.30")
    table.do("type_weight", side="home", grams="2.9")
    assert (table.live["last"]["verdict"], table.live["on_pan"]) == ("pass", False)


@pytest.mark.parametrize("grams", [".29", "0,49 g", 0.3])
def test_a_typed_weight_too_light_for_a_figure_is_refused(table, grams):
    with pytest.raises(BadInput, match=r"too light for a figure, which weighs at least 0\.5 g"):
        table.do("type_weight", side="home", grams=grams)
    table.do("type_weight", side="home", grams="0.5")
    assert table.home("grams") == ["0.5"]


def test_a_format_1_record_with_such_a_weight_opens_as_it_was():
    stored = (
        b'{"home":{"entries":[{"id":1,"weighings":[{"serial":1,"grams":"0.29","typed":true}]}]}}'
    )
    team = msgspec.json.decode(stored, type=WeighIn).home
    [entry] = team_sheet(NamedWeighIn(team, "Bears", Side.HOME, Limit())).figures
    assert (entry.grams, entry.verdict) == ("0.29", "pass")


def test_back_drops_readings_one_by_one_and_loses_none(table):
    table.weigh("3.10")
    table.do("reweigh", entry=1)
    table.weigh("2.00")
    table.do("drop_reading")
    assert (table.home("grams"), table.says[0]) == (["3.10"], "LIFT OFF")
    assert table.live["next"]["entry"] == 1
    table.do("drop_reading")
    with pytest.raises(Refusal, match="no reading to drop"):
        table.do("drop_reading")
    table.do("restore_entry", entry=1)
    [[earlier]] = table.home("earlier")
    assert (earlier["grams"], earlier["dropped"]) == ("2.00", True)


def test_typed_weights_are_marked(table):
    table.do("type_weight", side="home", grams="2,9 g", number=5)
    table.weigh("2.50")
    table.do("type_weight", side="home", grams=3.01, entry=2)
    assert table.home("grams", "typed", "number") == [("2.9", True, "5"), ("3.01", True, None)]
    with pytest.raises(Refusal, match="another team"):
        table.do("type_weight", side="away", grams="2", entry=2)


def test_a_full_team_says_so_and_gives_no_verdict(table, mocker):
    mocker.patch.object(team_weigh_in, "MAX_ENTRIES", 1)
    table.weigh("2.50", "2.60")
    assert (table.weights, table.says[0]) == (["2.50"], "FULL")


def test_the_station_stands_on_no_file_reader():
    code = "import sys, companion.weighin.station; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"openpyxl", "serial", "companion.sheets.reading"} & set(loaded)
