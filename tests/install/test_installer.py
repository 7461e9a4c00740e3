"""The real command on a scratch root. Nothing here touches this machine's own system."""

import codecs
import configparser
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.base.errors import BadInput, Fault
from companion.cli._options import HUB_SERVICE_FOLDER, SERVICE_FOLDER
from companion.daemon.backups.destinations import STICKS_VARIABLE
from companion.daemon.settings import load_settings
from companion.guard.pins.backends import Chip
from companion.guard.process.main import REAL_TIME_PRIORITY
from companion.install import installer, program
from companion.install.installer import with_our_lines, without_our_lines
from companion.install.steps import CopyProgram, RunCommand, WriteFile
from companion.system.systemd import REQUEST_VARIABLE
from tests.running import Daemon, companion

pytestmark = pytest.mark.release

STOCK = b"dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n"
CONFIG = "boot/firmware/config.txt"


def bare_pi(root, config=STOCK):
    (root / CONFIG).parent.mkdir(parents=True)
    (root / CONFIG).write_bytes(config)
    return root


def run(command, root, *options):
    ran = companion(command, "--root", root, *options, umask=0o077)
    assert (ran.returncode, ran.stderr) == (0, "")
    return ran.stdout


def snapshot(root):
    return {path: path.lstat().st_mtime_ns for path in root.rglob("*") if not path.is_dir()}


