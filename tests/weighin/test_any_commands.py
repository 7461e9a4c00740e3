"""Absurd commands, and any sequence of sound ones."""

from contextlib import suppress

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.base.errors import BadInput, Refusal
from companion.base.sides import Side
from companion.weighin.team_weigh_in import WeighIn
from tests.weighin.station_rig import BY_NAME, ROSTER, Table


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
