"""Whether the guard arms on a Pi, by its kernel."""

import pytest

from companion.guard.pins.backends import Chip
from companion.guard.process import main as process
from companion.guard.process.pipes import GuardSetup
from companion.guard.process.simulated_loop import mock_factory
from companion.guard.settings import HardwareSettings


@pytest.fixture
def why_disarmed(mocker):
    def start(driver, **settings):
        settings = HardwareSettings(**settings)
        mocker.patch.object(process, "find_chip", return_value=Chip(0, driver))
        mocker.patch.object(process, "open_factory", return_value=mock_factory(settings.pins))
        mocker.patch.object(Chip, "reserved")
        for name in ("host", "gc", "sys", "stop_hook"):
            mocker.patch.object(process, name)
        loop = mocker.patch.object(process, "GuardLoop")
        process._guard_the_pins(GuardSetup(settings), mocker.Mock())
        return loop.call_args.args[-1]

    return start


@pytest.mark.parametrize("driver", ["pinctrl_bcm2835", "pinctrl_rp1"])
def test_a_kernel_that_releases_outputs_arms(kernel, why_disarmed, driver):
    kernel(**{driver: "N"})
    assert why_disarmed(driver) is None


@pytest.mark.parametrize("driver", ["pinctrl_bcm2835", "pinctrl_rp1"])
@pytest.mark.parametrize(
    ("persist", "cure"), [("Y", "Set up a box"), (None, "newest Raspberry Pi OS")]
)
def test_any_other_arms_only_if_the_owner_allows_it(kernel, why_disarmed, driver, persist, cure):
    kernel(**{driver: persist})
    assert cure in why_disarmed(driver)
    assert why_disarmed(driver, allow_kept_outputs=True) is None