def unit_of(root):
    unit = configparser.ConfigParser(strict=False, interpolation=None)
    unit.read(root / installer.UNIT)
    return unit["Service"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    root = bare_pi(tmp_path_factory.mktemp("root"))
    assert "A reboot is needed" in run("install", root)
    return root


@pytest.fixture
def root(installed, tmp_path):
    """An installed system that a test may change, but for PyAV, which is too large to copy."""

    def copy(source, target):
        return (os.link if "site-packages/av" in source else shutil.copy2)(source, target)

    return shutil.copytree(installed, tmp_path / "root", symlinks=True, copy_function=copy)


def test_a_second_install_changes_nothing_and_asks_for_the_reboot_until_it_is_done(root):
    before = snapshot(root)
    said = run("install", root)
    assert "up to date" in said and "A reboot is needed" in said
    assert snapshot(root) == before
    shutil.rmtree(root / "run")
    assert "reboot" not in run("install", root).replace(str(root), "")


def test_config_txt_gains_our_lines_above_any_overlay_and_is_copied_first(installed):
    lines = (installed / CONFIG).read_text().splitlines()
    assert lines[1:5] == ["dtparam=strict_gpiod", "dtparam=i2c_arm=on", "gpio=17=op,dl", ""]
    assert (installed / f"{CONFIG}.before-companion.1").read_bytes() == STOCK


def test_the_service_has_a_user_in_the_devices_groups_and_starts_at_power_on(installed):
    groups = [line.split(":") for line in (installed / "etc/group").read_text().splitlines()]
    assert {name for name, *_, members in groups if members == "companion"} == {
        *("gpio", "i2c", "dialout", "input")
    }
    asked = ["systemctl", f"--root={installed}", "is-enabled", "companion"]
    assert subprocess.check_output(asked, text=True) == "enabled\n"


@pytest.mark.parametrize(
    ("name", "stock", "ours"),
    [
        ("system.conf", "[Manager]\nRuntimeWatchdogSec=1m", "RuntimeWatchdogSec=15"),
        ("journald.conf", "[Journal]\nStorage=volatile", "Storage=persistent"),
    ],
)
def test_the_watchdog_is_armed_and_the_journal_kept_over_the_systems_own(root, name, stock, ours):
    def in_force():
        asked = ["systemd-analyze", f"--root={root}", "cat-config", f"systemd/{name}"]
        lines = subprocess.check_output(asked, text=True).splitlines()
        return [line for line in lines if line.startswith(ours.partition("=")[0])][-1]

    (root / f"usr/lib/systemd/{name}.d").mkdir(parents=True)
    (root / f"usr/lib/systemd/{name}.d/40-rpi.conf").write_text(f"{stock}\n")
    assert in_force() == ours
    run("uninstall", root)
    assert in_force() in stock


def test_a_hub_is_a_service_of_its_own_that_leaves_the_pins_alone(tmp_path):
    root = bare_pi(tmp_path)
    assert f"--data-dir {HUB_SERVICE_FOLDER}" in run("install", root, "--hub")
    assert (root / CONFIG).read_bytes() == STOCK and not (root / installer.UNIT).exists()
    assert not (root / "etc/systemd/system.conf.d").exists()
    asked = ["systemctl", f"--root={root}", "is-enabled", "companion-hub"]
    assert subprocess.check_output(asked, text=True) == "enabled\n"
    assert "up to date" in run("install", root, "--hub")
    run("uninstall", root)
    assert list(root.glob("etc/systemd/**/*.service")) == []


@pytest.mark.parametrize("name", ["companion.service", "companion-hub.service"])
def test_systemd_finds_nothing_wrong_with_the_unit(installed, tmp_path, name):
    # Only the programs' paths change, since systemd-analyze looks for them on this machine.
    text = Path(installer.__file__).with_name("files").joinpath(name).read_text()
    unit = tmp_path / name
    unit.write_text(text.replace("/opt/", f"{installed}/opt/"))
    ran = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert ran.returncode == 0
    assert "companion" not in ran.stdout + ran.stderr


def test_the_unit_gives_the_daemon_what_it_counts_on(installed):
    unit = unit_of(installed)
    assert int(unit["LimitRTPRIO"]) >= REAL_TIME_PRIORITY
    assert unit["ExecStart"].endswith(f"--data-dir {SERVICE_FOLDER}")
    assert Path("/", installer.DATA) == SERVICE_FOLDER
    assert unit["Environment"].startswith(f"{REQUEST_VARIABLE}=/run/{unit['RuntimeDirectory']}/")
    assert "AF_NETLINK" in unit["RestrictAddressFamilies"]
    assert "network" not in (installed / installer.UNIT).read_text()


def test_the_sticks_rule_unit_and_script_fit_together_and_the_services_look_there(installed):
    rule = (installed / "etc/udev/rules.d/90-companion-stick.rules").read_text()
    name = re.search(r'SYSTEMD_WANTS}\+="(.*)%k', rule)[1]
    unit = (installed / f"etc/systemd/system/{name}.service").read_text()
    script = installed / re.search(r"ExecStart=/(\S+)", unit)[1]
    assert os.access(script, os.X_OK) and subprocess.run(["sh", "-n", script]).returncode == 0
    folders = dict(re.findall(r"(?m)^(links|mounts)=(.*)", script.read_text()))
    for service in (installer.SERVICE, installer.HUB_SERVICE):
        text = (
            Path(installer.__file__).with_name("files").joinpath(f"{service}.service").read_text()
        )
        assert f"Environment={STICKS_VARIABLE}={folders['links']}\n" in text
        assert f"ReadWritePaths=-{folders['mounts']}\n" in text


def test_everyone_can_read_what_is_installed_whatever_the_umask(installed):
    paths = [path for top in ("opt", "usr", "var") for path in (installed / top).rglob("*")]
    assert [path for path in paths if not path.stat().st_mode & 0o4] == []
    assert os.access(installed / "usr/local/bin/companion", os.X_OK)


def test_the_copy_runs_a_table_by_itself_and_holds_no_development_tools(installed, tmp_path):
    python = [installed / "opt/companion/bin/python", "-I"]
    script = "import companion, aiohttp, av, openpyxl; print(companion.__file__, av.__file__)"
    for origin in subprocess.check_output([*python, "-c", script], text=True).split():
        assert Path(origin).is_relative_to(installed)
    assert not list(installed.glob("opt/companion/lib/*/site-packages/*mypy*"))
    with Daemon(tmp_path, command=[*python, "-m", "companion"]) as daemon:
        assert b"<html" in daemon.get("/").lower()
    again = [*python, "-m", "companion", "install", "--root", installed]
    assert "up to date" in subprocess.check_output(again, text=True)


def test_an_upgrade_replaces_the_program_and_keeps_a_copy_of_an_edited_file(root):
    [package] = root.glob("opt/companion/lib/*/site-packages/companion")
    (package / "dropped.py").touch()
    (root / installer.UNIT).write_text("mine")
    (root / installer.DATA / "settings.toml").write_text("[hardware.pins]\nrelay = 27\n")
    run("install", root)
    assert not (package / "dropped.py").exists()
    assert [path.name for path in (root / "opt").iterdir()] == ["companion"]
    assert [path.read_text() for path in (root / "var/backups/companion").iterdir()] == ["mine"]
    assert "relay = 27" in (root / installer.DATA / "settings.toml").read_text()
    config = (root / CONFIG).read_text()
    assert "gpio=27=op,dl" in config and "gpio=17" not in config
    assert (root / f"{CONFIG}.before-companion.1").read_bytes() == STOCK


def test_a_full_disk_leaves_the_old_program_in_place(root, mocker):
    before = snapshot(root)
    mocker.patch("shutil.copyfile", side_effect=OSError(28, "No space left on device"))
    with pytest.raises(Fault, match="No space left"), installer.changing_the_system():
        CopyProgram(root / "opt/companion").do()
    assert snapshot(root) == before


def test_uninstall_keeps_the_games_and_restores_config_txt(root):
    (root / installer.DATA / "games.db").write_text("every game")
    assert "Games and settings are kept" in run("uninstall", root)
    assert (root / CONFIG).read_bytes() == STOCK
    assert (root / installer.DATA / "games.db").read_text() == "every game"
    left = [path.name for top in ("etc", "opt", "usr") for path in snapshot(root / top)]
    assert not [name for name in left if "companion" in name or name == "python"]
    assert "not installed" in run("uninstall", root)


def test_a_dry_run_prints_everything_on_any_machine_and_changes_nothing(tmp_path, installed):
    said = run("install", tmp_path, "--dry-run")
    for words in ("WatchdogSec", "gpio=17=op,dl", "ID_MM_DEVICE_IGNORE", "i2c-dev", "sysusers"):
        assert words in said
    assert not list(tmp_path.iterdir())
    assert "Remove" in run("uninstall", installed, "--dry-run")
    assert (installed / installer.UNIT).exists()


def test_what_is_no_pi_is_refused_untouched(tmp_path):
    ran = companion("install", "--root", tmp_path)
    assert ran.returncode == 2 and "--dry-run" in ran.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("uid", "python", "cure"),
    [(1000, "/usr/bin/python3", "sudo"), (0, "/home/pat/.pyenv/bin/python", "PYTHON=/usr/bin")],
)
def test_a_service_that_could_not_work_is_refused(tmp_path, mocker, uid, python, cure):
    mocker.patch.object(installer, "THIS_MACHINE", bare_pi(tmp_path))
    mocker.patch("os.geteuid", return_value=uid)
    mocker.patch.object(program, "interpreter", return_value=Path(python))
    with pytest.raises(Fault, match=cure):
        installer.check_fit_for_service(tmp_path)


