"""The Pi's side, on a scratch root. Its commands are played by a stand-in, and none is run."""

import json
import os
import shutil

import pytest

from companion.guard.pins.backends import Chip
from companion.install import installer
from companion.install.card import kernel as kernel_step
from companion.install.card import layout
from companion.install.card.known_boxes import KnownBoxes
from companion.install.card.layout import Card
from tests.install.card.cards import HALL, TRIXIE, contents, prepared

NO_DNS = "NewConnectionError: [Errno -3] Temporary failure in name resolution"


@pytest.fixture
def box(pi, boot, laptop):
    """One that has played, and whose card has an upgrade."""
    prepared(boot, laptop, kind="plugged")
    pi.boot()
    (pi.data / "games.sqlite").write_text("a season")
    pi.release = "2"
    assert prepared(boot, laptop).is_upgrade
    return pi


def test_a_new_card_installs_reboots_beeps_and_keeps_no_secret(pi, boot, laptop):
    card = prepared(boot, laptop, kind="plugged", networks=[HALL])
    pi.boot()
    order = ["nmcli", "is-system-running", "python3-evdev", "pip install", "--no-start --build"]
    order += ["systemctl reboot", ".kernel", "systemctl start companion"]
    places = [next(n for n, line in enumerate(pi.ran) if part in line) for part in order]
    assert places == sorted(places)
    known = KnownBoxes(laptop).get(card.box)
    assert (pi.data / "passcode").read_text() == f"{card.passcode}\n"
    assert json.loads((pi.data / layout.LAPTOP_KEYS).read_text()) == {known.key: known.job}
    assert (pi.data / layout.READY_NOTE).exists()
    [network] = pi.root.glob("etc/NetworkManager/system-connections/*")
    assert network.stat().st_mode & 0o777 == 0o600
    assert contents(boot).keys() - TRIXIE.keys() == {"companion/box.json"}
    assert pi.card.kernel_line() == TRIXIE["cmdline.txt"]
    assert not (pi.root / "var/lib/companion-card").exists()


def test_a_hub_gets_mosquitto_and_no_table_and_stays_one_when_upgraded(pi, boot, laptop):
    card = prepared(boot, laptop, kind="hub")
    pi.boot()
    assert "mosquitto" in str(pi.ran) and "systemctl reboot" not in pi.ran
    assert prepared(boot, laptop).is_hub
    pi.boot()
    assert (pi.root / "var/lib/companion-hub/passcode").read_text().strip() == card.passcode
    assert not pi.data.exists()


@pytest.mark.parametrize(
    ("command", "said", "words"),
    [
        ("pip install", NO_DNS, "could not reach the internet"),
        ("update", "Temporary failure resolving 'deb'", "could not reach the internet"),
        ("pip install", "No space left on device", "The card is full"),
        ("companion install", "no pins", "could not be installed"),
    ],
)
def test_a_failure_leaves_its_reason_and_no_secret_and_the_next_boot_tries_again(
    pi, boot, laptop, command, said, words
):
    card = prepared(boot, laptop, networks=[HALL])
    pi.hooks[command] = said
    pi.boot()
    assert words in pi.state.problem and "tries again" in pi.state.problem
    assert said in pi.state.details and pi.state.is_waiting and not pi.state.is_installed
    assert not pi.card.secrets.exists()
    pi.hooks.clear()
    pi.boot()
    assert (pi.state.problem, pi.state.is_installed) == (None, True)
    assert (pi.data / "passcode").read_text().strip() == card.passcode


class PowerCut(BaseException):
    pass


@pytest.mark.release
def test_a_power_cut_at_any_command_of_an_upgrade_loses_nothing(box, tmp_path):
    start = shutil.copytree(box.root, tmp_path / "start")
    box.boot()
    for cut_at in range(1, box.ran.index("systemctl start companion") + 2):
        shutil.rmtree(box.root)
        shutil.copytree(start, box.root)

        def cut(at=cut_at):
            if len(box.ran) == at:
                raise PowerCut

        box.hooks[""] = cut
        with pytest.raises(PowerCut):
            box.boot()
        assert "switched off" in box.state.problem
        box.hooks.clear()
        box.boot()
        assert (box.running_release, box.state.problem) == ("2", None)
        assert (box.data / "games.sqlite").read_text() == "a season"


def test_an_upgrade_keeps_the_passcode_and_the_build_and_another_laptops_key(box, boot, laptop):
    passcode = (box.data / "passcode").read_text()
    prepared(boot, laptop.with_name("another"))
    box.boot()
    assert box.running_release == "2" and "--build" not in str(box.ran)
    assert (box.data / "passcode").read_text() == passcode
    assert len(json.loads((box.data / layout.LAPTOP_KEYS).read_text())) == 2


def test_with_no_network_the_old_box_is_never_stopped(box):
    box.hooks["pip install"] = NO_DNS
    box.boot()
    assert box.running_release == "1" and "systemctl stop" not in str(box.ran)


def test_a_new_program_that_does_not_start_is_replaced_by_the_old_with_its_records(box):
    def migrate_and_fail():
        box.install(box.root / "var/lib/companion-card/new", [])
        (box.data / "games.sqlite").write_text("a newer format")
        return "the service failed"

    box.hooks["new/bin/python -I"] = migrate_and_fail
    box.boot()
    assert "The box runs its old one" in box.state.problem and box.running_release == "1"
    assert (box.data / "games.sqlite").read_text() == "a season"


def test_an_upgrade_waits_while_people_play(box):
    plays = iter(range(1, 4))

    def play(*_):
        if at := next(plays, None):
            assert "systemctl stop" not in str(box.ran)
            os.utime(box.data / "games.sqlite", (at, at))

    box.hooks["-m venv"] = box.sleep.side_effect = play
    box.boot()
    assert box.sleep.call_count == 3 and box.running_release == "2"


def test_a_box_does_without_films_if_pyav_cannot_be_had(box):
    box.hooks["[film]"] = "No matching distribution found for av"
    box.boot()
    assert "[film]" in str(box.ran) and box.running_release == "2" and not box.state.problem


def test_a_damaged_wheel_is_not_installed(box):
    box.card.wheels()[0].write_bytes(b"a whee")
    box.boot()
    assert "damaged" in box.state.problem and box.running_release == "1"


def test_a_box_that_would_stay_disarmed_does_not_beep_and_says_why(pi, boot, laptop):
    prepared(boot, laptop)
    pi.hooks[".kernel"] = "this kernel is too old"
    pi.boot()
    assert "will not run the board" in pi.state.problem and not pi.state.is_waiting
    assert not (pi.data / layout.READY_NOTE).exists()


def test_a_kernel_that_keeps_outputs_is_told_on_its_command_line_once(boot, kernel, mocker):
    (root := boot.parents[1]).joinpath("run").mkdir()
    mocker.patch.object(kernel_step, "find_chip", return_value=Chip(0, "pinctrl_rp1"))
    kernel(pinctrl_rp1="Y")
    assert kernel_step.see_to_the_kernel(root) is None
    assert (root / installer.REBOOT_NOTE).exists()
    assert Card(boot).kernel_line().endswith(" pinctrl_rp1.persist_gpio_outputs=n")
    assert "The board stays off" in kernel_step.see_to_the_kernel(root)


def test_a_box_changes_its_kind_or_says_why_it_cannot(box, boot, laptop):
    prepared(boot, laptop, kind="soldered")
    box.hooks["--build soldered"] = "settings.toml has been edited"
    box.boot()
    assert "keeps its kind" in box.state.problem and not box.state.is_waiting
    assert box.running_release == "2"
