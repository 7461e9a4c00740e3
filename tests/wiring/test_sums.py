import re

import pytest

from companion.guard.process.loop import HEARTBEAT_FLIP_SECONDS
from companion.guard.settings import LAST_PIN_PULLED_UP_AT_RESET, PinMap
from tests.wiring.drawings import ROOT, words
from wiring import sums
from wiring.parts import PARTS
from wiring.plan import INPUTS, LAMPS

OUTPUTS = sorted(set(PinMap().fitted()) - set(INPUTS))


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_stays_within_its_pins_drive(name):
    assert 0 < sums.pin_loads()[name] <= sums.PIN_LIMIT_AMPS


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_output_is_off_at_reset(name):
    assert PinMap().fitted()[name] > LAST_PIN_PULLED_UP_AT_RESET


def test_all_outputs_together_stay_within_the_headers_budget():
    assert sum(sums.pin_loads().values()) < 0.050


@pytest.mark.parametrize("name", [*LAMPS, *INPUTS])
def test_a_crushed_cable_cannot_harm_a_pin(name):
    assert sums.shorted_amps(name) < sums.PIN_DAMAGE_AMPS


@pytest.mark.parametrize("name", INPUTS)
def test_an_input_reads_a_press_and_passes_a_release_within_half_a_millisecond(name):
    assert sums.pressed_volts(name) < sums.READS_LOW_VOLTS / 2
    assert sums.release_seconds(name) < 0.0005


@pytest.mark.parametrize(("name", "load"), [("relay", "K1"), ("buzzer", "BZ1")])
def test_the_weakest_transistor_switches_its_load(name, load):
    assert sums.switchable_amps(name) > 1.1 * PARTS[load].rated("A")


def test_the_relays_series_resistor_stands_the_whole_supply():
    assert max(sums.SUPPLY_VOLTS) ** 2 / PARTS["R20"].lowest < PARTS["R20"].rated("W")


def test_a_stuck_heartbeat_cuts_the_power_within_three_tenths_of_a_second():
    _, longest = sums.heartbeat_seconds()
    cut = longest + sums.RELAY_RELEASE_SECONDS
    assert cut < 0.3
    assert f"within {cut:.2f} s" in words("heartbeat")
    assert "not built" in words("heartbeat")


def test_a_heartbeat_may_miss_two_beats_without_dropping_the_board():
    shortest, _ = sums.heartbeat_seconds()
    assert shortest > 3 * 2 * HEARTBEAT_FLIP_SECONDS


def test_the_wirings_page_gives_the_loads_as_calculated():
    page = (ROOT / "wiring/README.md").read_text(encoding="utf-8")
    loads = {name: f"{amps * 1000:.1f}" for name, amps in sums.pin_loads().items()}
    assert dict(re.findall(r"^\| `(\w+)` \| ([\d.]+) mA", page, re.MULTILINE)) == loads
