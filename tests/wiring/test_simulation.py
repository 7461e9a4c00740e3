"""The circuits in ngspice. A plot that is out of date is cured by `make wiring`."""

import re
from xml.etree import ElementTree

import pytest

from companion.guard.process.loop import HEARTBEAT_FLIP_SECONDS
from tests.manual import page
from tests.wiring.drawings import words
from wiring import sums
from wiring.parts import PARTS
from wiring.simulation import drives, faults, noise, plots, stops

pytestmark = pytest.mark.release

WITH_HEARTBEAT = (drives.MAINS_HEARTBEAT, drives.BATTERY_HEARTBEAT)
MANUAL = " ".join(page("safety.md").split())


@pytest.mark.parametrize("drive", drives.SOLDERED, ids=lambda drive: drive.name)
def test_a_soldered_box_runs_the_board_in_no_fault_but_those_that_the_safety_table_admits(drive):
    admitted = [faults.HELD, faults.J1_GROUNDED]
    admitted += [] if drive in WITH_HEARTBEAT else [faults.FROZEN, faults.Q1_SHORTED]
    assert {case.name: faults.outcome(drive, case).verdict for case in faults.SOLDERED_CASES} == {
        case.name: "runs" if case in admitted else "off" for case in faults.SOLDERED_CASES
    }


@pytest.mark.parametrize("drive", drives.PLUG_TOGETHER, ids=lambda drive: drive.name)
def test_nor_does_one_that_is_plugged_together(drive):
    admitted = [faults.HELD, faults.FROZEN, faults.PIN_ON_SUPPLY, faults.NO_R2]
    found = [case for case in faults.PLUG_CASES if faults.outcome(drive, case).verdict != "off"]
    assert found == admitted


def test_the_module_is_sure_to_close_and_the_manual_says_how_little_the_plug_in_relay_gets():
    assert faults.outcome(drives.PLUG_BATTERY, faults.HELD).verdict == "runs"
    least, most = faults.outcome(drives.PLUG_MAINS, faults.HELD).volts
    assert f"{least:.1f} to {most:.1f} V" in MANUAL


@pytest.mark.parametrize("drive", drives.SOLDERED + drives.PLUG_TOGETHER, ids=lambda d: d.name)
def test_the_relays_pin_stays_within_its_drive(drive):
    assert 0 < faults.pin_amps(drive, faults.HELD).most <= sums.PIN_LIMIT_AMPS


def test_a_crushed_relay_cable_burns_nothing():
    watts = faults.heat_watts(drives.MAINS, faults.SHORTED)
    assert watts["Q1"] < sums.TRANSISTOR_WATTS
    assert watts["R20"] < PARTS["R20"].rated("W")
    assert re.search(rf"{watts['Q1']:.2f} W.*\s.*{watts['R20']:.1f} W", MANUAL)


def test_sparks_cross_the_threshold_of_a_bare_input_and_not_of_a_filtered_one():
    assert noise.swing(noise.sparking(held=False, filtered=False)).least < sums.READS_LOW_VOLTS
    open_volts = noise.swing(noise.sparking(held=False)).least
    held_volts = noise.swing(noise.sparking(held=True)).most
    assert open_volts > sums.READS_HIGH_VOLTS
    assert held_volts < sums.READS_LOW_VOLTS
    assert f"above {open_volts:.1f} V" in MANUAL
    assert noise.release_seconds() <= sums.release_seconds("home_switch") < 0.0005


@pytest.mark.parametrize("stuck_high", [True, False])
def test_a_stuck_heartbeat_cuts_the_power_in_the_time_that_was_calculated(stuck_high):
    least, most = stops.after_freeze(stuck_high=stuck_high).seconds
    assert least > 3 * 2 * HEARTBEAT_FLIP_SECONDS
    assert most <= max(sums.heartbeat_seconds()) + sums.RELAY_RELEASE_SECONDS
    assert f"{least:.2f} to {most:.2f} s" in MANUAL


def test_a_release_opens_the_contact_within_its_allowance():
    assert stops.after_release().seconds.most < sums.RELAY_RELEASE_SECONDS


@pytest.mark.parametrize("name", ["faults-soldered", "faults-plugged"])
def test_a_plot_of_the_faults_is_up_to_date(name):
    drawn = ElementTree.fromstring(plots.PLOTS[name]().svg())
    assert " ".join(each.text for each in drawn.iter() if each.tag.endswith("}text")) == words(name)
