import csv
import io
import subprocess
import sys
from contextlib import suppress
from decimal import Decimal
from typing import get_args

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.base import validation
from companion.base.errors import BadInput, Refusal
from companion.base.sides import Side, per_side
from companion.weighin import team_weigh_in
from companion.weighin import words as weigh_in_words
from companion.weighin.api import station_state, team_sheet, weigh_in_sheet
from companion.weighin.commands import WeighInCommand
from companion.weighin.exports import weigh_in_csv
from companion.weighin.open_weigh_ins import NamedWeighIn, OpenWeighIns
from companion.weighin.station import WeighInStation
from companion.weighin.team_weigh_in import WeighIn
from companion.weighin.valid_readings import Owner
from companion.weighin.weight_limit import Limit
from companion.weighin.weights import Weights
from tests.weighin.bench import AsAPan, Bench

BY_NAME = {command.__struct_config__.tag: command for command in get_args(WeighInCommand)}
NAMES = {Side.HOME: "@Bears", Side.AWAY: "Lions"}
ROSTER = [
    {"number": 9, "position": "QB", "name": "Ray Still", "stationary": True},
    {"number": 30, "position": "RB", "name": "=Bo Dash", "grams": "2.5"},
    {"number": 30, "position": "CB", "name": "Al Twin"},
]


class Table(Bench):
    def __init__(self):
        self.weigh_ins = OpenWeighIns(Weights(), lambda stamp: stamp + 1)
        self.station = WeighInStation(self.weigh_ins, self.find)
        super().__init__(AsAPan(self))
        self.do("weigh_in", side="home")

    def owner(self, side):
        return Owner((side,), NAMES[side], self.limit, side=Side(side), game_uid="the game")

    def find(self, entry_id):
        owners = map(self.owner, Side)
        return next(((o, e) for o in owners if (e := self.weigh_ins[o].find(entry_id))), None)

    def follow_limit(self):
        if weighing := self.station.weighing:
            self.station.continue_with(self.owner(weighing.side))

    def do(self, name, **fields):
        self.follow_limit()
        command = validation.convert({"do": name, **fields}, BY_NAME[name])
        owner = self.owner(fields["side"]) if "side" in fields else self.station.weighing
        if "entry" in fields and "side" not in fields:
            owner, _ = self.station.require(fields["entry"])
        return self.station.do(command, owner or self.owner("home"))

    def named(self, side):
        return self.weigh_ins.named(self.owner(side))

    @property
    def snapshot(self):
        self.follow_limit()
        return self.station.snapshot(self.limit)

    @property
    def csv(self):
        return weigh_in_csv(map(self.named, Side))

    def home(self, *keys):
        rows = [tuple(entry[key] for key in keys) for entry in self.view["home"]]
        return [row[0] for row in rows] if len(keys) == 1 else rows

    @property
    def view(self):
        return msgspec.to_builtins(weigh_in_sheet(per_side(self.named)))

    @property
    def live(self):
        return msgspec.to_builtins(station_state(self.snapshot, per_side(self.named), []))

    @property
    def says(self):
        return weigh_in_words.message(self.snapshot)

    @property
    def standing(self):
        return self.view["teams"]["home"]["words"]


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def rostered(table):
    table.do("load_roster", side="home", figures=ROSTER)
    table.hold("0.00")
    return table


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
    assert "#30 Al Twin: The figure grew heavier" in rostered.live["withdrawal"]
    assert b",2.80,3,withdrawn," in rostered.csv.replace(b'"', b"")
    with pytest.raises(Refusal, match="withdrawn"):
        rostered.do("restore_entry", entry=1)
    rostered.weigh("2.95")
    assert (rostered.home("name"), rostered.live["withdrawal"]) == (["Al Twin"], None)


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


def test_a_full_team_says_so_and_gives_no_verdict(table, mocker):
    mocker.patch.object(team_weigh_in, "MAX_ENTRIES", 1)
    table.weigh("2.50", "2.60")
    assert (table.weights, table.says[0]) == (["2.50"], "FULL")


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


@pytest.mark.parametrize(
    "grams", ["NaN", "inf", "-1", "0", "1e999999", "1001", "", "2.9 oz", "2." + "9" * 30, 1e308]
)
def test_an_absurd_weight_is_malformed(table, grams):
    with pytest.raises(BadInput):
        table.do("type_weight", side="home", grams=grams)
    with pytest.raises(BadInput):
        table.do("load_roster", side="home", figures=[{"grams": grams}])


@pytest.mark.parametrize(
    "figures",
    [[], [{}] * 5001, [{"name": "x" * 81}], [{"name": "\ud800"}], [{"number": -1}], [{"x": 1}]],
)
def test_an_absurd_roster_is_malformed(table, figures):
    with pytest.raises(BadInput):
        table.do("load_roster", side="home", figures=figures)


FIELDS = {
    "cleared": st.booleans(),
    "side": st.sampled_from(["home", "home", "away"]),
    "team": st.none(),
    "entry": st.integers(1, 3),
    "figure": st.integers(0, 3),
    "number": st.sampled_from([None, 9, 30]),
    "grams": st.sampled_from(["2.5", "3.5", "1000"]),
    "exempt": st.booleans(),
    "another_figure": st.booleans(),
    "figures": st.sampled_from([ROSTER, ROSTER[::-1], ROSTER[1:], [{"name": "No Number"}]]),
}
STEPS = st.one_of(
    st.sampled_from(["2.50", "3.50"]).map(lambda grams: ("weigh", grams)),
    st.sampled_from([["3.50"], ["3.00", "3.01"]]).map(lambda frames: ("leave lying", frames)),
    st.just(("type_weight", {"side": "home", "grams": "2.5"})),
    st.just(("challenge", {"side": "home", "number": 9})),
    *(
        st.tuples(
            st.just(name), st.fixed_dictionaries({f: FIELDS[f] for f in kind.__struct_fields__})
        )
        for name, kind in BY_NAME.items()
    ),
)


def readings(table):
    entries = (entry for side in Side for entry in table.named(side).team.entries)
    return {each.serial for entry in entries for each in entry.weighings}


@given(st.lists(STEPS, min_size=15, max_size=30))
def test_any_commands_leave_a_sound_record_that_has_lost_nothing(steps):
    table = Table()
    table.period = 0.75
    for name, fields in steps:
        before, serials = table.weigh_ins.weights, readings(table)
        if name == "weigh":
            table.weigh(fields)
        elif name == "leave lying":
            table.send(*fields * 8)
        else:
            with suppress(BadInput):
                try:
                    table.do(name, **fields)
                except Refusal:
                    assert table.weigh_ins.weights is before
        after = {side: table.named(side).team for side in Side}
        assert readings(table) >= serials
        stored = WeighIn(after["home"], after["away"])
        assert msgspec.json.decode(msgspec.json.encode(stored), type=WeighIn) == stored
        assert all(entry.latest.stands for side in Side for entry in after[side].counted)
        places = [place for place in table.home("figure") if place is not None]
        assert len(places) == len(set(places))
        assert len(table.says[0].replace(".", "")) <= 8
        assert msgspec.json.encode(table.live)


def test_the_station_stands_on_no_file_reader():
    code = "import sys, companion.weighin.station; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"openpyxl", "serial", "companion.sheets.reading"} & set(loaded)
