import os
import sys
from types import SimpleNamespace

import pytest

from companion.base.errors import Fault
from companion.guard.pins import backends
from companion.guard.pins.backends import Chip
from companion.install import doctor, installer
from companion.install.findings import Severity, report
from companion.weighin.scale.api import SerialPort
from companion.weighin.scale.choice import ScaleChoice, save_choice
from companion.weighin.scale.ports import list_ports
from tests.table.panel.fake_i2c import Bus

CHIP = Chip(0, "pinctrl_bcm2835")


class Pi:
    """A healthy one, in a folder."""

    def __init__(self, root, mocker):
        self.root, self.mocker, self.data = root, mocker, root / installer.DATA
        for name in ("dev/gpiochip0", "dev/i2c-1", "dev/ttyUSB0", installer.UNIT):
            self.write(name, "").chmod(0o660)
        self.settle("")
        self.keep_outputs("N")
        self.answers = {"vcgencmd": "throttled=0x0", "systemctl": "active"}
        self.bus = mocker.patch("smbus2.SMBus", Bus())
        self.find_chip = mocker.patch.object(doctor, "find_chip", return_value=CHIP)
        self.open_factory = mocker.patch.object(doctor, "open_factory")
        self.groups = mocker.patch("os.getgrouplist", return_value=[os.getgid()])
        self.disk = mocker.patch("shutil.disk_usage", return_value=SimpleNamespace(free=10**9))
        port = SerialPort(str(root / "dev/ttyUSB0"), "FTDI", False)
        self.ports = mocker.patch.object(doctor, "list_ports", return_value=[port])
        mocker.patch("pwd.getpwnam", return_value=SimpleNamespace(pw_uid=54321, pw_gid=54321))
        mocker.patch.object(doctor, "_output", lambda name, *_: self.answers[name])
        mocker.patch.object(doctor, "_ROOT", root)
        mocker.patch.object(backends, "_DEVICES", root / "dev")
        mocker.patch.object(backends, "_MODULES", root)
        mocker.patch.dict(sys.modules).pop("lgpio", None)

    def write(self, name, text):
        (path := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.parent.chmod(0o755)
        path.chmod(0o644)
        return path

    def settle(self, text):
        return self.write(f"{installer.DATA}/settings.toml", text)

    def keep_outputs(self, text):
        return self.write("pinctrl_bcm2835/parameters/persist_gpio_outputs", text)

    def hold(self, holders):
        self.mocker.patch.object(Chip, "holder", lambda _, pin: holders.get(pin))

    def complaints(self):
        return [f for f in doctor.examine(None, self.data) if f.severity is not Severity.GOOD]


@pytest.fixture
def pi(tmp_path, mocker):
    return Pi(tmp_path, mocker)


def test_a_healthy_pi_has_no_complaint(pi, capsys):
    assert pi.complaints() == []
    assert report(doctor.examine(None, pi.data))
    assert capsys.readouterr().out.endswith("No fault was found.\n")


def test_the_services_own_hold_on_the_pins_is_no_fault(pi):
    pi.hold({17: "lg"})
    with CHIP.reserved():
        assert pi.complaints() == []


def test_a_serial_console_is_no_fault(pi, mocker):
    console = SimpleNamespace(device=str(pi.write("dev/ttyS0", "")), vid=None, pid=None)
    mocker.patch("serial.tools.list_ports.comports", return_value=[console])
    pi.ports.side_effect = list_ports
    assert pi.complaints() == []


BAD, NOTE = Severity.BAD, Severity.NOTE
RPI_GPIO = '[hardware]\nbackend = "rpi-gpio"'
ALLOW = "[hardware]\nallow_kept_outputs = true"


@pytest.mark.parametrize(
    ("harm", "severity", "cure"),
    [
        (lambda pi: pi.settle("[hardware]\nbackend = 3"), BAD, "hardware.backend"),
        (lambda pi: pi.find_chip.configure_mock(side_effect=Fault("no pins")), BAD, "no pins"),
        (lambda pi: pi.open_factory.configure_mock(side_effect=Fault("apt")), BAD, "apt"),
        (lambda pi: pi.settle(RPI_GPIO), NOTE, "bypasses the kernel"),
        (lambda pi: pi.hold({4: "onewire@4"}), BAD, "'onewire@4' holds GPIO4 (pin 7)"),
        (lambda pi: pi.keep_outputs("Y"), BAD, "sudo companion install"),
        (lambda pi: pi.keep_outputs("").unlink(), BAD, "too old"),
        (lambda pi: (pi.keep_outputs("Y"), pi.settle(ALLOW)), NOTE, "sudo companion install"),
        (lambda pi: (pi.keep_outputs("").unlink(), pi.settle(ALLOW)), NOTE, "too old"),
        (lambda pi: pi.answers.update(vcgencmd="throttled=0x50005"), BAD, "too low"),
        (lambda pi: pi.answers.update(vcgencmd="throttled=0x50000"), BAD, "has dipped"),
        (lambda pi: pi.answers.update(vcgencmd=""), NOTE, "cannot tell"),
        (lambda pi: pi.answers.update(systemctl="activating"), BAD, "journalctl"),
        (lambda pi: pi.answers.update(systemctl=""), NOTE, "cannot tell"),
        (lambda pi: pi.answers.update(systemctl="inactive"), NOTE, "systemctl start"),
        (lambda pi: (pi.root / installer.UNIT).unlink(), NOTE, "make install"),
        (lambda pi: (pi.root / "dev/gpiochip0").chmod(0o600), BAD, "the group gpio"),
        (lambda pi: pi.settle("").chmod(0o600), BAD, "cannot read"),
        (lambda pi: setattr(pi.bus, "enabled", False), NOTE, "SDA on GPIO2 (pin 3)"),
        (lambda pi: setattr(pi.bus.modules[0x70], "plugged_in", False), BAD, "no left module"),
        (lambda pi: setattr(pi.disk.return_value, "free", 5 * 10**6), BAD, "only 5 MB"),
        (lambda pi: pi.ports.return_value.clear(), NOTE, "brltty"),
        (lambda pi: save_choice(pi.data, ScaleChoice("/gone", "mt-sics")), NOTE, "plug it in"),
        (lambda pi: pi.write(f"{installer.DATA}/scale.json", "{"), BAD, "choose the scale again"),
    ],
)
def test_each_trouble_is_found_alone_and_has_its_cure(pi, harm, severity, cure):
    harm(pi)
    [finding] = pi.complaints()
    assert finding.severity is severity and cure in finding.words


def test_rpi_gpio_on_a_pi_5_is_a_fault(pi, capsys):
    pi.settle(RPI_GPIO)
    pi.find_chip.return_value = Chip(0, "pinctrl_rp1")
    pi.write("pinctrl_rp1/parameters/persist_gpio_outputs", "N")
    assert not report(doctor.examine(None, pi.data))
    assert capsys.readouterr().out.endswith("To mend: backend.\n")
