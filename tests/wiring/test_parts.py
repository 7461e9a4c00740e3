import csv

import pytest

from companion.install.installer import BUILDS
from tests.manual import page
from tests.wiring.drawings import ROOT
from wiring.parts import PARTS, PARTS_LIST, PLUG_PARTS_LIST
from wiring.plan import COACHES, INPUTS, LAMPS

WITH_REFS = [part for part in PARTS_LIST if part.refs]


def test_each_reference_names_one_part():
    for parts in (PARTS_LIST, PLUG_PARTS_LIST):
        refs = [ref for part in parts for ref in part.refs]
        assert len(refs) == len(set(refs))
    for part in PLUG_PARTS_LIST:
        for ref in part.refs:
            assert (part.value, part.rating) == (PARTS[ref].value, PARTS[ref].rating)


def test_the_full_build_buys_one_of_each_reference():
    assert [part.full for part in WITH_REFS] == [len(part.refs) for part in WITH_REFS]


def test_the_least_build_buys_what_its_pin_map_keeps():
    kept = BUILDS["least"]
    assert {"relay", "buzzer", "referee_switch", "next", "back"} <= set(kept)
    left_out = {ref for name, refs in (INPUTS | LAMPS).items() if name not in kept for ref in refs}
    left_out |= {ref for refs in COACHES.values() for ref in refs}
    for part in WITH_REFS:
        extra = part.group in ("scale", "heartbeat (optional)")
        assert part.least == (0 if extra else len(set(part.refs) - left_out)), part


def test_every_line_has_a_rating_and_a_quantity():
    for part in PARTS_LIST + PLUG_PARTS_LIST:
        assert part.value, part
        assert part.rating, part
        assert part.full >= max(part.least, 1), part


@pytest.mark.parametrize(
    ("name", "parts", "guide"),
    [("parts", PARTS_LIST, "solder"), ("plug-parts", PLUG_PARTS_LIST, "plug-together")],
)
def test_the_totals_are_the_sums_of_the_prices_and_the_guide_gives_them(name, parts, guide):
    with (ROOT / "wiring" / f"{name}.csv").open(encoding="utf-8-sig") as file:
        totals = [row for row in csv.DictReader(file) if row["group"] == "total"]
    text = page(f"{guide}.md")
    for total, other_board in zip(totals, ("battery", "mains"), strict=True):
        for build in ("least_usd", "full_usd"):
            dollars = sum(getattr(p, build) for p in parts if not p.group.startswith(other_board))
            assert float(total[build]) == pytest.approx(dollars)
            assert f"${round(dollars, -1):.0f}" in text
    assert all(part.full_usd or part.value == "one that you own" for part in parts)


@pytest.mark.parametrize(
    ("ref", "lowest", "highest"),
    [("R5", 446.5, 493.5), ("R9", 386_100, 393_900), ("C1", 0.9e-6, 1.1e-6), ("C2", 9e-8, 1.1e-7)],
)
def test_values_are_read_with_their_prefix_and_tolerance(ref, lowest, highest):
    assert (PARTS[ref].lowest, PARTS[ref].highest) == pytest.approx((lowest, highest))


def test_a_value_that_is_no_quantity_is_refused():
    with pytest.raises(ValueError, match="'PN2222A' has no quantity"):
        _ = PARTS["Q1"].nominal
