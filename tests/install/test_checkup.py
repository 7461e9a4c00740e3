"""The doctor's findings as a page has them."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from companion.daemon import console
from companion.guard.pins.backends import Chip
from companion.guard.settings import HardwareSettings, PinMap
from companion.install import checkup
from companion.install.findings import BAD, GOOD, NOTE
from companion.install.installer import BUILDS
from companion.table.panel import led_display
from tests.daemon.settings.owner import read
from tests.hub.running import NO_BOX
from tests.running import Daemon, eventually


def findings_of(daemon):
    return {each["part"]: each for each in read(daemon, "/api/check-up")["findings"]}


def test_each_machine_is_told_only_of_what_it_has(daemon, no_box_beside, hub):
    shared = {"disk", "backups", "network"}
    assert findings_of(daemon).keys() == shared | {"board"}
    assert findings_of(hub).keys() == shared | {"hub"}
    assert (found := findings_of(no_box_beside)).keys() == shared
    assert not re.search(r"(?i)\bpins?\b|broker|simulat|sudo", str(found))


def test_a_plugged_together_box_says_quietly_that_it_has_no_buttons_yet(tmp_path, mocker):
    mocker.patch.object(console, "CHECK_SECONDS", 0.02)
    bare = PinMap().fitted().keys() - BUILDS["plugged"]
    (tmp_path / "data").mkdir()
    lines = ["[hardware.pins]", *(f"{part} = false" for part in bare)]
    (tmp_path / "data/settings.toml").write_text("\n".join(lines))
    with Daemon(tmp_path) as box:
        [trouble] = eventually(lambda: box.state["troubles"])
        assert "Teach the box its buttons" in trouble
        assert findings_of(box)["USB buttons"]["words"] == trouble
        assert box.trace.levels("buzzer") == [0]


@pytest.mark.parametrize(
    ("knob", "modules", "is_checked"), [(26, [], True), (False, [0x70], True), (False, [], False)]
)
def test_no_display_is_expected_where_there_is_no_knob(mocker, knob, modules, is_checked):
    mocker.patch.object(led_display, "answering", return_value=modules)
    assert checkup.may_have_a_display(HardwareSettings(pins=PinMap(next=knob))) is is_checked


@pytest.fixture
def no_box_beside(tmp_path):
    with Daemon(tmp_path / "laptop", *NO_BOX) as running:
        yield running


def test_a_check_that_hangs_holds_up_no_other_read(no_box, mocker):
    back = threading.Event()
    voltage = mocker.patch.object(checkup, "_voltage", side_effect=lambda: back.wait(20) and None)
    with ThreadPoolExecutor() as pool:
        findings = pool.submit(findings_of, no_box)
        eventually(lambda: voltage.called)
        assert read(no_box, "/api/about")["version"] and not findings.done()
        back.set()
    assert "disk" in findings.result()


def test_low_voltage_a_full_disk_and_a_broken_rule_set_are_faults(no_box, tmp_path, mocker):
    sensors = mocker.patch.object(checkup, "_SENSORS", tmp_path / "hwmon")
    for number, name in enumerate(("cpu_thermal", "rpi_volt")):
        (sensors / str(number)).mkdir(parents=True)
        (sensors / f"{number}/name").write_text(f"{name}\n")
    (sensors / "1/in0_lcrit_alarm").write_text("1\n")
    mocker.patch("shutil.disk_usage", return_value=SimpleNamespace(free=50 * 10**6))
    (no_box.data / "rules").mkdir()
    (no_box.data / "rules/odd.toml").write_text("[")
    faults = [part for part, each in findings_of(no_box).items() if each["severity"] == BAD]
    assert faults == ["power", "disk", "rule sets"]


@pytest.mark.parametrize(
    ("keeps_outputs", "is_allowed", "severity", "words"),
    [
        ("N", False, GOOD, "can run"),
        ("Y", False, BAD, "Set up a box"),
        (None, False, BAD, "newest Raspberry Pi OS"),
        ("Y", True, NOTE, "the settings allow it"),
    ],
)
def test_a_real_boxs_cures_need_no_shell(
    kernel, mocker, keeps_outputs, is_allowed, severity, words
):
    kernel(pinctrl_rp1=keeps_outputs)
    chip = mocker.patch.object(checkup, "find_chip", return_value=Chip(0, "pinctrl_rp1"))()
    disarmed = chip.why_disarmed(HardwareSettings(allow_kept_outputs=is_allowed))
    guard = SimpleNamespace(answering=True, disarmed=disarmed)
    found = checkup.check_board(SimpleNamespace(guard=guard, is_simulated=False))
    assert found.severity is severity and words in found.words and "sudo" not in found.words
