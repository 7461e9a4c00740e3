import pytest
from hypothesis import HealthCheck, settings

from companion.devices.pins import backends
from tests.running import Daemon

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def daemon(tmp_path):
    with Daemon(tmp_path) as running:
        yield running


@pytest.fixture
def kernel(tmp_path, mocker):
    """`kernel(pinctrl_rp1="Y")` sets a driver's persist_gpio_outputs. With None it has none."""
    modules = mocker.patch.object(backends, "_MODULES", tmp_path / "modules")

    def boot(**drivers):
        for driver, persist in drivers.items():
            if persist:
                (modules / driver / "parameters").mkdir(parents=True)
                (modules / driver / "parameters/persist_gpio_outputs").write_text(f"{persist}\n")

    return boot