def test_a_game_in_progress_is_restarted_only_for_a_change(root, mocker):
    mocker.patch.object(installer, "THIS_MACHINE", root)
    mocker.patch.object(installer.MakeLink, "is_done", return_value=True)
    assert installer.installing(root).steps[-1].words == ("systemctl", "start", "companion")
    assert "start" not in str(installer.installing(root, starts=False).steps[-1])
    (root / installer.UNIT).unlink()
    assert installer.installing(root).steps[-1].words == ("systemctl", "restart", "companion")


@pytest.mark.parametrize(
    ("persist", "rebooted", "allow", "said"),
    [
        (None, False, False, "newer kernel is needed before the board will run: sudo apt update"),
        (None, True, False, "&& sudo apt full-upgrade && sudo reboot"),
        (None, True, True, "newer kernel is needed before a crash will stop the board"),
        ("Y", False, False, "A reboot is needed before the board will run"),
        ("Y", False, True, "A reboot is needed before a crash will stop the board"),
        ("Y", True, False, "add pinctrl_rp1.persist_gpio_outputs=n to"),
        ("N", False, False, "A reboot is needed for config.txt's new lines"),
        ("N", True, False, "up to date"),
    ],
)
def test_the_last_words_fit_the_kernel(root, mocker, kernel, persist, rebooted, allow, said):
    mocker.patch.object(installer, "THIS_MACHINE", root)
    mocker.patch.object(installer.MakeLink, "is_done", return_value=True)
    mocker.patch.object(installer, "find_chip", return_value=Chip(0, "pinctrl_rp1"))
    mocker.patch.object(installer, "find_spec")  # as if evdev were there
    kernel(pinctrl_rp1=persist)
    if rebooted:
        shutil.rmtree(root / "run")
    if allow:
        (root / installer.DATA / "settings.toml").write_text("hardware.allow_kept_outputs = true")
    assert said in installer.installing(root).summary[-1]


