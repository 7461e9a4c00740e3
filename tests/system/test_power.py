import asyncio

import pytest

from companion.base.errors import Fault
from companion.system.systemd import REQUEST_VARIABLE, power_off


@pytest.fixture(autouse=True)
def refusing_systemctl(tmp_path, monkeypatch):
    """The only program on the path, so that no test can shut this machine down."""
    (tmp_path / "systemctl").write_text('#!/bin/sh\necho "denied: $2" >&2; exit 1')
    (tmp_path / "systemctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(REQUEST_VARIABLE, raising=False)


def test_the_service_leaves_a_request_for_its_unit(tmp_path, monkeypatch):
    monkeypatch.setenv(REQUEST_VARIABLE, str(tmp_path / "power-off"))
    asyncio.run(power_off())
    assert (tmp_path / "power-off").exists()


def test_outside_the_service_a_refusal_says_why():
    with pytest.raises(Fault, match=r"denied: poweroff.*only an installed box"):
        asyncio.run(power_off())
