import pytest

from companion.base.errors import BadInput
from companion.base.validation import convert
from companion.guard.settings import HardwareSettings


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"backend": "lgipo"}, "did you mean 'lgpio'"),
        ({"longest_run_seconds": 0}, "longest_run_seconds"),
        ({"longest_run_seconds": float("inf")}, "longest_run_seconds"),
        ({"longest_run_seconds": float("nan")}, "longest_run_seconds"),
        ({"pins": {"relay": 14}}, "high at boot"),
        ({"pins": {"relay": False}}, "pins.relay"),
        ({"pins": {"buzzer": True}}, "give a BCM number"),
        ({"pins": {"buzzer": 17}}, "both on pin 17"),
    ],
)
def test_a_bad_setting_is_named(table, words):
    with pytest.raises(BadInput, match=words):
        convert(table, HardwareSettings)