def test_a_command_that_fails_is_quoted():
    with pytest.raises(Fault, match=r"failed \(no bus\); look"):
        RunCommand(("sh", "-c", "echo no bus >&2; exit 1"), "look").do()


def test_an_older_system_has_its_config_txt_in_boot(tmp_path):
    (tmp_path / "boot").mkdir()
    (tmp_path / "boot/config.txt").write_bytes(b"dtparam=spi=on,i2c_arm=off\n")
    plan = installer.installing(tmp_path)
    assert tmp_path / "boot/config.txt" in [s.path for s in plan.steps if isinstance(s, WriteFile)]
    assert "turns I2C off" in plan.summary[1]


def test_a_config_txt_in_utf_16_is_refused(tmp_path):
    with pytest.raises(BadInput, match="save it as UTF-8"):
        installer.installing(bare_pi(tmp_path, STOCK.decode().encode("utf-16")))


@given(
    st.sampled_from([b"", codecs.BOM_UTF8]),
    st.sampled_from([b"\n", b"\r\n"]),
    st.lists(st.sampled_from([b"", b" ", b"[pi4]", b"dtparam=i2c_arm=on", b"# caf\xe9"])),
)
def test_our_lines_come_and_go_and_leave_the_owners_alone(mark, line_end, lines):
    config = mark + line_end.join(lines)
    ours = with_our_lines(config, 17)
    assert with_our_lines(with_our_lines(config, 22), 17) == ours
    assert without_our_lines(ours) == config
    resaved = ours.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
    assert with_our_lines(resaved, 17) == resaved


def test_a_box_that_is_plugged_together_keeps_only_the_pins_that_it_wires(root):
    run("install", root, "--plug-together")
    pins = load_settings(None, root / installer.DATA).hardware.pins
    assert pins.fitted() == {"relay": 17, "buzzer": 12}
    for options in (["--plug-together"], []):
        assert "Already installed" in run("install", root, *options)


def test_plugging_together_leaves_the_owners_settings_alone(root):
    (root / installer.DATA / "settings.toml").write_text("[hardware.pins]\nback = false\n")
    before, ran = snapshot(root), companion("install", "--root", root, "--plug-together")
    assert (ran.returncode, snapshot(root)) == (2, before)
    assert "away_call, next, knob_a" in ran.stderr


def test_a_box_grows_from_one_build_to_another_and_keeps_its_other_settings(root):
    settings = root / installer.DATA / "settings.toml"
    settings.write_text(settings.read_text().replace("# port = 8620", "port = 9000"))
    for build in ("plugged", "least", "soldered"):
        run("install", root, "--build", build)
        now = load_settings(None, root / installer.DATA)
        assert (now.hardware.pins.fitted().keys(), now.server.port) == (
            installer.BUILDS[build],
            9000,
        )
