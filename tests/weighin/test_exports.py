"""A weigh-in as a spreadsheet."""

import csv
import io

import pytest

from companion.base.errors import BadInput
from companion.sheets.importing import SheetUpload
from companion.weighin.sheets import roster_importer


def test_the_export_has_everyone_and_keeps_names_as_text(rostered):
    rostered.weigh("3.60", "3.20")
    rostered.do("type_weight", side="home", grams="3.1", entry=2)
    rostered.do("remove_entry", entry=1)
    text = rostered.csv.decode("utf-8-sig")
    assert [",".join(row) for row in csv.reader(io.StringIO(text))][1:] == [
        "'@Bears,9,QB,Ray Still,3.60,3,removed,,scale,,",
        "'@Bears,30,RB,'=Bo Dash,3.1,3,fail,0.1,typed,3.20 g,",
        "'@Bears,9,QB,Ray Still,,3,not weighed,,,,",
        "'@Bears,30,CB,Al Twin,,3,not weighed,,,,",
    ]


def changes_on_loading(table, team="@Bears"):
    importer = roster_importer(table.named("home").team.roster, table.limit, team)
    _, changes, warnings = importer.accepted(SheetUpload(table.csv, "weigh-in.csv"))
    assert not any("left out" in each for each in warnings)
    return [(each.kind, each.words) for each in changes]


def test_an_export_loads_again_as_the_same_roster(rostered):
    assert changes_on_loading(rostered) == []
    rostered.do("call_figure", side="home", figure=2)
    rostered.weigh("2.60", "3.60", "2.95")
    rostered.do("remove_entry", entry=2)
    rostered.do("clear_by_word", side="home")
    rostered.do("type_weight", side="away", grams="2.5", number=12)
    assert changes_on_loading(rostered) == []


def test_a_figure_that_was_weighed_and_is_on_no_roster_is_added(table):
    table.do("type_weight", side="home", grams="2.5", number=12)
    assert changes_on_loading(table, "Owls") == [("added", "#12 (2.5 g)")]


def test_an_export_of_two_other_teams_is_refused(rostered):
    rostered.do("type_weight", side="away", grams="2.5", number=12)
    with pytest.raises(BadInput, match=r"the weigh-in of .@Bears. and .Lions."):
        changes_on_loading(rostered, "Owls")
