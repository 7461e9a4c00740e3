"""A failure here after a change of pins or parts is cured by `make wiring`."""

import re
from itertools import combinations
from math import dist

import pytest
from gpiozero.pins.pi import PiBoardInfo

from companion.guard.settings import PinMap
from tests.manual import PAGES, page
from tests.wiring.drawings import FILES, tree, words
from wiring import header, mounting, plan, scale, template
from wiring.parts import PARTS
from wiring.sheet import SVG

PI_4 = PiBoardInfo.from_revision(0xC03111).headers["J8"].pins
PINS = PinMap().fitted() | {"SDA": 2, "SCL": 3}
LAMPS = {name for name in PINS if name.endswith("_lamp")}
HOME, AWAY = ({name for name in PINS if name.startswith(side)} for side in ("home", "away"))
OUTPUTS = LAMPS | {"relay", "buzzer", "heartbeat"}
PINS_SHOWN = {
    "header": set(PINS),
    "inputs": set(PinMap().fitted()) - OUTPUTS,
    "lamps": LAMPS,
    "display": {"SDA", "SCL"},
    "relay": {"relay"},
    "buzzer": {"buzzer"},
    "heartbeat": {"heartbeat"},
    "board-battery": {"relay"},
    "board-mains": {"relay"},
    "plug-together": {"relay", "buzzer"},
    "harness-home": HOME,
    "harness-away": AWAY,
    "harness-center": set(PINS) - HOME - AWAY - {"relay", "buzzer", "heartbeat"},
}
REF = r"\b(?:[CDFJKQRSUW]|BZ|DS|ENC|LC|LED|TB)\d\d?\b"


def test_the_header_is_the_one_that_gpiozero_knows():
    supplies = {"3.3 V": "3V3", "5 V": "5V", "GND": "GND"}
    ours = [supplies.get(pin, f"GPIO{pin}") for pin in plan.HEADER]
    assert ours == [PI_4[number].name for number in range(1, 41)]


def test_every_part_in_the_pin_map_has_a_circuit():
    assert {*plan.INPUTS, *plan.LAMPS, *plan.DRIVERS, "heartbeat"} == set(PinMap().fitted())


@pytest.mark.parametrize(("drawing", "names"), PINS_SHOWN.items())
def test_a_drawing_shows_the_pins_of_the_pin_map(drawing, names):
    labels = re.findall(r"\b([a-z_]+|SDA|SCL) GPIO(\d+) (?:\(pin )?(\d+)", words(drawing))
    assert {name for name, _, _ in labels} == names
    for name, bcm, physical in labels:
        assert int(bcm) == PINS[name], name
        assert PI_4[int(physical)].name == f"GPIO{bcm}", name


def test_nothing_is_wired_beside_the_relay_pin():
    relay = PI_4[plan.physical("relay")]
    beside = {
        pin.name
        for pin in PI_4.values()
        if abs(pin.row - relay.row) + abs(pin.col - relay.col) == 1
    }
    assert beside == {"GND", "GPIO18", "GPIO27"}
    assert not {18, 27} & set(PINS.values())


@pytest.mark.parametrize("drawing", ["board-battery", "board-mains", "plug-together"])
def test_each_kind_of_board_has_the_pull_down_and_a_cut_off(drawing):
    assert "R2 4.7 kΩ pull-down" in words(drawing)
    assert "manual cut-off" in words(drawing)


def test_the_drawings_and_the_parts_list_name_the_same_parts():
    assert {ref for name in FILES for ref in re.findall(REF, words(name))} == set(PARTS)


def test_the_drawings_show_the_values_of_the_parts_list():
    value = r"[\d.]+ (?:k?Ω|[nµ]F|mA|m\b)|1N\d+|PN\w+|74HC\w+"
    shown = [pair for name in FILES for pair in re.findall(f"({REF}),? ({value})", words(name))]
    assert len(shown) > 30
    assert shown == [(ref, PARTS[ref].value) for ref, _ in shown]


@pytest.mark.parametrize(
    ("name", "draw"),
    {
        "header": header.header,
        "scale": scale.scale,
        "enclosure": mounting.enclosure,
        "mounting": mounting.mounting,
        "template-1": template.lid,
        "template-2": template.wall_and_coaches,
    }.items(),
)
def test_a_drawing_that_needs_no_tools_is_up_to_date(name, draw):
    assert FILES[name].read_text(encoding="utf-8") == draw().svg()


@pytest.mark.parametrize("name", FILES)
def test_a_drawing_stands_alone_on_white(name):
    root = tree(name)
    paper = root.find(f"{{{SVG}}}rect")
    assert paper.get("fill") == "#ffffff"
    assert root.get("viewBox") == f"0 0 {paper.get('width')} {paper.get('height')}"
    source = FILES[name].read_text(encoding="utf-8")
    assert re.findall(r"href|<!--|<image|/\w+/\w+", source.replace(SVG, "")) == []


@pytest.mark.parametrize("name", ["template-1", "template-2"])
def test_a_template_is_true_size_and_fits_a4_and_letter(name):
    root = tree(name)
    _, _, width, height = root.get("viewBox").split()
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    margins = 20
    assert float(width) + margins <= 279  # Letter's length
    assert float(height) + margins <= 210  # A4's width
    assert root.find("*[@id='scale-bar']").get("width") == "100"
    assert "100 mm" in words(name)


@pytest.mark.parametrize("panel", [template.CENTER_LID, template.CENTER_WALL, template.COACH_LID])
def test_nuts_and_bezels_clear_each_other_and_the_edge(panel):
    width, height = panel.size
    for hole in panel.holes:
        assert min(hole.x, hole.y, width - hole.x, height - hole.y) >= hole.rim / 2 + 5, hole
    for one, other in combinations(panel.holes, 2):
        assert dist((one.x, one.y), (other.x, other.y)) >= (one.rim + other.rim) / 2 + 3


def test_the_manual_uses_every_drawing():
    guide = "".join(map(page, PAGES))
    assert set(re.findall(r"\.\./wiring/drawings/([\w-]+)\.svg", guide)) == set(FILES)
